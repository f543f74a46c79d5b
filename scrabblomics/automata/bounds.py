"""What is known of the scores of all numbers at once, past the last layer that is built."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from scrabblomics.automata.compile import PieceScores, model_place
from scrabblomics.automata.machine import Machine, Row
from scrabblomics.automata.reading import pieces
from scrabblomics.automata.summaries import extremes
from scrabblomics.spelling.grammar import BASE, START, ZillionGrammar
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.integers import groups_of
from scrabblomics.tables.table import LetterTable, Table

#: Searches by score go this far. In the short scale these are the places whose scale word has one stem.
SEARCHED_PLACES = BASE + 1


@dataclass(frozen=True)
class Ceiling:
    """The score of an n >= 0 with k groups is at most ``flat + k * (group + scale_word * d)`` in size.

    d is the number of base-1000 digits of k.
    """

    flat: int = 0
    group: int = 0
    scale_word: int = 0

    @property
    def grows(self) -> bool:
        return bool(self.group or self.scale_word)

    def at(self, groups: int) -> int:
        return self.flat + groups * (self.group + self.scale_word * len(groups_of(groups)))


class Bounds:
    """On the plain path nothing is known. The other two kinds answer the same questions better."""

    #: Do the names go on for ever, with these bounds holding for them all?
    is_endless = False

    def __init__(self, table: Table):
        self._table = table

    @property
    def ceiling(self) -> Ceiling | None:
        return None

    def horizon(self, score: int) -> int | None:
        """A bound from which on every number, however large, scores more than this, if one can be proved."""
        return None

    def never_scores(self, score: int) -> bool:
        """Is it known without a search that no n >= 0 has this score?"""
        return score < 0 and not self._table.bottom_value

    def is_settled(self, score: int, stop: int) -> bool:
        """If no number below ``stop`` has this score, is it right to say that none has?"""
        horizon = self.horizon(score)
        return self.never_scores(score) or (horizon is not None and horizon <= stop)


class FiniteBounds(Bounds):
    def __init__(self, spelling: Spelling, table: Table, machine: Machine):
        super().__init__(table)
        assert spelling.limit
        self._first, self._limit, self._machine = spelling.first, spelling.limit, machine

    @cached_property
    def ceiling(self) -> Ceiling:
        return Ceiling(flat=max(map(abs, extremes(self._machine, self._first, self._limit))))

    def is_settled(self, score: int, stop: int) -> bool:
        if self.never_scores(score) or stop < self._limit:
            return self.never_scores(score)
        # A score that only the longest names approach may be missing just because the names run out.
        least, greatest = extremes(
            self._machine, self._first, max(self._limit // BASE, min(self._limit, BASE))
        )
        return score <= greatest and (score >= least or not self._table.bottom_value)


class EndlessBounds(Bounds):
    is_endless = True

    def __init__(self, spelling: Spelling, table: Table, machine: Machine):
        super().__init__(table)
        assert isinstance(spelling.grammar, ZillionGrammar)
        self._spelling, self._grammar = spelling, spelling.grammar
        self._models = range(self._grammar.MODEL_PLACE, self._grammar.MODEL_PLACE + self._grammar.PERIOD)
        #: None if tiles span the pieces, where only the length of a name bounds its score.
        self._machine = machine if isinstance(machine, PieceScores) else None
        #: Does a word score the sum of its stems and ending?
        self._is_additive = isinstance(table, LetterTable) and not table.long_tiles

    @cached_property
    def ceiling(self) -> Ceiling:
        grammar, most = self._grammar, max(self._table.top_value, -self._table.bottom_value)
        low = [(place, state) for place in range(self._models.stop) for state in grammar.states(place)]
        if self._machine:
            group = max(int(abs(self._bare_weights(*at).weights).max()) for at in low)
            word = max(map(abs, self._word_scores))
        else:
            group = most * max(len(text) for at in low for text, _ in pieces(self._spelling, *at))
            word = most * max(map(len, self._words))
        if not any(self._words[place] for place in self._models):
            return Ceiling(0, group, word)
        if self._is_additive:
            # Stems and ending may differ in sign, so one stem bounds them only taken apart.
            stem = max(map(abs, self._stem_scores)) + max(map(abs, self._ending_scores))
        else:
            stem = most * (max(map(len, self._stems)) + max(map(len, grammar.endings)))
        return Ceiling(0, group, max(word, stem))

    def horizon(self, score: int) -> int | None:
        if not self._machine or self._table.bottom_value:
            return None
        found = [self._horizon_by_scale_words(score), self._horizon_by_length(score)]
        return min((int(BASE**places) for places in found if places is not None), default=None)

    def never_scores(self, score: int) -> bool:
        factor = self._common_factor
        return super().never_scores(score) or (score % factor if factor else score) != 0

    def _horizon_by_scale_words(self, score: int) -> int | None:
        """The places within which every number lies that scores this little: its first scale word counts."""
        if self._least_group + self._least_long_word <= score or self._leading_words is None:
            return None
        cheap = [place for place, word in self._leading_words.items() if self._least_group + word <= score]
        return max(cheap, default=self._models.start - 1) + 1

    def _horizon_by_length(self, score: int) -> int | None:
        """The same, where even a zero group is written out."""
        least = self._least_later_group
        return self._models.start + 1 + score // least if least and 0 <= score < least * 10**4 else None

    def _bare_weights(self, place: int, state: int) -> Row:
        """A low row without the scores of its scale word."""
        assert self._machine
        row = self._machine.row(place, state)
        if not place:
            return row
        word = self._word_scores[place] * self._machine.ends_in_scale_word(place, state)
        return Row(row.weights - word, row.targets)

    def _model_rows(self, is_first: bool) -> Iterator[Row]:
        for place in self._models:
            for state in self._grammar.states(place):
                if (state == START) == is_first:
                    yield self._bare_weights(place, state)

    @cached_property
    def _least_group(self) -> int:
        return min(int(row.weights[:, 1:].min()) for row in self._model_rows(is_first=True))

    @cached_property
    def _least_later_group(self) -> int:
        return min(int(row.weights.min()) for row in self._model_rows(is_first=False))

    @cached_property
    def _leading_words(self) -> dict[int, int] | None:
        """For each top place, the score of a scale word that the name is sure to have, if each has one."""
        machine, own = self._machine, {}
        assert machine
        for model in self._models:
            own[model] = bool(machine.ends_in_scale_word(model, START)[1:].all())
            following = set(machine.row(model, START).targets[0, 1:].tolist())
            below = model_place(self._grammar, model + self._grammar.PERIOD - 1)
            if not own[model] and not all(machine.ends_in_scale_word(below, at).all() for at in following):
                return None
        places = range(self._models.start, len(self._words))
        return {
            place: self._word_scores[place - (not own[model_place(self._grammar, place)])] for place in places
        }

    @cached_property
    def _common_factor(self) -> int:
        """Every score is a multiple of this."""
        if not self._is_additive:
            return 1
        low = ((place, state) for place in range(self._models.stop) for state in self._grammar.states(place))
        edges = {weight for at in low for weight in self._bare_weights(*at).weights[0].tolist()}
        return math.gcd(*edges, *self._word_scores, *self._stem_scores, *self._ending_scores)

    @cached_property
    def _words(self) -> list[str]:
        """By place, the scale words of at most one stem."""
        return ["", *map(self._grammar.scale_word, range(1, SEARCHED_PLACES * self._grammar.PERIOD))]

    @cached_property
    def _stems(self) -> list[str]:
        return list(map(self._grammar.stem, range(BASE)))

    @cached_property
    def _word_scores(self) -> list[int]:
        return list(map(self._table.score, self._words))

    @cached_property
    def _stem_scores(self) -> list[int]:
        return list(map(self._table.score, self._stems))

    @cached_property
    def _ending_scores(self) -> list[int]:
        return list(map(self._table.score, self._grammar.endings))

    @cached_property
    def _least_long_word(self) -> int:
        """No scale word of two or more stems scores less."""
        if not self._is_additive:
            return 0
        return min(self._stem_scores[1:]) + min(self._stem_scores) + min(self._ending_scores)
