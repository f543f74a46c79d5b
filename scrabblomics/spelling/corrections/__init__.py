"""Where num2words 0.5.14 is wrong: every correction, cap and refusal, with its reason.

Most right forms were compared with the spell-out rules of ICU 72; none was checked by a native speaker.
"""

from scrabblomics.spelling.corrections.cardinals import CARDINALS
from scrabblomics.spelling.corrections.ordinals import NO_ORDINALS, ORDINALS
from scrabblomics.spelling.words import Names


def trusted_names(code: str) -> tuple[Names, Names]:
    """The cardinals and the ordinals of a language. A regional variant with no entry uses its language's."""
    base = code.partition("-")[0]
    return CARDINALS.get(code) or CARDINALS[base], ORDINALS.get(code) or ORDINALS.get(base, NO_ORDINALS)
