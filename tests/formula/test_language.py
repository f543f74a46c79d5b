import pickle
from itertools import accumulate

import known
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import spelled_score

from scrabblomics import InputError, LimitError, Scorer, ScrabblomicsError, count, orbit, sequence


def value(text, n=0, scorer=None, **options):
    return sequence(text, scorer, **options).terms(1, first=n)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n^2+1", 26),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**n * 3", 96),
        ("1e23", 10**23),
        ("2.5e3 + 1_000 + 007", 3507),
        ("17 mod n", 2),
        ("-7 // 2 + -7 % n", -1),
        ("1 if n + 1 | 12 else 0", 1),
        ("1 if 1 < n <= 5 ≠ 4 else 0", 1),
        ("n * isprime(n)", 5),
        ("2^(10^100) % 7", 2),
        ("letters(n) - syllables(n)", 3),
        ("a113172(12) + A113172(n)", 22),
        ("prime(n) + fibonacci(100)", 11 + 354224848179261915075),
        ("gcd(12, 18, n + 4) + min(n, 3, 4) + max(n, 9)", 15),
        ("reverse(1200) + digitsum(10^5000 - 1) + ndigits(10^5000)", 21 + 45000 + 5001),
        ("n\n+ 1", 6),
        ("min(1,100)", 1),
        pytest.param("n" + "+n-1" * 499, 2001, id="a long sum"),
        pytest.param("n" + "*2" * 900 + "//n", 2**900, id="a long product"),
    ],
)
def test_notation(text, expected):
    assert value(text, 5) == expected


@pytest.mark.parametrize(
    ("text", "cause", "column"),
    [
        ("isprim(a(n))", "did you mean 'isprime'", 1),
        ("1 + x", "unknown name 'x'", 5),
        ("a(n) / 2", "//", 6),
        ("a(n", "never closed", 2),
        ("a(n))", "never opened", 5),
        ("2n + 1", "a product needs", 2),
        ("n(n+1)", "a product needs", 1),
        ("n +", "ends too soon", 4),
        ("n + * 2", "unexpected '\\*'", 5),
        ("1.5 * n", "not an integer", 1),
        ("a + 1", r"write a\(n\)", 1),
        ("gcd(n)", "two or more arguments", 1),
        ("n % 2 and n > 1", "needs a condition", 1),
        ("howmany(n > 1, 5)", "written in k", 9),
        ("n + 1,500", "comma", 7),
        ("min(n,1,000)", "comma", 8),
        ("min(n, 1,500)", "comma", 9),
        ("A11317", "six digits", 1),
        ("n not | 2", "operator is missing", 3),
        ("__import__('os')", "unknown function", 1),
        ("n.real", "unexpected '.'", 2),
        ("1 + A999999(n)", "catalog", 5),
    ],
)
def test_errors_point_at_the_place(text, cause, column):
    with pytest.raises(InputError, match=cause) as error:
        sequence(text)
    assert str(error.value).splitlines()[-2:] == [f"    {text}", " " * (3 + column) + "^"]


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "1e999999999",
        "fibonacci(10^30)",
        "10^150000 * 10^150000",
        "prime(10^20)",
        "isprime(10^9000 + 1) + 0",
        "n" + "+1" * 1000,
        "(" * 51 + "n" + ")" * 51,
        "-" * 1900 + "n",
        "1<(" * 30 + "n" + ")<2" * 30,
    ],
    ids=lambda text: text[:20],
)
def test_limits(text):
    with pytest.raises(LimitError, match=r"limit|too complicated|too deeply"):
        value(text)


def test_fifty_levels_work_and_pickle():
    nested = sequence("a(1+2*" * 50 + "n" + ")" * 50)
    assert pickle.loads(pickle.dumps(nested)).terms(3) == nested.terms(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12 // (n - 70)", "at n = 70: division by zero"),
        ("a(69 - n, ordinal=1)", "at n = 70: -1 has no name"),
        ("2^(69 - n)", "at n = 70: a negative power"),
        ("a(69 - n, ordinal=1) = 1", "at n = 70: -1 has no name"),
    ],
)
def test_errors_name_n(text, message):
    with pytest.raises(InputError, match=message):
        sequence(text).terms(100)


def test_a_comparison_that_divides_by_zero_is_false():
    assert sequence("12 // n = 12 or n = 0", below=9).terms() == [0, 1]
    assert count("n | 12", below=20) + count("not n | 12", below=20) == 20
    assert count("not n % a(n)", Scorer("only:e"), below=99) == count("a(n) | n", Scorer("only:e"), below=99)
    assert sequence("(n > 3 and not 1 // (n - 5)) = 1", below=9).terms() == [7, 8]
    assert sequence("not 6 % (a(n) - 3)", below=11).terms() == [2, 8, 9]
    assert sequence("n > 5 and a(n - 5) = 3").terms(1) == [6]


def test_recurrences():
    assert sequence("a(prev)", start=1).terms(6) == orbit(1)
    assert sequence("prev * n", start=1).terms(3, first=4) == [24, 120, 720]
    for text, start in (("a(prev)", None), ("a(n)", 1), ("prev > 1", 1)):
        with pytest.raises(InputError, match="recurrence"):
            sequence(text, start=start)


@pytest.mark.parametrize("positive", [False, True])
@pytest.mark.parametrize("lang", ["en-GB", "he"])
@pytest.mark.sampled(3)
def test_functions_of_the_range_equal_spelling(lang, positive):
    scorer, below = Scorer("letters", lang, positive=positive), 2500 if lang == "en-GB" else 400
    scores = {n: spelled_score(scorer, n) for n in range(positive, below)}

    def terms(text, first=0):
        return sequence(text, scorer, below=below).terms(50, first)

    having = [[n for n in scores if scores[n] == s] for s in range(50)]
    assert terms("smallest(n)") == terms("least(a(k) = n)") == [min(each, default=-1) for each in having]
    assert terms("largest(n)") == [max(each, default=-1) for each in having]
    assert terms("count(n)") == [len(each) for each in having]
    assert terms("nth(a(k) = n, 3)") == [each[2] if each[2:] else -1 for each in having]
    assert terms("byscore(n)", 1) == sorted(scores, key=scores.get)[:50]
    best = dict(zip(scores, accumulate(scores.values(), max), strict=True))
    records = [n for n in scores if best[n] > best.get(n - 1, -1)]
    assert terms("record(n)", 1) == (records + [-1] * 50)[:50]
    totals = [sum(scores.get(k, 0) for k in range(n + 1)) for n in range(100)]
    assert (terms("total(n)"), terms("total(2*n)")) == (totals[:50], totals[::2])
    odd = [sum(scores.get(k, 0) % 2 for k in range(n * n % below)) for n in range(50)]
    assert terms(f"howmany(a(k) % 2 = 1, n^2 % {below})") == odd
    assert terms("howmany(a(k) = n, 300)") == [sum(n < 300 for n in each) for each in having]
    paths = [orbit(n, scorer) for n in range(1, 51)]
    heights = [path.index(scorer(path[-1])) for path in paths]
    assert terms("height(n)", 1) == heights
    assert terms("attractor(n)", 1) == [min(path[h:]) for path, h in zip(paths, heights, strict=True)]


def test_total_and_howmany_ignore_below():
    assert value("total(10^18 - 1)", below=5) == known.TOTALS[10**18]
    assert value("howmany(isprime(a(k)), 10^n)", 12, below=5) == known.PRIME_SCORES[10**12]


def test_a_default_bound_never_becomes_a_term():
    assert value("smallest(2000)") > 10**66
    assert value("smallest(5)") == value("largest(5)") == value("least(a(k) = 5)") == -1
    assert value("smallest(2000)", below=10**66) == -1
    for text, scorer in [
        ("largest(2000)", None),
        ("smallest(16)", Scorer("letters", "roman")),
        ("record(16)", Scorer("letters", "roman")),
        ("byscore(100)", Scorer("only:e")),
    ]:
        with pytest.warns(UserWarning, match="stopped at n = 1"):
            assert sequence(text, scorer).terms(1, first=1) == []


def test_an_interrupted_search_is_not_taken_for_a_finished_one(monkeypatch):
    scorer = Scorer()
    records = sequence("record(n)", scorer, below=10**9)

    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("scrabblomics.scorer.first_reaching", interrupt)
        records.terms(3, first=1)
    assert records.terms(3, first=1) == [0, 16, 21]


PIECES = "n prev k a( isprime( max( ( ) ) , + - * ^ // % | = < and or not if else 0 1 12 1e3 9^9 A113172( ."


@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join)))
def test_any_text_gives_terms_or_our_own_error(text):
    try:
        assert len(sequence(text, SCORER, below=50).terms(3)) <= 3
    except ScrabblomicsError as error:
        assert str(error)


SCORER = Scorer()
