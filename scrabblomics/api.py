"""Sequences, counts and tables from a formula or an A-number."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from scrabblomics.formula.environment import Environment
from scrabblomics.formula.syntax import A_NUMBER
from scrabblomics.oeis.bfile import DEFAULT_TERMS, file_name, write_bfile_to
from scrabblomics.oeis.catalog import definition_of, lookup
from scrabblomics.scorer import Scorer, given_or_default, number_range
from scrabblomics.sequences.conditions import search_to_count
from scrabblomics.sequences.formulas import defined_by
from scrabblomics.sequences.sequence import Sequence
from scrabblomics.spelling import NamesSource, load_spelling
from scrabblomics.support.endings import Ending
from scrabblomics.support.errors import InputError
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.jobs import Runner
from scrabblomics.support.textfiles import StrPath, write_whole

if TYPE_CHECKING:
    from scrabblomics.solving.solution import Solution


def sequence(
    definition: str = "a(n)",
    scorer: Scorer | None = None,
    *,
    below: int | None = None,
    start: int | None = None,
    opening: str | None = None,
    order: str | None = None,
    runner: Runner | None = None,
) -> Sequence:
    """The sequence of an A-number from the catalog, or of a formula in which ``a`` is the scorer.

    ``below`` bounds searches and counts, and ``start`` is the first term of a recurrence, and ``opening``
    what its ``said`` reads before the names of the terms. With an
    ``order`` ("numeric", "alphabetical", "reverse" or "by-word"), n runs through the range in that order.

    >>> sequence("A113172").terms(5)
    [13, 3, 6, 8, 7]
    >>> sequence("a(n) | n").terms(5)
    [0, 12, 51, 60, 88]
    """
    if A_NUMBER.fullmatch(definition.strip()):
        if any(given is not None for given in (scorer, below, start, opening, order)):
            raise InputError(
                f"{definition.strip().upper()} brings its own scoring, range, order and first term"
            )
        return lookup(definition.strip(), runner)
    return Sequence(
        defined_by(
            definition,
            environment_of(scorer, below, runner),
            definition_of,
            start=start,
            opening=opening,
            order=order,
        )
    )


class Count(int):
    """How many there are. ``ending`` says how far that holds."""

    ending: Ending


def count(
    condition: str, scorer: Scorer | None = None, *, below: int | None = None, runner: Runner | None = None
) -> Count:
    """How many n in ``0 <= n < below`` satisfy a condition. Without ``below``, a warning states the range.

    >>> count("isprime(a(n))", below=10**12)
    192471898520
    """
    search = search_to_count(condition, environment_of(scorer, below, runner), definition_of)
    found = Count(search.count())
    found.ending = search.ending
    if search.ending.below != below:
        warnings.warn(f"counted for n < {brief(search.ending.below or 0)}", stacklevel=2)
    return found


def write_bfile(
    sequence: Sequence, path: StrPath, count: int = DEFAULT_TERMS, first: int | None = None
) -> Path:
    """Write a b-file, whole or not at all, to a file or into a folder, and return its path.

    A list that ends early, an erratum or a size that the OEIS does not take is reported as a warning.
    """
    target = Path(path) / file_name(sequence) if Path(path).is_dir() else path
    with write_whole(target) as file:
        notes = write_bfile_to(file, sequence, count, first)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Path(target)


def environment_of(scorer: Scorer | None, below: int | None, runner: Runner | None) -> Environment:
    scorer = given_or_default(scorer)
    number_range(scorer, below)  # refuses a bad one now
    return Environment(scorer, None if below is None else int(below), runner)


def solve(
    equation: str | None = None,
    numbers: Iterable[int] | None = None,
    *,
    terms: str | Iterable[int] | None = None,
    first: int | None = None,
    distinct: bool = False,
    min: int | None = None,
    max: int | None = None,
    lang: NamesSource = "en",
    ordinal: bool = False,
    zillions: str = "standard",
    digits: bool = False,
) -> "Solution":
    """Small letter values under which an equation holds for the numbers, or the reason that there are none.

    Given ``terms`` from n = ``first`` instead, the values behind them.

    >>> solve("a(n) = n", range(13), distinct=True).table["t"]
    10
    >>> solve("a(n) = n", range(14), distinct=True).combination
    [(3, 1), (10, 1), (13, -1)]
    """
    from scrabblomics.oeis.published import parse_terms
    from scrabblomics.solving.problems import checked_integers, system_of
    from scrabblomics.solving.recovery import recovered
    from scrabblomics.solving.solver import checked_bounds, solved

    spelling, limits = load_spelling(lang, ordinal, zillions, digits), checked_bounds(min, max, distinct)
    if equation is not None and numbers is not None and terms is None and first is None:
        return solved(system_of(equation, numbers, spelling, sequence), limits)
    if terms is None or equation is not None or numbers is not None:
        raise InputError('give an equation and its numbers, like solve("a(n) = n", range(13)), or terms=')
    listed = checked_integers(parse_terms(terms) if isinstance(terms, str) else terms, "term")
    return recovered(spelling, listed, None if first is None else as_integer(first, "first"), limits)
