"""Every function of the formula language, by name. Nothing else lists them."""

from scrabblomics.formula.calls import Function
from scrabblomics.formula.functions import (
    arithmetic,
    history,
    joined,
    letters,
    scores,
    searches,
    sums,
    text,
    triangles,
)

FUNCTIONS: dict[str, Function] = {
    function.name: function
    for family in (scores, searches, sums, history, text, joined, letters, arithmetic, triangles)
    for function in family.FUNCTIONS
}
