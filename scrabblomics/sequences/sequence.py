"""A sequence as users see it."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from scrabblomics.sequences.definition import Definition
from scrabblomics.support.endings import Ending
from scrabblomics.support.errors import NamesEndedError, Remedy, SearchEndedError
from scrabblomics.support.integers import as_integer
from scrabblomics.support.jobs import check_memory, report


class Terms(list[Any]):
    """Terms from the index ``offset`` on. If there are fewer than were asked for, ``ending`` says why."""

    offset: int
    ending: Ending | None


class Stream:
    """Terms from the index ``offset`` on, in batches. Once they run out, ``ending`` is as for ``Terms``."""

    def __init__(self, definition: Definition, offset: int, wanted: int):
        self.offset = offset
        self.ending: Ending | None = None
        self._definition, self._wanted = definition, wanted

    def __iter__(self) -> Iterator[list[Any]]:
        left = self._wanted
        with closing(self._definition.batches(self.offset, self._wanted)) as batches:
            while left:
                try:
                    batch = next(batches)[:left]
                except StopIteration as stop:
                    self.ending = stop.value
                    return
                except (SearchEndedError, NamesEndedError) as error:
                    if isinstance(error, NamesEndedError) and left == self._wanted:
                        raise
                    self.ending = Ending.by(error)
                    return
                if batch:
                    left -= len(batch)
                    report(self._definition.environment.runner, "terms", self._wanted - left, self._wanted)
                    yield batch


class Sequence:
    """A sequence whose first index is ``offset``. Get one from ``sequence()``."""

    def __init__(self, definition: Definition):
        #: Internal.
        self.definition = definition
        #: The A-number or the formula.
        self.name = definition.name
        self.offset = definition.offset
        self.scorer = definition.environment.scorer

    def __repr__(self) -> str:
        return f"<Sequence {self.definition.title}>"

    def terms(self, count: int = 20, first: int | None = None) -> Terms:
        """``count`` terms from the index ``first``. Warns if a search stopped before it had them all."""
        stream = self.stream(count, first)
        terms = Terms()
        for batch in stream:
            terms += batch
            check_memory("a list of so many terms", 40 * len(terms), Remedy.STREAM)
        terms.offset, terms.ending = stream.offset, stream.ending
        if terms.ending and not terms.ending.complete:
            warnings.warn(f"{len(terms)} terms of {self.name}: {terms.ending.reason}", stacklevel=2)
        return terms

    def stream(self, count: int, first: int | None = None) -> Stream:
        """The same terms in batches, in constant memory."""
        first = self.offset if first is None else as_integer(first, "the first index")
        count = as_integer(count, "the number of terms", least=0)
        self.definition.check(first, count)
        return Stream(self.definition, first, count)

    @property
    def range(self) -> str | None:
        """The range of n that the terms depend on, if they do."""
        return self.definition.range
