"""Count numbers by their score, with one polynomial a layer, and add up their scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scrabblomics.automata.automaton import Automaton, Bundle
from scrabblomics.automata.fold import Fold
from scrabblomics.automata.scoreset import members
from scrabblomics.automata.search import Greatest
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import check_memory

Polynomial = Any  # flint's fmpz_poly

_KEPT_EVERY = 8


class Distribution(Fold[Polynomial]):
    """The coefficient of x^s is how many numbers score s."""

    def __init__(self, automaton: Automaton, greatest: Greatest):
        from flint import fmpz_poly

        self._polynomial = fmpz_poly
        self._greatest = greatest
        super().__init__(automaton)

    def empty(self) -> Polynomial:
        return self._polynomial([1])

    def extend(self, bundles: Sequence[Bundle], below: Mapping[int, Polynomial]) -> Polynomial:
        total = self._polynomial()
        for target in {edge.target for edge in bundles}:
            edges = [edge for edge in bundles if edge.target == target]
            least = min(edge.score for edge in edges)
            factor = self._polynomial()
            for edge in edges:
                factor[edge.score - least] = edge.size
            total += (factor * below[target]).left_shift(least)
        return total

    def merge(self, one: Polynomial, other: Polynomial) -> Polynomial:
        return one + other

    def check_size(self, start: int, stop: int) -> None:
        """Refuse a range whose polynomials would outgrow memory."""
        top = max((span.place for span in self.automaton.spans(start, stop)), default=0)
        check_memory(f"a count by score below {brief(stop)}", self._bytes(top + 1))

    def _bytes(self, places: int) -> int:
        """The layers that are kept, and room to multiply the last."""
        degrees = [sum(self._greatest.below(place).values()) for place in range(places)]
        sizes = [degree * (8 if place < 6 else 48 + place * 5 // 4) for place, degree in enumerate(degrees)]
        return sum(sizes[::_KEPT_EVERY]) + 16 * sizes[-1]

    def _add_layer(self, place: int) -> None:
        super()._add_layer(place)
        # High layers are large. Most are let go, and made again from the last one kept if need be.
        if place > _KEPT_EVERY:
            self._nonzero.pop(place, None)
            for other in [other for other in self._below if other > _KEPT_EVERY and other % _KEPT_EVERY]:
                if other != place + 1:
                    del self._below[other]

    def within(self, start: int, stop: int) -> dict[int, int]:
        """``Counter(a(n) for n in range(start, stop))``, in order of score."""
        self.check_size(start, stop)
        spans = sorted(self.automaton.spans(start, stop))
        least = min((span.score for span in spans), default=0)
        total = self._polynomial()
        for span in spans:
            total += self.over(span).left_shift(span.score - least)
        return {score: int(count) for score, count in enumerate(total.coeffs(), least) if count}

    def select(self, wanted: int, rank: int, start: int, stop: int) -> int:
        """``[n for n in range(start, stop) if a(n) in wanted][rank]``, which must exist."""
        self.check_size(start, stop)
        flags = np.zeros(wanted.bit_length(), dtype=bool)
        flags[members(wanted)] = True

        def coefficients(polynomial: Polynomial) -> Any:
            return np.array(list(map(int, polynomial.coeffs())), dtype=object)

        def matching(counts: Any, score: int) -> int:
            chosen = flags[score : score + len(counts)]
            return int(counts[: len(chosen)][chosen].sum())

        for span in self.automaton.spans(start, stop):
            size = matching(coefficients(self.over(span)), span.score)
            if rank < size:
                break
            rank -= size
        else:
            raise IndexError("the range has fewer such numbers")
        n, state, score, group = span.prefix, span.state, span.score, span.low
        for place in reversed(range(span.place + 1)):
            row = self.automaton.row(place, state)
            below = {target: coefficients(counts) for target, counts in self.below(place).items()}
            sizes = {
                (edge.score, edge.target): matching(below[edge.target], score + edge.score)
                for edge in row.bundles(0, len(row))
            }
            while rank >= (size := sizes[int(row.scores[group]), int(row.targets[group])]):
                rank, group = rank - size, group + 1
            n, state, score = (
                n * self.automaton.base + group,
                int(row.targets[group]),
                score + int(row.scores[group]),
            )
            group = 0
        return n


class Totals(Fold[tuple[int, int]]):
    """How many numbers there are, and the sum of their scores."""

    def empty(self) -> tuple[int, int]:
        return 1, 0

    def extend(self, bundles: Sequence[Bundle], below: Mapping[int, tuple[int, int]]) -> tuple[int, int]:
        count = total = 0
        for edge in bundles:
            endings, their_total = below[edge.target]
            count += edge.size * endings
            total += edge.size * (endings * edge.score + their_total)
        return count, total

    def merge(self, one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
        return one[0] + other[0], one[1] + other[1]

    def within(self, start: int, stop: int) -> int:
        """``sum(a(n) for n in range(start, stop))``"""
        summaries = ((span.score, *self.over(span)) for span in self.automaton.spans(start, stop))
        return sum(score * count + total for score, count, total in summaries)
