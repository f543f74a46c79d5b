"""What catalog entries need beyond a formula: a rule for where they end, or a generator of their own."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import count, islice

from scrabblomics.formula.context import NONE, Context
from scrabblomics.formula.search import Ending
from scrabblomics.formula.sequence import Batches, Sequence
from scrabblomics.formula.vectors import Number, as_array
from scrabblomics.scorer import Scorer, bounds
from scrabblomics.support.errors import SearchEndedError
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import check_scan

_BATCH = 64


def _paths_to_four(a: Scorer) -> Iterator[int]:
    for k in count(1):
        yield (step := a(k))
        while step != 4:
            yield (step := a(step))


def _above_all_scores(a: Scorer) -> Iterator[int]:
    total = 0
    while True:
        yield (term := next(k for k in count(total + 1) if k > total + a(k)))
        total += a(term)


#: For definitions that carry more from one term to the next than the term itself.
GENERATORS = {"paths to four": _paths_to_four, "above all scores": _above_all_scores}


class Generated(Sequence):
    """The terms of an endless generator."""

    def __init__(self, name: str, context: Context, offset: int, generate: Callable[[Scorer], Iterator[int]]):
        super().__init__(name, context, offset)
        self._generate = generate

    def _check(self, first: int, wanted: int) -> None:
        super()._check(first, wanted)
        check_scan(self._context.runner, first - self.offset + wanted, 1e-5)

    def _batches(self, first: int, wanted: int) -> Batches:
        terms = islice(self._generate(self.scorer), first - self.offset, None)
        while True:
            yield list(islice(terms, _BATCH))


class Finite(Sequence):
    """A value for each index up to ``last``: an index, ``"top score"`` or ``"before -1"``."""

    def __init__(self, values: Sequence, last: int | str):
        super().__init__(values.name, values._context, values.offset)
        self._values, self._rule = values, last
        self._is_the_score, self._tree = values._is_the_score, values._tree

    @property
    def range(self) -> str | None:
        return self._values.range

    @cached_property
    def _last(self) -> int | None:
        """None if only the terms will tell."""
        if isinstance(self._rule, int):
            return self._rule
        if self._rule == "before -1":
            return None
        assert self._rule == "top score", f"{self.name}: unknown rule {self._rule!r}"
        start, stop = bounds(self.scorer, self._context.below)
        return self.scorer.scoring.passes(stop).greatest.within(start, stop)

    def _batches(self, first: int, wanted: int) -> Batches:
        there_are = wanted if self._last is None else max(0, min(wanted, self._last + 1 - first))
        with closing(self._values._batches(first, there_are)) as batches:
            for batch in batches:
                if self._last is None and NONE in batch:
                    yield batch[: batch.index(NONE)]
                    break
                yield batch
        stop = bounds(self.scorer, self._context.below)[1]
        reason = f"the list is complete: the entry is defined for numbers below {brief(stop)}"
        return Ending(reason, complete=True, below=stop)

    def _at(self, index: Number) -> Number:
        highest = int(as_array(index).max())
        if self._last is None or highest <= self._last:
            terms = self._values._at(index)
            if self._last is not None or NONE not in as_array(terms):
                return terms
        raise SearchEndedError(f"{self.name} has no term at {brief(highest)}")
