"""The grammar that makes a spelling exact."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from scrabblomics.support.integers import groups_of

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

    def held_back(self, state: int) -> tuple[str, int]:
        """A text and a state: a nonzero group writes that text, and then goes on as from that state."""
        return "", state

    def spell(self, n: int) -> str:
        groups = groups_of(n)
        pieces, state = [], START
        for place, group in zip(reversed(range(len(groups))), groups, strict=True):
            piece, state = self.step(place, state, group)
            pieces.append(piece)
        return "".join(pieces)


class ZillionGrammar(Grammar):
    """A grammar whose places from ``MODEL_PLACE`` on repeat but for one word, so it can go on for ever.

    Such a place p has the states and targets of its model, ``MODEL_PLACE + (p - MODEL_PLACE) % PERIOD``.
    Its pieces are the model's, with a final space and scale word replaced by its own. Where the model's
    scale word is empty, so is p's. Any other of a place above 1 is a dictionary word, up to place 50, or
    one of ``endings`` after at most as many stems as p has base-1000 digits.
    """

    MODEL_PLACE = 2
    PERIOD = 1
    endings: tuple[str, ...]

    @abstractmethod
    def scale_word(self, place: int) -> str: ...

    @abstractmethod
    def stem(self, digit: int) -> str: ...
