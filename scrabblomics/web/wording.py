"""Limits and endings in the page's words."""

from typing import Any

from scrabblomics import ScrabblomicsError
from scrabblomics.support.endings import Ending
from scrabblomics.support.errors import Remedy, worded

REMEDIES = {
    Remedy.LARGER_BOUND: "a number in “For n below” takes it further",
    Remedy.GIVE_BOUND: "give a number in “For n below”",
    Remedy.FORCE: "ask for less, or run the command with --force",
    Remedy.FORCE_FURTHER: "the command with --force takes it further",
    Remedy.LATER_INDEX: "see “From index”",
}


def in_words(told: ScrabblomicsError | Ending) -> str:
    return worded(told.statement, told.remedy, REMEDIES)


def verdict_on_terms(said: str, ending: Ending | None, extent: str | None) -> dict[str, Any]:
    """How far a list holds, given why it ends, if it does, and the range of n that its terms depend on."""
    if ending and not ending.complete:
        standing = "searched"
    elif extent or (ending and not ending.final):
        standing = "bounded"
    else:
        standing = "proved" if ending else "exact"
    clauses = [
        said + (f" for the range {extent}" if extent else ""),
        ending and in_words(ending),
        standing == "exact" and "none depends on a bound, and more may follow",
    ]
    return {"standing": standing, "text": "; ".join(clause for clause in clauses if clause)}


def verdict_on_count(ending: Ending) -> dict[str, Any]:
    standing = "proved" if ending.final else "bounded" if ending.complete else "searched"
    return {"standing": standing, "text": worded(ending.count_statement, ending.remedy, REMEDIES)}
