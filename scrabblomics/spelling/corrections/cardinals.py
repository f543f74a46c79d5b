"""Cardinals."""

from scrabblomics.spelling.words import Fix, Names, Regroup

_OWN_LIMIT = "num2words has no larger scale word"
_UNSETTLED = "larger scale words have no settled spelling"
_KV = Fix("qu(?=adrill?|intill?)", "kv", "quadrillion and quintillion are written with kv")

_FRENCH = (Fix("decilli", "décilli", "décillion lacks its accent"),)
_REGIONAL_FRENCH = (
    *_FRENCH,
    Fix("quatre-vingt et un", "quatre-vingt-un", "81 has no et"),
    Fix(r"\b(cent|vingt)s\b", r"\1", "the plural s is misplaced (deux cents un); the next fix restores it"),
    Fix(
        r"((?:deux|trois|quatre|cinq|six|sept|huit|neuf) cent|quatre-vingt)(?=$| \w+illi)",
        r"\1s",
        "multiplied cent and vingt are plural at the end and before a noun",
    ),
    Fix(r"(?<!et )(?<!cent )(?<!-)\b(un \w+illi(?:on|ard))s", r"\1", "un million is singular"),
)
_PORTUGUESE = (
    Fix(r"\b(mil|\w+ão|\w+ões) e ", r"\1 ", "e after a scale word is erratic; the next fixes restore it"),
    Fix(r"\b(mil|\w+ão|\w+ões) (?!\w+(?:entos?|ões)\b)", r"\1 e ", "a group up to 100 takes e"),
    Fix(
        r"(mil|ão|ões) (?=\w+entos(?: mil)?(?: \w+ões)?$)|(mil) (?=\w+entos \w+ões)",
        r"\1\2 e ",
        "round hundreds take e when they end the name or a multiplier",
    ),
)

CARDINALS = {
    "am": Names(0, "num2words crashes or never returns"),
    "ar": Names(
        10**5,
        "num2words declines the word for thousand wrongly after hundreds, and doubles it in 101000",
        (Fix("(مئتا|ألفا)$", r"\1ن", "200 and 2000 keep their last letter when nothing follows"),),
    ),
    "az": Names(10**36, _UNSETTLED, regroup=Regroup(" ", "11000 reads as 10000")),
    "be": Names(10**33, _OWN_LIMIT),
    "bn": Names(10**28, "num2words rounds to 28 digits"),
    "ca": Names(10**27, _OWN_LIMIT),
    "ce": Names(10**34, _OWN_LIMIT),
    "cs": Names(
        10**30,
        "num2words misspells 10^30",
        (
            Fix(r"(?<=\w)(stě|sta|set)\b(?<!deset)", r" \1", "hundreds are two words: dvě stě"),
            Fix(r"dva(?= \w+iard)", "dvě", "miliarda is feminine"),
        ),
    ),
    "cy": Names(10**9, "num2words gives 2*10^9 the name of 2*10^6"),
    "da": Names(
        10**36,
        _UNSETTLED,
        (
            _KV,
            Fix(r"tusind(?:e og )?(?=[a-df-z]|e[a-z])", "tusinde og ", "the joint is lost after 100000"),
            Fix("(?<!halv)treds", "tres", "60 is tres"),
            Fix(r"(?<!og )\b(en \w+illi(?:on|ard))er", r"\1", "en million is singular"),
            Fix(r"\bet(?= \w+illi)", "en", "million is of common gender"),
            Fix(r"(illi(?:on|ard)(?:er)?) (?!\w*(?:hundrede|tusind))(?=\w+$)", r"\1 og ", "en million og et"),
        ),
    ),
    "de": Names(
        10**66,
        _UNSETTLED,
        (
            Fix("eins(?=tausend)", "ein", "eins loses its s before tausend"),
            Fix("eins(?= )", "eine", "Million is feminine"),
            Fix("dezilli", "Dezilli", "Dezillion is a noun"),
        ),
    ),
    "en-IN": Names(10**10, _OWN_LIMIT),
    "en-NG": Names(10**54, "num2words misspells septendecillion; en-GB has the same names and no limit"),
    "eo": Names(10**36, _UNSETTLED, regroup=Regroup(" ", "plural endings and spaces go astray: milionojj")),
    "es": Names(
        10**27,
        _OWN_LIMIT,
        (
            Fix("veintiuno(?= )", "veintiún", "veintiuno shortens before a scale word"),
            Fix("uno(?= )", "un", "uno shortens before a scale word"),
        ),
    ),
    "fa": Names(10**15, "num2words mixes the two scales at 10^15 and gives no name from 10^18"),
    "fi": Names(10**66, _UNSETTLED),
    "fr": Names(10**66, _UNSETTLED, _FRENCH),
    "fr-BE": Names(10**66, _UNSETTLED, _REGIONAL_FRENCH),
    "fr-CH": Names(10**66, _UNSETTLED, _REGIONAL_FRENCH),
    "he": Names(10**36, _UNSETTLED),
    "hu": Names(
        10**36,
        _UNSETTLED,
        (
            _KV,
            Fix("-ezer(?=[^-])", "-ezer-", "past 2000 a hyphen follows ezer"),
            Fix("két$", "kettő", "a final 2 is kettő"),
            Fix("kettő(?=.)", "két", "2 before a scale word is két"),
        ),
    ),
    "id": Names(
        10**36,
        _OWN_LIMIT,
        (
            Fix("kuantiliun", "kuintiliun", "10^18 is kuintiliun"),
            Fix(r"(juta|iliar|iliun) satu ribu", r"\1 seribu", "1000 is seribu after millions too"),
        ),
    ),
    "is": Names(10**36, _UNSETTLED),
    "it": Names(
        10**65,
        _OWN_LIMIT,
        (
            Fix("dicotto", "diciotto", "18 loses an i after cento"),
            Fix(r"(?<=\w)tre\b", "tré", "a compound that ends in tre has an accent"),
            Fix(
                r"^(\S+ \S+) (.+) e ",
                r"\1 e \2 ",
                "a convention: e follows the first scale word, not the last, which changes no score",
            ),
        ),
    ),
    "ja": Names(10**51, _OWN_LIMIT),
    "kn": Names(
        21, "num2words does not join tens to units or form the hundreds, and 10^6 reads as ten one lakh"
    ),
    "ko": Names(10**32, "the word for 10^32 is also the word for 9"),
    "kz": Names(10**33, _OWN_LIMIT),
    "lt": Names(10**21, "num2words misspells 10^21 and 10^30"),
    "lv": Names(10**21, "num2words misspells 10^21 and 10^30"),
    "nl": Names(
        10**66,
        _UNSETTLED,
        (Fix("oktilj", "octilj", "10^48 is octiljoen"), Fix("dezilj", "decilj", "10^60 is deciljoen")),
    ),
    "no": Names(
        10**36,
        _UNSETTLED,
        (
            _KV,
            Fix("illard", "illiard", "10^9 is milliard"),
            Fix(
                r"(?:\b|(?<=tjue)|(?<=ti))en(?= hundre| tusen)",
                "ett",
                "hundre and tusen are neuter",
            ),
            Fix(r"(?:(?<=og en )|(?<!\ben ))\b(\w+illi(?:on|ard))\b", r"\1er", "to millioner is plural"),
        ),
    ),
    "pl": Names(10**66, _OWN_LIMIT),
    "pt": Names(10**27, _OWN_LIMIT, _PORTUGUESE),
    "pt-BR": Names(10**18, _OWN_LIMIT, _PORTUGUESE),
    "ro": Names(
        10**12,
        "num2words loses the multiplier from 10^12",
        (
            Fix(r"\bun milioane", "un milion", "un milion is singular"),
            Fix(r"\bdoi(?=(?:sprezece)?(?: de)? mi)", "două", "2 and 12 are feminine before a scale word"),
            Fix(r"unu(?= (?:de )?mii)", "una", "mie is feminine"),
            Fix(" de ", " ", "de is erratic; the next fix restores it"),
            Fix(
                r"(zeci|sut[ăe]|și \w+)(?= mi)",
                r"\1 de",
                "de follows a multiplier, unless it ends in 01 to 19",
            ),
        ),
    ),
    "roman": Names(4000, "larger numerals need bars or other signs"),
    "ru": Names(10**33, _OWN_LIMIT),
    "sk": Names(
        10**30,
        "num2words misspells 10^30",
        (Fix(r"(ilión(?:y|ov)?+|iliard[ay]|iliárd)(?=\w)", r"\1 ", "a space follows milión and above"),),
    ),
    "sl": Names(
        5 * 10**6,
        "num2words does not decline milijon after 5",
        (Fix("dve tisoč", "dva tisoč", "102000 has dva, like 2000"),),
    ),
    "sr": Names(10**9, "num2words calls 10^9 bilion, which is 10^12"),
    "sv": Names(
        10**36,
        _UNSETTLED,
        (
            Fix("qu(?=adrilj|intilj)", "kv", "10^24 is kvadriljon"),
            Fix("förtio", "fyrtio", "40 is fyrtio"),
            Fix("ttt", "tt", "three equal consonants are written as two: ettusen"),
            Fix(r"(ilj(?:on|ard)(?:er)?+)(?=\w)", r"\1 ", "a space follows miljon and above"),
            Fix(r"ett(?= \w+ilj(?:on|ard)er)", "en", "miljon is of common gender"),
        ),
    ),
    "te": Names(100, "num2words does not inflect the words from 100 on"),
    "tet": Names(0, "num2words gives different numbers the same name"),
    "tg": Names(10**21, _OWN_LIMIT),
    "th": Names(10**36, "larger ones only repeat the word for million"),
    "tr": Names(
        10**21, _OWN_LIMIT, regroup=Regroup("", "101001 reads as 100001, and long numbers are rounded")
    ),
    "uk": Names(10**33, _OWN_LIMIT),
    "vi": Names(
        10**15,
        "num2words misnames 10^15 and rounds beyond it",
        (Fix("nghìn tỷ(?=.* tỷ)", "nghìn", "tỷ is said once, after its whole multiplier"),),
    ),
}
