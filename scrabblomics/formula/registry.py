"""Every function of the formula language, by name. Nothing else lists them."""

from scrabblomics.formula.functions import arithmetic, history, joined, scores, searches, sums, text
from scrabblomics.formula.tree import Function

FUNCTIONS: dict[str, Function] = {
    function.name: function
    for family in (scores, searches, sums, history, text, joined, arithmetic)
    for function in family.FUNCTIONS
}
