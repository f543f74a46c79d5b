"""The descent in dictionary order: always go on from the name so far that sorts first."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from scrabblomics.automata.descent import Guide, Landing
from scrabblomics.automata.machine import Span
from scrabblomics.automata.reading import piece, pieces
from scrabblomics.spelling.grammar import BASE, START
from scrabblomics.spelling.names import Spelling
from scrabblomics.support.errors import InputError, quoted, suggestion
from scrabblomics.support.integers import groups_of
from scrabblomics.text.alphabet import alphabet_of, letters_of

_LAST_CHARACTER = 0x10FFFF


class Order(StrEnum):
    NUMERIC = "numeric"
    ALPHABETICAL = "alphabetical"
    REVERSE = "reverse"
    #: A space or hyphen comes before any letter.
    BY_WORD = "by-word"

    @classmethod
    def called(cls, name: object) -> "Order":
        try:
            return cls(str(name).lower())
        except ValueError:
            hint = suggestion(str(name), map(str, cls)) or f"; choose from {', '.join(cls)}"
            raise InputError(f"unknown order {quoted(str(name))}{hint}") from None


@dataclass(frozen=True)
class Dictionary:
    """The names of a spelling in one of the orders by letter."""

    spelling: Spelling
    order: Order

    def sorted(self, numbers: Iterable[int]) -> list[int]:
        """By spelling each. Numbers that have the same name stay in order of size."""
        key = alphabet_of(self.spelling.lang).key
        return sorted(
            numbers,
            key=lambda n: (key(self._text(self.spelling.name(n))), n),
            reverse=self.order is Order.REVERSE,
        )

    def walk(self, parts: Iterable[tuple[Guide[Any], Span]], skip: int = 0) -> Iterator[Landing]:
        """The wanted numbers of the spans in this order, one at a time, after a measure of ``skip``.

        Each costs a few steps of a heap. A jump passes over some thousand branches a place.
        """
        frontier = _Frontier(self)
        for guide, span in parts:
            if guide.measure(span):
                frontier.open(guide, span, *self._beginning(span))
        while frontier.heap:
            first = frontier.pop()
            if first.node.span.place and not skip:
                frontier.go_into(first)
                continue
            # The names under this branch mingle only with those of the branches that begin like it.
            cluster, size = [first], first.measure
            while frontier.heap and frontier.heap[0].key.startswith(first.key):
                cluster.append(frontier.pop())
                size += cluster[-1].measure
            if size <= skip:
                skip -= size
            elif first.node.span.place:
                frontier.put_back(cluster[1:])
                frontier.go_into(first)
            else:  # whole names, alike but for accents or case
                measures = {branch.number: branch.measure for branch in cluster}
                for n in self.sorted(measures) if len(measures) > 1 else measures:
                    if measures[n] > skip:
                        yield Landing([n], skip)
                    skip = max(0, skip - measures[n])

    def key(self, text: str, ends: bool) -> str:
        """Of a piece. The keys of a name's pieces, joined, sort as the name does but for ties."""
        key = alphabet_of(self.spelling.lang).primary(self._text(text))
        if self.order is not Order.REVERSE:
            return key + "\0" * ends
        return "".join([chr(_LAST_CHARACTER - ord(c)) for c in key]) + chr(_LAST_CHARACTER) * ends

    def _text(self, written: str) -> str:
        return written if self.order is Order.BY_WORD else letters_of(written)

    def _beginning(self, span: Span) -> tuple[str, int]:
        """The key and the grammar's state after the groups above a span."""
        key, state = "", START
        groups = groups_of(span.prefix)
        for above, group in zip(range(len(groups), 0, -1), groups, strict=True):
            text, state = piece(self.spelling, span.place + above, state, group)
            key += self.key(text, ends=False)
        return key, state


@lru_cache(256)
def _keys(dictionary: Dictionary, place: int, state: int) -> list[str]:
    return [dictionary.key(text, ends=not place) for text, _ in pieces(dictionary.spelling, place, state)]


class _Node(NamedTuple):
    """A span whose groups are gone through in the order of their pieces."""

    guide: Guide[Any]
    span: Span
    key: str
    state: int
    #: The key of each piece that is left, with its group and measure.
    rest: Iterator[tuple[str, int, int]]


class _Branch(NamedTuple):
    key: str
    serial: int
    node: _Node
    group: int
    measure: int
    #: Is it the one of its node that stands for those after it?
    leads: bool

    @property
    def number(self) -> int:
        return self.node.span.prefix * BASE + self.group


class _Frontier:
    """The branches not yet taken. No name under one sorts before its key."""

    def __init__(self, dictionary: Dictionary):
        self._dictionary, self._serials = dictionary, count()
        self.heap: list[_Branch] = []

    def open(self, guide: Guide[Any], span: Span, key: str, state: int) -> None:
        while True:
            keys = _keys(self._dictionary, span.place, state)
            groups, measures = (column.tolist() for column in guide.choices(span))
            branches = sorted(zip(map(keys.__getitem__, groups), groups, measures, strict=True))
            # A zero group that writes nothing would mingle with all the others, so it is entered at once.
            is_silent = bool(branches) and branches[0][:2] == ("", 0)
            self._offer(_Node(guide, span, key, state, iter(branches[is_silent:])))
            if not is_silent:
                return
            span, state = guide.child(span, 0), piece(self._dictionary.spelling, span.place, state, 0)[1]

    def go_into(self, branch: _Branch) -> None:
        guide, span, _, state, _ = branch.node
        following = piece(self._dictionary.spelling, span.place, state, branch.group)[1]
        self.open(guide, guide.child(span, branch.group), branch.key, following)

    def pop(self) -> _Branch:
        branch = heapq.heappop(self.heap)
        if branch.leads:
            self._offer(branch.node)
        return branch

    def put_back(self, branches: list[_Branch]) -> None:
        for branch in branches:
            heapq.heappush(self.heap, branch._replace(leads=False))

    def _offer(self, node: _Node) -> None:
        if following := next(node.rest, None):
            key, group, measure = following
            heapq.heappush(
                self.heap, _Branch(node.key + key, next(self._serials), node, group, measure, True)
            )
