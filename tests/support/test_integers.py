import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrabblomics.support.errors import InputError, LimitError, ScrabblomicsError
from scrabblomics.support.integers import (
    MAX_DIGITS,
    as_integer,
    brief,
    exact,
    from_decimal,
    groups_of,
    parse_integer,
    power,
    product,
    to_decimal,
)

round_numbers = st.builds(
    lambda a, k, b: a * 10**k + b, st.integers(-99, 99), st.integers(0, 80), st.integers(-1, 1)
)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        *((text, 10**6) for text in ("1000000", "1_000_000", "1,000,000", "10^6", "10**6", "1e6", "1E+6")),
        *(("2^64", 2**64), ("10^6+1", 10**6 + 1), (" 10 ^ 6 - 1 ", 10**6 - 1), ("1e23", 10**23)),
        *(("2.5e3", 2500), ("1.50e1", 15), ("2^3^2", 512), ("-2^2", -4), ("−5", -5), ("3*10^2", 300)),
        *(("0", 0), ("007", 7), ("0^0", 1), ("1^99999999999999999999", 1)),
    ],
)
def test_integers_as_people_type_them(text, n):
    assert parse_integer(text) == n


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "ten", "1.5", "1.000", "1,00", "1,0000", "1 000", "1__0", "1e", "1e-3", "1.25e1", "10^"),
        *("2^-1", "--1", "0x10", "10/2", "inf", "²", "1+" * 99 + "1"),
    ],
    ids=lambda text: text[:10],
)
def test_what_is_not_an_integer(text):
    with pytest.raises(InputError, match="is not an integer"):
        parse_integer(text)


@pytest.mark.parametrize(
    "text",
    ["9^9^9^9", "1e999999999999", "10^200001", "10^150000*10^150000", "9" * (MAX_DIGITS + 9)],
    ids=lambda text: text[:20],
)
def test_numbers_past_the_limit_are_refused(text):
    with pytest.raises(LimitError, match="200,000 digits"):
        parse_integer(text)


def test_numbers_at_the_limit_are_read():
    assert parse_integer("9" * MAX_DIGITS) == parse_integer(f"10^{MAX_DIGITS}-1") == 10**MAX_DIGITS - 1


@given(st.text() | st.text("0199^*+-eE,._ −", max_size=20))
def test_any_text_gives_an_integer_or_our_error(text):
    try:
        n = parse_integer(text)
    except ScrabblomicsError as error:
        assert "\n" not in str(error)
    else:
        assert type(n) is int and n.bit_length() < 4 * MAX_DIGITS


@given(st.integers() | round_numbers)
def test_what_we_write_is_read_back(n):
    assert parse_integer(exact(n)) == parse_integer(f"{n:,}") == parse_integer(f"{n:_}") == n
    assert brief(n) == exact(n) or brief(n).endswith(f" ({len(str(abs(n)))} digits)")


@pytest.mark.parametrize("digits", [1, 541, 542, 543, 600, 601, 641, 4301, 100_000])
def test_conversion_ignores_the_limit_of_python(digits):
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        for sign, n in (("", 10**digits - 1), ("-", 1 - 10**digits)):
            assert to_decimal(n) == sign + "9" * digits
            assert from_decimal(sign + "9" * digits) == n
        assert from_decimal("0" * digits + "7") == 7
    finally:
        sys.set_int_max_str_digits(limit)


@given(st.integers(-9, 9), st.integers(0, 99))
def test_power_and_product_are_the_usual_ones(x, y):
    assert (power(x, y), product(x, y)) == (x**y, x * y)


def test_a_negative_power_is_refused():
    with pytest.raises(InputError, match="negative power"):
        power(2, -1)


@given(st.integers(min_value=0) | round_numbers.map(abs))
def test_groups(n):
    assert groups_of(n) == [int(group) for group in f"{n:,}".split(",")]


def test_arguments_of_the_api():
    assert type(as_integer(np.int64(3), "n", least=3)) is int
    for value in (1e23, "3", None):
        with pytest.raises(InputError, match="n must be an integer"):
            as_integer(value, "n")
    with pytest.raises(InputError, match="n must be at least 0, not -1"):
        as_integer(-1, "n", least=0)
