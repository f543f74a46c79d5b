"""What every spelling offers, and the grammar that makes one exact."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scrabblomics.errors import InputError, NamesEndedError
from scrabblomics.integers import brief, check_bits, groups_of

BASE = 1000
START = 0


class Grammar(ABC):
    """A machine that reads the base-1000 groups of n from the top and writes the name as it goes.

    The name is exactly the joined pieces, separators included, so whatever is proved of the pieces is true
    of the names. A state is the little that the rest of the name needs to know of the groups above; text
    that depends on later groups waits in the state until they are read. The machine is in START until it
    has written something and never again afterwards, and a zero group above place 0 writes nothing in START.
    """

    @abstractmethod
    def step(self, place: int, state: int, group: int) -> tuple[str, int]:
        """The piece for ``group * 1000**place``, and the next state. Place 0 ends the name."""

    @abstractmethod
    def states(self, place: int) -> Sequence[int]:
        """The states in which ``step`` can be asked about this place, START among them."""

    def spell(self, n: int) -> str:
        groups = groups_of(n)
        pieces, state = [], START
        for place, group in zip(reversed(range(len(groups))), groups, strict=True):
            piece, state = self.step(place, state, group)
            pieces.append(piece)
        return "".join(pieces)


class ZillionGrammar(Grammar):
    """A grammar whose places from ``MODEL_PLACE`` on differ only in one word, so it can go on for ever.

    There a zero group writes nothing, and any other piece ends in a space and the place's scale word.
    Without a limit, that word is an ending after one stem for each base-1000 digit of ``place - 1``.
    """

    MODEL_PLACE = 2
    ending: str

    @abstractmethod
    def scale_word(self, place: int) -> str: ...

    @abstractmethod
    def stem(self, digit: int) -> str: ...


@dataclass(frozen=True, eq=False)
class Spelling:
    """The names of the integers ``first <= n < limit`` in one language and style."""

    #: Canonical code, such as ``en``, ``en-GB`` or ``roman``.
    lang: str
    #: For captions, such as "British English".
    language: str
    ordinal: bool
    first: int
    #: None if the names never run out.
    limit: int | None
    spell: Callable[[int], str]
    #: None on the plain path, where numbers can only be spelled one at a time.
    grammar: Grammar | None
    #: The system for huge numbers, where there is a choice.
    zillions: str | None = None

    def has_name(self, n: int) -> bool:
        return self.first <= n and (self.limit is None or n < self.limit)

    def check(self, n: int) -> None:
        """Raise unless n has a name."""
        if n < self.first:
            raise InputError(f"{brief(n)} has no name in {self.description}: names begin at {self.first}")
        if self.limit is not None and n >= self.limit:
            raise NamesEndedError(
                f"{brief(n)} has no name in {self.description}: names end at {brief(self.limit - 1)}"
            )
        check_bits(n.bit_length())

    def name(self, n: int) -> str:
        self.check(n)
        return self.spell(n)

    @property
    def description(self) -> str:
        return f"{self.language} ordinals" if self.ordinal else self.language

    @property
    def extent(self) -> str:
        """The numbers that have names, like ``1 <= n < 4000``."""
        return f"n >= {self.first}" if self.limit is None else f"{self.first} <= n < {brief(self.limit)}"
