"""Find numbers by their score: know what the lower places can add, then descend from the top."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from scrabblomics.automata.automaton import Automaton, Bundle, Ints, Span
from scrabblomics.automata.fold import Fold
from scrabblomics.spelling.grammar import START
from scrabblomics.support.errors import LimitError
from scrabblomics.support.jobs import MAX_BYTES

_MOST_BYTES_SHIFTED = 6 * 10**10  # about a quarter of a minute
_MOST_ENDINGS_KEPT = 20_000


class _Guide(Fold[int]):
    """A summary that tells whether some ending meets a goal, so a descent never has to turn back."""

    @staticmethod
    @abstractmethod
    def meets(summary: int, goal: int) -> int: ...

    def __init__(self, automaton: Automaton):
        super().__init__(automaton)
        # Goals that are near each other soon need the same ending: by place, state and goal, the least.
        self._least_endings: dict[tuple[int, int, int], int] = {}

    def find(self, goal: int, start: int, stop: int, *, last: bool = False) -> int | None:
        """The first or last n in the range whose score meets the goal."""
        spans = self.automaton.spans(start, stop)
        for span in reversed(list(spans)) if last else spans:
            if self._is_met(span, goal - span.score):
                ending = self._descend(span, goal - span.score, last)
                return int(span.prefix * self.automaton.base ** (span.place + 1) + ending)
        return None

    def _is_met(self, span: Span, goal: int) -> int:
        return self.meets(self.over(span), goal)

    def _descend(self, span: Span, goal: int, last: bool) -> int:
        state, low, high = span.state, span.low, span.high
        meets, base, known = self.meets, self.automaton.base, {} if last else self._least_endings
        if len(known) > _MOST_ENDINGS_KEPT:
            known.clear()
        path, ending = [], 0
        for place in reversed(range(span.place + 1)):
            below = self.below(place)
            bundles = self.automaton.row(place, state).bundles(low, high)
            viable = (edge for edge in bundles if meets(below[edge.target], goal - edge.score))
            chosen = max(viable, key=lambda edge: edge.last) if last else next(viable)
            goal, state, low, high = goal - chosen.score, chosen.target, 0, base
            path.append(((place, state, goal), chosen.last if last else chosen.first))
            if path[-1][0] in known:
                ending = known[path[-1][0]]
                break
        unit = base**place
        for key, group in reversed(path):
            known[key] = ending
            ending, unit = group * unit + ending, unit * base
        return ending


class Greatest(_Guide):
    """The greatest score. ``find`` looks for a score of at least the goal."""

    def empty(self) -> int:
        return 0

    def extend(self, bundles: Sequence[Bundle], below: Mapping[int, int]) -> int:
        return max(edge.score + below[edge.target] for edge in bundles)

    def merge(self, one: int, other: int) -> int:
        return max(one, other)

    @staticmethod
    def meets(summary: int, goal: int) -> int:
        return summary >= goal

    def within(self, start: int, stop: int) -> int:
        """``max(a(n) for n in range(start, stop))``, or 0 for an empty range."""
        return max((span.score + self.over(span) for span in self.automaton.spans(start, stop)), default=0)


class Reach(_Guide):
    """The set of scores that occur. ``find`` looks for a score equal to the goal."""

    def __init__(self, automaton: Automaton, greatest: Greatest):
        super().__init__(automaton)
        self._greatest = greatest
        #: By place, the bytes kept and the bytes shifted to build all the layers under it.
        self._costs = [(0, 0)]

    def empty(self) -> int:
        return 1

    def extend(self, bundles: Sequence[Bundle], below: Mapping[int, int]) -> int:
        reached = 0
        for edge in bundles:
            reached |= below[edge.target] << edge.score
        return reached

    def merge(self, one: int, other: int) -> int:
        return one | other

    @staticmethod
    def meets(summary: int, goal: int) -> int:
        return goal >= 0 and summary >> goal & 1

    def _is_met(self, span: Span, goal: int) -> int:
        return self._greatest.over(span) >= goal and super()._is_met(span, goal)

    def _check(self, place: int) -> None:
        for lower in range(len(self._costs) - 1, place):
            size = sum(self._greatest.below(lower).values()) // 8
            edges = len(self.automaton.row(lower, START).bundles(1, self.automaton.base))
            kept, shifted = self._costs[-1]
            if kept + 2 * size > MAX_BYTES or shifted + edges * size > _MOST_BYTES_SHIFTED:
                raise LimitError(
                    f"with letter values this large, a search by score ends at 10^{3 * lower + 3}"
                )
            self._costs.append((kept + 2 * size, shifted + edges * size))

    def within(self, start: int, stop: int) -> int:
        """``{a(n) for n in range(start, stop)}``, as a score set."""
        reached = 0
        for span in self.automaton.spans(start, stop):
            reached |= self.over(span) << span.score
        return reached

    def numbers(self, wanted: int, start: int, stop: int) -> Iterator[list[int]]:
        """``(n for n in range(start, stop) if a(n) in wanted)``, in batches. The cost is per number found."""
        base, row_at = self.automaton.base, self.automaton.row

        @lru_cache(2**13)
        def viable(place: int, state: int, score: int) -> Ints:
            row, below, needed = row_at(place, state), self.below(place), wanted >> score
            flags = np.zeros(len(row), dtype=bool)
            for target in below:
                edges = (edge for edge in row.bundles(0, len(row)) if edge.target == target)
                if scores := [edge.score for edge in edges if (needed >> edge.score) & below[target]]:
                    flags |= np.isin(row.scores, scores, kind="table") & (row.targets == target)
            return np.flatnonzero(flags)

        def children(span: Span, groups: Ints) -> Iterator[Span]:
            row = row_at(span.place, span.state)
            for group in groups.tolist():
                score = span.score + int(row.scores[group])
                yield Span(
                    span.place - 1, 0, base, span.prefix * base + group, int(row.targets[group]), score
                )

        # An explicit stack: a thousand places are more than Python's recursion allows.
        stack = [self.automaton.spans(start, stop)]
        while stack:
            span = next(stack[-1], None)
            if span is None:
                stack.pop()
                continue
            groups = viable(span.place, span.state, span.score)
            if span.high - span.low < base:
                groups = groups[(span.low <= groups) & (groups < span.high)]
            if span.place:
                stack.append(children(span, groups))
            elif len(groups):
                shifted = span.prefix * base
                yield [shifted + group for group in groups.tolist()]
