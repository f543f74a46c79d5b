"""Terms that are made one after another, from the one before."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import cast

from scrabblomics.formula.environment import Environment
from scrabblomics.formula.scan import failure_at
from scrabblomics.formula.tree import NONE, Node, Variables, may_give_none
from scrabblomics.formula.vectors import UndefinedError
from scrabblomics.scorer import Scorer
from scrabblomics.sequences.definition import Batches, Definition
from scrabblomics.sequences.explanation import Explanation, Step, explain_values
from scrabblomics.support.errors import ScrabblomicsError
from scrabblomics.support.jobs import check_scan, report

_SECONDS_A_STEP = 1e-5
_BATCH = 64


class _InTurn(Definition):
    def check(self, first: int, wanted: int) -> None:
        super().check(first, wanted)
        check_scan(self.environment.runner, first - self.offset + wanted, _SECONDS_A_STEP)


class Recurrence(_InTurn):
    tree: Node
    start: int

    def __init__(
        self, name: str, environment: Environment, offset: int, tree: Node, after_none: Node, start: int
    ):
        """``after_none`` is the same formula, for where ``prev`` is "no such number"."""
        super().__init__(name, environment, offset, tree)
        self._after_none, self.start = after_none, start

    def batches(self, first: int, wanted: int) -> Batches:
        term, tree, gives_none = self.start, self.tree, may_give_none(self.tree)
        for n in count(self.offset):
            if n > self.offset:
                try:
                    term = cast(int, tree.value(self.environment, {"n": n, "prev": term}))
                except (ScrabblomicsError, UndefinedError) as error:
                    raise failure_at("n", n, error) from None
                tree = self._after_none if gives_none and term == NONE else self.tree
            if n >= first:
                yield [term]
            elif n % 4096 == 0:
                report(self.environment.runner, "earlier terms", n, first)
        return None

    def explain(self, first: int, wanted: int) -> Explanation:
        variables: Variables = {"n": self.offset + 1, "prev": self.start}
        steps = first - self.offset + wanted
        return explain_values(self.environment, self.tree, self.offset, steps, "each term in turn", variables)


class Generated(_InTurn):
    """The terms of an endless generator."""

    def __init__(
        self, name: str, environment: Environment, offset: int, generate: Callable[[Scorer], Iterator[int]]
    ):
        super().__init__(name, environment, offset, None)
        self._generate = generate

    def batches(self, first: int, wanted: int) -> Batches:
        terms = islice(self._generate(self.environment.scorer), first - self.offset, None)
        while True:
            yield list(islice(terms, _BATCH))

    def explain(self, first: int, wanted: int) -> Explanation:
        seconds = (first - self.offset + wanted) * _SECONDS_A_STEP
        return Explanation([Step(self.offset, first + wanted, "each term in turn", seconds)])
