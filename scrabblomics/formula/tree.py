"""The typed tree of a formula. Each node gives its value at one n, or at a block of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Protocol, Self, cast

import numpy as np

from scrabblomics.automata.machine import Machine
from scrabblomics.automata.scoring import SECONDS_TO_SPELL, Scoring
from scrabblomics.formula.environment import Environment
from scrabblomics.formula.growth import Growth
from scrabblomics.formula.vectors import (
    Block,
    Flags,
    Number,
    UndefinedError,
    Value,
    Vector,
    arithmetic,
    as_array,
    as_number,
    check_divisor,
    compare,
    elementwise,
    interleaved,
)
from scrabblomics.support.errors import InputError

#: The value of each variable. Those that are blocks have the same length.
Variables = Mapping[Hashable, Value]

#: The term where there is provably no such number, as in the OEIS. It means that only if ``may_be_none``.
NONE = -1

_SECONDS_AN_OPERATION = 1.5e-9


class Type(Enum):
    NUMBER = "a number"
    #: As a number, it is 1 or 0.
    CONDITION = "a condition"
    TEXT = "a text"


@dataclass(frozen=True, eq=False)
class Node(ABC):
    args: tuple["Node", ...]

    @property
    def type(self) -> Type:
        return Type.NUMBER

    @property
    def is_condition(self) -> bool:
        return self.type is Type.CONDITION

    @property
    def may_be_none(self) -> bool:
        """Does the value ``NONE`` stand for "no such number" here? The parser guards every use of it."""
        return False

    @cached_property
    def free(self) -> frozenset[str]:
        """The variables that the value depends on."""
        return frozenset().union(*(arg.free for arg in self.args))

    @cached_property
    def size(self) -> int:
        return 1 + sum(arg.size for arg in self.args)

    @property
    def seconds(self) -> float:
        """Rough cost of this node alone at one number of a block, for choosing plans."""
        return _SECONDS_AN_OPERATION

    def with_args(self, *args: "Node") -> Self:
        return replace(self, args=args)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(node.args)

    def functions(self) -> Iterator["Function"]:
        return (node.function for node in self.walk() if isinstance(node, Call))

    @abstractmethod
    def value(self, environment: Environment, variables: Variables) -> Value: ...

    def number(self, environment: Environment, variables: Variables) -> Number:
        """``value``, of a node that is no text."""
        return cast(Number, self.value(environment, variables))

    def truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        """A condition is false wherever a value in it is undefined; any other value is true unless 0."""
        try:
            return self._truth(environment, variables)
        except UndefinedError as error:
            if not self.is_condition:
                raise
            if error.where is None or error.where.all():
                return False
            flags = ~error.where
        flags[flags] = self.truth(environment, _only(variables, flags))
        return flags

    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        return compare("!=", self.number(environment, variables), 0)


class _Test(Node):
    @property
    def type(self) -> Type:
        return Type.CONDITION

    def value(self, environment: Environment, variables: Variables) -> Value:
        return as_number(self.truth(environment, variables))


@dataclass(frozen=True, eq=False)
class Literal(Node):
    #: A ``bool`` is a condition that the planner has settled.
    constant: int | str

    @property
    def type(self) -> Type:
        return {str: Type.TEXT, bool: Type.CONDITION}.get(self.constant.__class__, Type.NUMBER)

    def value(self, environment: Environment, variables: Variables) -> Value:
        return int(self.constant) if isinstance(self.constant, bool) else self.constant


def literal(constant: int | str) -> Literal:
    return Literal((), constant)


@dataclass(frozen=True, eq=False)
class Variable(Node):
    name: str
    #: True of ``prev`` after a term that is "no such number".
    is_none: bool = False

    @property
    def may_be_none(self) -> bool:
        return self.is_none

    @cached_property
    def free(self) -> frozenset[str]:
        return frozenset([self.name])

    def value(self, environment: Environment, variables: Variables) -> Value:
        return variables[self.name]


def is_variable(node: Node, name: str) -> bool:
    return isinstance(node, Variable) and node.name == name


@dataclass(frozen=True, eq=False)
class Arithmetic(Node):
    #: One of ``+ - * // % ^``.
    op: str

    def value(self, environment: Environment, variables: Variables) -> Value:
        left, right = self.args
        match self.op, left:
            case "%", Arithmetic(op="^", args=(base, exponent)) if not _is_small_constant(exponent):
                operands = [arg.number(environment, variables) for arg in (base, exponent, right)]
                check_divisor(operands[2])
                return cast(Number, elementwise(_modular_power, *operands))
        return arithmetic(self.op, left.number(environment, variables), right.number(environment, variables))


def balanced(op: str, terms: list[Node]) -> Node:
    """A long sum or product as a shallow tree, which recursion can walk."""
    half = len(terms) // 2
    return Arithmetic((balanced(op, terms[:half]), balanced(op, terms[half:])), op) if half else terms[0]


@dataclass(frozen=True, eq=False)
class Comparison(_Test):
    #: One of ``= != < <= > >= |``.
    op: str

    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        return compare(self.op, *[arg.number(environment, variables) for arg in self.args])


@dataclass(frozen=True, eq=False)
class Not(_Test):
    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        return self.args[0].truth(environment, variables) ^ True


@dataclass(frozen=True, eq=False)
class Junction(_Test):
    """``or`` if one true part decides it, ``and`` if a false one. Parts are evaluated only where needed."""

    decisive: bool

    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        result: bool | Flags = not self.decisive
        for part in self.args:
            if isinstance(result, bool):
                if result == self.decisive:
                    break
                result = part.truth(environment, variables)
            elif (undecided := result != self.decisive).any():
                result[undecided] = part.truth(environment, _only(variables, undecided))
        return result


def all_of(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Junction(tuple(parts), decisive=False) if parts else literal(True)


def conjuncts(condition: Node) -> list[Node]:
    if isinstance(condition, Junction) and not condition.decisive:
        return [part for arg in condition.args for part in conjuncts(arg)]
    return [condition]


@dataclass(frozen=True, eq=False)
class Choice(Node):
    """``args[1] if args[0] else args[2]``"""

    @cached_property
    def type(self) -> Type:
        return self.args[1].type if self.args[1].type is self.args[2].type else Type.NUMBER

    def value(self, environment: Environment, variables: Variables) -> Value:
        if self.is_condition:
            return as_number(self.truth(environment, variables))
        return self._chosen(environment, variables)

    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        return compare("!=", cast(Number, self._chosen(environment, variables)), 0)

    def _chosen(self, environment: Environment, variables: Variables) -> Value:
        test, *branches = self.args
        flags = test.truth(environment, variables)
        if isinstance(flags, bool) or flags.all() or not flags.any():
            return branches[0 if np.all(flags) else 1].value(environment, variables)
        values = []
        for branch, where in zip(branches, (flags, ~flags), strict=True):
            try:
                values.append(branch.value(environment, _only(variables, where)))
            except UndefinedError as error:
                if error.where is not None:
                    where[where] = error.where
                raise UndefinedError(where) from None
        return interleaved(flags, *values)


def may_give_none(formula: Node) -> bool:
    """Can a term of the formula be "no such number"?"""
    return formula.may_be_none or (isinstance(formula, Choice) and any(map(may_give_none, formula.args[1:])))


@dataclass(frozen=True, eq=False)
class Known(Node):
    """Guards a value that may be "no such number", so that it is never taken for -1."""

    #: The value as it is written, for the message. None in a comparison, which is then just false.
    written: str | None

    def value(self, environment: Environment, variables: Variables) -> Value:
        value = self.args[0].number(environment, variables)
        if not (missing := as_array(value) == NONE).any():
            return value
        if self.written is None:
            raise UndefinedError(missing if isinstance(value, Vector) else None)
        raise NoNumberError(f"{self.written} finds no such number, so there is nothing to compute with")


class NoNumberError(InputError):
    """A formula goes on to compute with "no such number"."""


class Entry(Protocol):
    """A catalog sequence, as a function in another formula."""

    @property
    def score(self) -> Scoring | None:
        """The scoring, if each term is just the score of its index."""

    @property
    def indices(self) -> tuple[int, int | None]:
        """The first index, and the one after the last if that is known."""

    @property
    def scorings(self) -> list[Scoring]: ...

    @property
    def gives(self) -> Type: ...

    @property
    def may_be_none(self) -> bool: ...

    def at(self, index: Number) -> Value: ...


@dataclass(frozen=True, eq=False)
class Term(Node):
    entry: Entry

    @property
    def type(self) -> Type:
        return self.entry.gives

    @property
    def may_be_none(self) -> bool:
        return self.entry.may_be_none

    @property
    def seconds(self) -> float:
        return score_seconds(self.entry.score) if self.entry.score else 1e-6

    def value(self, environment: Environment, variables: Variables) -> Value:
        return self.entry.at(self.args[0].number(environment, variables))


def score_seconds(scoring: Scoring) -> float:
    return 3e-9 if scoring.exact else SECONDS_TO_SPELL


class Lowerer(Protocol):
    """What a function's ``lower`` can ask and make. It speaks of the n from ``low`` on."""

    environment: Environment
    low: int

    def constant(self, node: Node) -> int | str | None:
        """The value, if it does not depend on n."""

    def shift(self, node: Node, scoring: Scoring | None = None) -> int | None:
        """c, if the node is ``n + c`` and is not negative; with a scoring, if that is exact and names it."""

    def sum(self, machine: Machine, shift: int, scoring: Scoring | None = None) -> Node:
        """The sum of a machine at ``n + shift``. If that is a score, the scoring is given too."""

    def memory(self, machine: Machine, shift: int, gives: Type) -> Node:
        """The outcome of a machine at ``n + shift``."""

    def holds_until(self, n: int) -> None:
        """What is being made is right only below this n."""

    def remark(self, text: str) -> None:
        """Tell the user why a part that looks exact is not."""


class Ranged(Enum):
    """How a function depends on the range."""

    #: It searches the range for a number, and any that it finds is right whatever the range.
    SEEKS = "seeks"
    #: Its value changes with the range.
    VARIES = "varies"


@dataclass(frozen=True, eq=False)
class Function:
    """All that the language knows of one function. Its callables must pickle, for the workers."""

    #: Like ``nth(C, i)``.
    usage: str
    help: str
    evaluate: Callable[[Environment, "Call", Variables], Value]
    takes: tuple[Type, ...] = (Type.NUMBER,)
    gives: Type = Type.NUMBER
    #: May the last argument be repeated?
    repeats: bool = False
    #: Is the first argument a formula in k?
    binds: bool = False
    #: The form that is used where the first argument is a text.
    on_text: "Function | None" = None
    #: The keyword arguments that it takes.
    options: tuple[str, ...] = ()
    #: The table that it scores by: "" for that of the formula, None for none.
    table: str | None = None
    #: Does it write the name of its first argument?
    spells: bool = False
    #: Does it read decimal digits? The OEIS has a keyword for that.
    is_decimal: bool = False
    ranged: Ranged | None = None
    #: Is one call a search of its own? Such formulas are not sent to workers a block at a time.
    is_search: bool = False
    may_be_none: bool = False
    #: The hidden variable that it depends on, if it reads the earlier terms of a recurrence.
    reads: str | None = None
    #: Does it take "no such number" as -1?
    takes_none: bool = False
    #: Rough cost at one number of a block; None for that of a score.
    seconds: float | None = 5e-9
    #: The call in terms of machines, or None if they cannot tell it.
    lower: Callable[["Call", Lowerer], Node | None] | None = None
    #: How large the value can be, given the same of the arguments. Only for a function that never fails.
    growth: Callable[["Call", list[Growth]], Growth | None] | None = None
    #: The call in a stand-alone program: an expression in the parameters of ``usage``, or the name of a
    #: function that takes them all. Definitions may come first. ``oeis/programs/writer.py`` lists the modules
    #: and the names in capitals, such as SCORE, NAME and NUMBERS, that it may use.
    python: str | None = None

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]


@dataclass(frozen=True, eq=False)
class Call(Node):
    function: Function
    #: The formula's scoring, as the function's own table and the call's options change it.
    scoring: Scoring
    #: The options as they were given.
    options: tuple[tuple[str, int | str], ...] = ()

    @property
    def type(self) -> Type:
        return self.function.gives

    @property
    def may_be_none(self) -> bool:
        return self.function.may_be_none

    @property
    def ranged(self) -> Ranged | None:
        """In an order by letter, every place depends on the whole range."""
        is_by_letter = dict(self.options).get("order", "numeric") != "numeric"
        return Ranged.VARIES if is_by_letter and self.function.ranged else self.function.ranged

    @property
    def is_score(self) -> bool:
        """Is this the score of its argument, a number?"""
        return self.function.seconds is None

    @cached_property
    def free(self) -> frozenset[str]:
        free = [arg.free for arg in self.args]
        if self.function.binds:
            free[0] -= {"k"}
        return frozenset([self.function.reads] if self.function.reads else []).union(*free)

    @property
    def seconds(self) -> float:
        return self.function.seconds or score_seconds(self.scoring)

    def value(self, environment: Environment, variables: Variables) -> Value:
        if self.is_condition:
            return as_number(self.truth(environment, variables))
        return self._result(environment, variables)

    def _truth(self, environment: Environment, variables: Variables) -> bool | Flags:
        return compare("!=", cast(Number, self._result(environment, variables)), 0)

    def _result(self, environment: Environment, variables: Variables) -> Value:
        if self.free:
            return self.function.evaluate(environment, self, variables)
        return environment.kept(self, lambda: self.function.evaluate(environment, self, variables))


def scored(node: Node) -> Scoring | None:
    """The scoring, if the node is the score of its argument."""
    if isinstance(node, Call):
        return node.scoring if node.is_score else None
    return node.entry.score if isinstance(node, Term) else None


def uses_own_table(formula: Node) -> bool:
    calls = (node for node in formula.walk() if isinstance(node, Call))
    return any(call.function.table == "" and "table" not in dict(call.options) for call in calls)


def _only(variables: Variables, where: Flags) -> Variables:
    if where.all():  # a run stays a run, which is scored much faster
        return variables
    return {name: value[where] if isinstance(value, Block) else value for name, value in variables.items()}


def _is_small_constant(node: Node) -> bool:
    return isinstance(node, Literal) and isinstance(node.constant, int) and node.constant < 64


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0:
        raise InputError("a negative power is not an integer")
    return pow(base, exponent, modulus)
