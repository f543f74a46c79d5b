import io
import shlex

import pytest

from scrabblomics import ScrabblomicsError, sequence, verify, write_bfile
from scrabblomics.oeis.bfile import write_bfile_to


def test_an_entry_is_written_from_its_offset_and_reads_back(tmp_path, cli):
    path = write_bfile(sequence("a080777"), tmp_path, 756)
    lines = path.read_bytes().decode("ascii").splitlines()
    comments = [line for line in lines if line.startswith("#")]
    assert path.name == "b080777.txt" and comments[0].startswith("# A080777: First positive number")
    assert (lines[len(comments)], lines[-1]) == ("3 1", "758 " + "373" * 22)
    assert cli(*shlex.split(comments[-1])[3:]).out == path.read_text()
    [verdict] = verify(path.rename(tmp_path / "renamed.txt"))
    assert (verdict.id, verdict.status, verdict.checked) == ("A080777", "agrees", 756)


def test_an_erratum_is_noted_and_not_repeated(tmp_path):
    with pytest.warns(UserWarning, match=r"known erratum: a\(19\) should be 210"):
        text = write_bfile(sequence("A139097"), tmp_path, 30).read_text()
    assert "\n19 210\n" in text and "# Note: differs from the published terms" in text


def test_nothing_is_written_if_the_published_terms_differ(tmp_path, edit_catalog):
    edit_catalog('"13,3,6,8,7,10,10,', '"13,3,6,8,7,10,11,')
    file = io.BytesIO()
    with pytest.raises(ScrabblomicsError, match="does not match its published terms at n = 6"):
        write_bfile_to(file, sequence("A113172"), 3)
    with pytest.raises(ScrabblomicsError, match="no b-file was written"):
        write_bfile(sequence("A113172"), tmp_path)
    assert file.getvalue() == b"" and not (tmp_path / "b113172.txt").exists()
    assert sequence("A113172").terms(7)[6] == 10


def test_an_entry_states_its_own_table_and_a_late_start():
    file = io.BytesIO()
    notes = write_bfile_to(file, sequence("A002963"), 3, first=5)
    assert b"# Values: 'c' 2, 'd' 3," in file.getvalue()
    assert notes == ["the OEIS takes a b-file of A002963 only if it begins at the offset, 1"]


def test_a_given_number_names_the_file_and_its_header(tmp_path, cli):
    assert cli("bfile", "a(n) | n", "--id", "a999999", "--to", 3, "-o", tmp_path).status == 0
    text = (tmp_path / "b999999.txt").read_text()
    assert text.startswith("# A999999\n# Sequence: a(n) | n\n") and text.endswith("\n1 0\n2 12\n3 51\n")
    assert cli(*shlex.split(text.partition("# Command: ")[2].splitlines()[0])[1:]).out == text
    assert write_bfile(sequence("a(n) | n"), tmp_path, 3, a_number="A999999").read_text() == text
    assert "not the published terms of A005589" in cli("bfile", "--id", "A005589", "--to", 3).err
    assert cli("bfile", "--id", "A113172", "--to", 3).err == ""
    assert "not an A-number" in cli("bfile", "--id", "../x", "-o", tmp_path).err
