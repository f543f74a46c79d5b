"""The outside spellers. Each gives the names of some numbers, or None if it has no such names."""

import shutil
import subprocess
import unicodedata

import pytest

_ICU_LOCALES = {"kz": "kk", "no": "nb", "pt": "pt_PT", "sr": "sr_Latn"}
_ICU_ORDINALS = ("ordinal-native-count", "ordinal", "ordinal-masculine", "ordinal-common")
_NUMBERTEXT_CODES = {"en-NG": "en-GB", "roman": "Roman", "sr": "sh"}


def icu(code, ordinal, numbers):
    icu = pytest.importorskip("icu", reason="ICU is not installed: pip install pyicu-wheels")
    locale = icu.Locale(_ICU_LOCALES.get(code, code))
    if code == "roman":
        speller = icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.NUMBERING_SYSTEM, icu.Locale("en"))
        wanted = ["%roman-upper"]
    else:
        speller = icu.RuleBasedNumberFormat(icu.URBNFRuleSetTag.SPELLOUT, locale)
        with_and = "-verbose" if code in ("en-GB", "en-NG") else ""
        wanted = [f"%spellout-{kind}{with_and}" for kind in (_ICU_ORDINALS if ordinal else ["numbering"])]
        # For a language that it lacks ICU gives English, and it has no lakhs.
        if speller.format(21) == "twenty-one" and code not in ("en", "en-GB", "en-NG"):
            return None
    held = [speller.getRuleSetName(i) for i in range(speller.getNumberOfRuleSetNames())]
    if not (rule_set := next((name for name in wanted if name in held), None)):
        return None
    speller.setDefaultRuleSet(rule_set)
    # Soft hyphens and zero-width spaces only mark where a line may break.
    return [speller.format(icu.Formattable(n)).replace("\xad", "").replace("\u200b", "") for n in numbers]


def libnumbertext(code, ordinal, numbers):
    program = shutil.which("spellout") or shutil.which("spellout", path="/usr/lib/libnumbertext")
    if not program:
        pytest.skip("libnumbertext is not installed: apt-get install libnumbertext-tools libnumbertext-data")
    command = [program, "-l", _NUMBERTEXT_CODES.get(code, code), *(["-p", "ordinal"] * ordinal)]
    run = subprocess.run([*command, *map(str, numbers)], capture_output=True, encoding="utf-8", check=False)
    names = run.stdout.splitlines()
    return names if run.returncode == 0 and any(names) else None


def indic_numtowords(code, ordinal, numbers):
    indic = pytest.importorskip("indic_numtowords", reason="pip install indic-numtowords")
    if ordinal or code not in ("bn", "kn", "te"):
        return None
    return [unicodedata.normalize("NFC", indic.num2words(str(n), lang=code)).strip() for n in numbers]


SPELLERS = {"ICU": icu, "libnumbertext": libnumbertext, "indic-numtowords": indic_numtowords}
