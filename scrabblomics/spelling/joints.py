"""What a language writes between the nonzero groups of a name.

A rule is asked about each nonzero group in turn. It is told what it chose to remember of the groups above
(START if there are none) and whether this group is the last nonzero one. It answers with the text to put
before the group, which is dropped at the start of a name, and with what to remember next.
"""

from collections.abc import Callable
from dataclasses import dataclass

from scrabblomics.spelling.grammar import START

#: (place, memory, group, last) -> (joint, memory). The new memory must not depend on ``last``.
Joints = Callable[[int, int, int, bool], tuple[str, int]]

BEGUN = 1
_MARKED = 2


@dataclass(frozen=True)
class Always:
    joint: str

    def __call__(self, place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
        return self.joint, BEGUN


@dataclass(frozen=True)
class BeforeSmallRest:
    """This joint before units and tens that have no hundreds; elsewhere a space."""

    joint: str

    def __call__(self, place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
        return self.joint if place == 0 and group < 100 else " ", BEGUN


SPACES = Always(" ")


def arabic(place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
    """A scale word that is counted by 11 to 99 takes the accusative ending when more follows."""
    return "اً و" if memory == _MARKED else " و", _MARKED if group % 100 > 10 else BEGUN


def hungarian(place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
    """Hyphens, but one word up to 2000."""
    return "" if memory == _MARKED else "-", _MARKED if (place, memory, group) == (1, START, 1) else BEGUN


def italian(place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
    """One "e", after the first scale word."""
    return " " if memory == _MARKED else " e ", BEGUN if memory == START or place == 1 else _MARKED


def portuguese(place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
    """An "e" before a group up to 100, and before round hundreds that end the name."""
    return " e " if group <= 100 or (last and group % 100 == 0) else " ", BEGUN


def vietnamese(place: int, memory: int, group: int, last: bool) -> tuple[str, int]:
    """The units say what they lack: "odd" for the tens, or else "no hundreds"."""
    return " " if place or group >= 100 else " lẻ " if group < 10 else " không trăm ", BEGUN
