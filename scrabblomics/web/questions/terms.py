"""The terms of a formula or an A-number, or how many n satisfy a condition, and how far that holds."""

import warnings
from typing import Any

from scrabblomics import InputError, Scorer, Sequence, count, plots
from scrabblomics.support.integers import brief, to_decimal
from scrabblomics.support.layout import counted as so_many
from scrabblomics.web import internals
from scrabblomics.web.questions.asked import Asked, Parts
from scrabblomics.web.questions.files import picture

MOST_LISTED = 500
_LONGEST_TERM = 1000
_LONGEST_NAME = 400


def terms(asked: Asked) -> Parts:
    """Rows go out as they are found, so that those before an error or a cancellation are not lost."""
    sequence = asked.sequence()
    stream = sequence.stream(asked.how_many, asked.integer("from"))
    entry = next((entry for entry in internals.entries() if entry.id == sequence.name), None)
    yield (
        "sequence",
        {
            "title": sequence.name,
            "scoring": sequence.scorer.description,
            "entry": entry and entry.description,
            "isListing": internals.is_listing(sequence) and not entry,
            "command": asked.sequence_command("terms"),
        },
    )
    if entry and (entry.erratum or entry.convention):
        yield "note", f"differs from the published terms by a {entry.explanation}"
    found, is_text = 0, False
    for batch in stream:
        if listed := batch[: max(0, MOST_LISTED - found)]:
            rows = enumerate(listed, stream.offset + found)
            yield "rows", [(brief(index), *_with_name(term, sequence.scorer)) for index, term in rows]
        found, is_text = found + len(batch), isinstance(batch[0], str)
    yield "verdict", _verdict(sequence, stream.ending, found) | {"found": found, "isText": is_text}
    if found and not is_text:
        yield "picture", picture(plots.terms(sequence, found, stream.offset))


def _with_name(term: int | str, scorer: Scorer) -> tuple[str, str]:
    if isinstance(term, str):
        return _cut(term, _LONGEST_TERM), ""
    if term.bit_length() > 3.33 * _LONGEST_TERM:
        return brief(term), ""
    # -1 mostly stands for "no such number", and "minus one" would hide that.
    is_named = term != -1 and internals.has_name(scorer, term)
    return to_decimal(term), _cut(scorer.name(term), _LONGEST_NAME) if is_named else ""


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


def _verdict(sequence: Sequence, ending: Any, found: int) -> dict[str, Any]:
    said = [so_many(found, "term"), *([ending.reason] if ending else [])]
    if sequence.range:
        said.append(f"they hold for the range {sequence.range}")
    if ending and not ending.complete:
        standing = "searched"
    elif sequence.range or (ending and not ending.final):
        standing = "bounded"
    else:
        standing = "proved" if ending else "exact"
    if standing == "exact":
        said.append("none depends on a bound, and more may follow")
    return {"standing": standing, "text": "; ".join(said)}


def counted(asked: Asked) -> Parts:
    below = asked.integer("below")
    if asked.is_entry:
        raise InputError("only a condition can be counted, such as isprime(a(n))")
    with warnings.catch_warnings(record=True) as ranges:
        found = count(asked.formula, asked.scorer, below=below, runner=asked.runner)
    said = [str(warning.message) for warning in ranges] or [f"counted for n < {brief(below or 0)}"]
    yield (
        "count",
        {
            "title": asked.formula.strip(),
            "scoring": asked.scorer.description,
            "count": to_decimal(found),
            "standing": "bounded",
            "text": "; ".join(said),
            "command": asked.command("count", formula=asked.formula.strip(), below=below),
        },
    )
