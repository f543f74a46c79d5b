"""The other namings, through the commands."""

import json
import shlex

import pytest

from scrabblomics import LimitError, Scorer, analyze, draft, sequence
from scrabblomics.oeis.catalog import entry_of

LATIN = "unus duo tres quattuor quinque sex septem octo novem decem".split()  # noqa: SIM905


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "latin.txt").write_text("".join(f"{n} {name}\n" for n, name in enumerate(LATIN, 1)))


@pytest.mark.parametrize(
    ("options", "spelling", "last"),
    [
        ("--digits --from 104", "US English digit by digit", "105 11"),
        ("--zillions milliard --from 1e9", "US English; milliard zillions", "1000000001 14"),
        ("--lang latin.txt", "latin.txt", "2 3"),
    ],
)
def test_a_b_file_names_its_spelling_and_a_command_that_makes_it_again(cli, options, spelling, last):
    written = cli("bfile", "--table", "letters", "--count", 2, *options.split()).out
    assert f"# Spelling: {spelling}\n" in written and written.endswith(f"\n{last}\n")
    command = written.partition("# Command: scrabblomics ")[2].partition("\n")[0]
    assert cli(*shlex.split(command)).out == written


@pytest.mark.parametrize("options", [{"digits": True}, {"lang": "latin.txt"}], ids=str)
def test_the_program_of_a_draft_needs_no_file(options, capsys, tmp_path, recwarn):
    ours = sequence("a(n) + 100", Scorer("letters", **options))
    program = [line[11:] for line in draft(ours, 10).splitlines() if line.startswith("%o")][1:]
    (tmp_path / "latin.txt").unlink()
    exec("\n".join(program), {})
    assert json.loads(f"[{capsys.readouterr().out}]") == ours.terms(10)


def test_an_entry_is_not_taken_for_its_digit_by_digit_version(cli):
    assert entry_of(Scorer(digits=True)) != entry_of(Scorer()) == "A113172"
    assert 'formula instead: "a(n)" --digits' in cli("terms", "A113172", "--digits").err
    assert 'formula instead: "a(n)" --lang latin.txt' in cli("terms", "A113172", "--lang", "latin.txt").err


def test_nothing_is_claimed_past_the_last_of_ones_own_names():
    listed = Scorer("letters", "latin.txt")
    found = sequence("a(n) = 3", listed).terms(5)
    assert found == [2, 6] and not found.ending.final
    facts = analyze(listed).as_dict()
    assert (facts["lang"], facts["proved"], facts["cycles"]) == ("custom", False, [[4, 8]])
    with pytest.raises(LimitError, match="where the names end"):
        listed.smallest(20)
    computed = Scorer("letters", lambda n: "x" * (n % 5 + 1))
    assert not analyze(computed, below=50).proved
    assert not sequence("a(n) = 9", computed, below=50).terms(1).ending.final
