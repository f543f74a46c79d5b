import pytest

from scrabblomics.support.errors import InputError
from scrabblomics.tables.syllables import syllables

SPOKEN = """
    ze-ro one two three four five six sev-en eight nine ten e-lev-en twelve thir-teen four-teen fif-teen
    six-teen sev-en-teen eigh-teen nine-teen twen-ty thir-ty for-ty fif-ty six-ty sev-en-ty eigh-ty nine-ty
    hun-dred thou-sand and mil-lion bil-lion tril-lion quad-ril-lion quin-til-lion un-de-cil-lion
    du-o-de-cil-lion quat-tu-or-de-cil-lion quin-qua-de-cil-lion vi-gin-til-lion mil-li-nil-lion
    ze-roth first sec-ond third fourth fifth sixth sev-enth eighth ninth tenth e-lev-enth twelfth
    thir-teenth sev-en-teenth twen-ti-eth for-ti-eth sev-en-ti-eth hun-dredth thou-sandth mil-lionth
"""


def test_number_words():
    expected = {word.replace("-", ""): word.count("-") + 1 for word in SPOKEN.split()}
    assert {word: syllables(word) for word in expected} == expected


@pytest.mark.parametrize("word", ["", "th", "table", "tieth", "deux"])
def test_other_words_are_refused(word):
    with pytest.raises(InputError, match="only English number words"):
        syllables(word)
