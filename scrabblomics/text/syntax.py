"""A pattern as ``re`` itself parses it, so that nothing here can read it in another way.

The parser is private to ``re``. This module alone knows its trees, and turns them into five kinds of node.
"""

import re
import warnings
from dataclasses import dataclass
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from scrabblomics.support.errors import InputError, quoted


@dataclass(frozen=True)
class Test:
    """One character, or (``^``, ``$``, ``\\b``) a place between two. ``re`` decides what passes."""

    passes: re.Pattern[str]
    reads: bool
    #: The code points at which the answer may change; None where Unicode's tables have a say.
    edges: tuple[int, ...] | None


@dataclass(frozen=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Node"
    least: int
    most: int | None


@dataclass(frozen=True)
class Irregular:
    """What our automata do not follow. It tries its parts, and goes on in one way or in each of theirs."""

    name: str
    parts: tuple["Node", ...] = ()
    one_way: bool = True


Node = Test | Series | Choice | Repeat | Irregular

_DEEPEST = 100


def parse(source: str) -> tuple[re.Pattern[str], Node]:
    """The compiled pattern and its tree, or an error that says what is wrong with it."""
    try:
        with warnings.catch_warnings():
            # What ``re`` warns of, such as [[:alpha:]], does not mean what its writer thinks.
            warnings.simplefilter("error")
            tree = _parser.parse(source)
            return re.compile(source), _Reader().series(tree, tree.state.flags, 0)
    except re.error as error:
        cause = error.msg if error.pos is None else f"{error.msg} at character {error.pos + 1}"
    except RecursionError:
        cause = "its brackets are nested too deeply"
    except (OverflowError, ValueError, Warning) as error:
        cause = str(error)[:1].lower() + str(error)[1:]
    raise InputError(f"the pattern {quoted(source)} cannot be read: {cause}")


class _Reader:
    def __init__(self) -> None:
        self._tests: dict[tuple[str, int], Test] = {}

    def series(self, items: Any, flags: int, depth: int) -> Node:
        if depth > _DEEPEST:
            raise RecursionError
        return Series(tuple(self._node(kind, value, flags, depth + 1) for kind, value in items))

    def _node(self, kind: Any, value: Any, flags: int, depth: int) -> Node:
        def inner(items: Any) -> Node:
            return self.series(items or (), flags, depth)

        match kind.name:
            case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN" | "AT":
                return self._test(kind, value, flags)
            case "SUBPATTERN":
                group = self.series(value[3], _compiler._combine_flags(flags, value[1], value[2]), depth)
                if value[1] & (re.ASCII | re.UNICODE):  # ``re.search`` heeds such a flag only in some places
                    return Irregular("a group with the flag a or u", (group,), one_way=False)
                return group
            case "BRANCH":
                return Choice(tuple(map(inner, value[1])))
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":  # lazy or greedy, the same texts match
                repeat = Repeat(
                    inner(value[2]), value[0], None if value[1] == _parser.MAXREPEAT else value[1]
                )
                return Irregular("a possessive repeat", (repeat,)) if "POSS" in kind.name else repeat
            case "FAILURE":
                return Choice(())
            case "ATOMIC_GROUP":
                return Irregular("an atomic group", (inner(value),))
            case "ASSERT" | "ASSERT_NOT":
                return Irregular("a look-ahead" if value[0] > 0 else "a look-behind", (inner(value[1]),))
            case "GROUPREF":
                return Irregular("a back-reference")
            case "GROUPREF_EXISTS":
                return Irregular("a conditional group", (inner(value[1]), inner(value[2])), one_way=False)
        raise ValueError(f"{kind.name} is not supported")

    def _test(self, kind: Any, value: Any, flags: int) -> Test:
        key = repr((kind, value)), flags
        if key not in self._tests:
            state = _parser.State()
            state.flags = flags
            tree = _parser.SubPattern(state, [(kind, value)])
            if kind.name != "AT":  # a run of them passes just where its first does, and surveys are quicker
                tree = _parser.SubPattern(state, [(_parser.MAX_REPEAT, (1, _parser.MAXREPEAT, tree))])
            passes = _compiler.compile(tree)
            edges = _edges(value if kind.name == "IN" else [(kind, value)])
            self._tests[key] = Test(passes, kind.name != "AT", None if edges and flags & re.I else edges)
        return self._tests[key]


def _edges(items: Any) -> tuple[int, ...] | None:
    edges: list[int] = []
    for kind, value in items:
        if kind.name == "CATEGORY":
            return None
        if kind.name in ("LITERAL", "NOT_LITERAL", "RANGE"):
            first, last = value if kind.name == "RANGE" else (value, value)
            edges += first, last + 1
    return tuple(edges)
