import json

import pytest

from scrabblomics.games import ZWordz


def test_score(cli):
    assert cli("zwordz", "score", "CAT", "TAB", "BAT").out == (
        "CAT    3+1+1 = 5  x1   5\n"
        "TAB    1+1+3 = 5  x2  10\n"
        "BAT    3+1+1 = 5  x3  15\n"
        "Total                 30\n"
    )
    assert json.loads(cli("zwordz", "score", "cat", "tab", "bat", "--json").out)["score"] == 30


def test_extra_words_and_another_table(cli, tmp_path):
    (tmp_path / "extra.txt").write_text("ZZZ\n")
    command = ("zwordz", "score", "fez", "zzz", "zap", "--table", "letters")
    outcome = cli(*command)
    assert "ZZZ    not in the word list" in outcome.out
    assert "too few of Z" in outcome.err
    assert json.loads(cli(*command, "--extra-words", tmp_path / "extra.txt", "--json").out)["score"] == 18


def test_best(cli):
    best = json.loads(cli("zwordz", "best", "--json").out)
    assert (best["score"], len(best["chains"]), best["chains"][0]) == (88, 6, ["fez", "zap", "pyx"])
    outcome = cli("zwordz", "best", "--top", 1)
    assert outcome.out == "88  FEZ ZAP PYX\n"
    assert "more chains score 88" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "cat", "bat", "tab"], "must begin with"),
        (["score", "cat", "tab"], "WORD3"),
        (["play", "--discards", "100"], "at most 91"),
        (["play", "--seed", "x"], "--seed"),
    ],
)
def test_bad_input_is_one_line(cli, arguments, cause):
    outcome = cli("zwordz", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_following_the_hints_through_a_pipe(cli):
    deal = ZWordz().deal(7)
    moves, hints = [], []
    while not deal.finished:
        cell = deal.hint().cell
        moves += ["h", str(cell or "d")]
        hints.append(f"Hint: put {deal.tile.upper()} in cell {cell}." if cell else "Hint: discard")
        deal.place(cell) if cell else deal.discard()
    outcome = cli("zwordz", "play", "--seed", 7, stdin="\r\n".join(moves))
    assert outcome.status == 0
    shown = [line.strip() for line in outcome.out.splitlines() if "Hint" in line]
    assert all(line.startswith(hint) for line, hint in zip(shown, hints, strict=True))
    assert "│ B │ A │ T │" in outcome.out
    assert outcome.out.endswith(
        "  LEA    1+1+1 = 3  x3   9\n  Total                 20\n\nAll three words!\n"
    )


def test_an_illegal_move_is_explained_and_asked_for_again(cli):
    out = cli(
        "zwordz", "play", "--seed", 7, "--discards", 1, stdin="d\nd\n9\nx\n²\n1\n1\n2\n3\n4\n5\n6\n7\n"
    ).out
    for expected in ("no discards are left", "no cell 9", "'x' is not a move", "cell 1 already holds"):
        assert expected in out
    assert out.count("Discards left: 1") == 1
    assert out.count("Discards left: 0") == 7
    assert out.endswith("of three.\n")


@pytest.mark.parametrize("typed", ["", "1\n", "1\nq\n2\n"])
def test_leaving_early(cli, typed):
    outcome = cli("zwordz", "play", stdin=typed)
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.endswith("Game left unfinished.\n")
