"""Sequences: a value for each index, the numbers that satisfy a condition, or a recurrence."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import chain, count
from typing import Any

from scrabblomics.automata.core import Engine
from scrabblomics.formula.context import SEARCHES, Context, Remembered
from scrabblomics.formula.parse import Lookup, parse
from scrabblomics.formula.scan import Scan, failure_at
from scrabblomics.formula.search import Ending, Search
from scrabblomics.formula.tree import Node
from scrabblomics.formula.vectors import DividedByZeroError, Number, as_array, elementwise
from scrabblomics.support.errors import InputError, NamesEndedError, ScrabblomicsError, SearchEndedError
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.jobs import MAX_SCAN, Runner, check_memory, check_scan, report

_ON_THE_SCORER = ("smallest", "largest", "count", "record", "byscore", "total", "height", "attractor")

Batches = Generator[list[int], None, Ending | None]


class Terms(list[int]):
    """Terms from the index ``offset`` on. If there are fewer than were asked for, ``ending`` says why."""

    offset: int
    ending: Ending | None


class Stream:
    """Terms from the index ``offset`` on, in batches. Once they run out, ``ending`` is as for ``Terms``."""

    def __init__(self, sequence: "Sequence", offset: int, wanted: int):
        self.offset = offset
        self.ending: Ending | None = None
        self._sequence, self._wanted = sequence, wanted

    def __iter__(self) -> Iterator[list[int]]:
        left = self._wanted
        with closing(self._sequence._batches(self.offset, self._wanted)) as batches:
            while left:
                try:
                    batch = next(batches)[:left]
                except StopIteration as stop:
                    self.ending = stop.value
                    return
                except (SearchEndedError, NamesEndedError) as error:
                    if isinstance(error, NamesEndedError) and left == self._wanted:
                        raise
                    self.ending = Ending(f"stopped {error}")
                    return
                if batch:
                    left -= len(batch)
                    report(self._sequence._context.runner, "terms", self._wanted - left, self._wanted)
                    yield batch


class Sequence(ABC):
    """A sequence of integers whose first index is ``offset``. Get one from ``sequence()``."""

    #: Is this just a(n)? The planner can then treat the A-number as a score.
    _is_the_score = False
    #: The first term, if this is a recurrence.
    _start: int | None = None
    #: None for a catalog entry that has a generator.
    _tree: Node | None = None

    def __init__(self, name: str, context: Context, offset: int):
        #: The A-number or the formula.
        self.name = name
        self.offset = offset
        self.scorer = context.scorer
        self._context = context

    def __repr__(self) -> str:
        return f"<Sequence {self._title}>"

    @property
    def _scorings(self) -> list[Engine]:
        """Those that the terms depend on. ``letters(n)`` or an A-number need not use the scorer's."""
        own = self.scorer.scoring
        if self._tree is None:
            return [own]
        used: list[Engine] = []
        for node in reversed(list(self._tree.walk())):
            if node.op in ("score", "entry"):
                used += [node.value] if node.op == "score" else node.value._scorings
            elif node.op == "call" and node.value in _ON_THE_SCORER:
                used.append(own)
        return list({(engine.description, engine.table.path): engine for engine in used}.values())

    @property
    def _title(self) -> str:
        scorings = "; ".join(engine.description for engine in self._scorings)
        return f"{self.name}: {scorings}" if scorings else self.name

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_remembered"}

    def terms(self, count: int = 20, first: int | None = None) -> Terms:
        """``count`` terms from the index ``first``. Warns if a search stopped before it had them all."""
        stream = self.stream(count, first)
        terms = Terms()
        for batch in stream:
            terms += batch
            check_memory("a list of so many terms", 40 * len(terms), "use stream()")
        terms.offset, terms.ending = stream.offset, stream.ending
        if terms.ending and not terms.ending.complete:
            warnings.warn(f"{len(terms)} terms of {self.name}: {terms.ending.reason}", stacklevel=2)
        return terms

    def stream(self, count: int, first: int | None = None) -> Stream:
        """The same terms in batches, in constant memory."""
        first = self.offset if first is None else as_integer(first, "the first index")
        count = as_integer(count, "the number of terms", least=0)
        self._check(first, count)
        return Stream(self, first, count)

    @property
    def range(self) -> str | None:
        """The range of n that the terms depend on, if they do."""
        return None

    def _check(self, first: int, wanted: int) -> None:
        """Refuse at once what cannot be done."""
        if first < self.offset:
            raise InputError(
                f"{self.name} begins at index {self.offset}, so it has no term at {brief(first)}"
            )

    @abstractmethod
    def _batches(self, first: int, wanted: int) -> Batches:
        """At least ``wanted`` terms from the index ``first``, or fewer and the reason."""

    def _at(self, index: Number) -> Number:
        """The sequence as a function in another formula."""

        def term(at: int) -> int:
            if (found := self._remembered.get(at)) is None:
                raise SearchEndedError(f"{self.name} has no term at {brief(at)}")
            return found

        return elementwise(term, index)

    @cached_property
    def _remembered(self) -> Remembered:
        def terms() -> Iterator[int]:
            return chain.from_iterable(self._batches(self.offset, MAX_SCAN))

        return Remembered(terms, self.offset, self.name)


class _Formula(Sequence):
    _tree: Node

    def __init__(self, name: str, context: Context, offset: int, tree: Node):
        super().__init__(name, context, offset)
        self._tree = tree

    @property
    def range(self) -> str | None:
        return self._context.range_of(self._tree)


class _Values(_Formula):
    def __init__(self, name: str, context: Context, offset: int, tree: Node, has_offset: bool):
        super().__init__(name, context, offset, tree)
        self._is_the_score = tree.is_score_of("n") and tree.value is self.scorer.scoring
        self._has_offset = has_offset
        self._scan = Scan(context, tree, "n", {}, "values")

    def _check(self, first: int, wanted: int) -> None:
        if self._has_offset:
            super()._check(first, wanted)
        if wanted > MAX_SCAN:
            check_scan(self._context.runner, wanted, max(2e-7, self._scan.seconds_each(first, first + 10**4)))

    def _batches(self, first: int, wanted: int) -> Batches:
        runner = Runner() if self._tree.calls(*SEARCHES) else self._context.runner
        with closing(self._scan.pieces(first, first + wanted, runner)) as pieces:
            yield from (values for _, values in pieces)
        return None

    def _at(self, index: Number) -> Number:
        self._check(int(as_array(index).min()), 1)
        return self._context.number(self._tree, {"n": index})


class _Listing(_Formula):
    def _batches(self, first: int, wanted: int) -> Batches:
        return whole_search(self._context, self._tree).batches(skip=first - self.offset)


class _Recurrence(_Formula):
    def __init__(self, name: str, context: Context, offset: int, tree: Node, start: int):
        super().__init__(name, context, offset, tree)
        self._start = start

    def _check(self, first: int, wanted: int) -> None:
        super()._check(first, wanted)
        check_scan(self._context.runner, first - self.offset + wanted, 1e-5)

    def _batches(self, first: int, wanted: int) -> Batches:
        term = self._start
        assert term is not None
        for n in count(self.offset):
            if n > self.offset:
                try:
                    term = self._context.integer(self._tree, {"n": n, "prev": term})
                except (ScrabblomicsError, DividedByZeroError) as error:
                    raise failure_at("n", n, error) from None
            if n >= first:
                yield [term]
            elif n % 4096 == 0:
                report(self._context.runner, "earlier terms", n, first)
        return None


def whole_search(context: Context, condition: Node) -> Search:
    return Search(context, condition, "n", {}, int(context.scorer.positive), context.below)


def from_formula(
    formula: str,
    context: Context,
    start: int | None = None,
    lookup: Lookup | None = None,
    *,
    name: str | None = None,
    offset: int | None = None,
) -> Sequence:
    """The sequence that a formula defines. A catalog entry gives its own ``name`` and ``offset``."""
    tree = parse(formula, context.scorer.scoring, lookup)
    name = name or " ".join(formula.split())
    if "prev" in tree.free and tree.is_condition:
        raise InputError("prev belongs in a recurrence, which gives a number and not a condition")
    if ("prev" in tree.free) != (start is not None):
        raise InputError("a recurrence needs both: a formula with prev, and its first term as --start")
    if tree.is_condition:
        return _Listing(name, context, 1 if offset is None else offset, tree)
    first = int(context.scorer.positive) if offset is None else offset
    if start is not None:
        return _Recurrence(name, context, first, tree, as_integer(start, "the first term"))
    return _Values(name, context, first, tree, has_offset=offset is not None)


def count_satisfying(formula: str, context: Context, lookup: Lookup | None = None) -> tuple[int, int]:
    """How many n satisfy a condition, and the bound below which they were counted."""
    tree = parse(formula, context.scorer.scoring, lookup)
    if not tree.is_condition or "prev" in tree.free:
        raise InputError("count needs a condition in n, such as 'isprime(a(n))' or 'a(n) | n'")
    return whole_search(context, tree).count()
