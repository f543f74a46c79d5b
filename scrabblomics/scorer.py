"""The sequence a(n) of one spelling and one table, and the questions that it answers exactly."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from os import PathLike

import numpy as np

from scrabblomics.automata.intset import IntSet
from scrabblomics.automata.machine import Ints
from scrabblomics.automata.scoring import SEARCH_LIMIT, Scoring
from scrabblomics.automata.selection import Selection, distribution, first_reaching
from scrabblomics.automata.summaries import Totals, extremes, summary
from scrabblomics.spelling import NamesSource, load_spelling
from scrabblomics.spelling.coverage import table_for
from scrabblomics.spelling.sources import caution
from scrabblomics.support.endings import Cause, Ending
from scrabblomics.support.errors import (
    InputError,
    NoSuchNumberError,
    Remedy,
    SearchEndedError,
    check_type,
    quoted,
)
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.jobs import check_memory
from scrabblomics.tables import TableSource
from scrabblomics.tables.table import Table

DEFAULT_BELOW = 10**66
PLAIN_BELOW = 10**5


class Scorer:
    """Spell an integer and score its letters.

    ``table`` is a built-in name, a file or a dict of letter values. ``lang`` is a language, or your own
    names as a file, a mapping or a function of n. Searches and counts range over
    ``0 <= n < below``, or from 1 if ``positive``, which is the default for ordinals and Roman numerals.

    >>> a = Scorer(table="scrabble", lang="en")
    >>> a(12), a.name(12), a.smallest(100)
    (12, 'twelve', 255555)
    """

    def __init__(
        self,
        table: TableSource = "scrabble",
        lang: NamesSource = "en",
        *,
        ordinal: bool = False,
        zillions: str = "standard",
        digits: bool = False,
        positive: bool | None = None,
    ):
        check_type(table, str | PathLike | Mapping | Table, "a table: a built-in name, a path or a dict")
        check_type(zillions, str, "the name of a system of zillions")
        spelling = load_spelling(lang, ordinal, zillions, digits)
        loaded = table_for(table, spelling)
        self.positive = bool(ordinal or spelling.first) if positive is None else bool(positive)
        spelling.check(int(self.positive))
        if unchecked := caution(spelling.lang, spelling.ordinal):
            warnings.warn(unchecked, stacklevel=2)
        #: Internal.
        self.scoring = Scoring(spelling, loaded)

    def __call__(self, n: int | str) -> int:
        """The score of an integer's name, or of a word."""
        if not isinstance(n, str):
            return self.scoring.score(as_integer(n, "n"))
        if any(map(str.isdigit, n)):  # "12" would score 0
            raise InputError(f"n must be an integer or a word without digits, not the text {quoted(n)}")
        return self.scoring.table.score(n)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scorer) and (self.scoring, self.positive) == (other.scoring, other.positive)

    def __hash__(self) -> int:
        return hash((self.scoring, self.positive))

    def __repr__(self) -> str:
        return f"<Scorer: {self.description}>"

    @property
    def description(self) -> str:
        """The table and the spelling, for captions."""
        return self.scoring.description

    @property
    def exact(self) -> bool:
        """Is there an automaton? Without one, numbers are spelled one at a time and nothing is proved."""
        return self.scoring.exact

    def name(self, n: int) -> str:
        return self.scoring.spelling.name(as_integer(n, "n"))

    def values(self, start: int, stop: int) -> Ints:
        """``[a(n) for n in range(start, stop)]``, as an array."""
        start, stop = as_integer(start, "start"), as_integer(stop, "stop")
        check_memory(f"an array of {brief(stop - start)} terms", 8 * (stop - start), Remedy.STREAM)
        return self.scoring.values(start, stop)

    def distribution(self, below: int | None = None) -> dict[int, int]:
        """``Counter(a(n) for n in range(below))``, in order of score. ``below`` is 10^66 by default.

        >>> Scorer().distribution()[20]
        115
        """
        self._check_bound(below)
        start, stop = number_range(self, below)
        return distribution(self.scoring.machine(stop), start, stop) if start < stop else {}

    def smallest(self, score: int, below: int | None = None) -> int:
        """``next(n for n in range(below) if a(n) == score)``, by default as far as names and limits go.

        Raises ``NoSuchNumberError`` if there is provably none, and ``LimitError`` if the search gave up.
        """
        score = as_integer(score, "a score")
        start, stop = number_range(self, below, SEARCH_LIMIT)
        if below is None:
            stop = min(stop, self.scoring.bounds.horizon(score) or stop)
        if not self.scoring.bounds.never_scores(score):
            for machine, low, high in self.scoring.stages(start, stop):
                if (found := Selection(machine, IntSet(score, 1)).first(low, high)) is not None:
                    return found
        raise _none_found(self, score, below, stop)

    def largest(self, score: int, below: int | None = None) -> int:
        """``max(n for n in range(below) if a(n) == score)``. ``below`` is 10^66 by default.

        >>> Scorer().largest(20) == 9 * 10**63
        True
        """
        self._check_bound(below)
        return largest_in_range(self, as_integer(score, "a score"), below)

    def numbers(self, scores: Iterable[int], below: int | None = None) -> Iterator[int]:
        """``(n for n in range(below) if a(n) in scores)``, however sparse. ``below`` is 10^66 by default.

        >>> from itertools import islice
        >>> list(islice(Scorer("only:e").numbers([0]), 18, 21))
        [66, 2000, 2002]
        """
        check_type(scores, Iterable, "the scores in a list")
        listed = [as_integer(score, "a score") for score in scores]
        self._check_bound(below)
        start, stop = number_range(self, below)
        self.scoring.check_searchable(stop)

        def batches() -> Iterator[list[int]]:
            for machine, low, high in self.scoring.stages(start, stop):
                least, greatest = extremes(machine, low, high)
                wanted = np.array([score for score in listed if least <= score <= greatest], dtype=np.int64)
                yield from Selection(machine, IntSet.of(wanted)).numbers(low, high)

        return chain.from_iterable(batches())

    def records(self, below: int | None = None) -> Iterator[int]:
        """The n that score more than all before them, by default as far as names and limits go."""
        start, stop = number_range(self, below, SEARCH_LIMIT)
        found: int | None = start if start < stop else None
        while found is not None:
            yield found
            goal, stages = self(found) + 1, self.scoring.stages(start, stop)
            searched = (first_reaching(machine, goal, low, high) for machine, low, high in stages)
            found = next((n for n in searched if n is not None), None)
        if below is None and stop != self.scoring.spelling.limit:
            ending = range_ending(self, stop, below)
            raise SearchEndedError(f"there are no more records {ending.bound}", ending.remedy)

    def total(self, last: int) -> int:
        """``sum(a(n) for n in range(last + 1))``, from 1 if ``positive``."""
        last = as_integer(last, "the end of a total", least=-1)
        if last < self.positive:
            return 0
        self.scoring.spelling.check(last)
        return summary(Totals, self.scoring.machine(last + 1)).within(int(self.positive), last + 1)[1]

    def _check_bound(self, below: int | None) -> None:
        if below is None and not self.exact:
            raise InputError(f"give below: this scoring ({self.description}) is spelled a number at a time")


def largest_in_range(scorer: Scorer, score: int, below: int | None) -> int:
    """``Scorer.largest`` for a caller that states the range, and so may use the plain path's default."""
    start, stop = number_range(scorer, below)
    found = Selection(scorer.scoring.machine(stop), IntSet(score, 1)).last(start, stop)
    if found is None:
        raise _none_found(scorer, score, below, stop)
    return found


def given_or_default(scorer: Scorer | None) -> Scorer:
    if not isinstance(scorer, Scorer | None):
        raise InputError(f"expected a Scorer, such as Scorer(table='letters'), not {scorer!r}")
    return scorer or Scorer()


def number_range(
    scorer: Scorer, below: int | None, default: int = DEFAULT_BELOW, plain: int = PLAIN_BELOW
) -> tuple[int, int]:
    """The start and stop of a scorer's range, which never goes past the last name."""
    stop = (default if scorer.exact else plain) if below is None else as_integer(below, "the bound", least=0)
    return int(scorer.positive), min(stop, scorer.scoring.spelling.limit or stop)


def describe_range(start: int, stop: int) -> str:
    return f"{brief(start)} <= n < {brief(stop)}"


def range_ending(scorer: Scorer, stop: int, below: int | None) -> Ending:
    """Why a range ends there."""
    if stop == below:
        return Ending.at(Cause.GIVEN_BOUND, stop)
    if stop == scorer.scoring.spelling.limit:
        return Ending.at(Cause.NAMES_END, stop)
    return Ending.at(Cause.SEARCHES_END if stop >= SEARCH_LIMIT else Cause.DEFAULT_BOUND, stop)


def _none_found(scorer: Scorer, score: int, below: int | None, stop: int) -> Exception:
    known, ending = scorer.scoring.bounds, range_ending(scorer, stop, below)
    if stop != below and known.is_settled(score, stop):
        return NoSuchNumberError(
            f"no n{'' if known.is_endless else ' with a name'} has the score {brief(score)}"
        )
    statement = f"no n below {brief(stop)} has the score {brief(score)}{ending.where}"
    return NoSuchNumberError(statement) if stop == below else SearchEndedError(statement, ending.remedy)
