"""The program that calls Scrabblomics, for where plain code will not do."""

import json

from scrabblomics.oeis.arguments import options_of, own_values, reindexed, without_defaults
from scrabblomics.oeis.catalog import entry_behind
from scrabblomics.oeis.programs.wording import own_names
from scrabblomics.sequences.sequence import Sequence
from scrabblomics.support.integers import exact

_OF_THE_SEQUENCE = ("below", "start", "order", "opening")


def library_call(sequence: Sequence, count: int, first: int) -> list[str]:
    """By formula, so that it shows the definition: an A-number would only name the entry again."""
    entry, scoring = entry_behind(sequence), sequence.scorer.scoring
    formula, offset = (entry and entry.formula) or sequence.name, sequence.offset
    options = options_of(sequence) if not entry or entry.formula else {}
    if options and (values := own_values(scoring.table)):
        options["table"] = values  # a reader has no access to the author's file
    if options and (names := own_names(scoring.spelling)):
        options["lang"] = names
    if entry and entry.formula:
        # A formula has no offset of its own: it counts from 0 or 1.
        definition = sequence.definition
        offset = 1 if definition.is_listing or definition.order else int(entry.positive)
        lead = entry.offset - offset
        if lead and (definition.is_listing or definition.order or definition.start is not None):
            first -= lead
            if definition.start is not None:
                formula = reindexed(formula, lead)
    written = {option: f"{option}={_literal(value)}" for option, value in without_defaults(options).items()}
    bounds = [written.pop(option) for option in _OF_THE_SEQUENCE if option in written]
    scorer = [f"Scorer({', '.join(written.values())})"] if written else []
    arguments = ", ".join([_literal(formula), *scorer, *bounds])
    indices = str(count) if first == offset else f"{count}, first={_literal(first)}"
    return [
        f"from scrabblomics import {'Scorer, ' if scorer else ''}sequence",
        f'print(*sequence({arguments}).terms({indices}), sep=", ")',
    ]


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int):
        return exact(value).replace("^", "**")
    return json.dumps(value) if isinstance(value, str) and value.isascii() else ascii(value)
