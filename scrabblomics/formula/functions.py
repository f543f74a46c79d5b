"""The functions of a formula that know nothing of spelling, each for one integer or a block."""

import math
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numpy as np

from scrabblomics.automata.automaton import Ints
from scrabblomics.formula.vectors import Number, Vector, elementwise, fits_words, magnitude, raw, vector
from scrabblomics.support.errors import InputError
from scrabblomics.support.integers import check_bits, from_decimal, to_decimal

_CHUNK = 10**4
_POWERS_OF_TEN = 10 ** np.arange(1, 19, dtype=np.int64)


def _digitsum(x: int) -> int:
    digits = to_decimal(abs(x))
    return sum(value * digits.count(digit) for value, digit in enumerate("0123456789"))


@cache
def _chunk_sums() -> Ints:
    sums: Ints = sum(np.arange(_CHUNK, dtype=np.int64) // 10**place % 10 for place in range(4))  # type: ignore[assignment]
    return sums


def _digitsums(numbers: Ints) -> Ints:
    rest, total = np.abs(numbers), np.zeros_like(numbers)
    while rest.any():
        above = rest // _CHUNK
        total += _chunk_sums().take(rest - above * _CHUNK)
        rest = above
    return total


def _ndigits(x: int) -> int:
    return len(to_decimal(abs(x)))


def _lengths(numbers: Ints) -> Any:
    return np.searchsorted(_POWERS_OF_TEN, np.abs(numbers), side="right") + 1


def _reverse(x: int) -> int:
    return from_decimal(to_decimal(abs(x))[::-1]) * (-1 if x < 0 else 1)


def _reversals(numbers: Ints) -> Ints:
    rest, result = np.abs(numbers), np.zeros_like(numbers)
    while rest.any():
        above = rest // 10
        result = np.where(rest > 0, result * 10 + (rest - above * 10), result)
        rest = above
    return result * np.sign(numbers)


def _issquare(x: int) -> int:
    return int(x >= 0 and math.isqrt(x) ** 2 == x)


def _squares(numbers: Ints) -> Any:
    # The float only proposes a root, well within 1/2 at this size; integers decide.
    roots = np.rint(np.sqrt(np.abs(numbers))).astype(np.int64)
    return roots * roots == numbers


def _fibonacci(index: int) -> int:
    if index < 0:
        raise InputError("fibonacci(i) needs i >= 0")
    check_bits(min(index, 10**9) * math.log2((1 + math.sqrt(5)) / 2))
    from flint import fmpz

    return int(fmpz.fib_ui(index))


def _paired(one: Callable[..., int], block: Callable[..., Any]) -> Callable[..., Number]:
    """A function from its form for integers and its form for arrays of at most 18 digits."""

    def apply(*args: Number) -> Number:
        if (
            any(isinstance(x, Vector) for x in args)
            and max(map(magnitude, args)) < 10**18
            and fits_words(*args)
        ):
            return vector(block(*map(raw, args)))
        return elementwise(one, *args)

    return apply


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "abs": _paired(abs, np.abs),
    "digitsum": _paired(_digitsum, _digitsums),
    "fibonacci": lambda index: elementwise(_fibonacci, index),
    "gcd": _paired(math.gcd, lambda *arrays: reduce(np.gcd, arrays)),
    "issquare": _paired(_issquare, _squares),
    "max": _paired(max, lambda *arrays: reduce(np.maximum, arrays)),
    "min": _paired(min, lambda *arrays: reduce(np.minimum, arrays)),
    "ndigits": _paired(_ndigits, _lengths),
    "reverse": _paired(_reverse, _reversals),
}
