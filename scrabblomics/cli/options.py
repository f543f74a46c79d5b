"""The options that several commands share, and what they choose."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from scrabblomics.support.errors import InputError, ScrabblomicsError
from scrabblomics.support.integers import parse_integer

if TYPE_CHECKING:
    from scrabblomics import Runner, Scorer, Sequence


def integer(text: str) -> int:
    try:
        return parse_integer(str(text))
    except ScrabblomicsError as error:
        raise typer.BadParameter(str(error)) from None


def integer_option(*names: str, metavar: str, help: str) -> Any:
    return typer.Option(*names, parser=integer, metavar=metavar, help=help, show_default=False)


def _table_names() -> list[str]:
    from scrabblomics.tables.builtin import BUILT_IN

    return list(BUILT_IN)


def _language_codes() -> list[str]:
    from scrabblomics.spelling import languages

    return [language.code for language in languages() if language.usable]


# The scoring options default to None, so that an A-number can tell which ones the user gave.
TableOption = Annotated[
    str | None,
    typer.Option(
        "--table",
        metavar="NAME|FILE",
        autocompletion=_table_names,
        help="Letter table; see 'list tables'. [default: scrabble]",
    ),
]
LangOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="CODE",
        autocompletion=_language_codes,
        help="Language; en-GB has the 'and'. See 'list languages'. [default: en]",
    ),
]
OrdinalOption = Annotated[bool | None, typer.Option("--ordinal", help="Spell first, second, third, ...")]
ZillionsOption = Annotated[
    str | None,
    typer.Option(
        "--zillions", metavar="SYSTEM", help="Huge English numbers: standard (default), conway or num2words."
    ),
]
PositiveOption = Annotated[
    bool | None,
    typer.Option(
        "--positive/--no-positive", help="Leave 0 out of the range. [default: for ordinals and roman]"
    ),
]
BelowOption = Annotated[
    int | None, integer_option("--below", metavar="N", help="Search and count over n < N.")
]
SeqArgument = Annotated[str, typer.Argument(metavar="[SEQ]", help="An A-number or a formula.")]
StartOption = Annotated[
    int | None, integer_option("--start", metavar="V", help="First term of a recurrence.")
]
FromOption = Annotated[int | None, integer_option("--from", metavar="I", help="First index.")]
CountOption = Annotated[int | None, integer_option("--count", metavar="K", help="How many terms.")]
ToOption = Annotated[int | None, integer_option("--to", metavar="J", help="Last index.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
WorkersOption = Annotated[
    int | None,
    integer_option("--workers", metavar="K", help="Processes for a long job. [default: all cores]"),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run a long job on this Dask cluster.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Go ahead with a job past the limits on time.")]


@dataclass(frozen=True)
class Scoring:
    """The scoring options as given; None where one was not."""

    table: str | None = None
    lang: str | None = None
    ordinal: bool | None = None
    zillions: str | None = None
    positive: bool | None = None

    def given(self) -> dict[str, Any]:
        return {option: value for option, value in vars(self).items() if value is not None}

    def scorer(self) -> "Scorer":
        from scrabblomics.scorer import Scorer

        return Scorer(**self.given())

    def sequence(
        self, definition: str, below: int | None, start: int | None, runner: "Runner | None" = None
    ) -> "Sequence":
        from scrabblomics.api import sequence
        from scrabblomics.formula.parse import A_NUMBER

        if A_NUMBER.fullmatch(definition.strip()):
            from scrabblomics.oeis.arguments import check_agrees

            entry = sequence(definition, runner=runner)
            bounds = {
                name: value for name, value in (("below", below), ("start", start)) if value is not None
            }
            check_agrees(entry, self.given() | bounds)
            return entry
        return sequence(definition, self.scorer(), below=below, start=start, runner=runner)


def how_many(sequence: "Sequence", first: int | None, count: int | None, to: int | None, default: int) -> int:
    """The number of terms that ``--from``, ``--count`` and ``--to`` ask for."""
    if to is None:
        if count is not None and count < 1:
            raise InputError("--count must be at least 1")
        return default if count is None else count
    if count is not None:
        raise InputError("give --count or --to, not both")
    first = sequence.offset if first is None else first
    if to < first:
        raise InputError(f"--to must be at least the first index, {first}")
    return to - first + 1


@contextmanager
def running(
    workers: int | None = None, scheduler: str | None = None, force: bool = False, prints_terms: bool = False
) -> Iterator["Runner"]:
    """The runner that the options choose, with progress bars while the block lasts."""
    from scrabblomics.cli.progress import progress_bars
    from scrabblomics.support.jobs import Runner, all_cores, cluster

    if scheduler is not None:
        with cluster(scheduler):  # a wrong address fails now, whatever the plan turns out to need
            pass
    with progress_bars(prints_terms) as progress:
        yield Runner(
            workers=all_cores() if workers is None else workers,
            scheduler=scheduler,
            force=force,
            progress=progress,
        )
