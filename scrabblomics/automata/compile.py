"""A grammar and a table make an automaton, a row at a time as the rows are needed."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scrabblomics.automata.automaton import Automaton, Row
from scrabblomics.spelling.grammar import BASE, START, Grammar, ZillionGrammar
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.integers import groups_of
from scrabblomics.tables.table import Table, normalised


class CompiledAutomaton(Automaton):
    base = BASE

    def __init__(self, grammar: Grammar, limit: int | None, table: Table):
        self.grammar = grammar
        self.table = table
        self._last = groups_of(limit - 1) if limit else None
        self._rows: dict[tuple[int, int], Row] = {}
        self._remembered_step = lru_cache(2**15)(self._step)

    def states(self, place: int) -> Sequence[int]:
        return self.grammar.states(place)

    def groups(self, n: int) -> list[int]:
        return groups_of(n)[::-1]

    def step(self, place: int, state: int, group: int) -> tuple[int, int]:
        return self._remembered_step(place, state, group)

    def row(self, place: int, state: int) -> Row:
        row = self._rows.get((place, state))
        if row is None:
            row = self._rows[place, state] = self._build_row(place, state)
        return row

    def width(self, place: int) -> int:
        """How many group values occur at a place: at the top of a language, not all."""
        return self._last[0] + 1 if self._last and place == len(self._last) - 1 else BASE

    def _step(self, place: int, state: int, group: int) -> tuple[int, int]:
        piece, target = self.grammar.step(place, state, group)
        score = self.table.score(piece) if state == START else self.table.score_rest(piece)
        return score, target if place else START

    def _build_row(self, place: int, state: int) -> Row:
        grammar, width = self.grammar, self.width(place)
        if isinstance(grammar, ZillionGrammar) and place > grammar.MODEL_PLACE:
            model = self.row(grammar.MODEL_PLACE, state)
            word, model_word = (
                self.table.score(grammar.scale_word(at)) for at in (place, grammar.MODEL_PLACE)
            )
            scores = model.scores[:width].copy()
            scores[1:] += word - model_word
            return Row(scores, model.targets[:width])
        edges = np.array([self._step(place, state, group) for group in range(width)], dtype=np.int64)
        return Row(edges[:, 0].copy(), edges[:, 1].copy())


def compile_automaton(spelling: Spelling, table: Table) -> CompiledAutomaton | None:
    """The automaton of a spelling and a table, or None if the scores are not sums over its pieces."""
    if spelling.grammar is None:
        return None
    automaton = CompiledAutomaton(spelling.grammar, spelling.limit, table)
    return None if table.long_tiles and _tile_may_straddle(automaton, spelling) else automaton


def _tile_may_straddle(automaton: CompiledAutomaton, spelling: Spelling) -> bool:
    """Could a tile of several letters begin in one piece and end in a later one? In doubt, yes."""
    grammar = automaton.grammar
    if isinstance(grammar, ZillionGrammar):
        places = grammar.MODEL_PLACE + 2  # all later scale words end alike, for longer than any tile
    else:
        places = len(groups_of((spelling.limit or 1) - 1))
    cuts = {(tile[:at], tile[at:]) for tile in automaton.table.long_tiles for at in range(1, len(tile))}
    heads, tails = {head for head, _ in cuts}, {tail for _, tail in cuts}
    longest = max(map(len, heads))
    open_heads: dict[int, set[str]] = {}  # by state: how a tile may have begun in the text so far
    for place in reversed(range(places)):
        moves = set()
        for state in grammar.states(place):
            for group in range(automaton.width(place)):
                piece, target = grammar.step(place, state, group)
                piece = normalised(piece)
                moves.add((state, piece[:longest], piece[-longest:], target))
        opened: dict[int, set[str]] = {}
        for state, beginning, end, target in moves:
            before = open_heads.get(state, set())
            if not beginning:
                opened.setdefault(target, set()).update(before)
                continue
            continued = [tail for tail in tails if beginning.startswith(tail) or tail.startswith(beginning)]
            if any((head, tail) in cuts for head in before for tail in continued):
                return True
            opened.setdefault(target, set()).update(head for head in heads if end.endswith(head))
        open_heads = opened
    return False
