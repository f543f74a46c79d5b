"""Pasted terms, identified."""

import shlex
from itertools import islice, pairwise

from scrabblomics import InputError, identify
from scrabblomics.oeis.identify import ENOUGH_TERMS, Match
from scrabblomics.tables.table import OTHER_LETTERS
from scrabblomics.web import internals
from scrabblomics.web.questions.asked import OWN_TABLE, Asked, Parts, as_file

MOST_MATCHES = 40
_MOST_TERMS = 10_000
_SWITCHES = {
    "--ordinal": ("ordinal", "1"),
    "--digits": ("digits", "1"),
    "--positive": ("positive", "1"),
    "--no-positive": ("positive", "0"),
}


def identified(asked: Asked) -> Parts:
    terms = _terms(asked.text("pasted"))
    matches = identify(terms)
    rows = [
        {"cells": match._row(), "note": match.note, "fields": _link(match)}
        for match in matches[:MOST_MATCHES]
    ]
    yield "matches", {"rows": rows, "found": len(matches)}
    if len(matches) > 1 and len(terms) < ENOUGH_TERMS:
        yield "note", "so few terms can fit by chance; give more"


def _terms(text: str) -> list[int]:
    if "\n" not in text:
        return internals.parse_terms(text)
    # Several lines may be a b-file, whose indices are no terms.
    with as_file(text.encode(errors="replace"), "the pasted text") as path:
        for published in internals.read_published(path, ()):
            if published.form != "pointer":
                return list(islice(published.terms, _MOST_TERMS))
    raise InputError("paste the terms of one sequence")


def _link(match: Match) -> dict[str, str] | None:
    """The state of the page that shows the match."""
    if not (fields := _fields(match.arguments)):
        return None
    if match.table:
        values = match.table | {OTHER_LETTERS: 0}  # as in the file that solve writes
        tiles = ",".join(f"{tile}:{value}" for tile, value in values.items())
        fields |= {"table": OWN_TABLE, "tiles": tiles, "from": str(match.first)}
    return fields


def _fields(arguments: str) -> dict[str, str] | None:
    """The page's fields for what one types after ``terms``; None if that needs a file.

    >>> _fields("'a(n)' --lang fr --ordinal")
    {'formula': 'a(n)', 'lang': 'fr', 'ordinal': '1'}
    """
    if ".json" in arguments or "$'" in arguments:
        return None
    formula, *words = shlex.split(arguments)
    options = (
        _SWITCHES.get(word, (word[2:], after))
        for word, after in pairwise([*words, ""])
        if word.startswith("--")
    )
    return {"formula": formula, **dict(options)}
