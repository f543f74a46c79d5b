"""From a pattern's tree to the automaton that searches for it: Thompson's construction, then subsets.

The libraries that do this (interegular, greenery) have no ``^``, ``$`` or ``\\b``, take ``\\w`` for ASCII,
and cannot be stopped when the states multiply. Here ``re`` itself parses, and judges every character.
"""

import re
import sys
from array import array
from functools import cache, lru_cache

from scrabblomics.support.errors import LimitError
from scrabblomics.text.dfa import Dfa
from scrabblomics.text.syntax import Choice, Irregular, Node, Repeat, Series, Test

MOST_STATES = 2000
#: Steps and not seconds, so that a pattern has an automaton on every machine or on none. About half a second.
_MOST_WORK = 2_000_000
_WORK_OF_A_NODE = 50
_WORK_OF_A_SURVEY = 30_000

_FOUND = 0
_LINE_BREAK = ord("\n")
_WORD = re.compile(r"\w+")

#: The nodes that are waited at, and a stand-in for the last character read.
_State = tuple[frozenset[int], str]
_MATCHED: _State = frozenset({_FOUND}), ""


def searcher(tree: Node) -> Dfa:
    """The automaton of the texts in which the pattern is found. A LimitError says in a clause why not."""
    return _Builder(tree).automaton()


class _Builder:
    def __init__(self, tree: Node):
        self._work = 0
        #: Each node has a test to pass, or none, and the nodes that follow it.
        self._nodes: list[tuple[Test | None, list[int]]] = [(None, [])]
        self._first = self._add(tree, _FOUND)
        tests = {id(test): test for test, _ in self._nodes if test}.values()
        self._reading = [test for test in tests if test.reads]
        # Of all tests of a place, only \b and \B tell the middle of one text from that of another.
        self._sees_words = any(
            test.passes.match("a ", 1) or test.passes.match("aa", 1) for test in tests if not test.reads
        )

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise LimitError("its automaton would take too long to build")

    def _node(self, test: Test | None, following: list[int]) -> int:
        self._nodes.append((test, following))
        return len(self._nodes) - 1

    def _add(self, tree: Node, then: int) -> int:
        """The node from which a match of the tree leads to ``then``."""
        self._spend(_WORK_OF_A_NODE)
        match tree:
            case Test():
                return self._node(tree, [then])
            case Series(parts):
                for part in reversed(parts):
                    then = self._add(part, then)
                return then
            case Choice(parts):
                return self._node(None, [self._add(part, then) for part in parts])
            case Repeat(part, least, most):
                first = self._node(None, [then])
                if most is None:
                    self._nodes[first][1].append(self._add(part, first))
                for _ in range(least, most or 0):
                    first = self._node(None, [self._add(part, first), then])
                for _ in range(least):
                    first = self._add(part, first)
                return first
            case Irregular(name):
                raise LimitError(f"it has {name}")

    def _stand_in(self, character: str) -> str:
        """A character that no test of a place can tell from this one."""
        if not self._sees_words or not _WORD.match(character):
            return " "
        return "a" if character.isascii() else "é"

    def _kinds(self) -> tuple[list[int], list[int], list[tuple[frozenset[int], str]]]:
        """Runs of code points, the kind of each run, and for each kind the tests passed and the stand-in."""
        found = {0, 128, *(_surveyed_edges(_WORD) if self._sees_words else ())}
        for test in self._reading:
            if test.edges is None:
                self._spend(_WORK_OF_A_SURVEY)
            found.update(_surveyed_edges(test.passes) if test.edges is None else test.edges)
        # No text has a line break, so it gets no run of its own.
        edges = sorted({edge + (edge == _LINE_BREAK) for edge in found if edge <= sys.maxunicode})
        self._spend(len(edges) * len(self._reading))
        numbers: dict[tuple[frozenset[int], str], int] = {}
        kinds = []
        for character in map(chr, edges):
            passed = frozenset(id(test) for test in self._reading if test.passes.match(character))
            kinds.append(numbers.setdefault((passed, self._stand_in(character)), len(numbers)))
        return edges, kinds, list(numbers)

    def _ready(self, state: _State, coming: str) -> list[tuple[int, int]] | None:
        """The tests that the coming character may pass, each with its next node. None after a match."""
        waiting, last = state
        seen = {self._first, *waiting}
        stack, ready = list(seen), []
        while stack:
            test, following = self._nodes[stack.pop()]
            if test and test.reads:
                ready.append((id(test), following[0]))
            elif not test or test.passes.match(last + coming, len(last)):
                fresh = set(following) - seen
                seen |= fresh
                stack += fresh
        self._spend(2 * len(seen))
        return None if _FOUND in seen else ready

    def automaton(self) -> Dfa:
        edges, kinds, meanings = self._kinds()
        stand_ins = {"", *(stand_in for _, stand_in in meanings)}
        states: list[_State] = [(frozenset(), "")]
        numbers = {states[0]: 0}
        rows, accepting = [], set()
        for number, state in enumerate(states):
            ready = {coming: self._ready(state, coming) for coming in stand_ins}
            if ready[""] is None:
                accepting.add(number)
            row = []
            for passed, coming in meanings:
                moves = ready[coming]
                self._spend(8 + len(moves or ()) // 4)
                nodes = frozenset(node for test, node in moves or () if test in passed)
                target = _MATCHED if moves is None or _FOUND in nodes else (nodes, coming)
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                row.append(numbers[target])
            rows.append(row)
            if len(states) > MOST_STATES:
                raise LimitError(f"its automaton would have over {MOST_STATES} states")
        return Dfa(edges, kinds, rows, accepting)


@cache
def _every_character() -> str:
    codec = f"utf-32-{sys.byteorder[0]}e"
    return array("I", range(sys.maxunicode + 1)).tobytes().decode(codec, "surrogatepass")


@lru_cache(256)
def _surveyed_edges(passes: re.Pattern[str]) -> list[int]:
    """Where the answer of a test changes, found by asking it about every character."""
    return [edge for run in passes.finditer(_every_character()) for edge in run.span()]
