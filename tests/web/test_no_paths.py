from pathlib import Path

import pytest

from scrabblomics import InputError, Scorer
from scrabblomics.support.textfiles import files_forbidden, read_lines


@pytest.mark.parametrize("path", ["mine", "./mine", Path("mine")])
def test_a_table_file_is_refused_alike_whether_it_exists_or_not(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with files_forbidden(), pytest.raises(InputError) as absent:
        Scorer(path)
    Path(path).write_text("* 2\n")
    with files_forbidden(), pytest.raises(InputError, match="no table file can be read here") as present:
        Scorer(path)
    assert str(absent.value) == str(present.value)
    assert Scorer(path)(1) == 6


def test_no_text_file_is_read_but_built_in_tables_are(tmp_path):
    (tmp_path / "names.txt").write_text("1 unus\n")
    with files_forbidden():
        assert Scorer("letters")(1) == 3
        with pytest.raises(InputError, match="no names file can be read here"):
            list(read_lines(tmp_path / "names.txt", "names file", 100))
