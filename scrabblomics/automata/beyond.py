"""What can be said of the scores of all numbers at once, where the names never run out."""

import math
from dataclasses import dataclass
from functools import cached_property

from scrabblomics.automata.compile import CompiledAutomaton
from scrabblomics.spelling.grammar import BASE, START, ZillionGrammar
from scrabblomics.tables.table import LetterTable

#: The places whose scale word has one stem; searches by score go this far.
SEARCHED_PLACES = BASE + 1


@dataclass(frozen=True)
class Beyond:
    automaton: CompiledAutomaton
    grammar: ZillionGrammar

    @cached_property
    def stem_bound(self) -> int:
        """No stem of a scale word scores more than this, even with the ending."""
        stems = [self.grammar.stem(digit) + self.grammar.endings[0] for digit in range(BASE)]
        if self._is_additive:
            return max(map(self.automaton.table.score, stems))
        return max(map(len, stems)) * self.automaton.table.top_value

    @cached_property
    def scale_word_bound(self) -> int:
        """The scale word of place p scores at most this, times the number of base-1000 digits of p."""
        return max(self.stem_bound, *self._word_scores)

    @cached_property
    def group_bound(self) -> int:
        """No group scores more than this, apart from its scale word."""
        return max(
            int(self.automaton.row(place, state).scores.max()) - self._word_scores[place]
            for place in range(self.grammar.MODEL_PLACE + 1)
            for state in self.automaton.states(place)
        )

    def horizon(self, ceiling: int) -> int | None:
        """A bound from which on every number scores more than the ceiling, if one can be proved."""
        model = self.grammar.MODEL_PLACE
        least_group = int(self.automaton.row(model, START).scores[1:].min()) - self._word_scores[model]
        if least_group + self._least_long_word <= ceiling:
            return None
        cheap = (p for p in range(model, SEARCHED_PLACES) if least_group + self._word_scores[p] <= ceiling)
        return int(BASE ** (max(cheap, default=model - 1) + 1))

    @cached_property
    def common_factor(self) -> int:
        """Every score is a multiple of this."""
        if not self._is_additive:
            return 1
        rows = [
            self.automaton.row(place, state)
            for place in range(self.grammar.MODEL_PLACE + 1)
            for state in self.automaton.states(place)
        ]
        edges = {score for row in rows for score in row.scores.tolist()}
        return math.gcd(*edges, *self._word_scores, *self._stem_scores)

    @property
    def _is_additive(self) -> bool:
        """Does a word score the sum of its stems and ending?"""
        table = self.automaton.table
        return isinstance(table, LetterTable) and not table.long_tiles

    @cached_property
    def _word_scores(self) -> list[int]:
        words = map(self.grammar.scale_word, range(1, SEARCHED_PLACES))
        return [0, *map(self.automaton.table.score, words)]

    @cached_property
    def _stem_scores(self) -> list[int]:
        return [self.automaton.table.score(self.grammar.stem(digit)) for digit in range(BASE)]

    @cached_property
    def _least_long_word(self) -> int:
        """No scale word of two or more stems scores less."""
        if not self._is_additive:
            return 0
        return (
            min(self._stem_scores[1:])
            + min(self._stem_scores)
            + self.automaton.table.score(self.grammar.endings[0])
        )
