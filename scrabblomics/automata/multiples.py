"""The n that are multiples of their score: by residue tables or by a scan, whichever is cheaper."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scrabblomics.automata.blocks import BLOCK
from scrabblomics.automata.digit_graph import digit_graph
from scrabblomics.automata.divisibility import ResidueCount
from scrabblomics.automata.intset import IntSet
from scrabblomics.automata.machine import Ints
from scrabblomics.automata.scoring import SECONDS_TO_SPELL, Scoring
from scrabblomics.automata.selection import occurring
from scrabblomics.automata.summaries import extremes
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import (
    MAX_BYTES,
    MAX_SCAN,
    Runner,
    check_memory,
    check_pass,
    check_scan,
    report,
    run_tasks,
    slices,
)

_SECONDS_TO_SCAN = 3.5e-9
_TASK_SECONDS = 0.05
_LABEL = "counting multiples"


@dataclass(frozen=True)
class MultiplesScan:
    scoring: Scoring
    only: IntSet | None = None

    def __call__(self, task: tuple[int, int]) -> int:
        return sum(len(offsets) for _, offsets in self._blocks(*task))

    def numbers(self, start: int, stop: int) -> Iterator[int]:
        """``(n for n in range(start, stop) if a(n) and n % a(n) == 0)``"""
        for low, offsets in self._blocks(start, stop, least=1000):
            yield from (low + offset for offset in offsets.tolist())

    def _blocks(self, start: int, stop: int, least: int | None = None) -> Iterator[tuple[int, Ints]]:
        only = None if self.only is None else self.only.members()
        for low, high in slices(start, stop, BLOCK, least):
            scores = self.scoring.values(low, high)
            divisors = np.maximum(abs(scores), 1)
            if high < 2**63:
                residues = np.arange(low, high, dtype=np.int64) % divisors
            else:
                distinct, positions = np.unique(divisors, return_inverse=True)
                shifts = np.array([low % divisor for divisor in distinct.tolist()], dtype=np.int64)
                residues = (shifts[positions] + np.arange(high - low)) % divisors
            found = np.flatnonzero((residues == 0) & (scores != 0))
            yield low, found if only is None else found[np.isin(scores[found], only)]


@dataclass(frozen=True)
class MultiplesCount:
    """``sum(1 for n in range(start, stop) if a(n) and n % a(n) == 0)``, with its cost known beforehand."""

    scoring: Scoring
    start: int
    stop: int
    #: To count only the n that have one of these scores.
    only: IntSet | None = None

    @property
    def seconds(self) -> float:
        """Estimated, on one core."""
        return self._table_cost[0] if self.uses_tables else self._scan_seconds

    def run(self, runner: Runner) -> int:
        if self.uses_tables:
            return self.by_tables(runner)
        if self.scoring.exact and self.stop - self.start > MAX_SCAN and not runner.force:
            check_memory(self._description, self._table_cost[1])
        return self.by_scan(runner)

    def by_tables(self, runner: Runner) -> int:
        seconds = self._table_cost[0]
        check_pass(runner, self._description, seconds)
        job, scores = self._tables
        # Every task takes scores from all over, so tasks cost the same and the time left can be told.
        shares = min(len(scores), math.ceil(seconds / _TASK_SECONDS))
        stride = next(k for k in range(round(shares * 0.618), 2 * shares + 2) if math.gcd(k, shares) == 1)
        tasks = (scores[at * stride % shares :: shares] for at in range(shares))
        count = 0
        for done, (_, found) in enumerate(run_tasks(runner, job, tasks), 1):
            count += found
            report(runner, _LABEL, done, shares)
        return count

    def by_scan(self, runner: Runner) -> int:
        check_scan(runner, self.stop - self.start, self._seconds_each)
        tasks = slices(self.start, self.stop, round(_TASK_SECONDS / self._seconds_each))
        count = 0
        for (_, high), found in run_tasks(runner, MultiplesScan(self.scoring, self.only), tasks):
            count += found
            report(runner, _LABEL, high - self.start, self.stop - self.start)
        return count

    @property
    def _description(self) -> str:
        return f"the divisibility count below {brief(self.stop)}"

    @property
    def _seconds_each(self) -> float:
        return _SECONDS_TO_SCAN if self.scoring.exact else SECONDS_TO_SPELL

    @property
    def _scan_seconds(self) -> float:
        return min(self.stop - self.start, 10**100) * self._seconds_each

    @cached_property
    def uses_tables(self) -> bool:
        if not self.scoring.exact or self._scan_seconds < _TASK_SECONDS:
            return False
        seconds, size = self._table_cost
        return seconds < self._scan_seconds and size <= MAX_BYTES

    @cached_property
    def _tables(self) -> tuple[ResidueCount, list[int]]:
        machine = self.scoring.machine(self.stop)
        scores = (self.only or occurring(machine, self.start, self.stop)).members().tolist()
        return ResidueCount(digit_graph(machine, self.start, self.stop)), scores

    @cached_property
    def _table_cost(self) -> tuple[float, int]:
        top = max(map(abs, extremes(self.scoring.machine(self.stop), self.start, self.stop)))
        if self.only is not None:
            top = min(top, max(abs(self.only.least), abs(self.only.greatest)))
        if top > 30_000:  # hopeless by far, and even the estimate would be slow
            return math.inf, max(MAX_BYTES + 1, 8 * top**2)
        job, scores = self._tables
        return job.cost(scores)
