"""Letter tables from users' files."""

import warnings
from collections.abc import Iterable
from pathlib import Path

from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.textfiles import MEGABYTE, StrPath, read_lines
from scrabblomics.tables.files.entries import TILES_HINT, Entry, LineError
from scrabblomics.tables.files.keys import keyed_entries
from scrabblomics.tables.files.lines import line_entries, refuse_doubtful_runs
from scrabblomics.tables.files.programs import program_entries
from scrabblomics.tables.table import LetterTable, checked_tile, has_dotless_capital

MOST_BYTES = MEGABYTE


def plain_lines(path: StrPath, what: str, most_bytes: int) -> list[str]:
    """A file's lines, less the no-break spaces and Markdown fences that text from a page brings with it."""
    lines = read_lines(path, what, most_bytes)
    return ["" if line.startswith("```") else line.replace("\xa0", " ") for line in lines]


def read_table(path: StrPath, lang: str = "en") -> LetterTable:
    """The table in a file of plain lines, CSV, JSON or TOML, or in the tile file of a Scrabble program."""
    lines = plain_lines(path, "table file", MOST_BYTES)
    name = Path(path).name
    try:
        keyed = program_entries(lines) or keyed_entries(lines, Path(name.lower().removesuffix(".gz")).suffix)
        entries = line_entries(lines) if keyed is None else keyed
        dotless = has_dotless_capital(((entry.key, entry.value) for entry in entries), lang)
        values = _values(entry._replace(tile=checked_tile(entry.key, dotless)) for entry in entries)
        if keyed is None:
            refuse_doubtful_runs(entries)
    except LineError as error:
        raise InputError(f"{path}, line {error.line}: {error}") from None
    if not values:
        raise InputError(f"{path}: no letter values found; write one letter and its value a line, like A 1")
    if dotless and "i" not in values and any(entry.key == "I" for entry in entries):
        warnings.warn(f"{path}: in this language I is the capital of ı; for i, write i or İ", stacklevel=2)
    table = LetterTable(values, name, lang="tr" if dotless else lang)
    table.path = str(path)
    return table


def _values(entries: Iterable[Entry]) -> dict[str, int]:
    first: dict[str, Entry] = {}
    for entry in entries:
        earlier = first.setdefault(entry.tile, entry)
        if earlier.value != entry.value:
            run = next((one.run for one in (entry, earlier) if len(one.run) > 1), None)
            raise LineError(
                entry.line,
                f"{quoted(entry.tile)} is given two values, {earlier.value} (line {earlier.line}) "
                f"and {entry.value}" + (_how_run_was_read(run) if run else ""),
            )
    return {tile: entry.value for tile, entry in first.items()}


def _how_run_was_read(run: str) -> str:
    hint = TILES_HINT if len(run) == 2 else "if that is a title, start its line with #"
    return f"; {quoted(run)} is read as separate letters ({hint})"
