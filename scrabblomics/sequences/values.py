"""A value for each index."""

from contextlib import closing
from functools import cached_property

from scrabblomics.automata.scoring import Scoring
from scrabblomics.automata.summaries import extremes
from scrabblomics.formula.environment import Environment
from scrabblomics.formula.scan import Scan
from scrabblomics.formula.tree import NONE, Call, Node, is_variable
from scrabblomics.formula.vectors import Number, Value, as_array, as_list
from scrabblomics.scorer import number_range
from scrabblomics.sequences.definition import Batches, Definition
from scrabblomics.sequences.explanation import Explanation, explain_values
from scrabblomics.support.endings import Cause, Ending
from scrabblomics.support.errors import SearchEndedError
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import MAX_SCAN, Runner, check_scan


class Values(Definition):
    """A catalog entry begins at its offset. A formula of the user's has a term wherever it has a value."""

    tree: Node

    def __init__(self, name: str, environment: Environment, offset: int, tree: Node, is_entry: bool):
        super().__init__(name, environment, offset, tree)
        self._is_entry = is_entry
        self._scan = Scan(environment, tree, "n", {}, "values")

    @property
    def score(self) -> Scoring | None:
        tree, own = self.tree, self.environment.scorer.scoring
        is_score = isinstance(tree, Call) and tree.is_score and is_variable(tree.args[0], "n")
        return own if is_score and self.scorings == [own] else None

    def check(self, first: int, wanted: int) -> None:
        if self._is_entry:
            super().check(first, wanted)
        if wanted > MAX_SCAN:
            check_scan(
                self.environment.runner, wanted, max(2e-7, self._scan.seconds_each(first, first + 10**4))
            )

    def batches(self, first: int, wanted: int) -> Batches:
        runner = Runner() if self.searches else self.environment.runner
        with closing(self._scan.pieces(first, first + wanted, runner)) as pieces:
            yield from (values for _, values in pieces)
        return None

    def at(self, index: Number) -> Value:
        self.check(
            index if isinstance(index, int) else index.low if index.is_run else int(index.data.min()), 1
        )
        return self.tree.value(self.environment, {"n": index})

    def explain(self, first: int, wanted: int) -> Explanation:
        return explain_values(self.environment, self.tree, first, wanted, "the value at each n", {"n": first})


class FiniteValues(Values):
    """An entry's values up to ``last``: an index, ``"top score"`` or ``"before -1"``."""

    def __init__(self, values: Definition, last: int | str):
        assert values.tree
        super().__init__(values.name, values.environment, values.offset, values.tree, is_entry=True)
        self._rule = last

    @property
    def indices(self) -> tuple[int, int | None]:
        return self.offset, None if self._last is None else self._last + 1

    @cached_property
    def _last(self) -> int | None:
        """None if only the terms will tell."""
        if isinstance(self._rule, int):
            return self._rule
        if self._rule == "before -1":
            return None
        assert self._rule == "top score", f"{self.name}: unknown rule {self._rule!r}"
        scorer = self.environment.scorer
        start, stop = number_range(scorer, self.environment.below)
        return extremes(scorer.scoring.machine(stop), start, stop)[1]

    def batches(self, first: int, wanted: int) -> Batches:
        there_are = wanted if self._last is None else max(0, min(wanted, self._last + 1 - first))
        with closing(super().batches(first, there_are)) as batches:
            for batch in batches:
                if self._last is None and NONE in batch:
                    yield batch[: batch.index(NONE)]
                    break
                yield batch
        stop = number_range(self.environment.scorer, self.environment.below)[1]
        return Ending(Cause.GIVEN_BOUND, stop, detail=f"the entry is defined for numbers below {brief(stop)}")

    def at(self, index: Number) -> Value:
        highest = int(as_array(index).max())
        if self._last is None or highest <= self._last:
            terms = super().at(index)
            if self._last is not None or NONE not in as_list(terms, 1):
                return terms
        raise SearchEndedError(f"{self.name} has no term at {brief(highest)}")
