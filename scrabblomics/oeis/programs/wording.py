"""Names, letter values and dictionary order in plain Python."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from string import ascii_lowercase

from scrabblomics.automata.scoring import Scoring
from scrabblomics.oeis.programs.source import Source, UnwritableError, constant, expression
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import InputError
from scrabblomics.tables.table import OTHER_LETTERS, SEPARATORS, LetterTable, Table, normalised
from scrabblomics.text.alphabet import alphabet_of, letters_of

_MOST_OWN_NAMES = 200
_GROUPS = (1, 2, 3, 5, 11, 21, 22, 31, 80, 81, 100, 101, 121, 200, 373, 999)
_SAMPLE = sorted(
    {
        *range(1130),
        *(high * 1000 + low for high in _GROUPS for low in (0, *_GROUPS)),
        *(high * 1000**place + low for place in range(2, 6) for high in _GROUPS for low in (0, 1, 1100)),
    }
)

_ROMAN = """
def spelled(n):
    numeral = ""
    for value, letters in zip(VALUES, "M CM D CD C XC L XL X IX V IV I".split()):
        numeral += n // value * letters
        n %= value
    return numeral
spelled""".replace("VALUES", "[1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]")
_DIGITS = """
digits = WORDS
def spelled(n): return " ".join(digits[int(d)] for d in str(n))
spelled"""
#: num2words is twenty times slower than this, which matters in a search.
_IN_TWO_PARTS = """
@cache
def part(n): return WHOLE
def spelled(n): return part(n - n % 1000) + JOINT + part(n % 1000) if n > 1000 and n % 1000 else part(n)
spelled"""
_SYLLABLES = """
def syllables(t):
    return len(re.findall("[aeiouy]+", t)) + t.count("tieth") - len(re.findall("one|five|nine|twelve", t))
syllables(TEXT)"""


@lru_cache(8)
def sample(spelling: Spelling) -> dict[int, str]:
    """Names that between them have the words and the joints of the numbers that a program can reach."""
    names = {}
    for n in filter(spelling.has_name, _SAMPLE):
        with suppress(InputError):  # a function need not name every number
            names[n] = spelling.name(n)
    return names


def own_names(spelling: Spelling) -> dict[int, str] | None:
    """The user's own names, if they are few enough to stand in a program."""
    stop = 10 if spelling.digits else spelling.limit
    if spelling.own is None or stop is None or stop > _MOST_OWN_NAMES:
        return None
    return {n: spelling.name(n) for n in range(spelling.first, stop)}


class Wording:
    """Each method adds a function to the source, and gives its name."""

    def __init__(self, source: Source, *, is_long: bool, repeats: bool):
        """``is_long`` if very many numbers are spelled, and ``repeats`` if the same ones again and again."""
        self._source, self._is_long, self._repeats = source, is_long, repeats
        #: For each function of n whose values the terms depend on, its spelling and what it should give.
        self.meant: dict[str, tuple[Spelling, Callable[[str], int | str]]] = {}

    def spelled(self, spelling: Spelling) -> ast.expr:
        return self._meaning(self._speller(spelling), spelling, str)

    def name(self, spelling: Spelling) -> ast.expr:
        template = 'def name(n): return "".join(filter(str.isalpha, TEXT))\nname'
        return self._meaning(self._of_name(template, spelling), spelling, letters_of)

    def score(self, scoring: Scoring) -> ast.expr:
        value = self._value(scoring, self._lower_case(scoring.spelling))
        template = "@cache\n" * self._repeats + "def score(n): return VALUE\nscore"
        return self._meaning(
            self._source.fill(template, {"VALUE": value}), scoring.spelling, scoring.table.score
        )

    def value(self, scoring: Scoring) -> ast.expr:
        """The score of a text."""
        value = self._value(scoring, expression("t.lower()"))
        return self._source.fill("def value(t): return VALUE\nvalue", {"VALUE": value})

    def key(self, spelling: Spelling) -> ast.expr:
        """A text's place in the dictionary, where a letter with a place of its own is written like n~."""
        primary = alphabet_of(spelling.lang).primary
        places = {c: primary(c) for c in sorted(_characters(spelling) | {"-"}) if primary(c) != c}
        ranks = sorted({c for place in places.values() for c in place[1:] if not c.isprintable()})
        mark = "~" if "e" in _characters(spelling) else "\uffff"  # after every letter of the script
        marks = {ord(c): mark * at for at, c in enumerate(ranks, 1)}
        table = constant({c: place.translate(marks) for c, place in places.items()})
        template = "places = str.maketrans(TABLE)\ndef key(t): return t.lower().translate(places), t\nkey"
        return self._source.fill(template, {"TABLE": table})

    def _meaning(self, function: ast.expr, spelling: Spelling, of: Callable[[str], int | str]) -> ast.expr:
        self.meant[ast.unparse(function)] = spelling, of
        return function

    def _of_name(self, template: str, spelling: Spelling) -> ast.expr:
        return self._source.fill(template, {"TEXT": self._lower_case(spelling)})

    def _lower_case(self, spelling: Spelling) -> ast.expr:
        has_capitals = any(name != name.lower() for name in sample(spelling).values())
        return self._source.fill(
            "SPELLED(n)" + ".lower()" * has_capitals, {"SPELLED": self._speller(spelling)}
        )

    def _speller(self, spelling: Spelling) -> ast.expr:
        fill = self._source.fill
        if spelling.digits:
            return fill(_DIGITS, {"WORDS": constant([spelling.name(digit) for digit in range(10)])})
        if spelling.own:
            if not (names := own_names(spelling)):
                raise UnwritableError("your own names are too many to write out")
            return fill("names = NAMES\ndef spelled(n): return names[n]\nspelled", {"NAMES": constant(names)})
        if spelling.lang == "roman":
            return fill(_ROMAN, {})
        whole = _by_num2words(spelling)
        if self._is_long and (joint := _joint(spelling)):
            return fill(_IN_TWO_PARTS, {"WHOLE": whole, "JOINT": joint})
        return fill("def spelled(n): return WHOLE\nspelled", {"WHOLE": whole})

    def _value(self, scoring: Scoring, text: ast.expr) -> ast.expr:
        table = scoring.table
        if not isinstance(table, LetterTable):
            words = 'len(TEXT.replace("-", " ").split())'
            return self._source.fill(_SYLLABLES if table.name == "syllables" else words, {}, {"TEXT": text})
        other = table.values.get(OTHER_LETTERS, 0)
        tiles = {*_characters(scoring.spelling), *ascii_lowercase, *SEPARATORS, *table.values} - {
            OTHER_LETTERS
        }
        values = {
            tile: value
            for tile in sorted(tiles)
            if (value := _value_of(tile, table)) != other * tile.isalpha() or len(tile) > 1
        }
        letters = "".join(values)
        if table.long_tiles or other not in (0, 1) or set(values.values()) - {1}:
            template = (
                f"values = {'VALUES' if table.long_tiles else 'dict(zip(LETTERS, POINTS))'}\n"
                f"sum(values.get(c, {'OTHER * c.isalpha()' if other else 0}) "
                f"for c in {'re.findall(TILES, TEXT)' if table.long_tiles else 'TEXT'})"
            )
        elif not other:
            template = "TEXT.count(LETTERS)" if len(letters) == 1 else "sum(map(TEXT.count, LETTERS))"
        else:
            template = (
                "sum(c.isalpha() or c in LETTERS for c in TEXT)" if values else "sum(map(str.isalpha, TEXT))"
            )
        constants = {
            "VALUES": values,
            "LETTERS": letters,
            "POINTS": list(values.values()),
            "OTHER": other,
            "TILES": "|".join([*map(re.escape, table.long_tiles), "."]),
        }
        fillings = {name: partial(constant, value) for name, value in constants.items()}
        return self._source.fill(template, fillings, {"TEXT": text})


@lru_cache(8)
def sorts_by_code(spelling: Spelling) -> bool:
    """Is Python's own order that of the dictionary, for the letters of these names?"""
    primary = alphabet_of(spelling.lang).primary
    return all(
        name.isascii() and primary(name) == name for name in map(letters_of, sample(spelling).values())
    )


@lru_cache(8)
def _characters(spelling: Spelling) -> frozenset[str]:
    return frozenset(normalised("".join(sample(spelling).values())))


def _value_of(tile: str, table: Table) -> int:
    try:
        return table.score(tile)
    except InputError:  # then no term depends on it
        return 0


def _by_num2words(spelling: Spelling) -> ast.expr:
    lang = spelling.lang.replace("-", "_")
    options = f", lang={lang!r}" * (lang not in ("en", "en_GB")) + ", to='ordinal'" * spelling.ordinal
    tidied = ".replace(',', '')" * lang.startswith("en") + ".replace(' and ', ' ')" * (lang == "en")
    return expression(f"num2words(n{options}){tidied}")


def _joint(spelling: Spelling) -> ast.expr | None:
    """What stands between the thousands and the rest, if each is named as it would be alone."""
    names, joints = sample(spelling), {True: set[str](), False: set[str]()}
    for n, name in names.items():
        if 1000 < n < 10**6 and (low := n % 1000):
            high = names[n - low]
            if not name.startswith(high) or not name.endswith(names[low]):
                return None
            joints[low < 100].add(name[len(high) : -len(names[low])])
    if any(len(found) != 1 for found in joints.values()):
        return None
    [small], [large] = joints.values()
    return constant(large) if small == large else expression(f"{small!a} if n % 1000 < 100 else {large!a}")
