"""A file of names: a number and its name on each line, typed or saved from a spreadsheet, or JSON."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scrabblomics.spelling.own import ListedNames, Named, listed_names
from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.textfiles import MEGABYTE, StrPath
from scrabblomics.tables.files import plain_lines
from scrabblomics.tables.files.entries import LineError, vocabulary, words_of, written_out
from scrabblomics.tables.files.grids import content_lines, row_of
from scrabblomics.tables.files.keys import fields_of, json_document

MOST_BYTES = 16 * MEGABYTE

_NAME_HEADINGS = vocabulary("name names word words spelling spelled text nom nombre nome naam")
_NUMBER_HEADINGS = vocabulary("n no num number numbers integer value zahl numero número getal")

# 1.000 is a thousand: were it one, the gaps would show.
_NUMBER = r"(?P<sign>[-−+]?)(?P<digits>\d{1,3}(?:[,. '’_\u202f]\d{3}){1,6}|\d{1,20})(?:[.,]00?)?(?![.,]?\d)"
_NUMBER_CELL = re.compile(rf"{_NUMBER}\.?")
_NAME = r"(?P<name>[^\d]+?)"
_BULLET = r"(?:[-*•] )?"
_NUMBER_FIRST = re.compile(rf"""{_BULLET}["']?{_NUMBER}["']?(?:(?:[-–—:=,.)>→]| )+|(?=[^ -~])){_NAME}""")
_NAME_FIRST = re.compile(rf"""{_BULLET}{_NAME}(?:[-–—:=,(>→]| ){{1,6}}?["']?{_NUMBER}["')]?""")
_QUOTED = re.compile(r"""(?:"([^"]*)"|“(.*)”|'(.*)'),?""")
_SEVERAL_NAMES = re.compile(r"[/(\[;|]")
_LEAST_WITH_COMMA = 1000


class _Line(NamedTuple):
    line: int
    text: str
    #: The whole text as one cell, where only blanks part it.
    cells: list[str]


def read_names(path: StrPath) -> ListedNames:
    lines = plain_lines(path, "names file", MOST_BYTES)
    try:
        document = json_document(lines)
        rows = _text_rows(lines) if document is None else list(_json_rows(document, 1))
        entries = list(_entries(rows))
    except LineError as error:
        raise InputError(f"{path}, line {error.line}: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply to be a list of names") from None
    names = listed_names(entries, str(path))
    for n, name, line in entries:
        if _SEVERAL_NAMES.search(name) or ("," in name and n < _LEAST_WITH_COMMA):
            warnings.warn(f"{path}, line {line}: all of {quoted(name)} is scored as one name", stacklevel=2)
            break
    return names


def _text_rows(lines: list[str]) -> list[_Line]:
    rows = []
    for line, text in content_lines(lines):
        row = row_of(line, text)
        spaced = " ".join(row.cells if row.delimiter == " " else text.split())
        rows.append(_Line(line, spaced, [spaced] if row.delimiter == " " else row.cells))
    for pair in (rows[-2:], rows[:-3:-1]):  # on its side: a row of numbers and a row of names
        if len(pair) == 2 and len(pair[0].cells) > 3 and all(map(_NUMBER_CELL.fullmatch, pair[0].cells[1:])):
            numbers, names = (row.cells for row in pair)
            names += [""] * (len(numbers) - len(names))
            return [_row(pair[1].line, cells) for cells in zip(numbers, names, strict=False)]
    return rows


def _row(line: int, cells: Iterable[object]) -> _Line:
    texts = [cell if isinstance(cell, str) else "" for cell in cells]
    return _Line(line, ", ".join(texts), texts)


def _json_rows(node: object, line: int) -> Iterator[_Line]:
    """From an object of numbers and names, or an array of pairs or of records."""
    if isinstance(node, dict):
        for field in fields_of(node, line):
            if isinstance(field.value, dict | list) and not _NUMBER_CELL.fullmatch(field.key):
                yield from _json_rows(field.value, field.line)
            elif any(_NUMBER_CELL.match(str(part)) for part in (field.key, field.value)):  # else a remark
                yield _row(field.line, (field.key, field.value))
        return
    for item in node if isinstance(node, list) else [node]:
        if isinstance(item, dict) and (fields := fields_of(item, line)):
            columns = _columns([field.key for field in fields]) or range(len(fields))
            yield _row(fields[0].line, (fields[column].value for column in columns))
        elif isinstance(item, list):
            yield _row(line, item)
        else:
            raise LineError(line, 'each name needs its number, like {"1": "unus", "2": "duo"}')


def _columns(headings: list[str]) -> tuple[int, int] | None:
    """Where the numbers and the names stand, if these are headings that leave no doubt."""
    words = [set(words_of(heading)) for heading in headings]
    names = [index for index, heading in enumerate(words) if heading & _NAME_HEADINGS]
    numbers = [index for index, heading in enumerate(words) if heading & _NUMBER_HEADINGS]
    numbers = [index for index in numbers if index not in names]
    return (numbers[0], names[0]) if len(numbers) == len(names) == 1 else None


def _entries(rows: list[_Line]) -> Iterator[Named]:
    """The rows above the first that holds a number and a name are titles, or a header."""
    top = rows[:100]
    number_first = sum(bool(_NUMBER_FIRST.match(row.text)) for row in top) * 2 >= sum(
        bool(re.search(r"\d", row.text)) for row in top
    )
    titles: set[str] = set()
    columns, is_wide, begun = None, False, False
    for row in rows:
        if row.text in titles:  # a header may come again on each page
            continue
        entry = _entry(row, columns if is_wide else None, _NUMBER_FIRST if number_first else _NAME_FIRST)
        if entry:
            begun = True
            yield entry
        elif begun:
            raise LineError(
                row.line,
                f"{quoted(row.text)} is not a number and its name; write it like 21 viginti unus, "
                "with no digit in the name, or start a remark with #",
            )
        else:
            titles.add(row.text)
            columns, is_wide = _columns(row.cells), len(row.cells) > 2
            begun = columns is not None  # below a header, a slip must not pass for a title


def _entry(row: _Line, columns: tuple[int, int] | None, form: re.Pattern[str]) -> Named | None:
    cells = [row.cells[column] for column in columns if column < len(row.cells)] if columns else row.cells
    cells = [written_out(cell.strip()) for cell in cells if cell.strip()]
    numbers = [number for cell in cells if (number := _NUMBER_CELL.fullmatch(cell))]
    texts = [cell for cell in cells if not re.search(r"\d", cell)]
    if len(numbers) == 1 and len(texts) == len(cells) - 1:
        if len(texts) > 1:
            raise LineError(
                row.line,
                f"both {quoted(texts[0])} and {quoted(texts[1])} could be the name; put a name with a comma "
                "in double quotes, or name the columns in a header such as Number,Name,Remark",
            )
        number, name = numbers[0], "".join(texts)
    elif len(row.text) < 2000 and (match := form.fullmatch(row.text)):
        number, name = match, match["name"].strip()
    else:
        return None
    if inside := _QUOTED.fullmatch(name):
        name = inside[inside.lastindex or 0]
    n = int(re.sub(r"\D", "", number["digits"])) * (-1 if number["sign"] in ("-", "−") else 1)
    if not any(character.isalnum() for character in name):
        raise LineError(row.line, f"{n} has no name")
    return Named(n, " ".join(name.split()), row.line)
