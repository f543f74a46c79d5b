"""Exact linear algebra over the integers, by FLINT's Hermite forms and LLL."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd
from operator import mul

from flint import fmpq_mat, fmpz_mat

Vector = list[int]


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    return int(sum(map(mul, left, right)))


def unit(size: int, index: int, value: int = 1) -> Vector:
    return [value * (at == index) for at in range(size)]


def vectors(matrix: fmpz_mat) -> list[Vector]:
    return [list(map(int, row)) for row in matrix.tolist()]


def hermite(rows: Sequence[Vector]) -> tuple[list[Vector], list[Vector], list[Vector]]:
    """An echelon basis of the rows' lattice, the combination of rows behind each, and a short basis of
    the combinations that give zero."""
    width = len(rows[0])
    form = vectors(fmpz_mat([row + unit(len(rows), index) for index, row in enumerate(rows)]).hnf())
    rank = sum(any(row[:width]) for row in form)
    combinations = [row[width:] for row in form]
    relations = vectors(fmpz_mat(combinations[rank:]).lll()) if rank < len(rows) else []
    return [row[:width] for row in form[:rank]], combinations[:rank], relations


def orthogonalised(basis: list[Vector]) -> list[Vector]:
    """For each vector, an integer multiple of its part that is at right angles to all later ones."""
    found: list[Vector] = []
    for vector in reversed(basis):
        for other in found:
            square, along = dot(other, other), dot(vector, other)
            vector = [square * x - along * y for x, y in zip(vector, other, strict=True)]
            factor = gcd(*vector)
            vector = [x // factor for x in vector]
        found.append(vector)
    return found[::-1]


@dataclass(frozen=True)
class Solutions:
    """Those of some equations: ``point / denominator`` plus any combination of ``moves``.

    If the denominator is 1, the integer combinations give all integer solutions. If not, there is none, and
    a combination of the equations shows it modulo ``modulus``.
    """

    point: Vector
    denominator: int
    moves: list[Vector]
    modulus: int


def solutions(rows: list[Vector], targets: Vector) -> Solutions:
    """The x with ``dot(row, x) == target`` for each of some independent rows.

    >>> solutions([[2, 4]], [6]).moves in ([[2, -1]], [[-2, 1]]), solutions([[2, 4]], [5]).modulus
    (True, 2)
    """
    echelon, combinations, moves = hermite([list(column) for column in zip(*rows, strict=True)])
    inverse = fmpq_mat(echelon).inv()
    point, denominator = (fmpq_mat([targets]) * inverse * fmpq_mat(combinations)).numer_denom()
    return Solutions(vectors(point)[0], int(denominator), moves, int(inverse.numer_denom()[1]))
