"""A table as a rack of tiles, and a table from a dropped file."""

from base64 import b64decode
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

from scrabblomics import InputError, LimitError, Scorer
from scrabblomics.tables import load_table
from scrabblomics.tables.table import (
    OTHER_LETTERS,
    SEPARATORS,
    LetterTable,
    base_letter,
    is_letter,
    normalised,
)
from scrabblomics.web import internals
from scrabblomics.web.questions.asked import MOST_TILES, Asked, Parts, as_file

_NOT_LETTERS = (*SEPARATORS, OTHER_LETTERS)


def rack(asked: Asked) -> Parts:
    """The tiles come before the scorer is made, so that a letter that it lacks can be filled in."""
    table = asked.table
    tiles = _tiles(asked, table) if isinstance(table, LetterTable) else []
    yield "rack", {"tiles": tiles, "isEdited": table is not asked.base_table}
    yield "language", asked.new_scorer().description.removeprefix(f"{table.name}, ")


def _tiles(asked: Asked, table: LetterTable) -> list[dict[str, Any]]:
    """Those of the table, and the letters that names use."""
    base = asked.base_table
    small, large = _names(**asked.spelling)
    used = set(filter(is_letter, small + large))
    alphabet = ascii_lowercase if len(used & set(ascii_lowercase)) > 10 else ""
    tiles = {*table.values, *used, *(letter for letter in alphabet if not table.lacks(letter))}
    before = base.values if isinstance(base, LetterTable) else {}

    def described(tile: str) -> dict[str, Any]:
        is_lacking = tile not in table.values and bool(table.lacks(tile))
        return {
            "tile": tile,
            "value": table.values.get(tile),
            "before": before.get(tile),
            # What a letter scores through its base letter or through *.
            "implied": None if is_lacking or tile in _NOT_LETTERS else table.score(tile),
            "isLacking": is_lacking,
            "isRare": tile not in small,
        }

    in_order = sorted(tiles - {*_NOT_LETTERS}, key=lambda tile: ([*map(base_letter, tile)], tile))
    return [described(tile) for tile in (*in_order, *_NOT_LETTERS)]


@lru_cache(16)
def _names(**spelling: Any) -> tuple[str, str]:
    """The names below 1000, and a sample of the others."""
    scorer = Scorer("letters", **spelling)
    large = [lead * 10**power for power in (4, 5, 8, *range(3, 100, 3)) for lead in (1, 2, 5)]

    def joined(numbers: list[int]) -> str:
        return normalised(" ".join(scorer.name(n) for n in numbers if internals.has_name(scorer, n)))

    return joined([*range(1000)]), joined([-1, *large])


def read(asked: Asked) -> Parts:
    """The values in a table file, whose bytes come in base 64."""
    try:
        content = b64decode(asked.fields.get("content", ""), validate=True)
    except ValueError:
        raise InputError("the file did not arrive whole") from None
    with as_file(content, asked.text("name") or "the file") as path:
        table = load_table(path)
    assert isinstance(table, LetterTable)
    if len(table.values) > MOST_TILES:
        raise LimitError(f"the page takes a table of at most {MOST_TILES} tiles")
    yield "values", list(table.values.items())
