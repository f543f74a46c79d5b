"""The exact passes, the scan and a naive evaluator agree on seeded random formulas."""

import math
import operator
import random
from functools import cache

import pytest
import sympy
from naive import SCORINGS, scorer_called, spelled_score, windows

from scrabblomics import InputError, Runner, Scorer, count, sequence
from scrabblomics.formula import search
from scrabblomics.formula.context import Context
from scrabblomics.formula.parse import parse
from scrabblomics.formula.scan import Scan

ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
COMPARISONS |= {">=": operator.ge, "|": lambda x, y: y % x == 0}
UNARY = {
    "abs": abs,
    "digitsum": lambda x: sum(map(int, str(abs(x)))),
    "ndigits": lambda x: len(str(abs(x))),
    "reverse": lambda x: int(str(abs(x))[::-1]) * (1 if x > 0 else -1),
}
TESTS = {"isprime": sympy.isprime, "issquare": lambda x: x >= 0 and math.isqrt(x) ** 2 == x}


def false_if_dividing_by_zero(function):
    def guarded(n):
        try:
            return function(n)
        except ZeroDivisionError:
            return False

    return guarded


class Formulas:
    """Makes a formula's text together with a plain Python function of n that means the same."""

    def __init__(self, name, seed, start, stop):
        self.scorer, self.rng, self.start, self.stop = scorer_called(name), random.Random(seed), start, stop
        self.score = cache(lambda n: spelled_score(self.scorer, n))

    def constant(self, value):
        return f"({value})", lambda n: value

    def leaf(self, on_score):
        roll = self.rng.random()
        if roll < 0.5:
            return "a(n)", self.score
        if roll < 0.55:
            return "ndigits(n)", UNARY["ndigits"]
        if roll < 0.75 and not on_score:
            return "n", lambda n: n
        typical = self.score(self.rng.randrange(self.start, self.stop))
        return self.constant(
            self.rng.choice([0, 1, 2, 3, 7, -4, typical, typical, 2**31, 2**62, -(2**63), 10**20])
        )

    def value(self, depth, on_score):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            return self.leaf(on_score)
        (x, f), (y, g) = self.value(depth - 1, on_score), self.value(depth - 1, on_score)
        kind = rng.choice([*ARITHMETIC, "%", "^", "^%", "unary", "binary", "if", "iverson", "score"])
        if kind in ARITHMETIC:
            return f"({x} {kind} {y})", lambda n: ARITHMETIC[kind](f(n), g(n))
        if kind == "^":
            return f"({x}^({y} % 4))", lambda n: f(n) ** (g(n) % 4)
        if kind == "^%":
            return f"(3^abs({x}) % (2*{y} + 1))", lambda n: pow(3, abs(f(n)), 2 * g(n) + 1)
        if kind == "unary":
            name = rng.choice(list(UNARY))
            return f"{name}({x})", lambda n: UNARY[name](f(n))
        if kind == "binary":
            function = rng.choice([min, max, math.gcd])
            return f"{function.__name__}({x}, {y})", lambda n: function(f(n), g(n))
        if kind == "score":
            return f"a({x} % 3999 + 1)", lambda n: self.score(f(n) % 3999 + 1)
        test, holds = self.condition(depth - 1, on_score)
        if kind == "if":
            return f"({x} if {test} else {y})", lambda n: f(n) if holds(n) else g(n)
        return f"({test} + {x})", lambda n: holds(n) + f(n)

    def condition(self, depth, on_score):
        rng = self.rng
        kind = rng.choice(["compare", "compare", "test", "cut", "and", "or", "not"][: 7 if depth else 4])
        if kind in ("and", "or", "not"):
            (x, f), (y, g) = (self.condition(depth - 1, on_score or rng.random() < 0.5) for _ in range(2))
            if kind == "not":
                return f"(not {x})", lambda n: not f(n)
            return f"({x} {kind} {y})", (lambda n: f(n) and g(n)) if kind == "and" else (
                lambda n: f(n) or g(n)
            )
        (x, f), (y, g) = self.value(depth, on_score), self.value(depth, on_score)
        if kind == "test":
            name = rng.choice(list(TESTS))
            return f"{name}({x})", false_if_dividing_by_zero(lambda n: TESTS[name](f(n)))
        if kind == "cut":
            sides = [("n", lambda n: n), self.constant(rng.randrange(self.start, self.stop))]
            (x, f), (y, g) = rng.sample(sides, 2)
        op = rng.choice(list(COMPARISONS))
        return f"({x} {op} {y})", false_if_dividing_by_zero(lambda n: COMPARISONS[op](f(n), g(n)))


def cases(name, rounds):
    for low, high in windows(name, size=1100):
        for seed in range(rounds):
            yield Formulas(name, f"{name} {low} {seed}", low, high)


@pytest.mark.parametrize("name", SCORINGS)
def test_conditions(name, monkeypatch):
    for case in cases(name, 5):
        rng, scorer, start, stop = case.rng, case.scorer, case.start, case.stop
        # Small windows would otherwise never take the routes meant for large ones.
        monkeypatch.setattr(search, "_ALWAYS_SCANNED", 0)
        monkeypatch.setattr(search, "_CANDIDATE_COST", rng.choice([1, 300]))
        monkeypatch.setattr(search, "_MOST_SKIPPED_BY_LISTING", rng.choice([0, 10**5]))
        text, holds = case.condition(2, on_score=rng.random() < 0.5)
        expected = [n for n in range(start, stop) if holds(n)]
        if rng.random() < 0.25:
            text += rng.choice([" and a(n) | n", " and 0 = n % a(n)"])
            expected = [n for n in expected if case.score(n) and n % case.score(n) == 0]
        scan = Scan(Context(scorer, stop, Runner()), parse(text, scorer.scoring), "n", {}, "numbers")
        assert scan((start, stop))[:2] == (expected, None), text
        text = f"n >= {start} and {text}"
        assert count(text, scorer, below=stop) == len(expected), text
        skip = rng.randrange(len(expected) + 2)
        listed = sequence(text, scorer, below=stop).terms(10**4, first=1 + skip)
        assert listed == expected[skip:], text
        assert listed.ending.complete


@pytest.mark.parametrize("name", ["scrabble", "only e", "roman"])
def test_values(name):
    for case in cases(name, 15):
        text, function = case.value(3, on_score=False)
        expected, found, failure = [], [], None
        try:
            expected.extend(map(function, range(case.start, case.start + 150)))
        except ZeroDivisionError:
            failure = "division by zero"
        try:
            for batch in sequence(f"0 + {text}", case.scorer).stream(150, case.start):
                found += batch
        except InputError as error:
            assert failure
            assert failure in str(error)
        assert found == expected, text


@pytest.mark.parametrize("name", ["scrabble", "random", "french ordinal", "only e"])
@pytest.mark.parametrize(
    "text", ["height(n) = 0", "height(n) = 1", "height(n) > 2", "attractor(n) > 5 or n = 7"]
)
def test_heights_and_attractors_by_the_engine(name, text):
    scorer = scorer_called(name)
    scan = Scan(Context(scorer, 3000, Runner()), parse(text, scorer.scoring), "n", {}, "numbers")
    listed = []
    for batch in sequence(text, scorer, below=3000).stream(5000):
        listed += batch
    assert listed == scan((int(scorer.positive), 3000)).items


def test_counts_of_a113172():
    assert count("isprime(a(n))", below=10**18) == 185685501095799716
    assert count("isprime(a(n))", below=10**30) == 170186285205672487723037376762
    assert count("a(n) | n", below=10**18) == 3829804059842794
    assert count("attractor(n) = 12", below=10**12) == 513582220057
    assert count("height(n) = 8", below=10**66) == 0
    huge = count("isprime(a(n))", below=10**306)
    assert (len(str(huge)), str(huge)[:20], huge % (10**9 + 7)) == (306, "11213812076106948676", 930530413)


def test_sparse_terms_need_no_scan():
    last = sequence("a(n) = 0", Scorer("only:e")).terms(5, first=10239999999999)  # A006933
    assert [Scorer().name(n)[:22] for n in last] == ["sixty-six vigintillion"]
    assert last.ending.complete
    assert not last.ending.final


def test_the_score_proposes_candidates_past_any_scan():
    french = sequence("isprime(n) and a(n) = 0", Scorer("only:e", "fr")).terms(20)  # A050280
    assert french[:4] + french[-1:] == [3, 5, 23, 1000003, 5005000001]


@pytest.mark.parametrize(
    ("table", "text", "size"),
    [
        ("scrabble", "a(n) = n", 1),
        ("only:o", "a(n) = 0", 454),
        ("a1z26", "n | a(n)", 5),
        ("letters", "n < 7", 7),
    ],
)
def test_lists_that_are_proved_to_end(table, text, size):
    found = sequence(text, Scorer(table)).terms(1000)
    assert (len(found), found.ending.final) == (size, True)


def test_a_scan_without_a_bound_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(search, "DEFAULT_SCAN", 10**5)
    with pytest.warns(UserWarning, match="the search stopped at 100000"):
        found = sequence("n % 30000 = 1").terms(9)
    assert (found, found.ending.complete) == ([1, 30001, 60001, 90001], False)
    with pytest.warns(UserWarning, match="counted for n < 100000"):
        assert count("n % 30000 = 1") == 4
    assert sequence("n >= 10^15 and isprime(n)").terms(1) == [10**15 + 37]


def test_an_error_at_some_score_is_raised_only_where_it_occurs():
    listing = sequence("a(200 - a(n)) > 0 and a(n) > 190")
    assert listing.terms(1) == [Scorer().smallest(191)]
    with pytest.raises(InputError, match=f"at n = {Scorer().smallest(201)}: -1 has no name"):
        count("a(200 - a(n)) > 0", below=10**15)
