"""Does a table have a value for every letter that the names use?"""

import warnings

from scrabblomics.spelling.grammar import BASE
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import InputError
from scrabblomics.tables import TableSource, load_table
from scrabblomics.tables.table import OTHER_LETTERS, LetterTable, Table, normalised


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
    powers = [lead * BASE**place for place in range(1, 110) for lead in (1, 2, 5)]
    sample = filter(spelling.has_name, [*range(130), *range(200, BASE, 100), *powers])
    names = normalised(" ".join(map(spelling.spell, sample)))
    unused = ", ".join(tile for tile in table.long_tiles if tile not in names)
    tiles = f"each of these is read as one tile, and none was seen in a name: {unused}"
    if lacking := table.lacks(names):
        raise InputError(
            f"{table.path or 'the table'}: no value for {', '.join(lacking)}, which names in "
            f"{spelling.description} use; add them, or give the key * a value for all other letters"
            + (f" ({tiles})" if unused else "")
        )
    if unused and table.path and OTHER_LETTERS in table.values:  # * would hide letters meant one by one
        warnings.warn(f"{table.path}: {tiles}", stacklevel=4)
