"""The readers that answer questions about the letters of a name."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from scrabblomics.automata.machine import StateNumbers
from scrabblomics.automata.reading import Moves, Reader
from scrabblomics.text.alphabet import Alphabet, letters_of
from scrabblomics.text.patterns import Dfa

_LETTERS_IN_NAMES = 25
_LONGEST_PIECE = 60
_BITS = StateNumbers[str]()


@dataclass(frozen=True)
class NameReader(Reader):
    #: Is it fed the name as it is written, or only its letters?
    as_written: bool

    def prepare(self, piece: str) -> Hashable:
        return self.text(piece)

    def text(self, piece: str) -> str:
        return piece if self.as_written else letters_of(piece)


@dataclass(frozen=True)
class Length(NameReader):
    remembers = False

    def prepare(self, piece: str) -> int:
        return len(self.text(piece))

    def feed(self, state: None, piece: int) -> Moves:
        return ((None, piece),)

    def breadth(self, starts: Sequence[None], place: int) -> int:
        return 1


@dataclass(frozen=True)
class Matching(NameReader):
    """Follows the automaton of a pattern."""

    automaton: Dfa

    def feed(self, state: int, piece: str) -> Moves:
        return ((self.automaton.step(state, piece), 0),)

    def verdict(self, state: int) -> int:
        return int(self.automaton.accepts(state))

    def breadth(self, starts: Sequence[int], place: int) -> int:
        return self.automaton.size if place >= 0 else min(self.automaton.size, 200)


@dataclass(frozen=True)
class LetterFromStart(NameReader):
    """The state is how many letters are still to be passed over, and then the letter itself."""

    def feed(self, state: int | str, piece: str) -> Moves:
        if isinstance(state, str):
            return ((state, 0),)
        return ((piece[state] if state < len(piece) else state - len(piece), 0),)

    def verdict(self, state: int | str) -> str:
        return state if isinstance(state, str) else ""

    def breadth(self, starts: Sequence[int], place: int) -> int:
        return _LETTERS_IN_NAMES + starts[0] // 2


@dataclass(frozen=True)
class LetterFromEnd(NameReader):
    """Guesses in which piece the letter stands, since remembering the last letters takes far more states.

    The state is (None, i) while the i-th letter from the end is yet to come, and then the letter with the
    number of letters that must still follow. A name that is too short has the empty text, with the most
    letters that may still follow.
    """

    @staticmethod
    def starts(index: int) -> list[tuple[str | None, int]]:
        return [(None, index), ("", index - 1)]

    def feed(self, state: tuple[str | None, int], piece: str) -> Moves:
        letter, left = state
        if letter is not None:
            return (((letter, left - len(piece)), 0),) if left >= len(piece) else ()
        return ((state, 0), *[((piece[-at], left - at), 0) for at in range(1, min(left, len(piece)) + 1)])

    def finish(self, state: tuple[str | None, int]) -> int | None:
        letter, left = state
        return 0 if letter == "" or (letter and not left) else None

    def verdict(self, state: tuple[str, int]) -> str:
        return state[0]

    def breadth(self, starts: Sequence[Any], place: int) -> int:
        return _LETTERS_IN_NAMES * min(starts[0][1] + 1, 1 + _LONGEST_PIECE * (place + 1)) // 2


@dataclass(frozen=True)
class LetterSet(NameReader):
    """Counts the different letters. The state has a bit for each letter that was seen."""

    def prepare(self, piece: str) -> int:
        return sum(1 << _BITS(letter) for letter in set(self.text(piece)))

    def feed(self, state: int, piece: int) -> Moves:
        return ((state | piece, 0),)

    def verdict(self, state: int) -> int:
        return state.bit_count()

    def breadth(self, starts: Sequence[Any], place: int) -> int:
        return 2500


@dataclass(frozen=True)
class Comparing(NameReader):
    """Gives -1, 0 or 1 as the name comes before, equals or comes after a text.

    The state is the name so far and its sort key while the text begins with that, and then the answer.
    """

    alphabet: Alphabet
    other: str
    other_key: str

    def prepare(self, piece: str) -> tuple[str, str]:
        return (text := self.text(piece)), self.alphabet.primary(text)

    def feed(self, state: int | tuple[str, str], piece: tuple[str, str]) -> Moves:
        if isinstance(state, int):
            return ((state, 0),)
        key = state[1] + piece[1]
        if self.other_key.startswith(key):
            return (((state[0] + piece[0], key), 0),)
        return ((-1 if key < self.other_key else 1, 0),)

    def verdict(self, state: int | tuple[str, str]) -> int:
        return state if isinstance(state, int) else compared(self.alphabet, state[0], self.other)

    def breadth(self, starts: Sequence[Any], place: int) -> int:
        return 3


def compared(alphabet: Alphabet, one: str, other: str) -> int:
    first, second = alphabet.key(one), alphabet.key(other)
    return (first > second) - (first < second)


@dataclass(frozen=True)
class Inside(NameReader):
    """Does the name stand in a text? The state is the name so far while it does."""

    other: str

    def feed(self, state: str | None, piece: str) -> Moves:
        return ((None if state is None or state + piece not in self.other else state + piece, 0),)

    def verdict(self, state: str | None) -> int:
        return int(state is not None)

    def breadth(self, starts: Sequence[Any], place: int) -> int:
        return 3
