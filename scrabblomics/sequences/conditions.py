"""The numbers that satisfy a condition: in a list, or counted."""

from scrabblomics.formula.environment import Environment
from scrabblomics.formula.functions.history import OF_A_RECURRENCE
from scrabblomics.formula.search import Search
from scrabblomics.formula.syntax import Lookup, parse
from scrabblomics.formula.tree import Node
from scrabblomics.sequences.definition import Batches, Definition
from scrabblomics.sequences.explanation import Explanation, explain_listing
from scrabblomics.support.errors import InputError


class Listing(Definition):
    tree: Node

    def batches(self, first: int, wanted: int) -> Batches:
        return whole_search(self.environment, self.tree).batches(skip=first - self.offset)

    def explain(self, first: int, wanted: int) -> Explanation:
        return explain_listing(whole_search(self.environment, self.tree), first - self.offset + wanted)


def whole_search(environment: Environment, condition: Node) -> Search:
    return Search(environment, condition, below=environment.below)


def search_to_count(formula: str, environment: Environment, lookup: Lookup | None = None) -> Search:
    """After its ``count()``, the search's ``ending`` says how far that holds."""
    tree = parse(formula, environment.scorer.scoring, lookup)
    if not tree.is_condition or tree.free & OF_A_RECURRENCE:
        raise InputError("count needs a condition in n, such as 'isprime(a(n))' or 'a(n) | n'")
    return whole_search(environment, tree)
