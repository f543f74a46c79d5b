"""The letters of a text, and its place in a language's dictionary."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from scrabblomics.tables.table import SEPARATORS, base_letter, is_letter, normalised
from scrabblomics.text import collation

#: The n-th letter that a rule puts after x sorts as x and then this plus n, which is above every letter.
_AFTER = 0x10FE00
#: The common rules number their letters from here, so that a language's own come closer.
_COMMON_RANK = 0x100
#: Sorts after the kana and before the other ideographs.
_COMMON_KANJI = "\u33ff"
_UNACCENTED = "\x01"

#: Thai writes these vowels before the consonant that they follow in speech, and in a dictionary.
_LEADING_VOWEL = re.compile("([เ-ไ])([ก-ฮ])")
_INDIC_SIGN = re.compile("VIRAMA|ANUSVARA|VISARGA|SIGN CANDRABINDU")


class _Translation(dict[int, str]):
    """A table for ``str.translate`` that fills itself."""

    def __init__(self, translate: Callable[[str], str]):
        self._translate = translate

    def __missing__(self, code: int) -> str:
        translated = self[code] = self._translate(chr(code))
        return translated


def _is_accent(character: str) -> bool:
    return (
        unicodedata.category(character).startswith("M")
        and not is_letter(character)
        and not _INDIC_SIGN.search(unicodedata.name(character, ""))
    )


def _without_accent(character: str) -> str:
    if _is_accent(character):
        return ""
    if unicodedata.name(character, "").startswith("GREEK"):
        return unicodedata.normalize("NFD", character)[0]
    lower = normalised(character)
    if not character.isalpha() or (base_letter(lower) == lower and character != "İ"):
        return character
    return base_letter(lower) if character == lower else base_letter(lower).upper()


_LETTERS = _Translation(lambda character: character if is_letter(character) else "")
_WITHOUT_ACCENTS = _Translation(_without_accent)


def letters_of(text: str) -> str:
    """The letters alone, in lower case.

    >>> letters_of("Quatre-vingt-deuxième")
    'quatrevingtdeuxième'
    """
    text = normalised(text).replace(" ", "").replace("-", "")
    return text if text.isascii() and text.isalpha() else text.translate(_LETTERS)


def unaccent(text: str) -> str:
    """The text with each letter as the base letter that tables score it by.

    >>> unaccent("Pięć, fünf, трёх, третий")
    'Piec, funf, трех, третий'
    """
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_WITHOUT_ACCENTS)


class Alphabet:
    """The order of one language's dictionaries. Get it from ``alphabet_of``.

    >>> sorted(["åtta", "tre", "Arton"], key=alphabet_of("sv").key)
    ['Arton', 'tre', 'åtta']
    """

    def __init__(self, language: str):
        self.language = language
        self._accents = collation.ACCENTS.get(language, collation.COMMON_ACCENTS)
        #: For each letter that a rule names, one character or several: its place, and what breaks a tie.
        self._ruled: dict[str, tuple[str, str]] = {}
        self._digraphs: re.Pattern[str] | None = None
        self._places = _Translation(lambda character: self._weigh(character)[0])
        self._ties = _Translation(lambda character: self._weigh(character)[1])
        for rule in collation.COMMON_RULES.split():
            self._adopt(rule, _COMMON_RANK)
        for rule in collation.RULES.get(language, "").split():
            self._adopt(rule, 0)

    def primary(self, text: str) -> str:
        """A string that compares as the text does in a dictionary, but for case and accents.

        Spaces and hyphens become spaces, which come before any letter; other punctuation is passed over.
        That of two joined texts is theirs joined, unless the joint splits a letter such as the Czech ch.
        """
        return self._translated(self._folded(text), self._places, 0)

    def key(self, text: str) -> tuple[str, str, tuple[bool, ...], str]:
        """A sort key: ``primary``, then accents, then case, then code points."""
        folded = self._folded(text)
        later = str.islower if self.language in collation.CAPITALS_FIRST else str.isupper
        case = tuple(map(later, filter(str.isalpha, text)))
        return self._translated(folded, self._places, 0), self._translated(folded, self._ties, 1), case, text

    def _folded(self, text: str) -> str:
        if self.language in collation.DOTLESS_I:
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        text = normalised(text)
        return _LEADING_VOWEL.sub(r"\2\1", text) if self.language == "th" else text

    def _translated(self, folded: str, table: _Translation, level: int) -> str:
        if not self._digraphs:
            return folded.translate(table)
        parts = self._digraphs.split(folded)
        parts[::2] = [part.translate(table) for part in parts[::2]]
        parts[1::2] = [self._ruled[digraph][level] for digraph in parts[1::2]]
        return "".join(parts)

    def _adopt(self, rule: str, rank: int) -> None:
        known, *rest = re.split("([<=])", rule)
        anchor, ties = self.key(known)[:2]
        place = anchor
        for tie, (relation, letter) in enumerate(zip(rest[::2], rest[1::2], strict=True)):
            if relation == "<":
                rank += 1
                place, ties = anchor + chr(_AFTER + rank), _UNACCENTED
            self._ruled[letter] = place, ties + (chr(_AFTER + tie) if relation == "=" else "")
        if digraphs := sorted((letter for letter in self._ruled if len(letter) > 1), key=len, reverse=True):
            guarded = (
                "".join(f"(?<!{before})" for before in collation.NOT_AFTER.get(d, ())) + d for d in digraphs
            )
            self._digraphs = re.compile(f"({'|'.join(guarded)})")
        self._places.clear()
        self._ties.clear()

    def _weigh(self, character: str) -> tuple[str, str]:
        """The place of a lower-case character, and what breaks a tie."""
        if character in self._ruled:
            return self._ruled[character]
        if character in SEPARATORS or character.isspace():
            return " ", _UNACCENTED
        if _is_accent(character):
            known = self._accents.find(character)
            return "", character if known < 0 else chr(ord(_UNACCENTED) + 1 + known)
        if not (is_letter(character) or unicodedata.category(character)[0] in "MN"):
            return "", ""
        base, *accents = list(unicodedata.normalize("NFD", character))
        if accents and base.isalpha() and all(map(_is_accent, accents)):
            for accent in accents:  # the Vietnamese ậ is the letter â with a tone
                if (letter := unicodedata.normalize("NFC", base + accent)) in self._ruled:
                    base, accents = letter, [other for other in accents if other != accent]
                    break
            place, ties = self._weigh(base)
            return place, ties + "".join(accents).translate(self._ties)
        if base_letter(character) != character:
            return self._weigh(base_letter(character))[0], _UNACCENTED + character
        return _japanese_place(character) if self.language == "ja" else character, _UNACCENTED

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and self.language == other.language

    def __hash__(self) -> int:
        return hash(self.language)

    def __reduce__(self) -> tuple[Callable[[str], "Alphabet"], tuple[str]]:
        return alphabet_of, (self.language,)

    def __repr__(self) -> str:
        return f"alphabet_of({self.language!r})"


def _japanese_place(character: str) -> str:
    """Katakana sort as hiragana, small kana as large, and kanji as in JIS X 0208, mostly by sound."""
    name = unicodedata.name(character, "")
    if name.startswith(("HIRAGANA LETTER", "KATAKANA LETTER")):
        try:
            return unicodedata.lookup(name.replace("KATAKANA", "HIRAGANA").replace("SMALL ", ""))
        except KeyError:
            return character
    code = character.encode("euc_jp", "ignore")
    if name.startswith("CJK") and len(code) == 2:
        return _COMMON_KANJI + chr(int.from_bytes(code) - 0xA000)
    return character


_alphabet = lru_cache(None)(Alphabet)


def alphabet_of(lang: str) -> Alphabet:
    """The alphabet for a canonical language code such as ``en-GB``; the common order for any other text."""
    language = lang.partition("-")[0]
    return _alphabet(language if language in collation.RULES or language == "ja" else "")
