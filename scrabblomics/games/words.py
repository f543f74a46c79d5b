"""Word lists: the default one, and users' own in the forms that people have."""

import csv
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from scrabblomics.games.scowl import default_words
from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.textfiles import MEGABYTE, StrPath, read_lines
from scrabblomics.tables.table import normalised

WordSource = StrPath | Iterable[str] | None

MAX_BYTES = 100 * MEGABYTE
_HEAD = 200  # lines that show what the entries of a file look like
_LEAST_SHARE = 0.1  # of the entries, for a letter case to be the file's own and no stray

# A rank or a bullet may come before the word, and anything after it that does not continue it.
_ENTRY = re.compile(r"""[\s,;|]*+(?:\d++[.):,;\s]++|[-*•]\s++)?["“]?([^\W\d_]++)(?![\w'’]|[-‐.]\w|[-.]$)""")
_WORD_COLUMN = re.compile(r"words?|word[ _]?list|headword|entry|term|lemma", re.IGNORECASE)
_TITLE_WORD = re.compile(r"\b(words|(word)?list|dictionary|lexicon|edition|definitions?)\b", re.IGNORECASE)
_RUN_OF_WORDS = re.compile(r"""\W*+(?:\w++["']?\s*+[,;]\W*+){2}\w++["']?\s*+(?:[,;\]]|$)|(?:\w++\s++){40}""")


class WordList(frozenset[str]):
    """Lower-case words. ``left_out`` counts the lines of their file that gave none, by cause."""

    left_out: Counter[str]


def load_words(source: WordSource = None) -> frozenset[str]:
    """The words of a file or of any collection, in lower case. With no source, the default list.

    A file has one word a line, in any letter case; a header and whatever follows a word are passed over.
    Capitalised entries are taken for names, and dropped, only if the file is of mixed case.

    >>> "bowsprit" in load_words(), sorted(load_words(["Fez", "ZAP"]))
    (True, ['fez', 'zap'])
    """
    if source is None:
        return default_words()
    if isinstance(source, WordList):  # already checked, and perhaps very long
        return source
    if isinstance(source, str | os.PathLike):
        return read_words(source)
    return _word_list(map(checked_word, source), Counter())


def checked_word(text: str) -> str:
    """A word as the games hold it, or an error that says why the text is not one."""
    word = normalised(text.strip()) if isinstance(text, str) else ""
    if not word.isalpha():
        raise InputError(
            f"{quoted(str(text))} is not a word: use letters alone, with no hyphen, apostrophe or space"
        )
    return word


def read_words(path: StrPath) -> WordList:
    lines = read_lines(path, "word list", MAX_BYTES)
    head = [line.strip() for line in islice(lines, _HEAD)]
    filled = [line for line in head if line]
    if len(filled) == 1 and _RUN_OF_WORDS.match(filled[0]):
        raise InputError(f"{path}: the words are all on one line; put each on a line of its own")

    by_case: dict[str, set[str]] = {"lower": set(), "upper": set(), "title": set()}
    left_out: Counter[str] = Counter()
    for line in _after_header(head, lines, left_out):
        if word := _entry(line):
            by_case[_case(word)].add(word.lower() if word.isascii() else normalised(word))
            if len(line) > len(word) and any(map(str.isalpha, line.partition(word)[2])):
                left_out["definitions or further words after a line's first"] += 1
        elif line.strip(" \t,;") and not line.lstrip().startswith("#"):
            left_out["not plain words"] += 1

    own_case = _own_case(Counter({case: len(words) for case, words in by_case.items()}))
    for case in {"lower": ("upper", "title"), "upper": ("title",), "title": ()}[own_case]:
        left_out["capitalised"] += len(by_case.pop(case))
    words = _word_list(chain.from_iterable(by_case.values()), +left_out)
    if not words:
        raise InputError(f"{path}: no words found; a word list has one word at the start of each line")
    return words


def _word_list(words: Iterable[str], left_out: Counter[str]) -> WordList:
    made = WordList(words)
    made.left_out = left_out
    return made


def _entry(line: str) -> str | None:
    if line.isalpha():
        return line
    match = _ENTRY.match(unicodedata.normalize("NFC", line.rstrip()))
    return match[1] if match and match[1].isalpha() else None


def _case(word: str) -> str:
    return "lower" if word == word.lower() else "upper" if word.isupper() else "title"


def _own_case(counts: Counter[str]) -> str:
    return next(case for case in ("lower", "upper", "title") if counts[case] >= _LEAST_SHARE * counts.total())


def _after_header(head: list[str], rest: Iterator[str], left_out: Counter[str]) -> Iterator[str]:
    """The lines below the titles and column names, if there are any; of a table, its column of words."""
    for start, line in enumerate(head):
        below = head[start + 1 :]
        if not _entry(line):
            continue
        for separator in "\t;,":
            names = [name.strip('" ') for name in line.split(separator)]
            column = next((place for place, name in enumerate(names) if _WORD_COLUMN.fullmatch(name)), None)
            if column is not None and any(map(_entry, below)):
                rows = chain(below, rest)
                return (_cell(row, separator, column) for row in rows) if column else rows
        if not _is_title(line, below):
            return chain(head[start:], rest)
        left_out["in the title"] += 1
    return rest


def _cell(row: str, separator: str, column: int) -> str:
    try:
        return next(csv.reader([row], delimiter=separator, skipinitialspace=True))[column]
    except (IndexError, csv.Error):
        return "?" if row.strip(separator + " ") else ""  # counted among the lines that gave no word


def _is_title(line: str, below: list[str]) -> bool:
    """Whether what follows the line's first word is the rest of a title, not a definition."""
    word = _entry(line) or ""
    entries = {other: first for other in below if (first := _entry(other))}
    if word == line or not entries:
        return False
    if line.lower().startswith("sep=") or all(_case(other) != _case(word) for other in entries.values()):
        return True
    set_apart = not _entry(below[0]) and len(entries) > below.count("")
    others_are_bare = 2 * sum(map(str.isalpha, entries)) > len(entries)
    return " " in line and set_apart + others_are_bare + bool(_TITLE_WORD.search(line)) >= 2
