"""What an analysis holds, as data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scrabblomics.analysis.proof import Proof
from scrabblomics.scorer import Scorer


class Basin(NamedTuple):
    #: The least member of a cycle, or None for the orbits that leave the names.
    attractor: int | None
    size: int


@dataclass(frozen=True)
class Tally:
    """How many n in range satisfy a condition."""

    #: The exact count below each power of 1000, and below the last bound reached.
    counts: dict[int, int]
    first: list[int]

    @property
    def below(self) -> int:
        return max(self.counts)

    @property
    def count(self) -> int:
        return self.counts[self.below]


@dataclass(frozen=True, repr=False)
class Findings:
    """The figures of an ``Analysis``."""

    scorer: Scorer
    below: int
    fixed_points: list[int]
    #: Those of length 2 or more, each in orbit order from its least member.
    cycles: list[list[int]]
    basins: list[Basin]
    #: The least n in range of each height, or None.
    heights: list[int | None]
    #: The greatest score below each bound.
    greatest: dict[int, int]
    prime: Tally
    divides: Tally
    #: Internal.
    proof: Proof | None = field(compare=False)

    @property
    def proved(self) -> bool:
        """Are these the only fixed points and cycles among all n that have a name?"""
        return self.proof is not None
