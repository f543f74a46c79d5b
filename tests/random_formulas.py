"""Seeded random formulas, each with a plain Python function of n that means the same."""

import math
import operator
import random
from functools import cache

import sympy
from naive import scorer_called, spelled_score

from scrabblomics import Scorer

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


class ExactFormulas(Formulas):
    """Only conditions that must be answered without a scan: on several scorings, residues and neighbours."""

    def __init__(self, name, seed, start, stop):
        super().__init__(name, seed, start, stop)
        spelling = self.scorer.scoring.spelling
        options = {
            "lang": spelling.lang,
            "ordinal": spelling.ordinal,
            "zillions": spelling.zillions or "standard",
        }
        options |= {"digits": True} if spelling.digits else {}
        self.scores = {"a({})": self.scorer, "letters({})": Scorer("letters", **options)}
        self.scores['a({}, table="only:en")'] = Scorer("only:en", **options)
        if stop < 10**20:
            self.scores['vowels({}, lang="nl", ordinal=0, digits=0)'] = Scorer("vowels", "nl")

    def argument(self):
        shift = self.rng.choice([0, 0, 0, 0, 1, 1, -1, 2, -7, 1001])
        return f"n + ({shift})", shift

    def atom(self):
        (x, shift), kind = self.argument(), self.rng.choice([*self.scores, "a({})", "digitsum", "ndigits"])
        if kind in UNARY:
            return f"{kind}({x})", lambda n: UNARY[kind](n + shift)
        return kind.format(x), lambda n: cached_score(self.scores[kind], n + shift)

    def combination(self):
        (x, f), (y, g) = self.atom(), self.atom()
        c, d = self.rng.choice([(1, 0), (1, 0), (1, -1), (2, -3), (-1, 1), (1, 1)])
        return (f"({c}*{x} + {y}*({d}))" if d else x), lambda n: c * f(n) + (d * g(n) if d else 0)

    def residue(self):
        (x, shift), modulus = self.argument(), self.rng.choice([2, 3, 7, 10, 16])
        return f"({x}) % {modulus}", lambda n: (n + shift) % modulus

    def part(self):
        rng, kind = self.rng, self.rng.choice(["compare", "compare", "prime", "residue", "both", "cut"])
        (x, f), (r, g) = self.combination(), self.residue()
        typical, op = rng.randrange(self.start, self.stop), rng.choice(["=", "!=", "<", "<=", ">", ">="])
        if kind == "prime":
            return f"isprime({x})", lambda n: sympy.isprime(f(n))
        if kind == "both":
            return f"{x} % 3 {op} {r}", lambda n: COMPARISONS[op](f(n) % 3, g(n))
        x, f = {"residue": (r, g), "cut": ("3*n", lambda n: 3 * n)}.get(kind, (x, f))
        constant = f(typical)
        return f"{x} {op} {constant}", lambda n: COMPARISONS[op](f(n), constant)

    def exact_condition(self):
        (x, f), (y, g) = self.part(), self.part()
        return self.rng.choice(
            [
                (x, f),
                (f"{x} and {y}", lambda n: f(n) and g(n)),
                (f"{x} or {y}", lambda n: f(n) or g(n)),
                (f"not {x} and {y}", lambda n: not f(n) and g(n)),
                (f"not ({x} or not {y})", lambda n: not f(n) and g(n)),
            ]
        )


cached_score = cache(spelled_score)
