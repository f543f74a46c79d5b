"""The sequence a(n) of one spelling and one table, and the questions that it answers exactly."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from scrabblomics.automata.automaton import Ints
from scrabblomics.automata.core import SEARCH_LIMIT, Engine
from scrabblomics.automata.scoreset import set_of
from scrabblomics.spelling import load_spelling
from scrabblomics.spelling.coverage import table_for
from scrabblomics.spelling.sources import caution
from scrabblomics.support.errors import InputError, NoSuchNumberError, SearchEndedError
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.jobs import check_memory
from scrabblomics.tables import TableSource

DEFAULT_BELOW = 10**66
PLAIN_BELOW = 10**5


class Scorer:
    """Spell an integer and score its letters.

    ``table`` is a built-in name, a file or a dict of letter values. Searches and counts range over
    ``0 <= n < below``, or from 1 if ``positive``, which is the default for ordinals and Roman numerals.

    >>> a = Scorer(table="scrabble", lang="en")
    >>> a(12), a.name(12), a.smallest(100)
    (12, 'twelve', 255555)
    """

    def __init__(
        self,
        table: TableSource = "scrabble",
        lang: str = "en",
        *,
        ordinal: bool = False,
        zillions: str = "standard",
        positive: bool | None = None,
    ):
        spelling = load_spelling(lang, ordinal, zillions)
        loaded = table_for(table, spelling)
        self.positive = bool(ordinal or spelling.first) if positive is None else bool(positive)
        spelling.check(int(self.positive))
        if unchecked := caution(spelling.lang, spelling.ordinal):
            warnings.warn(unchecked, stacklevel=2)
        #: Internal.
        self.scoring = Engine(spelling, loaded)

    def __call__(self, n: int) -> int:
        return self.scoring.score(as_integer(n, "n"))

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
        check_memory(
            f"an array of {brief(stop - start)} terms", 8 * (stop - start), "ask for a block at a time"
        )
        return self.scoring.values(start, stop)

    def distribution(self, below: int | None = None) -> dict[int, int]:
        """``Counter(a(n) for n in range(below))``, in order of score. ``below`` is 10^66 by default.

        >>> Scorer().distribution()[20]
        115
        """
        self._check_bound(below)
        start, stop = bounds(self, below)
        return self.scoring.passes(stop).distribution.within(start, stop) if start < stop else {}

    def smallest(self, score: int, below: int | None = None) -> int:
        """``next(n for n in range(below) if a(n) == score)``, by default as far as names and limits go.

        Raises ``NoSuchNumberError`` if there is provably none, and ``LimitError`` if the search gave up.
        """
        score = as_integer(score, "a score")
        start, stop = bounds(self, below, SEARCH_LIMIT)
        if below is None and self.scoring.beyond:
            stop = min(stop, self.scoring.beyond.horizon(score) or stop)
        found = None if self._never_scores(score) else self.scoring.first_scoring(score, start, stop)
        if found is None:
            raise self._none_found(score, below, stop)
        return found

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
        listed = [as_integer(score, "a score", least=0) for score in scores]
        self._check_bound(below)
        start, stop = bounds(self, below)
        self.scoring.check_searchable(stop)

        def batches() -> Iterator[list[int]]:
            for passes, low, high in self.scoring.stages(start, stop):
                top = passes.greatest.within(low, high)
                wanted = set_of(np.array([score for score in listed if score <= top], dtype=np.int64))
                yield from passes.reach.numbers(wanted, low, high)

        return chain.from_iterable(batches())

    def records(self, below: int | None = None) -> Iterator[int]:
        """The n that score more than all before them, by default as far as names and limits go."""
        start, stop = bounds(self, below, SEARCH_LIMIT)
        best = -1
        while (found := self.scoring.first_scoring(best + 1, start, stop, or_more=True)) is not None:
            yield found
            best = self(found)
        if below is None and stop != self.scoring.spelling.limit:
            raise SearchEndedError(
                f"there are no more records below {brief(stop)}, {why_range_ends(self, stop)}"
            )

    def total(self, last: int) -> int:
        """``sum(a(n) for n in range(last + 1))``, from 1 if ``positive``."""
        last = as_integer(last, "the end of a total", least=-1)
        if last < self.positive:
            return 0
        self.scoring.spelling.check(last)
        return self.scoring.passes(last + 1).totals.within(int(self.positive), last + 1)

    def _check_bound(self, below: int | None) -> None:
        if below is None and not self.exact:
            raise InputError(f"give below: this scoring ({self.description}) is spelled a number at a time")

    def _never_scores(self, score: int) -> bool:
        factor = self.scoring.beyond.common_factor if self.scoring.beyond else 1
        return score < 0 or (score % factor if factor else score) != 0

    def _none_found(self, score: int, below: int | None, stop: int) -> Exception:
        if below is not None and stop == below:
            return NoSuchNumberError(f"no n below {brief(stop)} has the score {brief(score)}")
        if self._never_scores(score) or is_past_horizon(self.scoring, score, stop):
            return NoSuchNumberError(
                f"no n{'' if self.scoring.beyond else ' with a name'} has the score {brief(score)}"
            )
        return SearchEndedError(
            f"no n below {brief(stop)} has the score {brief(score)}, {why_range_ends(self, stop)}"
        )


def largest_in_range(scorer: Scorer, score: int, below: int | None) -> int:
    """``Scorer.largest`` for a caller that states the range, and so may use the plain path's default."""
    start, stop = bounds(scorer, below)
    found = scorer.scoring.passes(stop).reach.find(score, start, stop, last=True)
    if found is None:
        raise scorer._none_found(score, below, stop)
    return found


def given_or_default(scorer: Scorer | None) -> Scorer:
    if not isinstance(scorer, Scorer | None):
        raise InputError(f"expected a Scorer, such as Scorer(table='letters'), not {scorer!r}")
    return scorer or Scorer()


def bounds(
    scorer: Scorer, below: int | None, default: int = DEFAULT_BELOW, plain: int = PLAIN_BELOW
) -> tuple[int, int]:
    """The start and stop of a scorer's range, which never goes past the last name."""
    stop = (
        (default if scorer.exact else plain)
        if below is None
        else as_integer(below, "the bound (--below)", least=0)
    )
    return int(scorer.positive), min(stop, scorer.scoring.spelling.limit or stop)


def describe_range(start: int, stop: int) -> str:
    return f"{brief(start)} <= n < {brief(stop)}"


def why_range_ends(scorer: Scorer, stop: int) -> str:
    """Why a search that the user did not bound ends there."""
    if stop == scorer.scoring.spelling.limit:
        return "where the names end"
    return "where searches end" if stop >= SEARCH_LIMIT else "the default bound; --below takes it further"


def is_past_horizon(engine: Engine, ceiling: int, stop: int) -> bool:
    """Is it known that no number from ``stop`` on scores ``ceiling`` or less?"""
    horizon = engine.horizon(ceiling)
    return horizon is not None and horizon <= stop
