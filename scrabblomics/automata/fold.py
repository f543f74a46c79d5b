"""The traversal that most passes share: summarise all endings of a number, from the units up."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from scrabblomics.automata.automaton import Automaton, Bundle, Span
from scrabblomics.spelling.grammar import START

Summary = TypeVar("Summary")


class Fold(ABC, Generic[Summary]):
    """Keeps, for each place and state, a summary of the scores of all the ways to finish a number."""

    def __init__(self, automaton: Automaton):
        self.automaton = automaton
        self._below: dict[int, Mapping[int, Summary]] = {0: {START: self.empty()}}
        #: By place and state, the summary of the nonzero groups: the costly part of a layer.
        self._nonzero: dict[int, dict[int, Summary]] = {}

    @abstractmethod
    def empty(self) -> Summary:
        """The summary when no place is left: one ending, worth 0."""

    @abstractmethod
    def extend(self, bundles: Sequence[Bundle], below: Mapping[int, Summary]) -> Summary:
        """The summary of one of these edges followed by any ending from its target."""

    @abstractmethod
    def merge(self, one: Summary, other: Summary) -> Summary:
        """The summary of two disjoint sets of endings together."""

    def below(self, place: int) -> Mapping[int, Summary]:
        """For each state that the place can lead to, the summary of the places under it."""
        if place not in self._below:
            self._check(place)
            known = next(lower for lower in reversed(range(place)) if lower in self._below)
            for lower in range(known, place):
                self._add_layer(lower)
        return self._below[place]

    def over(self, span: Span) -> Summary:
        """The summary of a span, without the score of its prefix."""
        place, state = span.place, span.state
        if span.low != 1 or span.high != self.automaton.base:
            return self._part(place, state, span.low, span.high)
        if state not in self._nonzero.get(place, ()):
            summary = self._part(place, state, 1, span.high)
            self._nonzero.setdefault(place, {})[state] = summary
        return self._nonzero[place][state]

    def _check(self, place: int) -> None:
        """Refuse at once to build the layers under this place, if they are too large."""

    def _part(self, place: int, state: int, low: int, high: int) -> Summary:
        return self.extend(self.automaton.row(place, state).bundles(low, high), self.below(place))

    def _add_layer(self, place: int) -> None:
        nonzero = self._nonzero.setdefault(place, {})
        # States often differ only in what a zero group does.
        shared: dict[tuple[Bundle, ...], Summary] = {}
        layer = {}
        for state in self.automaton.states(place):
            bundles = tuple(self.automaton.row(place, state).bundles(1, self.automaton.base))
            if bundles not in shared:
                shared[bundles] = (
                    nonzero[state] if state in nonzero else self.extend(bundles, self._below[place])
                )
            nonzero[state] = shared[bundles]
            layer[state] = self.merge(self._part(place, state, 0, 1), shared[bundles])
        self._below[place + 1] = layer
