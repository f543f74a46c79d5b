"""What a formula is evaluated against, and the functions that ask the engine."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from scrabblomics.analysis.orbits import LOST, Orbits
from scrabblomics.automata.core import SEARCH_LIMIT
from scrabblomics.automata.scoreset import members
from scrabblomics.formula.evaluate import Evaluator, Variables, score
from scrabblomics.formula.functions import FUNCTIONS
from scrabblomics.formula.search import Ending, Search
from scrabblomics.formula.tree import BINDERS, RANGED, SEEKING, Node
from scrabblomics.formula.vectors import Number, Vector, arithmetic, as_array, elementwise, vector
from scrabblomics.scorer import Scorer, bounds, describe_range, largest_in_range, why_range_ends
from scrabblomics.support.errors import (
    InputError,
    LimitError,
    NoSuchNumberError,
    ScrabblomicsError,
    SearchEndedError,
)
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import Runner
from scrabblomics.support.primes import Primes, is_prime

#: The term where there is provably no such number, as in the OEIS.
NONE = -1
MAX_REMEMBERED = 10**7
#: One call of these is a search of its own, so they are not sent to workers a block at a time.
SEARCHES = (*RANGED, *SEEKING, "howmany")


class Remembered:
    """Random access to an iterator that ends where there is provably nothing more."""

    def __init__(self, iterate: Callable[[], Iterator[int]], first: int, name: str):
        self._iterate, self._first, self._name = iterate, first, name
        self._items = iterate()
        self._seen: list[int] = []
        self._failure: ScrabblomicsError | None = None

    def get(self, index: int) -> int | None:
        position = index - self._first
        if position < 0:
            raise InputError(f"{self._name}(i) needs i >= {self._first}; see --from")
        if position >= MAX_REMEMBERED:
            raise LimitError(f"{self._name}(i) is limited to the first {brief(MAX_REMEMBERED)} terms")
        try:
            self._seen.extend(itertools.islice(self._items, max(0, position + 1 - len(self._seen))))
        except ScrabblomicsError as error:
            self._failure = error  # a generator raises only once
        except BaseException:  # after Ctrl-C the generator is dead, which must not read as its end
            self._items, self._seen = self._iterate(), []
            raise
        if position < len(self._seen):
            return self._seen[position]
        if self._failure:
            raise self._failure
        return None


class Context(Evaluator):
    def __init__(self, scorer: Scorer, below: int | None, runner: Runner):
        super().__init__()
        self.scorer, self.below, self.runner = scorer, below, runner
        self._counted: dict[Node, tuple[int, int]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Context, (self.scorer, self.below, Runner(force=self.runner.force))

    def range_of(self, formula: Node) -> str | None:
        """The range that the formula's value depends on, if it does."""
        if formula.calls(*RANGED):
            return describe_range(*bounds(self.scorer, self.below))
        # Where the names end, "the least" and "none" speak only of the numbers that have one.
        if formula.calls(*SEEKING) and (self.below is not None or self.scorer.scoring.spelling.limit):
            return describe_range(*bounds(self.scorer, self.below, SEARCH_LIMIT))
        return None

    def call(self, node: Node, variables: Variables) -> Number:
        name = node.value
        if name in BINDERS:
            return self._call_binder(node, variables)
        args = [self.number(arg, variables) for arg in node.args]
        if name in FUNCTIONS:
            return FUNCTIONS[name](*args)
        x = args[0]
        match name:
            case "isprime":
                return int(is_prime(x)) if isinstance(x, int) else vector(self._primes.flags(x.data))
            case "prime":
                primes = self._primes.nth(as_array(x))
                return int(primes[0]) if isinstance(x, int) else vector(primes)
            case "height" | "attractor":
                return self._fate(name == "attractor", *args)
            case "total" if isinstance(x, Vector) and x.is_run and x.size > 1 and x.low >= 0:
                added = np.cumsum(self.scorer.scoring.values(x.low + 1, x.high + 1))
                return arithmetic("+", self.scorer.total(x.low), vector(np.insert(added, 0, 0)))
        single: dict[str, Callable[[int], int]] = {
            "total": self.scorer.total,
            "count": lambda s: self._distribution.get(s, 0),
            "smallest": lambda s: self._or_none(self.scorer.smallest, s),
            "largest": lambda s: self._or_none(partial(largest_in_range, self.scorer), s),
            "record": lambda i: self._ranked(self._records, i),
            "byscore": lambda i: self._ranked(self._by_score, i),
        }
        return elementwise(cache(single[name]), x)

    @cached_property
    def _primes(self) -> Primes:
        return Primes(self.runner)

    @cached_property
    def _orbits(self) -> Orbits:
        return Orbits(self.scorer.scoring)

    @cached_property
    def _distribution(self) -> dict[int, int]:
        stop = bounds(self.scorer, self.below)[1]
        self.scorer.scoring.passes(stop, self.runner)
        return self.scorer.distribution(stop)

    @cached_property
    def _records(self) -> Remembered:
        return Remembered(lambda: self.scorer.records(self.below), 1, "record")

    @cached_property
    def _by_score(self) -> Remembered:
        return Remembered(self._in_order_of_score, 1, "byscore")

    def _or_none(self, search: Callable[[int, int | None], int], goal: int) -> int:
        try:
            return search(goal, self.below)
        except NoSuchNumberError:
            return NONE

    def _ranked(self, items: Remembered, index: int) -> int:
        found = items.get(index)
        if found is not None:
            return found
        stop = bounds(self.scorer, self.below, SEARCH_LIMIT)[1]
        if stop == self.below:
            return NONE
        raise SearchEndedError(f"there are no more below {brief(stop)}, {why_range_ends(self.scorer, stop)}")

    def _in_order_of_score(self) -> Iterator[int]:
        engine = self.scorer.scoring
        if self.below is not None or not engine.beyond:
            start, stop = bounds(self.scorer, self.below, SEARCH_LIMIT)
            for occurring in members(engine.passes(stop).reach.within(start, stop)).tolist():
                yield from self.scorer.numbers([occurring], stop)
            return
        for goal in itertools.count():
            if (horizon := engine.horizon(goal)) is None:
                raise SearchEndedError(f"numbers past any search may have the score {goal}; give --below")
            yield from self.scorer.numbers([goal], horizon)

    def _fate(self, attractor: bool, x: Number, scores: Number | None = None) -> Number:
        """The planner gives ``scores``, to ask about all the scores that numbers like x can have."""
        if scores is None:
            scores = score(self.scorer.scoring, x)
        result: Number
        if isinstance(x, int) and isinstance(scores, int):
            result = least = self._orbits.fate(x)[attractor]
        else:
            numbers, values = np.broadcast_arrays(as_array(x), as_array(scores))
            result = vector(self._orbits.fates(numbers, values)[attractor])
            least = result.low
        if least == LOST:
            raise InputError("the orbit reaches a number that has no name, so it has no height or attractor")
        return result

    def _call_binder(self, node: Node, variables: Variables) -> Number:
        condition, *rest = node.args
        outer = sorted(condition.free - {"k"})

        def apply(argument: int, *values: int) -> int:
            fixed = dict(zip(outer, values, strict=True))
            if node.value == "howmany":
                return self._how_many(condition, fixed, argument)
            return self._nth(condition, fixed, argument)

        argument = self.number(rest[0], variables) if rest else 1
        return elementwise(cache(apply), argument, *(variables[name] for name in outer))

    def _how_many(self, condition: Node, fixed: dict[str, int], stop: int) -> int:
        first = int(self.scorer.positive)
        if stop <= first:
            return 0
        self.scorer.scoring.spelling.check(stop - 1)
        start, before = self._counted.get(condition, (first, 0))
        if start > stop or fixed:
            start, before = first, 0
        self._counted[condition] = stop, before + Search(self, condition, "k", fixed, start, stop).count()[0]
        return self._counted[condition][1]

    def _nth(self, condition: Node, fixed: dict[str, int], index: int) -> int:
        if index < 1:
            raise InputError("nth(CONDITION, i) needs i >= 1")
        found = Search(self, condition, "k", fixed, int(self.scorer.positive), self.below, SEARCH_LIMIT)
        try:
            return next(found.batches(skip=index - 1))[0]
        except StopIteration as stop:
            ending: Ending = stop.value
        if ending.final or (ending.complete and ending.below == self.below):
            return NONE
        if ending.complete and ending.below:
            why = why_range_ends(self.scorer, ending.below)
            raise SearchEndedError(f"there is no such k below {brief(ending.below)}, {why}")
        raise SearchEndedError(ending.reason)
