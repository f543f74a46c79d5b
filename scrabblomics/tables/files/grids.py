"""The layout of a table file that came from a spreadsheet: which cells hold the letters and values."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from scrabblomics.support.errors import quoted
from scrabblomics.tables.files.entries import (
    LETTER_NAMES,
    MINUS_SIGNS,
    TILE_NAMES,
    VALUE_NAMES,
    LineError,
    refuse_counts,
    words_of,
    written_out,
)

#: Titles and the header are looked for in this many rows.
TOP_ROWS = 12

_COMMENT = re.compile(r"""(?:#|//).*""")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_NO_CONTENT = re.compile(r"""[-\s,;|:=_+"~]*|\*{3,}|(?i:"?sep=.?"?[,;\t]*)""")
_NUMBER = re.compile(rf"[+{MINUS_SIGNS}]?\d[\d.,]*")


class Row(NamedTuple):
    line: int
    cells: list[str]
    #: What separates the cells; a space stands for any blanks.
    delimiter: str

    @property
    def text(self) -> str:
        return self.delimiter.join(self.cells)


def content_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The lines that hold more than a comment or a rule, each with its number."""
    texts = (unicodedata.normalize("NFC", _INVISIBLE.sub("", _COMMENT.sub("", line))) for line in lines)
    return ((line, text) for line, text in enumerate(texts, 1) if not _NO_CONTENT.fullmatch(text.strip()))


def rows_of(lines: list[str]) -> list[Row]:
    """The rows that have content, with further columns dropped and a table that lies on its side turned."""
    rows = [row_of(line, text) for line, text in content_lines(lines)]
    for index, header in enumerate(rows[: min(TOP_ROWS, len(rows) - 1)]):
        _check_two_headings(header, rows[index + 1])
        if columns := _columns(header, rows[index + 1]):
            body = (row for row in rows[index + 1 :] if row.cells != header.cells)
            return [*rows[:index], *(pair for row in body for pair in _chosen(row, header, columns))]
    return list(_turned(rows))


def row_of(line: int, text: str) -> Row:
    unquoted = re.sub(r'"[^"]*"', "x", text.rstrip())
    delimiter = next((mark for mark in "\t;|," if mark in unquoted.lstrip()), " ")
    if delimiter == " ":
        return Row(line, [written_out(cell) for cell in text.split()], delimiter)
    try:
        cells = [
            written_out(cell.strip())
            for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        ]
    except csv.Error:
        raise LineError(line, "a cell is too long to be read") from None
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells, delimiter)


def _headed(cells: list[str], names: frozenset[str]) -> list[int]:
    """Where one of the names is a whole heading, or else part of one."""
    headings = [set(words_of(cell)) for cell in cells]
    whole = [index for index, words in enumerate(headings) if words and words <= names | TILE_NAMES]
    return [index for index in whole if headings[index] & names] or [
        index for index, words in enumerate(headings) if words & names
    ]


def _check_two_headings(header: Row, below: Row) -> None:
    headings, cells = ([cell for cell in row.cells if cell] for row in (header, below))
    if len(headings) == len(cells) == 2 and header.delimiter == below.delimiter:
        for heading, cell in zip(headings, cells, strict=True):
            if _NUMBER.fullmatch(cell) and _headed(headings, LETTER_NAMES | TILE_NAMES):
                refuse_counts(header.line, heading)


def _columns(header: Row, below: Row) -> list[tuple[int, int]]:
    """The letter and value columns, if the row is a header of more than two."""
    if len(header.cells) <= 2 or any(map(_NUMBER.fullmatch, header.cells)):
        return []
    # Words above a list are a title, unless they stand over just as many columns.
    if header.delimiter == " " and not (
        len(below.cells) == len(header.cells) and sum(map(bool, map(_NUMBER.fullmatch, below.cells))) > 1
    ):
        return []
    values = [index for index, cell in enumerate(header.cells) if VALUE_NAMES.intersection(words_of(cell))]
    others = ["" if index in values else cell for index, cell in enumerate(header.cells)]
    letters = _headed(others, LETTER_NAMES) or _headed(others, TILE_NAMES)
    if not letters or not values or below.delimiter != header.delimiter:
        return []
    if len(letters) != len(values):
        first, second = (quoted(header.cells[index]) for index in max(letters, values, key=len)[:2])
        kind = "letters" if len(letters) > len(values) else "values"
        raise LineError(header.line, f"both {first} and {second} could hold the {kind}; keep one column")
    return list(zip(letters, values, strict=True))


def _chosen(row: Row, header: Row, columns: list[tuple[int, int]]) -> Iterator[Row]:
    width = len(header.cells)
    # Trailing empty cells are gone, but blanks cannot show which cell is the empty one.
    if len(row.cells) > width or (row.delimiter == " " and len(row.cells) != width and len(columns) == 1):
        raise LineError(
            row.line,
            f"{quoted(row.text)} does not fit the {width} columns of the header on line {header.line}",
        )
    cells = row.cells + [""] * (width - len(row.cells))
    pairs = [(cells[letter], cells[value]) for letter, value in columns if cells[letter] or cells[value]]
    if not pairs:
        raise LineError(row.line, f"{quoted(row.text)} has nothing in the columns of letters and values")
    for pair in pairs:
        yield Row(row.line, list(pair), ",")


def _label(row: Row) -> str:
    """The first cell, if it is a word that says what the row holds."""
    first = row.cells[0] if row.cells else ""
    return first if len(first) > 2 and not _NUMBER.fullmatch(first) else ""


def _is_values(row: Row) -> bool:
    cells = [cell for cell in row.cells[bool(_label(row)) :] if cell]
    return len(cells) > 1 and all(map(_NUMBER.fullmatch, cells))


def _is_letters(row: Row) -> bool:
    rest = " ".join(row.cells[1:])
    return bool(rest) and not re.search(r"\d", row.text) and not VALUE_NAMES.intersection(words_of(rest))


def _turned(rows: list[Row]) -> Iterator[Row]:
    """Rows of letters above or below rows of values become one row for each column."""
    index = 0
    while index < len(rows):
        row, values = rows[index], []
        if _is_letters(row):
            values = list(takewhile(_is_values, rows[index + 1 : index + TOP_ROWS]))
        if values and not _is_title_above(row, values[0]):
            yield from _columns_as_rows(row, _values_row(values))
            index += 1 + len(values)
        elif _is_values(row) and index + 1 < len(rows) and _is_letters(rows[index + 1]):
            yield from _columns_as_rows(rows[index + 1], row)
            index += 2
        else:
            yield row
            index += 1


def _is_title_above(row: Row, values: Row) -> bool:
    return len(row.cells) != len(values.cells) and any(len(cell) > 2 for cell in row.cells[1:])


def _values_row(rows: list[Row]) -> Row:
    named = [row for row in rows if VALUE_NAMES.intersection(words_of(_label(row)))] or rows
    if len(named) > 1:
        raise LineError(named[1].line, "a second row of numbers; begin the row of values with the word Value")
    return named[0]


def _columns_as_rows(letters: Row, values: Row) -> Iterator[Row]:
    is_labelled = bool(_label(values) or (LETTER_NAMES | TILE_NAMES).intersection(words_of(letters.cells[0])))
    refuse_counts(values.line, _label(values))
    tiles, numbers = letters.cells[is_labelled:], values.cells[is_labelled:]
    if len(tiles) != len(numbers):
        raise LineError(
            values.line, f"{len(numbers)} values for the {len(tiles)} letters on line {letters.line}"
        )
    for pair in zip(tiles, numbers, strict=True):
        if any(pair):
            yield Row(values.line, list(pair), ",")
