import numpy as np
import pytest
import sympy

from scrabblomics.support.primes import Primes


@pytest.mark.parametrize("start", [-5, 2**16 - 700, 2**21 - 700, 2**32 - 700, 10**11, 2**63 - 700])
def test_flags_equal_sympy(start):
    numbers = range(start, start + (1500 if start > 10**12 else 6000))
    array = np.array(numbers, dtype=object if start > 10**12 else np.int64)
    assert Primes().flags(array).tolist() == [sympy.isprime(n) for n in numbers]


def test_a_segment_is_reused_only_where_it_covers():
    primes = Primes()
    for start in (10**6, 10**6 + 2**21 - 100, 10**5, 10**7):
        assert primes.flags(np.arange(start, start + 300)).tolist() == list(
            map(sympy.isprime, range(start, start + 300))
        )


def test_nth_prime():
    indices = np.array([10**6, 1, 155_611, 155_612, 10])  # A006988, and both sides of a segment's end
    assert Primes().nth(indices).tolist() == [15485863, 2, 2097143, 2097169, 29]


@pytest.mark.parametrize("start", [0, 1, 2, 5, 7, 30, 49, 10**6 - 1, 10**10 + 19])
def test_a_sieve_lists_exactly_the_primes_of_its_range(start):
    for size in (1, 2, 31, 5000):
        expected = list(filter(sympy.isprime, range(start, start + size)))
        assert Primes().sieve(start, start + size).primes().tolist() == expected


def test_the_longest_sieve():
    assert len(Primes().sieve(0, 3 * 10**7).primes()) == 1857859


def test_sieves_in_which_a_factor_is_at_the_border_of_small_and_large():
    """There a factor strikes most often without a call of its own. It alone strikes the last number."""
    for factor in sympy.primerange(7, 132):
        stop = factor * 1_000_003 + 1
        for columns in (128 * factor - 1, 128 * factor + 127):
            assert Primes().sieve(stop - 30 * (columns - 1), stop).primes()[-1] == sympy.prevprime(stop)
