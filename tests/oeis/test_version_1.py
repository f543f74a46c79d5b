"""B-files and drafts that version 1 wrote still read, and their commands and programs still give them."""

import shlex
from pathlib import Path

import pytest
from oeis_validator import parse_entry

from scrabblomics import Scorer, sequence, verify

FILES = Path(__file__).with_name("version-1")


@pytest.mark.parametrize(
    ("name", "against", "checked"),
    [
        ("b113172.txt", None, 30),
        ("b133418.txt", None, 102),
        ("bfile.txt", lambda: sequence("a(n) | n", Scorer(lang="fr")), 20),
        ("draft-of-an-entry.txt", None, 67),
        ("draft-of-a-formula.txt", lambda: sequence("prev + a(prev)", Scorer(lang="en-GB"), start=1), 60),
    ],
)
def test_it_reads_and_is_made_again(cli, capsys, name, against, checked):
    [verdict] = verify(FILES / name, against=against and against())
    assert (verdict.status, verdict.checked) == ("agrees", checked)
    text = (FILES / name).read_text()
    if name.startswith("draft"):
        entry = parse_entry(text)
        exec("\n".join(entry.fields["o"][1:]), {})
        assert capsys.readouterr().out == f"{entry.sequence_ints}\n"
    else:
        command = text.partition("# Command: scrabblomics ")[2].partition("\n")[0]
        assert cli(*shlex.split(command)).out == text.replace("'", '"')  # quotes that cmd.exe takes too
