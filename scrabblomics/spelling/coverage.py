"""Does a table have a value for every letter that the names use?"""

import warnings
from collections.abc import Iterator
from contextlib import suppress

from scrabblomics.spelling.grammar import BASE
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import InputError
from scrabblomics.tables import TableSource, load_table
from scrabblomics.tables.table import OTHER_LETTERS, LetterTable, Table, normalised

_SMALL = 130


def table_for(source: TableSource, spelling: Spelling) -> Table:
    """The table that scores these names. A user's own is refused if it lacks a letter of theirs."""
    table = load_table(source, "en" if spelling.own else spelling.lang)
    if table.path or not isinstance(source, str):
        _check_letters(table, spelling)
    return table


def _check_letters(table: Table, spelling: Spelling) -> None:
    """Name all the letters that a user's table lacks now, and not one at a time in the middle of a job."""
    if not isinstance(table, LetterTable):
        return
    names = " ".join(_telling_names(spelling))
    lower_case = normalised(names)
    unused = ", ".join(tile for tile in table.long_tiles if tile not in lower_case)
    tiles = f"each of these is read as one tile, and none was seen in a name: {unused}"
    if lacking := table.lacks(names):
        raise InputError(
            f"{table.path or 'the table'}: no value for {', '.join(lacking)}, which "
            f"names in {spelling.description} use; "
            "add them, or give the key * a value for all other letters" + (f" ({tiles})" if unused else "")
        )
    if unused and table.path and OTHER_LETTERS in table.values:  # * would hide letters meant one by one
        warnings.warn(f"{table.path}: {tiles}", stacklevel=4)


def _telling_names(spelling: Spelling) -> Iterator[str]:
    """Names that between them have every word."""
    numbers = list(range(_SMALL))
    if spelling.own:  # a list may have any word anywhere, and a function may be slow on huge numbers
        numbers += range(_SMALL, spelling.limit or 0)
    else:
        numbers += range(200, BASE, 100)
        numbers += (lead * BASE**place for place in range(1, 110) for lead in (1, 2, 5))
    for n in filter(spelling.has_name, numbers):
        with suppress(InputError):  # a function need not name every number
            yield spelling.spell(n)
