"""Numbers and users' text as they are set in a figure."""

import re
import unicodedata
from typing import Any

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from scrabblomics.scorer import Scorer
from scrabblomics.support.integers import brief

FONT = "DejaVu Sans"  # it comes with matplotlib, so figures look the same everywhere
#: Keywords under which text stays text: a $ starts no formula.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False, "fontfamily": FONT}

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return str(10**exponent) if exponent < 4 else "10" + str(exponent).translate(_RAISED)


def typeset(text: str) -> str:
    """Our own plain mathematics, with its proper signs."""
    raised = re.sub(r"\^(\d+)", lambda match: match[1].translate(_RAISED), text)
    return raised.replace("*", "×").replace("<=", "≤")


def number(n: int) -> str:
    """
    >>> number(4000), number(-25000), number(9 * 10**63), number(10**306 - 1), number(10**30 + 299)
    ('4000', '−25,000', '9×10⁶³', '10³⁰⁶−1', '10³⁰+299')
    """
    if n < 0:
        return f"−({number(-n)})" if re.search("[+−]", number(-n)) else f"−{number(-n)}"
    text = brief(n)
    if len(text) > 15 and len(rounded := brief(n - n % 10**7)) < 10:
        text = f"{rounded}+{n % 10**7}"
    elif text.isdigit() and len(text) > 4:
        text = f"{n:,}"
    return typeset(text).replace("-", "−")


def span(start: int, stop: int) -> str:
    return f"{number(start)} ≤ n < {number(stop)}"


def exactness(scorer: Scorer, start: int, stop: int) -> str:
    return f"{'Exact' if scorer.exact else 'Searched'} for {span(start, stop)}"


def percent(count: int, size: int) -> str:
    """Never 0% or 100% unless it is exactly that."""
    share = 100 * count / size
    if 0 < count < size and not 0.001 <= share <= 99.9:
        return "under 0.001%" if share < 1 else "over 99.9%"
    return f"{share:.3g}%"


def lacking(text: str, font: str | None = None) -> set[str]:
    """The characters that a font file, by default ours, has no glyph for."""
    glyphs = font_manager.get_font(font or font_manager.findfont(FontProperties(family=[FONT])))
    return {character for character in text if not glyphs.get_char_index(ord(character))}


def is_settable(text: str) -> bool:
    """Can our font set this? Not every matplotlib sets right-to-left scripts in their order."""
    return not lacking(text) and not any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def with_fonts(text: str) -> tuple[str, list[str]]:
    """The text and the font families that cover it. What no installed font has is written as an escape."""
    text = printable(text)
    missing, families = lacking(text), [FONT]
    for family in sorted(font_manager.get_font_names()) if missing else ():
        if missing and not re.search("last ?resort|emoji", family, re.IGNORECASE):
            fonts = (font for font in font_manager.fontManager.ttflist if font.name == family)
            upright = next((font for font in fonts if font.weight == 400 and font.style == "normal"), None)
            try:
                left = lacking("".join(missing), upright.fname) if upright else missing
            except (OSError, RuntimeError):  # removed since matplotlib listed it
                continue
            if left != missing:
                missing, families = left, [*families, family]
    return "".join(_escape(c) if c in missing else c for c in text), families


def printable(text: str) -> str:
    """The text with its control characters written as escapes."""
    return "".join(c if c.isprintable() else _escape(c) for c in text)


def _escape(character: str) -> str:
    return character.encode("unicode_escape").decode()


def width(text: str, font: FontProperties) -> float:
    """In points."""
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def wrapped(text: str, font: FontProperties, room: float, most_lines: int) -> list[str]:
    """Lines no wider than ``room`` points. What does not fit in them is cut, with an ellipsis."""
    lines: list[str] = []
    while text and len(lines) < most_lines:
        end = min(len(text), 400)
        while end > 1 and (taken := width(text[:end], font)) > room:
            end = max(1, min(end - 1, int(end * room / taken)))
        if end < len(text) and len(lines) == most_lines - 1:
            return [*lines, text[: max(1, end - 2)] + "…"]
        if end < len(text) and (space := text.rfind(" ", end // 2, end + 1)) > 0:
            end = space
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines
