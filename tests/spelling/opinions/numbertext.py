"""Every difference between libnumbertext 1.0.11 and us. The rules of a language apply in order."""

from spelling.opinions import shared
from spelling.opinions.rules import Unusable, fault, lone_one, ours, words


def _polish_tens(match):
    return {"dwudziesty": "dwadzieścia", "dziesty": "dzieści", "siąty": "siąt"}[match[0]]


_ITALIAN = {
    "qua": "quarto",
    "cin": "quinto",
    "sei": "sesto",
    "set": "settimo",
    "ott": "ottavo",
    "nov": "nono",
}
_AMERICAN = [shared.NO_COMMAS, ours(" and ", " ", "US English has no and")]
_INDIAN = [
    shared.NO_COMMAS,
    ours(r"hundred (?!and|crore|lakh|thousand)", "hundred and ", "and after hundred"),
]
_ESPERANTO_SCALES = words(
    ours,
    "duilion>bilion triilion>trilion duiliard>biliard triiliard>triliard",
    "the international scale words",
)
_FRENCH = [
    ours(
        r"-(?=et-|cent|mill|\w+illi)|(?<=-et)-|(?<=cent)-|(?<=cents)-|(?<=mille)-|(?<=ion)-|(?<=ions)-|(?<=ard)-|(?<=ards)-",
        " ",
        "the traditional hyphens",
    )
]
_FRENCH_ORDINALS = [
    *_FRENCH,
    fault("sième$(?<!troisième)", "ième", "the ending replaces the plural s"),
    fault(r"(cent|vingt)s(?= \w+illi(?:on|ard)ième)", r"\1", "no plural before an ordinal"),
]
_HEBREW = [
    ours("-", " ", "11 to 19 have no hyphen"),
    fault(r"שמונה עשרה(?= )", "שמונה עשר", "a multiplier is masculine"),
    words(ours, "ליונים>ליון מיליארדים>מיליארד", "the scale word stays singular"),
    ours(r"(אלף|אלפיים|אלפים|ליון|מיליארד) ו(?=\w+ים ו)", r"\1 ", "one and in a group"),
    *shared.HEBREW_AND,
]
_HUNGARIAN = [
    ours("(?<=ezer)egyszáz|(?<=-)egyszáz", "száz", "100 needs no egy"),
    fault(r"-ezer\B", "-ezer-", "past 2000 a hyphen follows ezer"),
]
_NORWEGIAN = [
    shared.NORWEGIAN_SPELLING,
    shared.NORWEGIAN_ONE,
    ours(r"(tusen|illi\w+) og (?=\w+ )", r"\1 ", "og between groups only before the last tens"),
]
_PERSIAN = [
    ours("یکصد", "صد", "100 needs no one"),
    ours(r"(^|میل\w+ و |تریلیون و )یک هزار", r"\1هزار", "nor does 1000"),
]
_ROMANIAN = [
    fault(r"șai\b", "șase", "6 shortens only in 16 and 60"),
    fault(r"doisprezece(?= (?:de )?mi)", "douăsprezece", "12 is feminine before a scale word"),
    fault(r"unu(?= de mii)", "una", "mie is feminine"),
    fault(r"(sut[ăe] (?!\w+zeci)\w+) de(?= mi)", r"\1", "no de after a multiplier that ends in 01 to 19"),
]
_THAI_MILLIONS = ours("(?:ล้าน)+(?!ล้าน)(?=.)", "ล้าน", "million is said once, and counts all before it")
_DUTCH = [
    Unusable(
        lambda n: 1100 <= n % 10**6 < 10**4 and n // 100 % 10,
        "our convention: 1100 is duizend honderd, where they count hundreds",
    ),
    shared.DUTCH_ONE,
]
_SLOVENE_ONE = ours("ena( ?)tisoč", r"en\1tisoč", "1 agrees with tisoč, as 2 does")
_SWEDISH_MILLIONS = fault(r"ett(?= \w+ilj)", "en", "miljon is of common gender")
_UKRAINIAN = [
    shared.UKRAINIAN_APOSTROPHE,
    fault(r"(ьйон|ьярд)а\b", r"\1и", "2 to 4 count a nominative plural"),
]
_PORTUGUESE = [
    ours("quatorze", "catorze", "both spellings are official"),
    *shared.PORTUGUESE_E,
]

CARDINALS = {
    "ca": [shared.CATALAN_ONE],
    "cs": shared.CZECH,
    "da": [ours(r"\ben$", "et", "1 is et"), shared.DANISH_ONE_WORD, *shared.DANISH_JOINTS],
    "de": [fault(r"(?<=hundert)ein(?= )", "eine", "Million is feminine")],
    "en": _AMERICAN,
    "en-GB": [shared.NO_COMMAS],
    "en-IN": _INDIAN,
    "en-NG": [shared.NO_COMMAS],
    "eo": [ours("nulo", "nul", "0 is nul"), _ESPERANTO_SCALES],
    "fa": _PERSIAN,
    "fi": [
        shared.FINNISH_SPACES,
        ours(" (?=tuhatta)", "", "the multiplier is joined to tuhatta"),
        fault(
            r"(tuhat(?:ta)?) (\w+iljoonaa)(?=.* \2)",
            r"\1",
            "the scale word is said once, after its whole multiplier",
        ),
        fault(r"(tuhat(?:ta)?) (\w+iljoona)a \2\b", r"\1 yksi \2a", "also where that ends in 001"),
    ],
    "fr": _FRENCH,
    "fr-BE": _FRENCH,
    "fr-CH": _FRENCH,
    "he": [fault("קווא?דראל", "קוודריל", "misspelled"), *_HEBREW],
    "hu": _HUNGARIAN,
    "id": [words(fault, "kuantiliun>kuintiliun sextiliun>sekstiliun", "misspelled")],
    "is": [
        fault("miljarð", "milljarð", "misspelled"),
        ours(r"(^|og |þúsund |illj\w+ )(?=hundrað)", r"\1eitt ", "eitt hundrað"),
        ours(r"(^|illj\w+ (?:og )?)(?=þúsund)", r"\1eitt ", "eitt þúsund"),
        fault(r"(?<!eitt )hundrað", "hundruð", "the plural"),
        fault(r"(ein \w+ón)ir", r"\1", "21 counts a singular"),
        fault("einn milljarðar", "einn milljarður", "likewise"),
        *shared.ICELANDIC_AND,
    ],
    "it": [
        fault("centoo", "cento", "cento loses its vowel before otto"),
        ours("(mila|mille) ", r"\1", "one word below a million"),
        shared.ITALIAN_ACCENT,
        fault(r"\btré\b", "tre", "and tre alone has none"),
        shared.ITALIAN_E,
    ],
    "ko": [
        ours(r"(?<=[만억조경해자양])(?=.)", " ", "a space after each myriad"),
        ours(r"(^| )일만", r"\1만", "10000 needs no one"),
    ],
    "lv": shared.LATVIAN,
    "nl": _DUTCH,
    "no": _NORWEGIAN,
    "pt": _PORTUGUESE,
    "pt-BR": _PORTUGUESE,
    "ro": _ROMANIAN,
    "ru": [fault("(?<!л)илион", "иллион", "misspelled")],
    "sl": [
        _SLOVENE_ONE,
        fault(
            r"(tri|štiri) (\wilijon)(?:a|ov)",
            lambda m: f"{'trije' if m[1] == 'tri' else 'štirje'} {m[2]}i",
            "3 and 4 count a plural",
        ),
        fault(r"ena (\wilijon)ov", r"en \1", "101 counts a singular"),
        fault(r"dva (\wilijon)ov", r"dva \1a", "102 counts a dual"),
        words(
            fault,
            "tri_milijardi>tri_milijarde tri_milijardov>tri_milijarde štiri_milijardi>štiri_milijarde "
            "štiri_milijardov>štiri_milijarde ena_milijardov>ena_milijarda dva_milijardov>dve_milijardi "
            "milijardov>milijard",
            "milijarda is feminine",
        ),
    ],
    "sr": [
        Unusable(
            lambda n: n // 10**9 % 1000 and n // 10**6 % 1000,
            "their fault: before millions, milliards are called thousands",
        ),
        ours("hiljadu", "jedna hiljada", "1000 has its one"),
        lone_one(r"\wilion|milijard", mine="jedan", before=r"\wilion\b"),
        lone_one(r"\wilion", mine="jedna", before="milijarda"),
        fault(r"(?<!dve )(?<!tri )(?<!četiri )milijarde", "milijardi", "the case after 5 and more"),
    ],
    "sv": [_SWEDISH_MILLIONS],
    "th": [_THAI_MILLIONS],
    "tr": shared.TURKISH,
    "uk": _UKRAINIAN,
    "vi": [
        words(ours, "ngàn>nghìn linh>lẻ", "the northern thousand and the southern odd"),
        fault(r"trăm (?=(?:hai|ba|bốn|năm|lăm|sáu|bảy|tám|chín)\b(?! mươi))", "trăm lẻ ", "a lost lẻ"),
        fault("lẻ lăm", "lẻ năm", "5 is lăm only after tens"),
        fault(r"(mười|mươi) năm", r"\1 lăm", "and always there"),
        ours(r"(triệu|tỷ) không trăm lẻ", r"\1 lẻ", "lẻ alone after millions, as in ICU"),
    ],
}
ORDINALS = {
    "ca": [
        fault("  ", " ", "two spaces"),
        words(ours, "_primer>_unè _segon>_dosè _tercer>_tresè _quart>_quatrè", "compounds are regular"),
    ],
    "cs": [
        words(
            fault,
            "druhý_tisící>dvoutisící třetí_tisící>třítisící čtvrtý_tisící>čtyřtisící pátý_tisící>pětitisící "
            "šestý_tisící>šestitisící sedmý_tisící>sedmitisící osmý_tisící>osmitisící "
            "devátý_tisící>devítitisící",
            "the multiplier is a prefix, as in dvoustý",
        )
    ],
    "da": [
        words(fault, "først>første tredivende>tredivte", "misspelled"),
        shared.DANISH_ONE_WORD,
        *shared.DANISH_JOINTS,
    ],
    "de": [
        fault(r"(?<=hundert)ein(?= )", "eine", "Million is feminine"),
        *shared.GERMAN_ORDINALS,
    ],
    "en": _AMERICAN,
    "en-GB": [shared.NO_COMMAS],
    "en-IN": _INDIAN,
    "en-NG": [shared.NO_COMMAS],
    "eo": [shared.ESPERANTO_ENDING],
    "es": [ours("vigesimo", "vigésimo ", "21st to 29th are two words"), *shared.SPANISH_ORDINALS],
    "fa": [
        ours("ین$", "", "the short ending"),
        fault(r"\bسیم$", "سی\u200cام", "30th is told from third"),
        *_PERSIAN,
    ],
    "fi": [shared.FINNISH_SPACES, shared.FINNISH_MILLIONTH],
    "fr": _FRENCH_ORDINALS,
    "fr-BE": _FRENCH_ORDINALS,
    "fr-CH": _FRENCH_ORDINALS,
    "he": [*_HEBREW, fault("שמונה עשרה$", "שמונה עשר", "so is an ordinal")],
    "hu": _HUNGARIAN,
    "id": [ours(r"^kese(?=juta|miliar|triliun)", "kesatu ", "satu juta, as in the cardinal")],
    "it": [
        words(fault, "quarto>quattresimo quinto>cinquesimo sesto>seiesimo", "compounds are regular"),
        fault(
            r"^(?:quattr|cinqu|sei|sett|ott|nov)esimo$",
            lambda match: _ITALIAN[match[0][:3]],
            "4th to 9th are not",
        ),
        words(fault, "milesimo>millesimo centoo>cento", "misspelled"),
        ours("(mila|mille) ", r"\1", "one word"),
        fault("^un milionesimo", "milionesimo", "un milionesimo is the fraction"),
    ],
    "lv": [Unusable(lambda n: n % 100 == 0, "their fault: no name for round hundreds"), shared.LATVIAN_ONE],
    "nl": _DUTCH,
    "no": [
        Unusable(lambda n: n % 10 == 1 and n % 100 > 20, "their fault: no name for 21st, 31st and so on"),
        words(ours, "annen>andre", "both forms are official"),
        fault("først$", "første", "misspelled"),
        *_NORWEGIAN,
    ],
    "pl": [
        Unusable(
            lambda n: n % 1000 == 0 and n > 3000,
            "their fault: most multipliers are not fused with the ordinal, or are in the wrong case",
        ),
        fault(
            r"(?:dwudziesty|dziesty|siąty)(?= (?:\w+ )?(?:tysi|mili))",
            _polish_tens,
            "a multiplier is a cardinal",
        ),
    ],
    "pt": [
        words(
            fault,
            "cuadra>quadra quincua>quinqua quadrigent>quadringent septicent>septingent octigent>octingent",
            "misspelled",
        ),
        words(ours, "trecentésimo>tricentésimo sexcentésimo>seiscentésimo", "both forms are in use"),
    ],
    "ro": _ROMANIAN,
    "ru": [shared.RUSSIAN_ONE, ours(r"\bодно(?=тыс|милли)", "", "nor is it in a compound")],
    "sl": [
        fault("emi$", "mi", "the vowel drops"),
        fault("(?<=sto)i$|(?<=jon)i$", "ti", "the ending"),
        _SLOVENE_ONE,
    ],
    "sv": [shared.SWEDISH_ENDING, fault("tjugote", "tjugonde", "misspelled"), _SWEDISH_MILLIONS],
    "th": [_THAI_MILLIONS, fault("^ที่เอ็ด", "ที่หนึ่ง", "1 is เอ็ด only after more")],
    "tr": shared.TURKISH,
    "uk": [
        Unusable(
            lambda n: n % 1000 == 0 and not 0 < n < 5000,
            "their fault: most multipliers are not fused with the ordinal, or are in the wrong case",
        ),
        Unusable(
            lambda n: n > 1000 and n % 1000 in (600, 700),
            "their fault: all before a last 600th or 700th is lost",
        ),
        *_UKRAINIAN,
    ],
}
ORDINALS["pt-BR"] = ORDINALS["pt"]
