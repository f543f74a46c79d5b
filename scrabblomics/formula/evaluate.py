"""The value of a formula at one n, or at a block of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np

from scrabblomics.automata.core import Engine
from scrabblomics.formula.tree import COMPARISONS, Node
from scrabblomics.formula.vectors import (
    DividedByZeroError,
    Flags,
    Number,
    Vector,
    arithmetic,
    as_array,
    check_divisor,
    compare,
    elementwise,
    fits_words,
    vector,
)
from scrabblomics.support.errors import InputError

#: The value of each variable. Those that are blocks have the same length.
Variables = Mapping[str, Number]


class Evaluator(ABC):
    """Operators and scores. ``and``, ``or`` and ``if`` evaluate a part only where it matters."""

    def __init__(self) -> None:
        self._constants: dict[Node, Number] = {}

    @abstractmethod
    def call(self, node: Node, variables: Variables) -> Number:
        """The value of a function; 1 or 0 if it is a test."""

    def number(self, node: Node, variables: Variables) -> Number:
        if node.op == "var":
            return variables[node.value]
        if node.free:
            return self._compute(node, variables)
        if node not in self._constants:
            self._constants[node] = self._compute(node, {})
        return self._constants[node]

    def integer(self, node: Node, variables: Variables) -> int:
        """``number``, where no variable that the node uses is a block."""
        value = self.number(node, variables)
        assert isinstance(value, int)
        return value

    def truth(self, node: Node, variables: Variables) -> bool | Flags:
        if node.op in ("and", "or"):
            return self._connect(node.args, variables, decisive=node.op == "or")
        try:
            if node.op == "not":
                return self.truth(node.args[0], variables) ^ True
            if node.op in COMPARISONS:
                return compare(
                    node.op, self.number(node.args[0], variables), self.number(node.args[1], variables)
                )
            is_test = node.op == "call" and node.is_condition
            return compare("!=", self.call(node, variables) if is_test else self.number(node, variables), 0)
        except DividedByZeroError as error:
            if not node.is_condition:
                raise
            if error.where is None or error.where.all():
                return False
            flags = ~error.where
        flags[flags] = self.truth(node, _only(variables, flags))
        return flags

    def _compute(self, node: Node, variables: Variables) -> Number:
        match node.op:
            case "int":
                return int(node.value)
            case "if":
                return self._choose(node, variables)
            case _ if node.is_condition:
                flags = self.truth(node, variables)
                return int(flags) if isinstance(flags, bool) else Vector(flags.astype(np.int64), 0, 1)
            case "call":
                return self.call(node, variables)
            case "score":
                return score(node.value, self.number(node.args[0], variables))
            case "entry":
                return node.value._at(self.number(node.args[0], variables))  # type: ignore[no-any-return]
            case "%" if node.args[0].op == "^" and not _is_small_constant(node.args[0].args[1]):
                base, exponent, modulus = (
                    self.number(arg, variables) for arg in (*node.args[0].args, node.args[1])
                )
                check_divisor(modulus)
                return elementwise(_modular_power, base, exponent, modulus)
        return arithmetic(node.op, self.number(node.args[0], variables), self.number(node.args[1], variables))

    def _connect(self, parts: tuple[Node, ...], variables: Variables, decisive: bool) -> bool | Flags:
        result: bool | Flags = not decisive
        for part in parts:
            if isinstance(result, bool):
                if result == decisive:
                    break
                result = self.truth(part, variables)
            elif (undecided := result != decisive).any():
                result[undecided] = self.truth(part, _only(variables, undecided))
        return result

    def _choose(self, node: Node, variables: Variables) -> Number:
        test, *branches = node.args
        flags = self.truth(test, variables)
        if isinstance(flags, bool) or flags.all() or not flags.any():
            return self.number(branches[0 if np.all(flags) else 1], variables)
        values = []
        for branch, where in zip(branches, (flags, ~flags), strict=True):
            try:
                values.append(self.number(branch, _only(variables, where)))
            except DividedByZeroError as error:
                if error.where is not None:
                    where[where] = error.where
                raise DividedByZeroError(where) from None
        data = np.empty(len(flags), dtype=np.int64 if fits_words(*values) else object)
        data[flags], data[~flags] = map(as_array, values)
        return vector(data)


def score(engine: Engine, x: Number) -> Number:
    if isinstance(x, int):
        return engine.score(x)
    return vector(engine.values(x.low, x.high + 1) if x.is_run else engine.scores_of(x.data))


def _only(variables: Variables, where: Flags) -> Variables:
    if where.all():  # a run stays a run, which is scored much faster
        return variables
    return {name: value[where] if isinstance(value, Vector) else value for name, value in variables.items()}


def _is_small_constant(node: Node) -> bool:
    return node.op == "int" and bool(node.value < 64)


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0:
        raise InputError("a negative power is not an integer")
    return pow(base, exponent, modulus)
