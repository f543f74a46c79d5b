import random

import pytest
from naive import random_number, random_table, spelled_score

from scrabblomics import Scorer

TABLES = [
    "scrabble",
    "letters",
    "only:o",
    "words",
    "syllables",
    random_table(1),
    {"*": 2},
    {"*": 1, "ill": 9},
]


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize("options", [{}, {"lang": "en-GB", "ordinal": True, "zillions": "conway"}], ids=str)
def test_bounds_hold_for_huge_numbers(table, options):
    scorer, rng = Scorer(table, **options), random.Random(5)
    beyond = scorer.scoring.beyond
    for place in [*range(1, 30), *(rng.randrange(1, 1000**k) for k in (1, 2, 3, 4) for _ in range(50))]:
        word = scorer.scoring.table.score(beyond.grammar.scale_word(place))
        assert word <= beyond.scale_word_bound * ((len(str(place)) + 2) // 3)
    sparse = [
        rng.choice([1, 2, 6, 10]) * 1000 ** rng.choice([*range(1003), 1001, 2001, 10_001]) for _ in range(80)
    ]
    for n in sparse + [random_number(rng, 1, 10**30) for _ in range(40)]:
        score = spelled_score(scorer, n)
        assert score % beyond.common_factor == 0
        horizon = beyond.horizon(score)
        assert horizon is None or n < horizon


def test_horizons():
    assert Scorer("only:o").scoring.horizon(0) == 10**6  # every -illion has an o
    assert Scorer("only:e").scoring.horizon(0) is None  # the eban numbers go on for ever
    assert Scorer("letters").scoring.horizon(14) > 10**303  # one centillion
    assert Scorer("letters").scoring.horizon(15) is None  # one millinillion
