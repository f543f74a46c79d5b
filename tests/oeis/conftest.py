import pytest

from scrabblomics.oeis import catalog


@pytest.fixture
def edit_catalog(tmp_path, monkeypatch):
    """Work on a copy of the catalog in which one piece of text is replaced."""

    def edit(old, new):
        text = catalog.CATALOG.read_text("utf-8")
        assert text.count(old) == 1
        copy = tmp_path / "catalog.toml"
        copy.write_text(text.replace(old, new), "utf-8")
        monkeypatch.setattr(catalog, "CATALOG", copy)

    return edit
