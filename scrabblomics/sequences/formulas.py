"""Which kind of sequence a formula defines."""

import re

from scrabblomics.automata.alphabetical import Order
from scrabblomics.formula.environment import Environment
from scrabblomics.formula.syntax import Lookup, parse
from scrabblomics.formula.tokens import QUOTED
from scrabblomics.formula.tree import Type
from scrabblomics.sequences.conditions import Listing
from scrabblomics.sequences.definition import Definition
from scrabblomics.sequences.orders import Ordered
from scrabblomics.sequences.recurrences import Recurrence
from scrabblomics.sequences.values import Values
from scrabblomics.support.errors import InputError
from scrabblomics.support.integers import as_integer

_OUTSIDE_TEXTS = re.compile(rf"({QUOTED})|\s+")


def defined_by(
    formula: str,
    environment: Environment,
    lookup: Lookup | None = None,
    *,
    start: int | None = None,
    order: str | None = None,
    name: str | None = None,
    offset: int | None = None,
) -> Definition:
    """A catalog entry gives its own ``name`` and ``offset``."""
    scoring = environment.scorer.scoring
    tree = parse(formula, scoring, lookup)
    name = name or _on_one_line(formula)
    if "prev" in tree.free and tree.type is not Type.NUMBER:
        raise InputError(f"prev belongs in a recurrence, which gives a number and not {tree.type.value}")
    if ("prev" in tree.free) != (start is not None):
        raise InputError("a recurrence needs both: a formula with prev, and a start, its first term")
    chosen = None if order is None else Order.called(order)
    first = int(environment.scorer.positive) if offset is None else offset
    if start is not None:
        if chosen not in (None, Order.NUMERIC):
            raise InputError("in a recurrence n is the index of the term, so it has no other order")
        after_none = parse(formula, scoring, lookup, prev_is_none=True)
        return Recurrence(name, environment, first, tree, after_none, as_integer(start, "the first term"))
    if chosen:
        return Ordered(name, environment, 1 if offset is None else offset, tree, chosen)
    if tree.is_condition:
        return Listing(name, environment, 1 if offset is None else offset, tree)
    return Values(name, environment, first, tree, is_entry=offset is not None)


def _on_one_line(formula: str) -> str:
    """Spaces inside quotation marks are part of a text, and stay as they are."""
    return _OUTSIDE_TEXTS.sub(lambda match: match[1] or " ", formula.strip())
