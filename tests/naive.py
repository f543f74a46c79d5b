"""The slow, plain way to every answer: spell each number. The fast paths are held to this."""

import random
from functools import cache
from string import ascii_lowercase

from scrabblomics import Scorer


def spelled_score(scorer, n):
    return sum(value for _, value in scorer.scoring.table.parts(scorer.name(n)))


def random_table(seed, top=6, bottom=0):
    """A third of the values are 0; spaces and hyphens may count."""
    rng, keys = random.Random(seed), ascii_lowercase + " -*"
    return {key: rng.choice([0, rng.randint(bottom, top), rng.randint(1, top)]) for key in keys}


SALLOWS = dict(
    zip("efghilnorstuvwxz*", (3, 9, 6, 1, -4, 0, 5, -7, -6, -1, 2, 8, -3, 7, 11, 10, 0), strict=True)
)


def random_number(rng, start, stop):
    """Often with zero groups, ones and nines, where spellings and passes have their special cases."""
    while True:
        groups = rng.randint(1, (len(str(stop - 1)) + 2) // 3)
        choices = rng.choice([(0, 0, 0, 1, None), (None,), (0, 1, 2, 21, 100, 101, 999, 999, None)])
        n = 0
        for _ in range(groups):
            group = rng.choice(choices)
            n = 1000 * n + (rng.randrange(1000) if group is None else group)
        if start <= n < stop:
            return n


SCORINGS = {
    "scrabble": {},
    "british chars": {"table": "chars", "lang": "en-GB"},
    "british ordinal random": {"table": random_table(1), "lang": "en-GB", "ordinal": True},
    "random": {"table": random_table(2), "zillions": "conway", "positive": True},
    "only e": {"table": "only:e", "zillions": "num2words"},
    "ordinal syllables": {"table": "syllables", "ordinal": True},
    "english digraphs": {"table": random_table(3) | {"th": 9, "ee": 0, "llio": 2}},
    "sallows": {"table": SALLOWS},
    "signed german": {"table": random_table(9, top=3, bottom=-9), "lang": "de"},
    "tiles across groups": {"table": random_table(3) | {"de": 9, "ndei": -2, "dz": 4}, "lang": "de"},
    "british long": {"table": random_table(7), "lang": "en-GB", "zillions": "long"},
    "japanese digits": {"table": {"一": 3, "五": 0, " ": 1, "*": 2}, "lang": "ja", "digits": True},
    "french ordinal": {"table": random_table(4), "lang": "fr", "ordinal": True},
    "german words": {"table": "words", "lang": "de"},
    "spanish tiles": {"lang": "es"},
    "italian": {"table": random_table(5), "lang": "it"},
    "russian": {"table": "chars", "lang": "ru"},
    "roman": {"table": random_table(6), "lang": "roman"},
}


@cache
def scorer_called(name):
    return Scorer(**SCORINGS[name])


@cache
def scores_between(name, start, stop):
    scorer = scorer_called(name)
    return {n: spelled_score(scorer, n) for n in range(start, stop)}


def windows(name, size=2300):
    """The first numbers, and stretches across carries and at seeded places up to the last name."""
    scorer, rng = scorer_called(name), random.Random(name)
    limit = min(scorer.scoring.spelling.limit or 10**45, 10**45)
    found = [(int(scorer.positive), size + 44), (limit - 1017, limit)]
    for centre in (10**6, 2 * 10**9, 2**63, random_number(rng, 2000, limit)):
        if centre + size < limit:
            found.append((centre - rng.randrange(size // 2), centre + rng.randrange(size // 2)))
    return found
