import random
from collections import Counter
from itertools import chain, pairwise

import numpy as np
import pytest
from naive import SCORINGS, random_number, scorer_called, scores_between, spelled_score, windows

from scrabblomics.automata.blocks import Blocks
from scrabblomics.automata.scoreset import members, set_of

pytestmark = pytest.mark.parametrize("name", SCORINGS)


def each_window(name):
    engine = scorer_called(name).scoring
    for start, stop in windows(name):
        yield engine.passes(stop), start, stop, scores_between(name, start, stop)


def test_blocks(name):
    for _, start, stop, scores in each_window(name):
        for values in (scorer_called(name).values, Blocks(scorer_called(name).scoring.automaton).values):
            assert values(start, stop).tolist() == list(scores.values())
            assert values(stop - 3, stop).tolist() == list(scores.values())[-3:]


def test_single_and_scattered_numbers(name):
    scorer, rng = scorer_called(name), random.Random(1)
    assert scorer.exact
    limit = scorer.scoring.spelling.limit or 10**3100
    huge = [random_number(rng, 1, min(limit, rng.choice([10**70, 10**3100]))) for _ in range(40)]
    assert list(map(scorer, huge)) == [spelled_score(scorer, n) for n in huge]
    words = [random_number(rng, 1, min(limit, 2**63)) for _ in range(300)]
    assert scorer.scoring.scores_of(np.array(words)).tolist() == [spelled_score(scorer, n) for n in words]


def test_rows_of_high_places_equal_their_pieces(name):
    automaton, rng = scorer_called(name).scoring.automaton, random.Random(2)
    top = len(str((scorer_called(name).scoring.spelling.limit or 10**3003) - 1)) - 1
    for place in {top // 3, *(rng.randint(0, top // 3) for _ in range(4))}:
        for state in automaton.states(place):
            row = automaton.row(place, state)
            for group in {0, 1, *rng.choices(range(len(row)), k=20)}:
                assert (row.scores[group], row.targets[group]) == automaton.step(place, state, group)


def test_spans_tile_the_range(name):
    engine, rng = scorer_called(name).scoring, random.Random(3)
    for _ in range(150):
        start, last = sorted(random_number(rng, 1, engine.spelling.limit or 10**30) for _ in range(2))
        spans = engine.automaton.spans(start, last + 1)
        pieces = [
            [(span.prefix * 1000 + g) * 1000**span.place for g in (span.low, span.high)] for span in spans
        ]
        assert (pieces[0][0], pieces[-1][1]) == (start, last + 1)
        assert all(low < high == following for (low, high), (following, _) in pairwise(pieces))


def test_summaries(name):
    for passes, start, stop, scores in each_window(name):
        assert passes.distribution.within(start, stop) == Counter(scores.values())
        assert members(passes.reach.within(start, stop)).tolist() == sorted(set(scores.values()))
        assert passes.greatest.within(start, stop) == max(scores.values())
        assert passes.totals.within(start, stop) == sum(scores.values())


def test_first_and_last_with_a_score(name):
    for passes, start, stop, scores in each_window(name):
        last = {score: n for n, score in scores.items()}
        first = {score: n for n, score in reversed(scores.items())}
        for goal in range(min(first) - 2, max(first) + 2):
            assert passes.reach.find(goal, start, stop) == first.get(goal)
            assert passes.reach.find(goal, start, stop, last=True) == last.get(goal)
            at_least = min((n for score, n in first.items() if score >= goal), default=None)
            assert passes.greatest.find(goal, start, stop) == at_least


def test_listing_and_kth(name):
    rng = random.Random(4)
    for passes, start, stop, scores in each_window(name):
        chosen = set(rng.choices(list(scores.values()), k=3))
        expected = [n for n, score in scores.items() if score in chosen]
        wanted = set_of(np.array(list(chosen)))
        assert list(chain(*passes.reach.numbers(wanted, start, stop))) == expected
        for rank in (0, rng.randrange(len(expected)), len(expected) - 1):
            assert passes.distribution.select(wanted, rank, start, stop) == expected[rank]


def test_passes_over_whole_layers_equal_blocks(name):
    """Blocks are held to spelling above, and reach far enough to take in the layers that windows skip."""
    scorer = scorer_called(name)
    start, stop = 1, min(3_217_654, scorer.scoring.spelling.limit or 10**9)
    values, passes = scorer.values(start, stop), scorer.scoring.passes(stop)
    scores, first, counts = np.unique(values, return_index=True, return_counts=True)
    assert passes.distribution.within(start, stop) == dict(zip(scores.tolist(), counts.tolist(), strict=True))
    assert passes.totals.within(start, stop) == values.sum()
    assert [passes.reach.find(score, start, stop) for score in scores.tolist()] == (start + first).tolist()
    rare = scores[[0, len(scores) // 8, -1]]
    expected = (start + np.flatnonzero(np.isin(values, rare))).tolist()
    assert list(chain(*passes.reach.numbers(set_of(rare), start, stop))) == expected
    assert (
        passes.distribution.select(set_of(rare), len(expected) // 2, start, stop)
        == expected[len(expected) // 2]
    )
