"""A spelling and a table with every pass over them, exact where they compile and by spelling elsewhere."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrabblomics.automata.automaton import Automaton, Ints, ListedAutomaton
from scrabblomics.automata.beyond import SEARCHED_PLACES, Beyond
from scrabblomics.automata.blocks import Blocks
from scrabblomics.automata.compile import compile_automaton
from scrabblomics.automata.counting import Distribution, Totals
from scrabblomics.automata.search import Greatest, Reach
from scrabblomics.spelling import load_spelling
from scrabblomics.spelling.grammar import BASE, ZillionGrammar
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import LimitError
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import Runner, report, run_tasks, slices
from scrabblomics.tables.table import Table

SEARCH_LIMIT = BASE**SEARCHED_PLACES
PLAIN_SEARCH_LIMIT = 10**7
#: Rough cost of one number on the plain path, for estimates.
SECONDS_TO_SPELL = 1e-4
#: So few numbers are scored faster one at a time than by building whole layers.
_FEW = 130


class Passes:
    """The summaries of one automaton, each built when first used."""

    def __init__(self, automaton: Automaton):
        self.greatest = Greatest(automaton)
        self.reach = Reach(automaton, self.greatest)
        self.totals = Totals(automaton)

    @cached_property
    def distribution(self) -> Distribution:
        return Distribution(self.greatest.automaton, self.greatest)


class Engine:
    """Ranges here are ``start <= n < stop`` and lie within the names."""

    def __init__(self, spelling: Spelling, table: Table):
        if table.bottom_value < 0:
            raise LimitError("negative letter values cannot be compiled")
        self.spelling = spelling
        self.table = table
        self.automaton = compile_automaton(spelling, table)
        self._blocks = self.automaton and Blocks(self.automaton)
        self._spelled: Ints = np.zeros(spelling.first, dtype=np.int64)
        self._passes = Passes(self.automaton or ListedAutomaton(self._spelled))
        #: None unless the names are unbounded and exact.
        self.beyond: Beyond | None = None
        if self.automaton and isinstance(spelling.grammar, ZillionGrammar) and spelling.limit is None:
            self.beyond = Beyond(self.automaton, spelling.grammar)

    def __reduce__(self) -> tuple[Any, ...]:
        spelling = self.spelling
        return _rebuild, (spelling.lang, spelling.ordinal, spelling.zillions or "standard", self.table)

    @property
    def description(self) -> str:
        spelling = self.spelling
        zillions = f", {spelling.zillions} zillions" if spelling.zillions not in (None, "standard") else ""
        return f"{self.table.name}, {spelling.description}{zillions}"

    @property
    def exact(self) -> bool:
        return self.automaton is not None

    def score(self, n: int) -> int:
        self.spelling.check(n)
        if self.automaton and n >= 0:
            return self.automaton.follow(self.automaton.groups(n))[0]
        return self.table.score(self.spelling.name(n))

    def values(self, start: int, stop: int) -> Ints:
        """``[a(n) for n in range(start, stop)]``"""
        if start >= stop:
            return np.zeros(0, dtype=np.int64)
        self.spelling.check(start)
        self.spelling.check(stop - 1)
        if self._blocks and start >= 0 and (stop - start > _FEW or stop > BASE**4):
            return self._blocks.values(start, stop)
        return np.fromiter(map(self.score, range(start, stop)), dtype=np.int64)

    def scores_of(self, numbers: NDArray[Any]) -> Ints:
        """``[a(n) for n in numbers]``"""
        if self._blocks and numbers.dtype != object and len(numbers) > _FEW and numbers.min() >= 0:
            self.spelling.check(int(numbers.min()))
            self.spelling.check(int(numbers.max()))
            return self._blocks.scores_of(numbers)
        listed = numbers.tolist()
        scores = {n: self.score(n) for n in set(listed)}
        return np.array([scores[n] for n in listed], dtype=np.int64)

    def have_names(self, scores: Ints) -> NDArray[np.bool_]:
        return (scores >= self.spelling.first) & (scores < min(self.spelling.limit or 2**62, 2**62))

    def passes(self, stop: int, runner: Runner | None = None) -> Passes:
        """The passes for ranges that end by ``stop``. The plain path spells all below it."""
        self.check_searchable(stop)
        if not self.exact and stop > len(self._spelled):
            runner, blocks = runner or Runner(), [self._spelled]
            for (_, high), scores in run_tasks(runner, self._spell, slices(len(self._spelled), stop, 2000)):
                blocks.append(scores)
                report(runner, "spelling", high, stop)
            self._spelled = np.concatenate(blocks)
            self._passes = Passes(ListedAutomaton(self._spelled))
        return self._passes

    def _spell(self, task: tuple[int, int]) -> Ints:
        return self.values(*task)

    def check_searchable(self, stop: int) -> None:
        if self.exact and stop > SEARCH_LIMIT:
            raise LimitError(f"searches and counts by score are limited to n < {brief(SEARCH_LIMIT)}")
        if not self.exact and stop > PLAIN_SEARCH_LIMIT:
            raise LimitError(
                f"with the table {self.table.name}, {self.spelling.description} is spelled a number at a "
                f"time, so searches and counts by score are limited to n < {brief(PLAIN_SEARCH_LIMIT)}"
            )

    def stages(self, start: int, stop: int) -> Iterator[tuple[Passes, int, int]]:
        """Cut a search that may end early so that the plain path spells little more than it needs."""
        self.check_searchable(stop)
        while start < stop:
            end = stop if self.exact else min(stop, max(BASE, len(self._spelled), 4 * start))
            yield self.passes(end), start, end
            start = end

    def first_scoring(self, score: int, start: int, stop: int, *, or_more: bool = False) -> int | None:
        """``next((n for n in range(start, stop) if a(n) == score), None)``, or the same for ``>=``."""
        for passes, low, high in self.stages(start, stop):
            if (found := (passes.greatest if or_more else passes.reach).find(score, low, high)) is not None:
                return found
        return None

    def horizon(self, ceiling: int) -> int | None:
        """A bound from which on every number with a name scores more than the ceiling, if one is known."""
        if self.beyond:
            return self.beyond.horizon(ceiling)
        limit = self.spelling.limit
        if not self.exact or not limit:
            return None
        # A score that only the longest names approach may be missing just because the names run out.
        shorter = max(limit // BASE, min(limit, BASE))
        return limit if ceiling <= self._passes.greatest.within(self.spelling.first, shorter) else None


def _rebuild(lang: str, ordinal: bool, zillions: str, table: Table) -> Engine:
    return Engine(load_spelling(lang, ordinal, zillions), table)
