"""Ordinals. Where an ordinal is the cardinal with an ending, it is made from our corrected cardinal."""

import re

from scrabblomics.spelling.words import Fix, Names

NO_ORDINALS = Names(0, "num2words has none")

_SAME = "the cardinals end there"
_UNSETTLED = "the ordinals of millions have no settled spelling"
_ONLY_CARDINALS = Names(0, "num2words gives the cardinals instead")
_UNCHECKED = Names(0, "those of num2words could not be checked")


def _endings(rules: str, reason: str, after: str = "") -> Fix:
    """``old>new`` replaces the longest listed end of a name; ``>new`` is added to any other."""
    new_for = dict(rule.split(">") for rule in rules.split())
    return Fix(f"{after}(?:{'|'.join(new_for)})(?<=\\w)$", new_for, reason, count=1)


def _lower_case(match: re.Match[str]) -> str:
    return match[0].strip().lower()


_TURKIC = (
    _endings(
        "ir>irinci i>inci üç>üçüncü dört>dördüncü örd>ördüncü eş>eşinci ı>ıncı iz>izinci uz>uzuncu on>onuncu "
        "ırk>ırkıncı ırx>ırxıncı ış>ışıncı iş>işinci en>eninci ən>əninci an>anıncı üz>üzüncü in>ininci "
        "ar>arıncı ard>ardıncı",
        "the endings follow the last vowel",
    ),
)

ORDINALS = {
    "ar": Names(0, "those of num2words change gender at 21 and then turn into cardinals"),
    "az": Names(10**36, _SAME, _TURKIC, from_cardinal=True),
    "be": Names(50, "num2words gives the cardinal for 50th and 60th, and 70th for 80th"),
    "bn": _ONLY_CARDINALS,
    "ca": Names(30, "num2words fails on 30th"),
    "ce": _UNCHECKED,
    "cy": Names(21, "num2words has cyntaf for unfed from 21st on"),
    "da": Names(30, "num2words misspells the tens from 30th on"),
    "de": Names(
        10**24,
        "each further scale word would slow the exact passes",
        (
            Fix(" [A-Z]?", _lower_case, "an ordinal is one word"),
            Fix(r"eine(?=[a-z]{1,5}illi(?:on|arde)(?:e?n)?$)", "ein", "einmillionste"),
            _endings(
                "eins>erste drei>dritte sieben>siebte acht>achte ig>igste ert>ertste end>endste "
                "ion>ionste ionen>ionste arde>ardste arden>ardste >te",
                "the endings",
            ),
            Fix("^einhundertste$", "hundertste", "as num2words has it"),
        ),
        from_cardinal=True,
    ),
    "en-IN": Names(10**5, "lakh and crore have no settled ordinals"),
    "en-NG": Names(10**54, _SAME),
    "eo": Names(10**6, _UNSETTLED, (Fix(r"(?<=\w)$", "a", "the ending"),), from_cardinal=True),
    "es": Names(
        21_000,
        "num2words does not shorten uno before milésimo",
        (
            Fix(r"décimo(?=\w)", "decimo", "a compound has no accent on its first part"),
            Fix("quadra", "cuadra", "40th is cuadragésimo"),
            Fix("(cuadr|sept|oct)igent", r"\1ingent", "400th is cuadringentésimo; so too 700th and 800th"),
        ),
    ),
    "fa": Names(30, "num2words adds the wrong ending to 30"),
    "fi": Names(10**15, "larger ones could not be checked"),
    "fr": Names(
        10**66,
        _SAME,
        (
            _endings(
                "cents>centième vingts>vingtième ions>ionième ards>ardième "
                "cinq>cinquième neuf>neuvième e>ième >ième",
                "the endings; num2words keeps the plural s: quatre-vingtsième",
            ),
            Fix(r"(cent|vingt)s(?= \w+illi(?:on|ard)ième$)", r"\1", "deux cent millionième has no plural"),
            Fix("^unième$", "premier", "but vingt et unième"),
        ),
        from_cardinal=True,
    ),
    "he": Names(11, "from 11th on Hebrew uses the cardinal, with or without an article"),
    "hu": Names(
        10**6,
        "num2words misspells milliomodik",
        (
            Fix("kétik$", "kettedik", "102nd is százkettedik"),
            Fix("kettő(?=ez)", "két", "2 before a scale word is két"),
        ),
    ),
    "id": Names(10**6, _UNSETTLED),
    "it": Names(
        10**6,
        _UNSETTLED,
        (
            _endings(
                "tre>treesimo tré>treesimo sei>seiesimo dieci>decimo mila>millesimo "
                "a>esimo e>esimo i>esimo o>esimo",
                "the endings; num2words has centodiecesimo for centodecimo",
            ),
            _endings(
                "unesimo>primo duesimo>secondo treesimo>terzo quattresimo>quarto cinquesimo>quinto "
                "seiesimo>sesto settesimo>settimo ottesimo>ottavo novesimo>nono",
                "the first nine have words of their own",
                after="^",
            ),
        ),
        from_cardinal=True,
    ),
    "ja": Names(10**51, _SAME),
    "kn": _UNCHECKED,
    "ko": Names(100, "num2words fails on 100th", (Fix("스물 ", "스무 ", "20 shortens before a counter"),)),
    "nl": Names(
        10**66,
        _SAME,
        (
            _endings(
                "één>eerste drie>derde acht>achtste ig>igste erd>erdste end>endste oen>oenste ard>ardste >de",
                "the endings",
            ),
        ),
        from_cardinal=True,
    ),
    "no": Names(
        100,
        "num2words gives hundre and tusen the wrong gender",
        (Fix("(?<=t)første", "ende", "13th to 19th do not end in første"),),
    ),
    "pl": Names(
        21_000,
        "num2words does not form compounds with tysięczny",
        (Fix("(trz|czter)ysetny", r"\1echsetny", "300th is trzechsetny, 400th czterechsetny"),),
    ),
    "pt": Names(
        2000,
        "2000th and above have no settled form",
        (Fix("(quadr|sept|oct)igent", r"\1ingent", "400th is quadringentésimo; so too 700th and 800th"),),
    ),
    "ro": Names(100, "larger ones could not be checked", (Fix("optlea", "optulea", "8th is al optulea"),)),
    "roman": Names(0, "they are the same as the numerals, so leave the option out"),
    "ru": Names(10**4, "num2words makes an ordinal of the thousands too in 10001st"),
    "sl": Names(1000, "larger ones could not be checked"),
    "sv": Names(
        10**6,
        _UNSETTLED,
        (
            _endings(
                "ett>första två>andra tre>tredje fyra>fjärde fem>femte sex>sjätte sju>sjunde åtta>åttonde "
                "elva>elfte tolv>tolfte o>onde >de",
                "the endings; num2words has tjugode for tjugonde",
            ),
        ),
        from_cardinal=True,
    ),
    "te": _UNCHECKED,
    "tg": _UNCHECKED,
    "th": _ONLY_CARDINALS,
    "tr": Names(10**21, _SAME, _TURKIC, from_cardinal=True),
    "uk": Names(2000, "the compounds with тисячний could not be checked"),
    "vi": _ONLY_CARDINALS,
}
