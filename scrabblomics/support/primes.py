"""Primes for whole arrays: a sieve where the numbers are dense, a test of each elsewhere."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrabblomics.support.errors import InputError, LimitError, Remedy
from scrabblomics.support.integers import brief
from scrabblomics.support.jobs import Runner, report

MAX_PRIME_INDEX = 10**9
MAX_PRIME_DIGITS = 5000

#: A sieve holds the primes up to the root of this.
SIEVE_LIMIT = 2**48
#: The most numbers in one sieve. Each of its rows then fits the cache.
LONGEST_SIEVE = 30 * 2**20

_SMALL = 2**16
_SEGMENT = 2**21
#: A sieve has a row for each residue modulo 30 that is prime to 30.
_WHEEL = 30
_WHEEL_PRIMES = (2, 3, 5)
_RESIDUES = np.array([1, 7, 11, 13, 17, 19, 23, 29])
#: A factor that strikes a row more often than this is worth a call of its own.
_MANY_STRIKES = 128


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


@dataclass(frozen=True)
class Sieve:
    """``flags[i, j]`` tells whether ``origin + 30 * j + _RESIDUES[i]`` is a prime in ``start..stop - 1``."""

    start: int
    stop: int
    origin: int
    flags: NDArray[np.bool_]

    def blocks(self, span: int) -> Iterator[NDArray[np.int64]]:
        """The primes in order, in blocks that are never empty and cover about ``span`` numbers."""
        if first := [prime for prime in _WHEEL_PRIMES if self.start <= prime < self.stop]:
            yield np.array(first, dtype=np.int64)
        turns = min(-(-span // _WHEEL), self.flags.shape[1])
        for low in range(0, self.flags.shape[1], turns):
            places = np.flatnonzero(np.stack(list(self.flags[:, low : low + turns]), axis=1))
            if len(places):
                primes = _offsets(turns).take(places)
                primes += self.origin + _WHEEL * low
                yield primes

    def primes(self) -> NDArray[np.int64]:
        return np.concatenate([np.zeros(0, dtype=np.int64), *self.blocks(_SEGMENT // 4)])


@lru_cache(2)
def _offsets(turns: int) -> NDArray[np.int64]:
    """The first numbers that are prime to 30."""
    offsets: NDArray[np.int64] = (_WHEEL * np.arange(turns, dtype=np.int64)[:, None] + _RESIDUES).ravel()
    return offsets


class Primes:
    """Remembers its last segment and how many primes it has counted, since scans move forwards."""

    def __init__(self, runner: Runner | None = None):
        self._runner = runner or Runner()
        self._factors = self._first_columns = np.zeros(0, dtype=np.int64)
        self._factors_below = 0
        self._segment = 0, _small_flags()
        self._primes_before = [0]  # by segment
        self._listed = -1, self._factors

    def flags(self, numbers: NDArray[Any]) -> NDArray[np.bool_]:
        """``[isprime(n) for n in numbers]``"""
        if len(numbers):
            least = int(numbers.min())
            low, high = max(least, 0), max(int(numbers.max()), 0) + 1
            # Sieving costs about as much as one test for every 1000 numbers, and for every 100 of the root.
            if (
                high <= SIEVE_LIMIT
                and (high <= _SMALL or (high - low) // 1000 + math.isqrt(high) // 100 <= len(numbers) + 50)
                and high - low <= 32 * _SEGMENT
            ):
                start, flags = self._covering(low, high)
                places = (np.maximum(numbers, 0) if least < 0 else numbers).astype(np.int64, copy=False)
                found: NDArray[np.bool_] = flags.take(places - start if start else places)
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
            self._listed = segment, self.sieve(start, start + _SEGMENT).primes()
        return self._listed[1]

    def _covering(self, low: int, high: int) -> tuple[int, NDArray[np.bool_]]:
        if high <= _SMALL:
            return 0, _small_flags()
        start, flags = self._segment
        if low < start or high > start + len(flags):
            flags = np.zeros(max(high - low, _SEGMENT), dtype=bool)
            for primes in self.sieve(low, low + len(flags)).blocks(_SEGMENT // 4):
                flags[primes - low] = True
            self._segment = low, flags
        return self._segment

    def sieve(self, start: int, stop: int) -> Sieve:
        """For ``0 <= start < stop``. It takes a third of a byte a number."""
        turn = start // _WHEEL
        size = -(-stop // _WHEEL) - turn
        factors, first_columns = self._factors_to(math.isqrt(stop))
        passed = turn % factors
        few = int(np.searchsorted(factors, size // _MANY_STRIKES, side="right"))
        small, large = factors[:few].tolist(), factors[few:]
        # How many of the large factors may strike a second time, a third time, and so on to the last.
        striking = np.searchsorted(large, size / np.arange(1, _MANY_STRIKES + 1)).tolist()
        # A last strike may fall in the next row, which is filled only afterwards, or in a spare one.
        flat = np.empty((len(_RESIDUES) + 1) * size, dtype=bool)
        for index, columns in enumerate(first_columns):
            row, with_next = flat[index * size :][:size], flat[index * size :]
            row[:] = True
            firsts = columns - passed
            firsts += factors * (firsts < 0)
            for factor, first in zip(small, firsts[:few].tolist(), strict=True):
                row[first::factor] = False
            places = firsts[few:]
            row[places[places < size]] = False
            for count in filter(None, striking):
                places = places[:count] + large[:count]
                with_next[places] = False
        flags = flat[:-size].reshape(-1, size)
        own = factors[np.searchsorted(factors, start) :]  # each has struck itself out
        flags[np.searchsorted(_RESIDUES, own % _WHEEL), own // _WHEEL - turn] = True
        flags[:, 0] &= _RESIDUES + _WHEEL * turn >= max(start, 2)
        flags[:, -1] &= _RESIDUES + _WHEEL * (turn + size - 1) < stop
        return Sieve(start, stop, _WHEEL * turn, flags)

    def _factors_to(self, root: int) -> tuple[NDArray[np.int64], NDArray[Any]]:
        """The primes from 7 to ``root``, and for each row the first column from 0 that each divides."""
        if root >= self._factors_below:
            below = root + root // 4 + 100
            primes = (
                np.flatnonzero(_small_flags()[:below]) if below <= _SMALL else self.sieve(0, below).primes()
            )
            factors = primes[len(_WHEEL_PRIMES) :]
            inverses = np.zeros(_WHEEL, dtype=np.int64)
            inverses[_RESIDUES] = [pow(residue, -1, _WHEEL) for residue in _RESIDUES.tolist()]
            inverse = inverses[factors % _WHEEL]
            self._first_columns = np.array(
                [(residue * inverse % _WHEEL * factors // _WHEEL).astype(np.int32) for residue in _RESIDUES]
            )
            self._factors, self._factors_below = factors, below
        count = int(np.searchsorted(self._factors, root, side="right"))
        return self._factors[:count], self._first_columns[:, :count]
