"""Every function of the formula language, by name. Nothing else lists them."""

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
from scrabblomics.formula.tree import Function

FUNCTIONS: dict[str, Function] = {
    function.name: function
    for family in (scores, searches, sums, history, text, joined, letters, arithmetic, triangles)
    for function in family.FUNCTIONS
}
