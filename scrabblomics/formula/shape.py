"""What the planner can tell from the form of a condition."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from scrabblomics.analysis.proof import prove
from scrabblomics.automata.core import Engine
from scrabblomics.formula.evaluate import Evaluator, Variables
from scrabblomics.formula.tree import BINDERS, Node, conjuncts
from scrabblomics.formula.vectors import DividedByZeroError
from scrabblomics.support.errors import ScrabblomicsError

#: Stands for the score in a condition on it alone. No formula can name it.
SCORE = "<score>"

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


@dataclass
class Piecewise:
    """Where a condition on the score may change its mind: between cuts, the score alone decides."""

    engine: Engine | None = None
    cuts: set[int] = field(default_factory=set)
    by_decade: bool = False
    uses_height: bool = False


class Shape:
    """A condition, taken apart at each ``and``."""

    def __init__(
        self, evaluator: Evaluator, engine: Engine, condition: Node, variable: str, fixed: Variables
    ):
        self._evaluator, self._own_engine, self._variable, self._fixed = evaluator, engine, variable, fixed
        #: Every n that satisfies the condition has ``low <= n < high``.
        self.low = 0
        self.high: int | None = None
        #: The same bound as far as it is written in the condition, and as far as it holds past the last name.
        self.given_high: int | None = None
        self.final_high: int | None = None
        #: The parts that depend on the score alone, in terms of SCORE, and the other parts.
        self.on_score: list[Node] = []
        self.others: list[Node] = []
        self.piecewise = Piecewise()
        for part in conjuncts(condition):
            if not self._narrow(part):
                found = replace(self.piecewise, cuts=set(self.piecewise.cuts))
                if rewritten := self._in_terms_of_score(part, found):
                    self.on_score.append(rewritten)
                    self.piecewise = found
                else:
                    self.others.append(part)

    def divisor(self) -> Engine | None:
        """The engine, if all that does not depend on its score alone is "a(n) divides n"."""
        if len(self.others) != 1 or self.others[0].op not in ("|", "="):
            return None
        left, right = self.others[0].args
        if self.others[0].op == "=":
            remainder, zero = (left, right) if left.op == "%" else (right, left)
            if remainder.op != "%" or self._constant(zero) != 0:
                return None
            right, left = remainder.args
        if left.is_score_of(self._variable) and right.is_variable(self._variable) and left.value.exact:
            return left.value if self.piecewise.engine in (None, left.value) else None
        return None

    def _constant(self, node: Node) -> int | None:
        if self._variable in node.free:
            return None
        try:
            return self._evaluator.integer(node, self._fixed)
        except (ScrabblomicsError, DividedByZeroError):
            return None  # left for the evaluation, which knows whether it is ever reached

    def _both_ways(self, part: Node) -> Iterable[tuple[Node, str, Node]]:
        if part.op in _MIRRORED:
            yield part.args[0], part.op, part.args[1]
            yield part.args[1], _MIRRORED[part.op], part.args[0]

    def _narrow(self, part: Node) -> bool:
        """Tighten the range by a part. True if the range then says all that the part does."""
        variable = self._variable
        for left, op, right in self._both_ways(part):
            if left.is_variable(variable) and op != "!=" and (bound := self._constant(right)) is not None:
                if op in (">", ">=", "="):
                    self.low = max(self.low, bound + (op == ">"))
                if op in ("<", "<=", "="):
                    self._cap(bound + (op != "<"))
                    self.given_high = _lower(self.given_high, bound + (op != "<"))
                return True
            if not left.is_score_of(variable):
                continue
            engine = left.value
            if engine.beyond and op in ("<", "<=", "=") and (ceiling := self._constant(right)) is not None:
                self._cap(engine.horizon(ceiling - (op == "<")))
            if engine.exact and op in (">", ">=", "=") and right.is_variable(variable):
                self._cap(prove(engine).bound + 1, is_final=engine.beyond is not None)
        if part.op == "|" and part.args[0].is_variable(variable) and part.args[1].is_score_of(variable):
            engine = part.args[1].value  # n divides a(n): then n <= a(n), or a(n) = 0
            if engine.beyond and (horizon := engine.horizon(0)):
                self._cap(max(horizon, prove(engine).bound + 1))
        return False

    def _cap(self, high: int | None, is_final: bool = True) -> None:
        self.high = _lower(self.high, high)
        if is_final:
            self.final_high = _lower(self.final_high, high)

    def _in_terms_of_score(self, node: Node, found: Piecewise) -> Node | None:
        """The node with SCORE for the score, if the variable matters only through it and ``found``."""
        variable = self._variable
        if variable not in node.free:
            return node
        name = node.value if node.op == "call" else None
        if node.op == "var" or name in BINDERS:
            return None
        if node.args[0].is_variable(variable):
            if name == "ndigits":
                found.by_decade = True
                return node
            if node.op == "score" or name in ("height", "attractor"):
                engine = node.value if node.op == "score" else self._own_engine
                if not engine.exact or found.engine not in (None, engine):
                    return None
                found.engine = engine
                found.uses_height |= name == "height"
                score = Node("var", value=SCORE)
                return score if node.op == "score" else replace(node, args=(*node.args, score))
        for left, _, right in self._both_ways(node):
            if left.is_variable(variable) and (bound := self._constant(right)) is not None:
                found.cuts |= {bound, bound + 1}
                return node
        args = []
        for arg in node.args:
            if (rewritten := self._in_terms_of_score(arg, found)) is None:
                return None
            args.append(rewritten)
        return replace(node, args=tuple(args))


def _lower(one: int | None, other: int | None) -> int | None:
    return min((bound for bound in (one, other) if bound is not None), default=None)
