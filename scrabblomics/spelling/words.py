"""Whole names from num2words, and the means of correcting them."""

import decimal
import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from num2words import CONVERTER_CLASSES

from scrabblomics.spelling.groups import Structure


class Converter(Protocol):
    """What we ask of one language of num2words."""

    def to_cardinal(self, n: int, /, **forms: str) -> str: ...

    def to_ordinal(self, n: int, /) -> str: ...


@dataclass(frozen=True)
class Fix:
    """A regular expression and its replacement, which put right one kind of fault wherever it occurs."""

    pattern: str
    #: As for ``re.sub``, or a mapping from the matched text.
    replacement: str | Mapping[str, str] | Callable[[re.Match[str]], str]
    reason: str
    #: How many matches to replace; 0 for all.
    count: int = 0

    def compiled(self) -> Callable[[str], str]:
        new = self.replacement
        replace = partial(_looked_up, new) if isinstance(new, Mapping) else new
        return partial(re.compile(self.pattern).sub, replace, count=self.count)


def _looked_up(new_for: Mapping[str, str], match: re.Match[str]) -> str:
    return new_for[match[0]]


def endings(rules: str, reason: str, after: str = "") -> Fix:
    """``old>new`` replaces the longest listed end of a name; ``>new`` is added to any other.

    >>> ordinal = endings("one>first y>ieth >th", "as in English").compiled()
    >>> ordinal("sixty-one"), ordinal("sixty"), ordinal("six")
    ('sixty-first', 'sixtieth', 'sixth')
    """
    new_for = dict(rule.split(">") for rule in rules.split())
    return Fix(f"{after}(?:{'|'.join(new_for)})(?<=\\w)$", new_for, reason, count=1)


@dataclass(frozen=True)
class Names:
    """How far the cardinals or the ordinals of a language are trusted, and how they are made."""

    #: The first number with no name; 0 if they are refused.
    limit: int
    #: Why they end there, or are refused.
    reason: str
    fixes: tuple[Fix, ...] = ()
    #: Our own rules for the name that the fixes start from, where num2words is right only in its small words.
    rules: Callable[[Converter, int], str] | None = None
    #: For ordinals: the fixes turn our cardinal into the ordinal, and those of num2words are not used.
    from_cardinal: bool = False
    #: For ordinals from cardinals: a whole group changes if it is the last. A grammar would need a state
    #: for each group, so these stay on the plain path.
    fused: bool = False
    #: For other ordinals: how their groups are put together, if they are exact.
    structure: Structure | None = None


class Rewriter:
    """Fixes, applied in order."""

    def __init__(self, fixes: Iterable[Fix]):
        self._rules = [fix.compiled() for fix in fixes]

    def __call__(self, text: str) -> str:
        for rule in self._rules:
            text = rule(text)
        return text


class _Converters(threading.local):
    """Converters keep state while they work, so each thread has its own, and none is shared with users."""

    def __init__(self) -> None:
        self._made: dict[str, Converter] = {}

    def __getitem__(self, code: str) -> Converter:
        if code not in self._made:
            self._made[code] = type(CONVERTER_CLASSES[code.replace("-", "_")])()
        return self._made[code]


_CONVERTERS = _Converters()


class CorrectedNames:
    """``num2words(n, lang=code, ordinal=ordinal)`` or what our rules give, tidied and corrected."""

    def __init__(self, code: str, names: Names, ordinal: bool = False):
        self._code = code
        self._ordinal = ordinal
        self._rules = names.rules
        self._fix = Rewriter(names.fixes)

    def __call__(self, n: int) -> str:
        converter = _CONVERTERS[self._code]
        # Arabic changes the decimal precision, and Bengali depends on it.
        with decimal.localcontext(decimal.Context(prec=28)):
            if self._rules:
                name = self._rules(converter, n)
            else:
                name = converter.to_ordinal(n) if self._ordinal else converter.to_cardinal(n)
        return self._fix(unicodedata.normalize("NFC", " ".join(name.replace(",", " ").split())))


def roman_numeral(n: int) -> str:
    """The subtractive Roman numeral, for n below 4000.

    >>> roman_numeral(1994)
    'MCMXCIV'
    """
    numeral = "M" * (n // 1000)
    for unit, (one, five, ten) in ((100, "CDM"), (10, "XLC"), (1, "IVX")):
        digit = n // unit % 10
        numeral += {4: one + five, 9: one + ten}.get(digit, five * (digit // 5) + one * (digit % 5))
    return numeral
