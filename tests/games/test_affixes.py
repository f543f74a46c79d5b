import csv
from pathlib import Path

import pytest

from scrabblomics.games.affixes import guess_affix

LABELS = Path(__file__).parents[2] / "benchmarks" / "affix_labels.tsv"


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("totters", "totter+s"),
        ("striped", "stripe+ed"),
        ("stripper", "strip+er"),
        ("proxies", "proxy+es"),
        ("occlusion", "occlude+sion"),
        ("outsmart", "out+smart"),
        ("innkeeper", "inn+keep+er"),
        ("ethnology", "ends in -ology"),
        ("oblique", None),
        ("pretend", None),
        ("handbook", None),
        ("a", None),
    ],
)
def test_the_reason(word, reason):
    assert guess_affix(word) == reason


@pytest.mark.parametrize("sample", ["random", "uninflected"])
def test_accuracy_on_model_labelled_words_that_it_was_not_tuned_on(sample):
    rows = csv.reader(LABELS.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    right = [(guess_affix(row[0]) is not None) == (row[1] == "1") for row in rows if row[-1] == sample]
    assert len(right) >= 150
    assert sum(right) >= 0.88 * len(right)
