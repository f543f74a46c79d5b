"""Integer -> name."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from scrabblomics.spelling.catalog import ENGLISH, LANGUAGES, resolve
from scrabblomics.spelling.corrections import trusted_names
from scrabblomics.spelling.digits import digit_by_digit
from scrabblomics.spelling.english import english
from scrabblomics.spelling.groups import GroupGrammar, Structure
from scrabblomics.spelling.minus import minus_word
from scrabblomics.spelling.names import Spelling
from scrabblomics.spelling.own import OWN, OwnNames, own_names
from scrabblomics.spelling.sources import Check, checks
from scrabblomics.spelling.words import CorrectedNames, Rewriter, roman_numeral
from scrabblomics.spelling.zillions import SYSTEMS
from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.textfiles import StrPath, check_files_allowed
from scrabblomics.tables import could_be_file

#: A language's code or name, or the user's own names: a file, a mapping or a function of n.
NamesSource = StrPath | Mapping[int, str] | Callable[[int], str]


@dataclass(frozen=True)
class LanguageInfo:
    """What there is of one language. It names the numbers ``first <= n < limit``; its ordinals likewise."""

    code: str
    name: str
    first: int
    #: None if the names never run out; 0 if the language is refused.
    limit: int | None
    exact: bool
    #: Why the names end, or why the language is refused.
    reason: str
    has_ordinals: bool
    #: None if there are no ordinals, or if they never run out.
    ordinal_limit: int | None
    ordinals_exact: bool
    #: Why the ordinals end, or why they are refused.
    ordinal_reason: str

    @property
    def usable(self) -> bool:
        return self.limit != 0

    def checks(self, ordinal: bool = False) -> tuple[Check, ...]:
        """The second sources that agree with its cardinals, or with its ordinals."""
        if ordinal:
            return checks(self.code, True, self.ordinal_limit) if self.has_ordinals else ()
        return checks(self.code, False, self.limit)


def languages() -> list[LanguageInfo]:
    """Every language by its code, the refused ones included."""
    found = [
        LanguageInfo(code, name, 0, None, True, "", True, None, True, "") for code, name in ENGLISH.items()
    ]
    for code, language in LANGUAGES.items():
        cardinals, ordinals = trusted_names(code)
        found.append(
            LanguageInfo(
                code=code,
                name=language.name,
                first=int(code == "roman"),
                limit=cardinals.limit,
                exact=language.structure is not None,
                reason=cardinals.reason,
                has_ordinals=ordinals.limit > 0,
                ordinal_limit=ordinals.limit or None,
                ordinals_exact=_structure(code, ordinal=True) is not None,
                ordinal_reason=ordinals.reason,
            )
        )
    return sorted(found, key=lambda info: info.code)


def load_spelling(
    lang: NamesSource = "en", ordinal: bool = False, zillions: str = "standard", digits: bool = False
) -> Spelling:
    """The spelling that the options ``--lang``, ``--ordinal``, ``--zillions`` and ``--digits`` choose.

    >>> load_spelling("spanish").name(21_000), load_spelling("fr", ordinal=True).name(80)
    ('veintiún mil', 'quatre-vingtième')
    """
    if zillions not in SYSTEMS:
        raise InputError(f"unknown zillion system {quoted(zillions)}; choose from {', '.join(SYSTEMS)}")
    if digits and ordinal:
        raise InputError("names digit by digit have no ordinals")
    if code := language_code(lang):
        spelling = _built_in(code, bool(ordinal), "standard" if digits else zillions)
    elif ordinal or zillions != "standard":
        asked = "ordinals" if ordinal else "other names for huge numbers"
        raise InputError(f"your own names are used as they stand, so no {asked} can be made of them")
    elif isinstance(lang, str | os.PathLike):
        from scrabblomics.spelling.own_files import read_names

        spelling = _own(read_names(lang))
    else:
        spelling = _own(own_names(lang))
    return digit_by_digit(spelling) if digits else spelling


def language_code(lang: NamesSource) -> str | None:
    """None for the user's own names. A language wins over a file of the same name."""
    if not isinstance(lang, str):
        return None
    try:
        return resolve(lang)
    except InputError:
        check_files_allowed(lang, "names file")
        if could_be_file(lang):
            return None
        raise


def _own(names: OwnNames) -> Spelling:
    spelling = Spelling(OWN, names.description, False, names.first, names.limit, names, None, own=names)
    return spelling.made_by(_own, names)


@lru_cache(32)
def _built_in(code: str, ordinal: bool, zillions: str) -> Spelling:
    spelling = replace(_unsigned(code, ordinal, zillions), minus=None if ordinal else minus_word(code))
    return spelling.made_by(_built_in, code, ordinal, zillions)


def _unsigned(code: str, ordinal: bool, zillions: str) -> Spelling:
    if code in ENGLISH:
        return english(code == "en-GB", ordinal, zillions)
    language = LANGUAGES[code]
    cardinals, ordinals = trusted_names(code)
    if not cardinals.limit:
        raise InputError(f"{language.name} cannot be used: {cardinals.reason}")
    if ordinal and not ordinals.limit:
        raise InputError(f"there are no ordinals for {language.name}: {ordinals.reason}")
    if zillions != "standard":
        raise InputError(f"the zillion system {zillions} is for en and en-GB only, not for {language.name}")
    limit = ordinals.limit if ordinal else cardinals.limit
    grammar = None
    if structure := _structure(code, ordinal):
        if ordinal and ordinals.from_cardinal:
            grammar = GroupGrammar(whole_names(code), structure, limit, Rewriter(ordinals.fixes))
        else:
            grammar = GroupGrammar(whole_names(code, ordinal), structure, limit)
    spell = grammar.spell if grammar else whole_names(code, ordinal)
    return Spelling(code, language.name, ordinal, int(ordinal or code == "roman"), limit, spell, grammar)


def _structure(code: str, ordinal: bool) -> Structure | None:
    """None on the plain path."""
    ordinals = trusted_names(code)[1]
    if ordinal and (ordinals.fused or not ordinals.from_cardinal):
        return ordinals.structure
    return LANGUAGES[code].structure


def whole_names(code: str, ordinal: bool = False) -> Callable[[int], str]:
    """The corrected names, each made in one piece: the plain path, and what a grammar must equal."""
    cardinals, ordinals = trusted_names(code)
    if ordinal and not ordinals.from_cardinal:
        return CorrectedNames(code, ordinals, ordinal=True)
    cardinal = roman_numeral if code == "roman" else CorrectedNames(code, cardinals)
    return partial(_rewritten, Rewriter(ordinals.fixes), cardinal) if ordinal else cardinal


def _rewritten(rewrite: Rewriter, cardinal: Callable[[int], str], n: int) -> str:
    return rewrite(cardinal(n))
