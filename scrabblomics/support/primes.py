"""Primes for whole arrays: a sieve where the numbers are dense, a test of each elsewhere."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrabblomics.support.errors import InputError, LimitError, Remedy
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import Runner, report

MAX_PRIME_INDEX = 10**9
MAX_PRIME_DIGITS = 5000

_SMALL = 2**16
_SEGMENT = 2**21
_LARGEST_SIEVING_PRIME = 2**24


def is_prime(n: int) -> bool:
    """Certain below 2^64; above that, the Baillie-PSW test, which has no known exception."""
    if n < _SMALL:
        return n > 1 and bool(_small_flags()[n])
    if n.bit_length() > MAX_PRIME_DIGITS * 10 // 3:
        raise LimitError(f"isprime is limited to numbers of {MAX_PRIME_DIGITS} digits")
    from flint import fmpz

    return bool(fmpz(n).is_probable_prime())


@cache
def _small_flags() -> NDArray[np.bool_]:
    flags = np.ones(_SMALL, dtype=bool)
    flags[:2] = False
    for factor in range(2, math.isqrt(_SMALL) + 1):
        flags[factor * factor :: factor] = False
    return flags


class Primes:
    """Remembers its last segment and how many primes it has counted, since scans move forwards."""

    def __init__(self, runner: Runner | None = None):
        self._runner = runner or Runner()
        self._sieving = np.flatnonzero(_small_flags())
        self._sieved_below = _SMALL
        self._segment = 0, _small_flags()
        self._primes_before = [0]  # by segment
        self._listed = -1, self._sieving

    def flags(self, numbers: NDArray[Any]) -> NDArray[np.bool_]:
        """``[isprime(n) for n in numbers]``"""
        if len(numbers):
            low, high = max(int(numbers.min()), 0), max(int(numbers.max()), 0) + 1
            # Sieving costs about as much as one test for every 1000 numbers, and for every 100 of the root.
            if (
                high <= _LARGEST_SIEVING_PRIME**2
                and (high <= _SMALL or (high - low) // 1000 + math.isqrt(high) // 100 <= len(numbers) + 50)
                and high - low <= 32 * _SEGMENT
            ):
                start, flags = self._covering(low, high)
                found: NDArray[np.bool_] = flags[np.maximum(numbers, 0).astype(np.int64) - start]
                return found
        return np.array([is_prime(n) for n in numbers.tolist()], dtype=bool)

    def nth(self, indices: NDArray[Any]) -> NDArray[np.int64]:
        """``[prime(i) for i in indices]``, where ``prime(1)`` is 2."""
        if int(indices.min(initial=1)) < 1:
            raise InputError("prime(i) needs i >= 1", Remedy.LATER_INDEX)
        if int(indices.max(initial=1)) > MAX_PRIME_INDEX:
            raise LimitError(f"prime(i) is limited to i <= {brief(MAX_PRIME_INDEX)}")
        ranks = indices.astype(np.int64) - 1
        while self._primes_before[-1] <= (highest := int(ranks.max(initial=0))):
            report(self._runner, "counting primes", self._primes_before[-1], highest)
            self._primes_before.append(
                self._primes_before[-1] + len(self._list(len(self._primes_before) - 1))
            )
        segments = np.searchsorted(self._primes_before, ranks, side="right") - 1
        primes = np.empty_like(ranks)
        for segment in np.unique(segments).tolist():
            here = segments == segment
            primes[here] = self._list(segment)[ranks[here] - self._primes_before[segment]]
        return primes

    def _list(self, segment: int) -> NDArray[np.int64]:
        if self._listed[0] != segment:
            start = segment * _SEGMENT
            self._listed = segment, start + np.flatnonzero(self._sieve(start, start + _SEGMENT))
        return self._listed[1]

    def _covering(self, low: int, high: int) -> tuple[int, NDArray[np.bool_]]:
        if high <= _SMALL:
            return 0, _small_flags()
        start, flags = self._segment
        if low < start or high > start + len(flags):
            self._segment = low, self._sieve(low, max(high, low + _SEGMENT))
        return self._segment

    def _sieve(self, start: int, stop: int) -> NDArray[np.bool_]:
        root = math.isqrt(stop)
        if root >= self._sieved_below:
            self._sieving = np.flatnonzero(self._sieve(0, 2 * root))
            self._sieved_below = 2 * root
        factors = self._sieving[: np.searchsorted(self._sieving, root, side="right")]
        firsts = np.maximum(factors * factors - start, -start % factors)
        flags = np.ones(stop - start, dtype=bool)
        flags[: max(0, 2 - start)] = False
        # Small factors strike often and get a slice each; the many large ones strike together.
        split = int(np.searchsorted(factors, len(flags) // 200))
        for factor, first in zip(factors[:split].tolist(), firsts[:split].tolist(), strict=True):
            flags[first::factor] = False
        factors, firsts = factors[split:], firsts[split:]
        while len(firsts):
            inside = firsts < len(flags)
            factors, firsts = factors[inside], firsts[inside]
            flags[firsts] = False
            firsts = firsts + factors
        return flags
