"""``terms``, ``bfile`` and ``count``: sequences from a formula or an A-number."""

import os
import sys
from contextlib import ExitStack
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scrabblomics.cli import options as opt
from scrabblomics.cli.output import note
from scrabblomics.support.integers import brief
from scrabblomics.support.layout import counted

if TYPE_CHECKING:
    from scrabblomics.formula.sequence import Stream

_DEFAULT_TERMS = 20


class Format(StrEnum):
    LIST = "list"
    CSV = "csv"
    JSON = "json"


def terms(
    definition: opt.SeqArgument = "a(n)",
    first: opt.FromOption = None,
    count: opt.CountOption = None,
    to: opt.ToOption = None,
    start: opt.StartOption = None,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to print them.")
    ] = Format.LIST,
    table: opt.TableOption = None,
    lang: opt.LangOption = None,
    ordinal: opt.OrdinalOption = None,
    zillions: opt.ZillionsOption = None,
    below: opt.BelowOption = None,
    positive: opt.PositiveOption = None,
    workers: opt.WorkersOption = None,
    scheduler: opt.SchedulerOption = None,
    force: opt.ForceOption = False,
) -> None:
    """Print terms of a sequence, 20 by default.

    A formula gives a value for each n, like "n + a(n)"; or lists the n that satisfy a condition, like
    "a(n) | n"; or is a recurrence, like "prev + a(prev)".

    \b
    Example: scrabblomics terms "smallest(n)" --table letters --from 323 --count 1
    """
    with opt.running(workers, scheduler, force, prints_terms=True) as runner:
        scoring = opt.Scoring(table, lang, ordinal, zillions, positive)
        sequence = scoring.sequence(definition, below, start, runner)
        stream = sequence.stream(opt.how_many(sequence, first, count, to, _DEFAULT_TERMS), first)
        printed = _print_terms(stream, form)
    if sequence.range:
        note(f"range: {sequence.range}")
    if stream.ending:
        note(f"{counted(printed, 'term')}; {stream.ending.reason}")


def _print_terms(stream: "Stream", form: Format) -> int:
    from scrabblomics.oeis.bfile import numbered_lines

    batches, printed, write = iter(stream), 0, sys.stdout.write
    opening = next(batches, [])  # a job that fails at once prints nothing
    write(
        {Format.LIST: "", Format.CSV: "n,a(n)\n", Format.JSON: f'{{"offset": {stream.offset}, "terms": ['}[
            form
        ]
    )
    try:
        for batch in chain([opening], batches) if opening else ():
            if form is Format.CSV:
                write(numbered_lines(stream.offset + printed, batch, ",").decode())
            else:
                write((", " if printed else "") + ", ".join(map(str, batch)))
            printed += len(batch)
            sys.stdout.flush()
        # After an error the JSON stays unclosed, so that no program takes it for the whole answer.
        write("]}" if form is Format.JSON else "")
    finally:
        write("" if form is Format.CSV else "\n")
        sys.stdout.flush()
    return printed


def bfile(
    definition: opt.SeqArgument = "a(n)",
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE|DIR", help="Write here, not to standard output."),
    ] = None,
    first: opt.FromOption = None,
    count: opt.CountOption = None,
    to: opt.ToOption = None,
    start: opt.StartOption = None,
    table: opt.TableOption = None,
    lang: opt.LangOption = None,
    ordinal: opt.OrdinalOption = None,
    zillions: opt.ZillionsOption = None,
    below: opt.BelowOption = None,
    positive: opt.PositiveOption = None,
    workers: opt.WorkersOption = None,
    scheduler: opt.SchedulerOption = None,
    force: opt.ForceOption = False,
) -> None:
    """Write an OEIS b-file, of 10000 terms by default.

    \b
    Example: scrabblomics bfile A113172 --to 10000 -o .
    """
    from scrabblomics.oeis.bfile import DEFAULT_TERMS, file_name, write_bfile_to
    from scrabblomics.support.textfiles import output_folder, write_whole

    with opt.running(workers, scheduler, force, prints_terms=output is None) as runner, ExitStack() as stack:
        scoring = opt.Scoring(table, lang, ordinal, zillions, positive)
        sequence = scoring.sequence(definition, below, start, runner)
        wanted = opt.how_many(sequence, first, count, to, DEFAULT_TERMS)
        if output is not None and (os.path.isdir(output) or output.endswith(("/", os.sep))):
            output = str(stack.enter_context(output_folder(output)) / file_name(sequence))
        file = sys.stdout.buffer if output is None else stack.enter_context(write_whole(output))
        notes = write_bfile_to(file, sequence, wanted, first, allow_empty=output is None)
        file.flush()
    for text in [*notes, *([] if output is None else [f"wrote {Path(output)}"])]:
        note(text)


def count(
    condition: Annotated[str, typer.Argument(help="A condition in n.")],
    below: opt.BelowOption = None,
    table: opt.TableOption = None,
    lang: opt.LangOption = None,
    ordinal: opt.OrdinalOption = None,
    zillions: opt.ZillionsOption = None,
    positive: opt.PositiveOption = None,
    workers: opt.WorkersOption = None,
    scheduler: opt.SchedulerOption = None,
    force: opt.ForceOption = False,
) -> None:
    """Count the n that satisfy a condition, exactly.

    \b
    Example: scrabblomics count "a(n) | n" --below 1e18
    """
    from scrabblomics.api import context_of
    from scrabblomics.formula.sequence import count_satisfying
    from scrabblomics.oeis.catalog import lookup
    from scrabblomics.scorer import why_range_ends

    scorer = opt.Scoring(table, lang, ordinal, zillions, positive).scorer()
    with opt.running(workers, scheduler, force) as runner:
        found, reached = count_satisfying(condition, context_of(scorer, below, runner), lookup)
    print(found, flush=True)
    if reached != below:
        note(f"counted below {brief(reached)}, {why_range_ends(scorer, reached)}")
