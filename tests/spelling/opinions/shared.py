"""Differences that ICU and libnumbertext have in common."""

import re

from spelling.opinions.rules import fault, lone_one, ours, words


def _danish_joint(match):
    is_last_tens = match[2] and not re.search("hundrede|tusind", match[2])
    return match[1] + (" og " if is_last_tens else " ")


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
DANISH_ONE_WORD = ours(
    r"(?<!\bog)(?<!ion)(?<!ioner)(?<!ard)(?<!arder)(?<!tusind) (?=hundrede|tusind)", "", "one word"
)
DANISH_JOINTS = [
    ours("tusind (?:og )?", "tusinde og ", "tusinde og before more"),
    ours(r"(illi\w+) (?:og )?(?=(\w+$)?)", _danish_joint, "og after million only before the last tens"),
]
DUTCH_ONE = ours(
    r"een(?!en| \w+ilj)|(?<=honderd)een(?!en)", "één", "1 has accents, but not alone before miljoen"
)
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
LATVIAN_ONE = lone_one(r"tūksto|\w+ilj", theirs="viens")
LATVIAN = [
    ours(
        r"\bsimts(?= (?:viens|divi|trīs|četri|pieci|seši|septiņi|astoņi|deviņi)\b)",
        "simtu",
        "simtu before 1 to 9",
    ),
    LATVIAN_ONE,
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
