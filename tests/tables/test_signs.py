import json
from pathlib import Path

import pytest

from scrabblomics import InputError
from scrabblomics.games import WordGame, ZWordz, save_table
from scrabblomics.tables import load_table

pytestmark = pytest.mark.filterwarnings("error")

SALLOWS = dict(zip("EFGHILNORSTUVWXZ", (3, 9, 6, 1, -4, 0, 5, -7, -6, -1, 2, 8, -3, 7, 11, 10), strict=True))
VALUES = {letter.lower(): value for letter, value in SALLOWS.items()}


def each(form, between="\n"):
    return between.join(form.format(*pair) for pair in SALLOWS.items())


@pytest.fixture
def read(tmp_path):
    def values(text):
        (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
        return load_table(tmp_path / "mine.txt").values

    return values


@pytest.mark.parametrize(
    "text",
    [
        *map(each, ("{} {}", "{}={}", "{}: {}", "{1} {0}", "{} - {}", "{}-{}", "{} -> {}", "{} ({})")),
        *map(each, ("{},{}", "{1};{0}", "{}\t{}", '"{}","{}"', "| {} | {} |", "{},{}.0", "{},{:.2E}")),
        *map(each, ("{} {:+}", "{} {} points", "{1} POINTS - {0}", "- {1} {0}", "* {1} {0}", "- {}: {}")),
        *(each("{} {}").replace("-", minus) for minus in "−–"),
        *(each(form, ", ") for form in ("{} {}", "{} = {}", "{1} {0}")),
        "Letter,Count,Value\n" + each("{},7,{}"),
        each("{}", ",") + "\n" + each("{1}", ","),
        each("{1}", " ").replace("-", "–") + "\n" + each("{}", " "),
        *map(each, ('"{}" = {}', '{1} = "{0}"')),
        json.dumps(SALLOWS),
        json.dumps({value: letter for letter, value in SALLOWS.items()}),
        json.dumps([[value, letter] for letter, value in SALLOWS.items()]),
        json.dumps([{"letter": letter, "value": str(value)} for letter, value in SALLOWS.items()]),
    ],
    ids=lambda text: text[:24],
)
def test_negative_values_in_every_form(read, text):
    assert read(text) == VALUES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A - 1\nB -3", r"line 2: .*minus sign in 'B -3' \(line 2\) but as a separator in 'A - 1'"),
        ("A -1\nB 2\nC-3", "line 3: .*separator in 'C-3'"),
        ("A = -1\nB = - 3", "line 2: .*separator"),
        ("-1 A\n- 3 B", "line 2: .*separator"),
        ("A -10001", "from -10,000 to 10,000"),
        ("A -1.000", "could mean -1 or -1000"),
    ],
)
def test_what_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_dash_that_may_surprise_gets_a_note(read):
    with pytest.warns(match="line 2 .*'I-4' is read as a separator"):
        assert read("E 3\nI-4") == {"e": 3, "i": 4}
    with pytest.warns(match="bracket in .* no minus sign"):
        assert read("E,3\nI,(4)") == {"e": 3, "i": 4}
    with pytest.warns(match="every value is negative"):
        assert read("A -1\nB -3") == {"a": -1, "b": -3}
    assert read("A = -1\nB = -10000") == {"a": -1, "b": -10_000}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("version-1").iterdir()), ids=lambda p: p.name
)
def test_files_of_the_first_version_read_as_they_did(path):
    assert load_table(path) == load_table("scrabble")


def test_the_games(tmp_path):
    table = VALUES | {"*": -2}
    words = ["sorrows", "risottos", "horrors", "visitors", "scissors"]
    game = WordGame(table, words)
    scores = sorted((game.score(word).score for word in words), reverse=True)
    assert scores[0] < 0 and [entry.score for entry in game.best(2)] == scores[:2]
    with pytest.raises(InputError, match="negative value"):
        ZWordz(table)
    save_table(VALUES, tmp_path / "saved.txt")
    assert load_table(tmp_path / "saved.txt").values == VALUES
