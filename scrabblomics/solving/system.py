"""The equations that say what some names must score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from flint import fmpz_mat

from scrabblomics.solving.lattices import Solutions, Vector, solutions
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import InputError, LimitError
from scrabblomics.tables.table import OTHER_LETTERS, LetterTable

MOST_EQUATIONS = 100_000
MOST_UNKNOWNS = 100


class Equation(NamedTuple):
    n: int
    name: str
    #: How often the name has each of the system's tiles.
    counts: Vector
    target: int


@dataclass(frozen=True)
class System:
    """An unknown for each tile, and an equation for each name. Equations are referred to by position."""

    spelling: Spelling
    tiles: list[str]
    equations: list[Equation]

    @classmethod
    def of(cls, spelling: Spelling, targets: Mapping[int, int], further: Iterable[str] = ()) -> "System":
        """Each letter is a tile, and so is each of ``further``, such as a space, that the names have."""
        splitter = LetterTable(dict.fromkeys((OTHER_LETTERS, *further), 0), lang=spelling.lang)
        names = list(map(spelling.name, targets))
        split = [[tile for tile, _ in splitter.parts(name)] for name in names]
        tiles = sorted(set().union(*split))
        if not all(split):
            raise InputError(f"the name of {list(targets)[split.index([])]} has no letter")
        if len(tiles) > MOST_UNKNOWNS:
            raise LimitError(f"these names have {len(tiles)} different letters; the limit is {MOST_UNKNOWNS}")
        counts = (list(map(parts.count, tiles)) for parts in split)
        return cls(spelling, tiles, list(map(Equation, targets, names, counts, targets.values())))

    def without(self, position: int) -> "System":
        return System(self.spelling, self.tiles, self.equations[:position] + self.equations[position + 1 :])

    @cached_property
    def _reduced(self) -> tuple[fmpz_mat, int, int]:
        """Column j, over the denominator, gives the counts of equation j as a combination of the basis."""
        form, denominator, rank = fmpz_mat([one.counts for one in self.equations]).transpose().rref()
        return form, int(denominator), int(rank)

    @cached_property
    def basis(self) -> list[int]:
        """The equations whose counts are no combination of earlier ones."""
        form, _, rank = self._reduced
        found, column = [], 0
        for row in range(rank):
            while not form[row, column]:
                column += 1
            found.append(column)
        return found

    @property
    def spare(self) -> int:
        """How many equations only check the others."""
        return len(self.equations) - len(self.basis)

    @cached_property
    def solutions(self) -> Solutions:
        """Those of the basis, and so of all equations unless there are misfits."""
        basis = [self.equations[position] for position in self.basis]
        return solutions([one.counts for one in basis], [one.target for one in basis])

    @cached_property
    def misfits(self) -> dict[int, int]:
        """The equations that contradict the basis, each with a fixed multiple of its error."""
        form, denominator, rank = self._reduced
        targets = [self.equations[position].target for position in self.basis]
        implied = (fmpz_mat([targets + [0] * (len(self.tiles) - rank)]) * form).entries()
        errors = (
            one.target * denominator - int(due) for one, due in zip(self.equations, implied, strict=True)
        )
        return {position: error for position, error in enumerate(errors) if error}

    def suspects(self) -> list[int]:
        """The equations of which each, left out alone, leaves no contradiction."""
        found = list(self.misfits) if len(self.misfits) == 1 else []
        for row, position in enumerate(self.basis):
            if all(self._reduced[0][row, at] for at in self.misfits):
                uses = self._uses(row)
                ratios = {Fraction(self.misfits.get(at, 0), times) for at, times in uses.items()}
                found += [position] if len(ratios) == 1 else []
        return sorted(found)

    def unchecked(self) -> list[int]:
        """The equations that would fit whatever their targets, in fractions at least."""
        form, size = self._reduced[0], len(self.equations)
        return [
            position
            for row, position in enumerate(self.basis)
            if not any(form[row, at] for at in range(position + 1, size))
        ]

    def _uses(self, row: int) -> dict[int, int]:
        """How much of one equation of the basis each equation outside it has."""
        form = self._reduced[0]
        later = range(self.basis[row] + 1, len(self.equations))
        return {at: int(times) for at in later if (times := form[row, at])}
