"""The grammar of every exact language but English: a phrase for each nonzero group, and joints between."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from scrabblomics.spelling.grammar import BASE, START, Grammar
from scrabblomics.spelling.joints import BEGUN, SPACES, Joints
from scrabblomics.support.integers import groups_of

#: Stands for the text before or after a phrase, so that ``^`` and ``$`` match only at the ends of a name.
_ELLIPSIS = "…"
_THOUSANDS, _MILLIONS = 1, 2
#: Groups that between them lead to every state.
_TELLING = (0, 1, 2, 21, 101, 200)


@dataclass(frozen=True)
class Structure:
    """How a language puts the phrases for its groups together."""

    joints: Joints = SPACES
    #: How the scale words begin that higher places are modelled on: 10^6 and 10^9, or the second pair's.
    stems: tuple[str, ...] = ("mil",)
    #: The thousands and the units are a pair, written together: zweitausendeins.
    close_thousands: bool = False
    #: From this place on, two places share a scale word: dos mil cien millones.
    paired_from: int | None = None
    #: The groups whose joint depends on whether they end the name.
    undecided: tuple[int, ...] = ()


class _State(NamedTuple):
    memory: int = START
    #: The group above was the first of a pair, whose second is spelled with it in mind.
    in_pair: bool = False
    #: Text held back: what to write if another nonzero group comes, and if none does.
    if_more: str = ""
    if_last: str = ""


_ENDED = _State(BEGUN)


class GroupGrammar(Grammar):
    """The names that ``cardinal`` gives, made from its names for the numbers with one nonzero group.

    ``to_ordinal``, if given, rewrites a cardinal into the ordinal. It is applied to one phrase at a time.
    """

    def __init__(
        self,
        cardinal: Callable[[int], str],
        structure: Structure,
        limit: int,
        to_ordinal: Callable[[str], str] | None = None,
    ):
        self._cardinal = cardinal
        self._structure = structure
        self._limit = limit
        self._to_ordinal = to_ordinal
        self._asked: dict[tuple[int, int, bool], str] = {}
        self._scale_words: dict[tuple[int, str], str] = {}
        self._moves: dict[tuple[int, int, bool, int], tuple[str, int]] = {}

    def states(self, place: int) -> Sequence[int]:
        return self._entering[place] if place < len(self._entering) else (START,)

    def step(self, place: int, state: int, group: int) -> tuple[str, int]:
        entered = self._numbered[state]
        if not group:
            piece, following = self._skip(place, entered)
            return piece, self._numbers[following]
        # States that differ only in the text held back share the rest of the work.
        key = place, entered.memory, entered.in_pair, group
        move = self._moves.get(key)
        if move is None:
            piece, following = self._move(*key)
            move = self._moves[key] = piece, self._numbers[following]
        return (entered.if_more + move[0], move[1]) if entered.if_more else move

    def held_back(self, state: int) -> tuple[str, int]:
        memory, in_pair, if_more, _ = self._numbered[state]
        return if_more, self._numbers[_State(memory, in_pair)]

    def _skip(self, place: int, state: _State) -> tuple[str, _State]:
        """The piece for a zero group, and the next state."""
        if state.in_pair or (not place and state.memory == START):
            return self._move(place, state.memory, state.in_pair, 0, state.if_more, state.if_last)
        return ("", state) if place else (state.if_last, _ENDED)

    def _move(
        self, place: int, memory: int, in_pair: bool, group: int, if_more: str = "", if_last: str = ""
    ) -> tuple[str, _State]:
        """What is certain of a group's text, and the next state, which holds the rest."""
        phrase = self._phrase(place, group, in_pair)
        may_end = place == _THOUSANDS or not self._opens_pair(place)  # else a scale word is still to come
        before = "" if memory == START else _ELLIPSIS

        def text(last: bool) -> str:
            joined = phrase
            if memory != START and not in_pair:
                joined = self._structure.joints(place, memory, group, last)[0] + phrase
            if not self._to_ordinal:
                return joined
            after = "" if last and may_end else _ELLIPSIS
            return self._to_ordinal(before + joined + after).strip(_ELLIPSIS)

        last = if_last + text(last=True)
        if not place:
            return last, _ENDED
        more, following = if_more + text(last=False), self._after(place, memory, group)
        if more == last:
            return more, following
        # A piece must end in a letter, so a shared separator waits too.
        piece = commonprefix((more, last)).rstrip(" -")  # noqa: RUF071 (these are not paths)
        return piece, _State(following.memory, following.in_pair, more[len(piece) :], last[len(piece) :])

    def _after(self, place: int, memory: int, group: int) -> _State:
        return _State(self._structure.joints(place, memory, group, False)[1], self._opens_pair(place))

    def _opens_pair(self, place: int) -> bool:
        if place == _THOUSANDS:
            return self._structure.close_thousands
        first = self._structure.paired_from
        return first is not None and place >= first and (place - first) % 2 == 0

    def _phrase(self, place: int, group: int, in_pair: bool) -> str:
        """Higher places borrow the multiplier of the millions or milliards, as asking is slow."""
        if self._opens_pair(place):
            return self._ask(_THOUSANDS, group, False)
        first = self._structure.paired_from
        model = min(place, first + 1 if first else _MILLIONS + place % 2)
        phrase = self._ask(model, group, in_pair)
        if place == model:
            return phrase
        cut = max(map(phrase.rfind, self._structure.stems))
        key = place, phrase[cut:]
        if key not in self._scale_words:
            self._scale_words[key] = self._ask(place, group, in_pair)[cut:]
        return phrase[:cut] + self._scale_words[key]

    def _ask(self, place: int, group: int, in_pair: bool) -> str:
        key = place, group, in_pair
        if key not in self._asked:
            above = 2 * BASE if in_pair else 0
            name = self._cardinal((above + group) * BASE**place)
            self._asked[key] = name.removeprefix(self._cardinal(above)) if in_pair else name
        return self._asked[key]

    def _target(self, place: int, state: _State, group: int) -> _State:
        """The next state, found without fetching words where no text can be held back."""
        if self._to_ordinal or self._structure.undecided:
            moved = (
                self._move(place, state.memory, state.in_pair, group) if group else self._skip(place, state)
            )
            return moved[1]
        return self._after(place, state.memory, group) if group or state.in_pair else state

    @cached_property
    def _reachable(self) -> list[list[_State]]:
        """The states on entering each place."""
        top = len(groups_of(self._limit - 1)) - 1
        layers = [[_State()]]
        for place in range(top, 0, -1):
            groups = [g for g in (*_TELLING, *self._structure.undecided) if g * BASE**place < self._limit]
            layers.append(sorted({self._target(place, state, g) for state in layers[-1] for g in groups}))
        return layers[::-1]

    @cached_property
    def _numbered(self) -> list[_State]:
        reached = {_ENDED}.union(*self._reachable)
        return sorted(reached | {_State(state.memory, state.in_pair) for state in reached})

    @cached_property
    def _numbers(self) -> dict[_State, int]:
        return {state: number for number, state in enumerate(self._numbered)}

    @cached_property
    def _entering(self) -> list[tuple[int, ...]]:
        return [tuple(self._numbers[state] for state in layer) for layer in self._reachable]
