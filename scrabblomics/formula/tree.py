"""The tree of a formula whose names have been looked up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "|")
#: Functions whose first argument is a condition in the variable k.
BINDERS = ("howmany", "least", "nth")
#: Functions whose value depends on the range, and those that search it for a number.
RANGED = ("largest", "count")
SEEKING = ("smallest", "record", "byscore", "least", "nth")


@dataclass(frozen=True, eq=False)
class Node:
    """``op`` is an operator, or one of these, with what ``value`` then holds.

    int: the number. var: its name. score: the engine. entry: a catalog sequence. call: a function's name.
    """

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    is_condition: bool = False

    @cached_property
    def free(self) -> frozenset[str]:
        """The variables that the value depends on."""
        if self.op == "var":
            return frozenset([self.value])
        free = [arg.free for arg in self.args]
        if self.op == "call" and self.value in BINDERS:
            free[0] -= {"k"}
        return frozenset().union(*free)

    @cached_property
    def size(self) -> int:
        return 1 + sum(arg.size for arg in self.args)

    def is_variable(self, name: str) -> bool:
        return self.op == "var" and self.value == name

    def is_score_of(self, name: str) -> bool:
        return self.op == "score" and self.args[0].is_variable(name)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(node.args)

    def calls(self, *names: str) -> bool:
        return any(node.op == "call" and node.value in names for node in self.walk())


def conjuncts(condition: Node) -> list[Node]:
    return (
        [part for arg in condition.args for part in conjuncts(arg)] if condition.op == "and" else [condition]
    )


def all_of(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Node("and", tuple(parts), is_condition=True)
