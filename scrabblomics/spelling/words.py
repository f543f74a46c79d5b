"""Whole names from num2words, and the means of correcting them."""

import decimal
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from num2words import CONVERTER_CLASSES

from scrabblomics.spelling.grammar import BASE
from scrabblomics.support.integers import groups_of


@dataclass(frozen=True)
class Fix:
    """A regular expression and its replacement, which put right one kind of fault wherever it occurs."""

    pattern: str
    #: As for ``re.sub``, or a mapping from the matched text.
    replacement: str | Mapping[str, str] | Callable[[re.Match[str]], str]
    reason: str
    #: How many matches to replace; 0 for all.
    count: int = 0

    def replace(self, match: re.Match[str]) -> str:
        if isinstance(self.replacement, str):
            return match.expand(self.replacement)
        return (
            self.replacement[match[0]] if isinstance(self.replacement, Mapping) else self.replacement(match)
        )


@dataclass(frozen=True)
class Regroup:
    """For a converter that garbles the joining of groups: ask it for one group at a time."""

    joint: str
    reason: str


@dataclass(frozen=True)
class Names:
    """How far the cardinals or the ordinals of a language are trusted, and with which corrections."""

    #: The first number with no name; 0 if they are refused.
    limit: int
    #: Why they end there, or are refused.
    reason: str
    fixes: tuple[Fix, ...] = ()
    regroup: Regroup | None = None
    #: For ordinals: the fixes turn our cardinal into the ordinal, and those of num2words are not used.
    from_cardinal: bool = False


class Rewriter:
    """Fixes, applied in order."""

    def __init__(self, fixes: Iterable[Fix]):
        self._rules = [(re.compile(fix.pattern), fix) for fix in fixes]

    def __call__(self, text: str) -> str:
        for pattern, fix in self._rules:
            text = pattern.sub(fix.replace, text, count=fix.count)
        return text


class CorrectedNames:
    """``num2words(n, lang=code, ordinal=ordinal)``, tidied and corrected."""

    def __init__(self, code: str, names: Names, ordinal: bool = False):
        # Converters keep state, so the shared ones may hold whatever another caller left in them.
        converter = type(CONVERTER_CLASSES[code.replace("-", "_")])()
        self._convert = converter.to_ordinal if ordinal else converter.to_cardinal
        self._regroup = names.regroup
        self._fix = Rewriter(names.fixes)

    def __call__(self, n: int) -> str:
        # Arabic changes the decimal precision, and Bengali depends on it.
        with decimal.localcontext(decimal.Context(prec=28)):
            name = self._regroup.joint.join(self._phrases(n)) if self._regroup and n else self._convert(n)
        return self._fix(unicodedata.normalize("NFC", " ".join(name.replace(",", " ").split())))

    def _phrases(self, n: int) -> list[str]:
        phrases = []
        for place, group in enumerate(reversed(groups_of(n))):
            if group == 1:
                phrases.append(self._convert(BASE**place))
            elif group:
                scale_word = self._convert(2 * BASE**place).removeprefix(self._convert(2))
                phrases.append(self._convert(group) + scale_word)
        return phrases[::-1]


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
