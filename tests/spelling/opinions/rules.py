"""How a difference between an outside speller and us is recorded."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Rewrite:
    """Turns their name into ours."""

    pattern: re.Pattern
    replacement: str | Callable
    reason: str

    def __call__(self, name):
        return self.pattern.sub(self.replacement, name)


@dataclass(frozen=True, eq=False)
class Unusable:
    """Numbers whose names there are past rewriting. No name of theirs may be ours for all of these."""

    applies: Callable[[int], bool]
    reason: str


def _rewrite(blame, pattern, replacement, reason):
    return Rewrite(re.compile(pattern), replacement, f"{blame}: {reason}")


def ours(pattern, replacement, reason):
    """Both forms are in use, and ours is a convention of docs/languages.md."""
    return _rewrite("our convention", pattern, replacement, reason)


def fault(pattern, replacement, reason):
    return _rewrite("their fault", pattern, replacement, reason)


def words(kind, pairs, reason):
    """A rule of that kind for a list of ``theirs>ours``, where _ is a space."""
    new_for = dict(pair.replace("_", " ").split(">") for pair in pairs.split())
    return kind("|".join(sorted(new_for, key=len, reverse=True)), lambda match: new_for[match[0]], reason)


def lone_one(scales, theirs="", mine="", before=None):
    """We say a multiplier 1 as ``mine`` and they as ``theirs``; ``scales`` are how the scale words begin."""
    return ours(
        rf"(^|\b(?:{scales})\w* ){theirs and f'(?:{theirs}) '}(?={before or scales})",
        rf"\1{mine and mine + ' '}",
        f"a multiplier 1 is {mine or 'not said'}",
    )


def _danish_joint(match):
    is_last_tens = match[2] and not re.search("hundrede|tusind", match[2])
    return match[1] + (" og " if is_last_tens else " ")


# What both ICU and libnumbertext do otherwise than we.

NO_COMMAS = ours(",", "", "names have no commas")
CATALAN_ONE = ours(r"\bu$", "un", "1 is un")
CZECH = [
    ours("ilión", "ilion", "both spellings are official"),
    ours(
        r"(?<=dva |tři )tisíc\b|(?<=čtyři )tisíc\b",
        "tisíce",
        "the scale word agrees with a last 2 to 4: dvacet dva tisíce",
    ),
    ours(r"((?:dva|tři|čtyři) \w+ilion)ů", r"\1y", "likewise"),
    ours(r"((?:dva|tři|čtyři) \w+iliard)\b", r"\1y", "likewise"),
    fault(r"dva(?= \w+iliard)", "dvě", "miliarda is feminine"),
]
DANISH = [
    ours(r"(?<!\bog)(?<!ion)(?<!ioner)(?<!ard)(?<!arder)(?<!tusind) (?=hundrede|tusind)", "", "one word"),
    ours(r"\b(?=hundrede|tusind)", "et", "ethundrede, ettusind"),
    ours("tusind (?:og )?", "tusinde og ", "tusinde og before more"),
    ours(r"(illi\w+) (?:og )?(?=(\w+$)?)", _danish_joint, "og after million only before the last tens"),
]
DUTCH = [
    ours(r"duizend\B(?!ste$)", "duizend ", "the official space after duizend"),
    ours(
        r"een(?!en)(?! \w+ilj)(?<!ve)|(?<=honderd)een(?!en)",
        "één",
        "1 has accents, but not alone before miljoen",
    ),
]
FINNISH_SPACES = ours(r"(tuhatta|tuhat(?!ta)|tuhannes|oonas|jardis)\B", r"\1 ", "a space after each group")
_HEBREW_ROUND = "עשרים|שלושים|ארבעים|חמישים|שישים|שבעים|שמונים|תשעים"
_HEBREW_SCALE = r"(?:אלף|\w+ליון|מיליארד)"
_HEBREW_HUNDREDS = r"מאה|מאתיים|\w+ מאות"
_HEBREW_ROUND_GROUP = (
    rf"(?:{_HEBREW_ROUND}|{_HEBREW_HUNDREDS})"
    rf"|(?:(?:{_HEBREW_ROUND}|{_HEBREW_HUNDREDS}|\w+ עשר|\w+ת|\w+ה|שני) )?(?:{_HEBREW_SCALE}|אלפיים|אלפים)"
)
HEBREW_AND = [
    ours(rf"(מאה|מאתיים|מאות) (?=(?:{_HEBREW_ROUND})(?! ו))", r"\1 ו", "and before round tens in a group"),
    ours(
        rf"({_HEBREW_SCALE}|אלפיים|אלפים) ו?(?=(?:{_HEBREW_ROUND_GROUP})$)",
        r"\1 ו",
        "and before a last group of one word",
    ),
]
ITALIAN_ACCENT = fault(r"\Btre\b", "tré", "a compound that ends in tre has an accent")
ITALIAN_E = ours(r"^(\S+ \w+ili(?:on|ard)[eio]) ", r"\1 e ", "e after the first scale word")
LATVIAN = [
    ours(
        r"(^|[s] |[i] )simts(?= (?:viens|divi|trīs|četri|pieci|seši|septiņi|astoņi|deviņi)\b)",
        r"\1simtu",
        "simtu before 1 to 9",
    ),
    lone_one(r"tūksto|\w+ilj", theirs="viens"),
    fault(r"viens (\w+ilj\w+)i\b", r"viens \1s", "21 counts a singular"),
    fault("viens tūkstoši", "viens tūkstotis", "likewise"),
]
NORWEGIAN_SPELLING = words(ours, "én>en sju>syv", "both spellings are official")
TURKISH = [ours(" ", "", "one word")]
UKRAINIAN_APOSTROPHE = ours("ʼ", "'", "the plain apostrophe")
ESPERANTO_ENDING = fault("oj?a$", "a", "the ending replaces that of the noun")
FINNISH_MILLIONTH = ours(
    r"(?<=\w)(?<!tuhannes)(?<!oonas)(?<!jardis) (?=\w+ilj(?:oonas|ardis))",
    "",
    "an ordinal's multiplier is joined to it",
)
GERMAN_ORDINALS = [
    ours("^einhundertste$", "hundertste", "100th needs no ein"),
    fault(r"(illion|illiard)(?:en|e)ste$", r"\1ste", "the ending replaces that of the noun"),
    ours(r"eine(?= \w+illi(?:on|ard)ste)", "ein", "einmillionste"),
    ours(r" (\w)", lambda match: match[1].lower(), "an ordinal is one word"),
]
ICELANDIC_AND = [
    ours(
        r"(hundr[au]ð) og (?=\w+ og \w+)(?!\w+ og \w+ hundr)(?=\w+(?:tíu|tugu) )", r"\1 ", "one og in a group"
    ),
    ours(r"(þúsund|illj\w+) (?:og )?", r"\1 ", "og between groups only as in the next rule"),
    ours(
        r"(þúsund|illj\w+) (?=(?:\w+ hundr\w+|(?!\w+illj|þúsund)\w+|ei\w+ (?:þúsund|\w+illj\w+))$)",
        r"\1 og ",
        "og before a last word",
    ),
]
NORWEGIAN_ONE = fault(r"(?:\b|(?<=tjue)|(?<=ti))en(?= hundre| tusen)", "ett", "hundre and tusen are neuter")
PORTUGUESE_E = [
    ours(r"(ão|ões) (?!e |cento|\w+entos)", r"\1 e ", "e before any group up to 100"),
    ours(
        r"(ão|ões) e (?=cento|\w+entos)(?!\w+entos(?: mil)?(?: \w+ões)?$)",
        r"\1 ",
        "before a larger one, only if it is round and ends the name",
    ),
]
RUSSIAN_ONE = lone_one(r"тысяч|\w+илли", theirs="один|одна")
SPANISH_ORDINALS = [
    ours(r"decimo(?=ter|cua|qui|sex|sép|nov)", "décimo ", "13th to 19th are two words"),
    ours("decimoctavo", "décimo octavo", "likewise"),
    fault(
        r"\b(?:(?!\w+simo\b)\w+ )+(?=mil(?:lon)?ésimo)",
        lambda match: match[0].replace(" y ", "i").translate(str.maketrans("éóú", "eou", " ")),
        "the multiplier is joined to the ordinal: dosmilésimo",
    ),
]
SWEDISH_ENDING = words(ours, "förste>första andre>andra", "the forms in -a")


def icelandic_milliards(match):
    count = {"ein ": "einn ", "tvær ": "tveir ", "þrjár ": "þrír ", "fjórar ": "fjórir "}.get(match[1], "")
    return count + ("milljarður" if count == "einn " else "milljarðar")


def serbian_milliards(match):
    count = {"jedan ": "jedna ", "dva ": "dve "}.get(match[1], match[1] or "")
    return count + {"jedna ": "milijarda", "": "milijardi"}.get(count, "milijarde")
