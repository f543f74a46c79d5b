"""The planner: list or count the numbers that satisfy a condition, by an exact pass wherever one applies."""

import heapq
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import TYPE_CHECKING, Literal

import numpy as np

from scrabblomics.analysis.proof import cycles_reached, prove
from scrabblomics.automata.blocks import BLOCK
from scrabblomics.automata.core import Engine
from scrabblomics.automata.multiples import MultiplesCount
from scrabblomics.automata.scoreset import members, set_of
from scrabblomics.formula.scan import Scan
from scrabblomics.formula.shape import SCORE, Shape
from scrabblomics.formula.tree import Node, all_of
from scrabblomics.formula.vectors import BlockTooLargeError, Vector, vector
from scrabblomics.scorer import DEFAULT_BELOW, bounds, why_range_ends
from scrabblomics.support.errors import LimitError, ScrabblomicsError
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import MAX_SCAN, check_scan, is_limited, report

if TYPE_CHECKING:
    from scrabblomics.formula.context import Context

DEFAULT_SCAN = 10**9
DEFAULT_PLAIN_SCAN = 10**6
#: Listing and testing one candidate costs as much as scanning this many numbers.
_CANDIDATE_COST = 300
#: So few numbers are scanned faster than their candidates are counted.
_ALWAYS_SCANNED = BLOCK
#: Up to here, listing terms to drop them is cheaper than counting.
_MOST_SKIPPED_BY_LISTING = 10**5
_EVERY_SCORE = -1
#: Powers of ten at which a range is cut, so that a search that ends early builds few layers.
_STAGES = (3, 6, 9, 12, 15, 18, 24, 33, 48, 66, 99, 150, 306, 600, 1200)


@dataclass(frozen=True)
class Ending:
    """Why a sequence gave fewer terms than were asked for."""

    reason: str
    #: Is the list complete in its range? If not, the search stopped.
    complete: bool = False
    #: Is it proved that there are no more terms, in any range?
    final: bool = False
    #: Every number below this was considered.
    below: int | None = None


@dataclass(frozen=True)
class _Segment:
    low: int
    high: int
    #: The set of scores that may satisfy the condition here, or None if the engine cannot help.
    scores: int | None = None
    #: Does every number with such a score satisfy the parts that depend on the score?
    is_sure: bool = False


class Search:
    """The numbers from ``start`` on, and below ``below`` or a default, that satisfy a condition."""

    def __init__(
        self,
        context: "Context",
        condition: Node,
        variable: str,
        fixed: dict[str, int],
        start: int,
        below: int | None,
        default: int = DEFAULT_BELOW,
    ):
        self._context, self._condition, self._variable, self._fixed = context, condition, variable, fixed
        self._shape = shape = Shape(context, context.scorer.scoring, condition, variable, fixed)
        self._engine: Engine = shape.piecewise.engine or shape.divisor() or context.scorer.scoring
        self._below = below
        self._range_stop = bounds(context.scorer, below, default, default)[1]
        self.start = max(start, shape.low)
        self.stop = self._range_stop if shape.high is None else min(self._range_stop, shape.high)
        self._is_bounded = below is not None or self._is_in_range(shape.given_high)
        if self._is_bounded:
            self._scan_stop = self.start + MAX_SCAN if is_limited(context.runner) else self.stop
        else:
            spells = any(not node.value.exact for node in condition.walk() if node.op == "score")
            most = DEFAULT_SCAN if context.scorer.exact and not spells else DEFAULT_PLAIN_SCAN
            self._scan_stop = most if self.start < most else self.start + most

    def count(self) -> tuple[int, int]:
        """How many there are, and below which bound: without one from the user, a scan stops early."""
        shape, runner, stop = self._shape, self._context.runner, self.stop
        divides = shape.divisor() is not None
        if not self._is_bounded and not divides and (shape.others or not self._engine.exact):
            stop = min(stop, self._scan_stop)
        if self.start < stop and shape.on_score and not shape.others and self._engine.exact:
            self._engine.passes(stop).distribution.check_size(self.start, stop)
        total, work, slow = 0, 0, []
        for segment in self._segments(stop, in_stages=bool(shape.on_score and shape.others and not divides)):
            if segment.is_sure and not shape.others:
                total += self._size(segment)
                # The work so far grows about as the cube of the digits.
                report(runner, "counting by score", segment.high.bit_length() ** 3, stop.bit_length() ** 3)
            elif segment.is_sure and divides:
                only = segment.scores if shape.on_score else None
                total += MultiplesCount(self._engine, segment.low, segment.high, only).run(runner)
            else:
                candidates = self._few_candidates(segment)
                work += segment.high - segment.low if candidates is None else candidates * _CANDIDATE_COST
                slow.append((segment, candidates is not None))
        if work > DEFAULT_PLAIN_SCAN:
            check_scan(runner, work, self._scan("count").seconds_each(slow[-1][0].low, slow[-1][0].high))
        for segment, by_candidates in slow:
            for reached, counts in self._examine(segment, "count", by_candidates):
                total += sum(counts)
                report(runner, "counting", reached - self.start, stop - self.start)
        return total, stop if stop < self.stop else self._range_stop

    def batches(self, skip: int = 0) -> Generator[list[int], None, Ending]:
        """The numbers in order, after the first ``skip``, in batches that are never empty."""
        if (
            self._shape.others and MAX_SCAN < skip < self.stop - self.start
        ):  # each term skipped is one scanned
            check_scan(
                self._context.runner, skip, self._scan("numbers").seconds_each(self.start, skip + self.start)
            )
        allowance = (self._scan_stop - self.start) // _CANDIDATE_COST
        for segment in self._segments(self.stop, in_stages=bool(self._shape.on_score)):
            low, high = segment.low, segment.high
            if segment.is_sure and not self._shape.others and segment.scores is not None:
                passes = self._engine.passes(high)
                if skip > _MOST_SKIPPED_BY_LISTING:
                    if skip >= (size := self._size(segment)):
                        skip -= size
                        continue
                    every = segment.scores == _EVERY_SCORE
                    low = low + skip if every else passes.distribution.select(segment.scores, skip, low, high)
                    skip = 0
                for batch in passes.reach.numbers(segment.scores, low, high):
                    if batch[skip:]:
                        yield batch[skip:]
                    skip = max(0, skip - len(batch))
                continue
            by_candidates = self._few_candidates(segment) is not None
            end = high if by_candidates else max(low, min(high, self._scan_stop))
            pieces = self._examine(_Segment(low, end, segment.scores), "numbers", by_candidates, allowance)
            for low, batch in pieces:
                if batch[skip:]:
                    yield batch[skip:]
                skip = max(0, skip - len(batch))
                goal = min(self.stop, self._scan_stop)
                report(self._context.runner, "searching", min(low, goal) - self.start, goal - self.start)
            if low < high:
                further = "--force or --scheduler" if self._is_bounded else "--below"
                return Ending(f"the search stopped at {brief(low)}; {further} takes it further", below=low)
        return self._completion()

    def _is_in_range(self, bound: int | None) -> bool:
        return bound is not None and bound <= self._range_stop

    def _completion(self) -> Ending:
        stop = self._range_stop
        if self._is_in_range(self._shape.final_high) and not self._context.range_of(self._condition):
            return Ending("the list is complete: there are no more, for any n", True, True, stop)
        reason = f"the list is complete below {brief(stop)}"
        if stop != self._below:
            reason += f", {why_range_ends(self._context.scorer, stop)}"
        return Ending(reason, complete=True, below=stop)

    def _segments(self, stop: int, in_stages: bool) -> Iterator[_Segment]:
        """Cut the range wherever the parts on the score may change, and in stages to stay lazy."""
        engine, piecewise = self._engine, self._shape.piecewise
        cuts = piecewise.cuts | {engine.spelling.first, engine.spelling.limit or 0}
        if piecewise.uses_height:  # off the cycles, the height is one more than that of the score
            cuts |= {
                n + step for n in chain(*cycles_reached(engine, prove(engine).candidates)) for step in (0, 1)
            }
        powers = (10**e for e in (count(1) if piecewise.by_decade else _STAGES if in_stages else ()))
        low = self.start
        for cut in heapq.merge(sorted(cuts), powers, [stop]):
            if low >= stop:
                break
            if cut > low:
                yield from self._judged(low, cut)
                low = cut

    def _judged(self, low: int, high: int) -> Iterator[_Segment]:
        engine, shape = self._engine, self._shape
        if not engine.exact or not engine.spelling.has_name(low):
            yield _Segment(low, high)
        elif not shape.on_score:
            yield _Segment(low, high, None if shape.others else _EVERY_SCORE, is_sure=True)
        else:
            reach = engine.passes(high).reach
            wanted, failing = self._judge(
                all_of(shape.on_score), low, vector(members(reach.within(low, high)))
            )
            if failing and not shape.others:
                first = next(reach.numbers(failing, low, high))[0]
                yield _Segment(low, first, wanted & reach.within(low, first), is_sure=True)
                raise self._scan("count")((first, first + 1)).error or AssertionError(first)
            yield _Segment(low, high, wanted | failing, is_sure=not failing)

    def _judge(self, condition: Node, n: int, scores: Vector) -> tuple[int, int]:
        """The sets of the scores that satisfy the condition at n, and of those at which it is an error."""
        try:
            flags = self._context.truth(condition, {**self._fixed, self._variable: n, SCORE: scores})
        except (ScrabblomicsError, BlockTooLargeError):
            if scores.size == 1:
                return 0, set_of(scores.data)
            half = scores.size // 2
            one, other = self._judge(condition, n, scores[:half]), self._judge(condition, n, scores[half:])
            return one[0] | other[0], one[1] | other[1]
        return set_of(scores.data[np.broadcast_to(flags, scores.size)]), 0

    def _size(self, segment: _Segment) -> int:
        """How many numbers of the segment have one of its scores."""
        low, high, scores = segment.low, segment.high, segment.scores
        if scores is None or scores == _EVERY_SCORE:
            return high - low
        if not scores:
            return 0
        distribution = self._engine.passes(high).distribution.within(low, high)
        return sum(map(distribution.__getitem__, members(scores).tolist()))

    def _few_candidates(self, segment: _Segment) -> int | None:
        """How many numbers the scores propose, if testing just those is cheaper than a scan."""
        size = segment.high - segment.low
        if segment.scores is None or (segment.scores and size <= _ALWAYS_SCANNED):
            return None
        try:
            candidates = self._size(segment)
        except LimitError:  # too large to count, and far too large to scan
            return size
        return candidates if candidates * _CANDIDATE_COST <= size else None

    def _scan(self, gives: Literal["numbers", "count"]) -> Scan:
        return Scan(self._context, self._condition, self._variable, self._fixed, gives)

    def _examine(
        self,
        segment: _Segment,
        gives: Literal["numbers", "count"],
        by_candidates: bool,
        most: int | None = None,
    ) -> Iterator[tuple[int, list[int]]]:
        """Test the whole condition on the segment or its candidates: batches, each with how far it got."""
        scan = self._scan(gives)
        if not by_candidates or segment.scores is None:
            yield from scan.pieces(segment.low, segment.high, self._context.runner)
            return
        reach = self._engine.passes(segment.high).reach
        candidates = chain.from_iterable(reach.numbers(segment.scores, segment.low, segment.high))
        size, tested = 16, 0
        while block := list(islice(candidates, size)):
            items, error, seconds = scan.over(iter([vector(block)]))
            yield block[-1] + 1, items
            if error:
                raise error
            tested += len(block)
            if most is not None and tested > most and block[-1] >= self._scan_stop:
                return
            size = min(BLOCK, 4 * size) if seconds < 0.05 else size
        yield segment.high, []
