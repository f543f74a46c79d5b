"""Every difference between ICU 77 and us, by language. The rules of a language apply in order."""

from spelling.opinions import shared
from spelling.opinions.rules import Unusable, fault, lone_one, ours, words


def _has_tens(n):
    return any(n // 1000**place % 100 > 10 for place in range(5))


_AZERBAIJANI = [
    words(fault, "atmış>altmış səqsən>səksən", "misspelled"),
    ours("bir yüz", "yüz", "100 is yüz"),
]
_AZERBAIJANI_THOUSAND = lone_one(r"\w+ily", theirs="bir", before="min")
_DANISH = [
    shared.DANISH_ONE_WORD,
    ours(r"\b(?=hundrede|tusind)", "et", "ethundrede, ettusind"),
    *shared.DANISH_JOINTS,
]
_DUTCH = [ours(r"duizend\B(?!ste$)", "duizend ", "the official space after duizend"), shared.DUTCH_ONE]
_ESPERANTO_ONE = lone_one(r"\w+ili", mine="unu")
_FINNISH = [lone_one(r"\w+ilj", theirs="yksi"), shared.FINNISH_SPACES]
_FRENCH_ET = ours("-et-", " et ", "the traditional hyphens")
_FRENCH_PLURAL = fault(
    r"((?:deux|trois|quatre|cinq|six|sept|huit|neuf) cent|quatre-vingt)(?= \w+illi(?:on|ard)s?\b)",
    r"\1s",
    "cent and vingt are plural before a noun",
)
_BELGIAN = [
    fault(r"quatre-vingt (?!\w+ill)", "quatre-vingt-", "81 to 89 have a hyphen"),
    fault(
        r"vingts(?= mill(?:e|ième)\b| \w+illi(?:on|ard)ième)", "vingt", "no plural before mille or an ordinal"
    ),
]
_FRENCH_ORDINALS = [
    fault(r"(cent|mille|illion|illiard)-et-", r"\1 ", "101st and 1001st have no et"),
    _FRENCH_ET,
    fault(
        r"(^|illi\w+ )(?!un \w+illi)((?:(?!\w+illi)\S+ )+\w+illi(?:on|ard))(?= )", r"\1\2s", "a lost plural"
    ),
    fault(
        r"(^|illi\w+ )(?!un \w+illi)((?:(?!\w+illi)\S+ )+\w+illi(?:on|ard))(?= )", r"\1\2s", "and the next"
    ),
    _FRENCH_PLURAL,
]
_EIGHTY_FIRST = fault("quatre-vingt-et-", "quatre-vingt-", "81st has no et")
_HEBREW = [
    ours(r"שניים עשר\b", "שנים עשר", "12 has one yod"),
    fault(r"(?<=ליון|יארד) ו(?=.*(?:אלף|אלפים|ליון) )", " ", "and before a group that is not the last"),
    *shared.HEBREW_AND,
]
_HUNGARIAN = [
    fault(r"kettő(?=\w)", "két", "2 before a scale word is két"),
    fault(r"(?<!^)(ezer|illió|illiárd)(?=\w)", r"\1-", "past 2000 hyphens part the groups"),
]
_KAZAKH = [lone_one(r"\w+илли|мың", mine="бір")]
_NORWEGIAN = [
    shared.NORWEGIAN_SPELLING,
    lone_one(r"tusen|\w+illi", mine="ett", before="hundre|tusen"),
    ours(r"(tusen|illi\w+) (?=\w+$)(?!hundre|tusen)", r"\1 og ", "og before the last tens"),
]
_THAI = [ours("(ร้อย|พัน|หมื่น|แสน|ล้าน)หนึ่ง(?=ล้าน|$)", r"\1เอ็ด", "a last 1 is เอ็ด")]
_VIETNAMESE = [
    ours("mươi tư", "mươi bốn", "24 has bốn"),
    fault(
        r"(triệu|tỷ) (?=(?:mười|\w+ mươi)(?: (?!nghìn|triệu|tỷ)\w+)?$)", r"\1 không trăm ", "as after nghìn"
    ),
]

CARDINALS = {
    "ar": [
        words(fault, "إثن>اثن إحدى_عشر>أحد_عشر ألفين>ألفان ترليون>تريليون", "a wrong hamza, gender or case"),
        fault("(?:ية|ة) مائة", "مائة", "hundreds are one word"),
        ours("مائتان", "مئتان", "200 has the modern spelling"),
        fault("مئتان (?=ألف|مل|تر)", "مئتا ", "the dual loses its ending before a noun"),
        fault(r"(?<!مائة و)(?<!مئتان و)اثنان (مليون|مليار|تريليون)", r"\1ان", "2 is the dual"),
        fault(
            r"(ثلاثة|أربعة|خمسة|ستة|سبعة|ثمانية|تسعة|عشرة) (ألف|مليون|مليار|تريليون)",
            lambda m: f"{m[1]} " + {"ألف": "آلاف", "مليون": "ملايين"}.get(m[2], m[2] + "ات"),
            "3 to 10 count a plural",
        ),
        ours(r"((?:عشر|ون) (?:ألف|مليون|مليار|تريليون)) ", r"\1اً ", "the accusative before more"),
    ],
    "az": [*_AZERBAIJANI, _AZERBAIJANI_THOUSAND],
    "be": [
        fault("i", "і", "a Latin letter"),
        words(fault, "цьдзесят>цьдзясят васямсот>восемсот трылён>трыльён", "misspelled"),
    ],
    "ca": [shared.CATALAN_ONE],
    "cs": [
        ours(r"jeden\b", "jedna", "1 is jedna"),
        lone_one(r"tisíc|\w+ili", theirs="jedna"),
        fault("dvě tisíc", "dva tisíc", "tisíc is masculine"),
        fault("iliardů", "iliard", "miliarda is feminine"),
        *shared.CZECH,
    ],
    "cy": [
        Unusable(_has_tens, "our convention: the count by twenties, where ICU counts by tens"),
        ours(r"\bun (?=deg|cant)", "", "ten and a hundred need no un"),
        lone_one(r"mil|\w+iliwn", theirs="un"),
        fault(r"(cant) (?!mil|\w+iliwn)|(mil|iliwn) (?=\w+$)(?!cant|mil|\w+iliwn)", r"\1\2 a ", "a lost and"),
        words(fault, "dau_mil>dwy_fil tri_mil>tair_mil pedwar_mil>pedair_mil", "mil and miliwn are feminine"),
        words(
            fault,
            "dau_cant>dau_gant tri_cant>tri_chant chwe_cant>chwe_chant dau_tril>dau_dril tri_tril>tri_thril "
            "chwe_tril>chwe_thril",
            "no mutations",
        ),
        words(fault, "_a_t>_a_th _a_p>_a_ph _a_u>_ac_u _a_w>_ac_w", "nor after and"),
        fault(r"ant(?= mil| \w+iliwn)", "an", "cant shortens before what it counts"),
    ],
    "da": _DANISH,
    "en-GB": [shared.NO_COMMAS],
    "en-NG": [shared.NO_COMMAS],
    "eo": [ours("nulo", "nul", "0 is nul"), _ESPERANTO_ONE],
    "fa": [
        Unusable(lambda n: n >= 10**12, "our convention: 10^12 has a word, and is not a thousand milliards"),
        lone_one("میل", theirs="و یک", mine="و", before="هزار"),
        ours("^یک هزار", "هزار", "1000 needs no one"),
    ],
    "fi": _FINNISH,
    "fr": [_FRENCH_ET, _FRENCH_PLURAL],
    "fr-BE": [_FRENCH_ET, *_BELGIAN, _FRENCH_PLURAL],
    "fr-CH": [_FRENCH_ET, _FRENCH_PLURAL],
    "he": [ours("ביליון", "טריליון", "the short scale"), *_HEBREW],
    "hu": _HUNGARIAN,
    "is": [
        words(fault, "sjó>sjö llión>lljón lliarð>lljarð", "misspelled"),
        fault(r"\Bhundrað", " hundruð", "two words, and the plural"),
        fault("eitt hundruð", "eitt hundrað", "but for 100"),
        fault(r"ónur\b", "ónir", "the plural"),
        fault(r"(ein \w+ón)ir", r"\1", "21 counts a singular"),
        fault(
            r"(ein |tvær |þrjár |fjórar )?(milljarð)(?:ur)?", shared.icelandic_milliards, "it is masculine"
        ),
        *shared.ICELANDIC_AND,
    ],
    "it": [
        ours(r"(?<=t)un(?=mila| \w+ili)(?<!centun)", "uno", "ventunomila"),
        fault("trémila", "tremila", "no accent inside a word"),
        shared.ITALIAN_ACCENT,
        shared.ITALIAN_E,
    ],
    "ja": [ours("〇", "零", "0 is 零")],
    "ko": [ours("공", "영", "0 is 영")],
    "kz": _KAZAKH,
    "lt": [lone_one(r"tūkstan|\w+ilij", mine="vienas", before="šimtas|tūkstantis")],
    "lv": [
        ours(
            r"\B(simt|tūkstoš)\b",
            lambda match: f"{'' if match.string[: match.start()].endswith('trīs') else 'i'} {match[1]}i",
            "hundreds and thousands are declined, in two words",
        ),
        ours(r"\bsimt\b", "simts", "likewise"),
        ours(r"\btūkstoš\b", "tūkstotis", "so is 1000"),
        ours(r"\bbiljon", "triljon", "the short scale"),
        *shared.LATVIAN,
    ],
    "nl": _DUTCH,
    "no": _NORWEGIAN,
    "pt": [
        Unusable(
            lambda n: n // 10**9 % 1000 and n // 10**6 % 1000,
            "their fault: milhões is said twice, and not once after its whole multiplier",
        ),
        lone_one(r"\w+ili", theirs="um", before="mil milhões"),
        *shared.PORTUGUESE_E,
    ],
    "pt-BR": [*shared.PORTUGUESE_E],
    "ro": [
        words(
            fault,
            "şasezeci>șaizeci şasespre>șaispre patruspre>paispre ş>ș ţ>ț",
            "old letters, and long forms",
        ),
        words(fault, "una_sută>o_sută", "the article"),
        fault(
            r"(^|mili\w+ )un[au] (?=mie\b|mili(?:on|ard)\b)",
            lambda m: m[1] + ("o " if m[0].endswith("a ") else "un "),
            "likewise",
        ),
        fault(
            r"(zeci|sut[ăe]|și \w+)(?= mi)", r"\1 de", "de follows a multiplier unless it ends in 01 to 19"
        ),
    ],
    "sk": [
        fault("jednasto", "sto", "100 is sto"),
        lone_one(r"\w+ili", theirs="jedna|jeden", before=r"tisíc|\w+ili"),
        fault("iliardov", "iliárd", "miliarda is feminine"),
        fault(r"(^|ili\w+ )dva(?= \w+iliardy)", r"\1dve", "likewise"),
        ours(
            r"(?<!ión)(?<!ióny)(?<!iónov)(?<!iarda)(?<!iardy)(?<!iárd) (?!\w+ili[óaá])",
            "",
            "one word below a million",
        ),
        ours("jednatisíc", "jedentisíc", "1 and 2 in a compound are not declined"),
        ours(r"\Bdvetisíc", "dvatisíc", "likewise"),
    ],
    "sl": [
        words(
            fault,
            "dvaset>dvajset štrinajst>štirinajst asemnajst>osemnajst dvjesto>dvesto šesto>šeststo",
            "misspelled",
        ),
        fault(r"(\w+(?:jset|deset)) (\w+)$", r"\2in\1", "the units come before the tens"),
        ours("dva$", "dve", "2 is dve"),
    ],
    "sr": [
        ours(" i ", " ", "no i before the units"),
        fault("hiljadu", "hiljada", "the case after jedna"),
        fault(r"(dve|tri|četiri) hiljada", r"\1 hiljade", "the case after 2 to 4"),
        fault(r"(?<!jedan )\b(\wilion)\b", r"\1a", "the case after more than one"),
        fault(r"(jedan |dva |tri |četiri )?milijarda", shared.serbian_milliards, "milijarda is feminine"),
    ],
    "th": _THAI,
    "tr": shared.TURKISH,
    "uk": [shared.UKRAINIAN_APOSTROPHE, ours("більйон", "трильйон", "the short scale")],
    "vi": _VIETNAMESE,
}
ORDINALS = {
    "ar": [fault("  ", " ", "two spaces")],
    "az": [
        *_AZERBAIJANI,
        words(fault, "bin>min milyar_>milyard_ milyarı>milyardı", "Turkish words"),
        words(fault, "işıncı>işinci ənıncı>əninci", "the ending follows the last vowel"),
        _AZERBAIJANI_THOUSAND,
    ],
    "be": [
        words(
            fault,
            "трэйці>трэці чацьверты>чацвёрты шэсцьдзесяты>шасцідзясяты семдзесяты>сямідзясяты дзвух>двух "
            "шасьці>шасці васямсот>восемсот пяцідзясят_>пяцьдзясят_ цьдзесят_>цьдзясят_",
            "misspelled",
        ),
    ],
    "ca": [
        words(fault, "-primer>-unè -segon>-dosè -tercer>-tresè -quart>-quatrè", "compounds are regular"),
        fault("milion ", "milió ", "misspelled"),
    ],
    "da": [
        fault("etog", "enog", "21 has en"),
        words(
            ours,
            "halvtredsindstyvende>halvtredsende tresindstyvende>tressende "
            "halvfjerdsindstyvende>halvfjerdsende firsindstyvende>firsende halvfemsindstyvende>halvfemsende",
            "the short forms",
        ),
        ours("hundredede", "hundrede", "100th is as 100"),
        lone_one(r"\w+illi", mine="en"),
        fault(r"\bet(?= \w+illi)", "en", "million is of common gender"),
        *_DANISH,
    ],
    "de": [
        fault(r"(illion|illiard)(?:en|e)ste$", r"\1ste", "the ending replaces that of the noun"),
        ours(r"eine(?= \w+illi(?:on|ard)ste)", "ein", "einmillionste"),
        *shared.GERMAN_ORDINALS,
    ],
    "en-GB": [shared.NO_COMMAS],
    "en-NG": [shared.NO_COMMAS],
    "eo": [_ESPERANTO_ONE, shared.ESPERANTO_ENDING],
    "es": [
        ours("^un millonésimo", "millonésimo", "a lone one is not said"),
        *shared.SPANISH_ORDINALS,
        fault("octingésimo", "octingentésimo", "misspelled"),
    ],
    "fi": [shared.FINNISH_SPACES, shared.FINNISH_MILLIONTH],
    "fr": [_EIGHTY_FIRST, *_FRENCH_ORDINALS],
    "fr-BE": [_EIGHTY_FIRST, *_FRENCH_ORDINALS, *_BELGIAN],
    "fr-CH": _FRENCH_ORDINALS,
    "he": _HEBREW,
    "hu": [fault("milliom(?!odik)", "millió", "the stem of the ordinal, where more follows"), *_HUNGARIAN],
    "it": [
        ours("centunesimo", "centounesimo", "as in centouno"),
        ours("tunmil", "tunomil", "ventunomila"),
        fault("centoo", "cento", "cento loses its vowel before otto"),
        fault("trémil", "tremil", "no accent inside a word"),
    ],
    "ja": [ours("^第(.*)", r"\1番目", "the suffix 番目, not the prefix 第")],
    "kz": [*_KAZAKH, fault("қырықыншы", "қырқыншы", "40 drops its vowel")],
    "nl": [
        fault(r"\B(?=[mb]ilj)|(?:(?<=iljoen)|(?<=iljard))\B(?!ste$)", " ", "miljoen is a word of its own"),
        *_DUTCH,
    ],
    "no": [
        fault("tjueende", "tjuende", "misspelled"),
        ours(r"\B(?=hundre|tusen)", " ", "words of their own"),
        *_NORWEGIAN,
        fault(
            r"hundre (?=\w+$)(?!tusen|\w+illi)", "hundre og ", "og before the last tens, as in the cardinal"
        ),
        shared.NORWEGIAN_ONE,
    ],
    "pt": [
        ours("^um milionésimo", "milionésimo", "a lone one is not said"),
        words(ours, "sexcentésimo>seiscentésimo noningentésimo>nongentésimo", "both forms are in use"),
    ],
    "ru": [
        words(ours, "четверт>четвёрт трех>трёх четырех>четырёх", "ё has its dots"),
        Unusable(lambda n: n % 100 == 0 and n % 1000 >= 200, "their fault: the cardinal for 200th to 900th"),
        shared.RUSSIAN_ONE,
    ],
    "sr": [
        fault("‘", "", "a stray mark"),
        ours(" i ", " ", "no i before the units"),
        fault("stati$", "stoti", "misspelled"),
    ],
    "sv": [shared.SWEDISH_ENDING, ours(r"hundra (?!\w+ilj)", "hundra", "one word below a million")],
    "th": _THAI,
    "tr": shared.TURKISH,
    "vi": [ours("nhì", "hai", "2nd is thứ hai"), *_VIETNAMESE],
}
ORDINALS["pt-BR"] = ORDINALS["pt"]
