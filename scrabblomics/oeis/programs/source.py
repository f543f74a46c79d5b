"""Python source, put together as syntax trees, so that no text of a user's can become code."""

import ast
import builtins
import re
from collections.abc import Callable, Mapping
from itertools import count

from scrabblomics.support.integers import exact

#: The names that a template may use without defining them. The empty module stands for a plain import.
IMPORTS = {
    "": ("re",),
    "collections": ("Counter",),
    "functools": ("cache",),
    "itertools": ("accumulate", "combinations", "count", "groupby", "islice", "pairwise"),
    "math": ("gcd", "isqrt", "prod"),
    "unicodedata": ("combining", "normalize"),
    "num2words": ("num2words",),
    "sympy": ("exp", "fibonacci", "isprime", "pi", "prime"),
}
_VARIABLES = ("n", "k", "prev", "terms")

#: What the names of a template stand for. A function is called only if the template has its name.
Fillings = Mapping[str, ast.expr | Callable[[], ast.expr]]


class UnwritableError(Exception):
    """Why there is no stand-alone program."""


def expression(code: str) -> ast.expr:
    """For our own code only."""
    return ast.parse(code, mode="eval").body


def constant(value: object) -> ast.expr:
    if isinstance(value, int) and not isinstance(value, bool):
        return expression(exact(value).replace("^", "**"))
    return expression(ascii(value))


class _Filler(ast.NodeTransformer):
    def __init__(self, fillings: Fillings):
        self._fillings = fillings

    def visit_Name(self, node: ast.Name) -> ast.expr:
        filling = self._fillings.get(node.id, node)
        return filling() if callable(filling) else filling


class Source:
    """The definitions of one program, each of them once."""

    def __init__(self) -> None:
        self._statements: list[ast.stmt] = []
        self._names: dict[str, str] = {}
        self._taken = {*dir(builtins), *_VARIABLES, *(name for names in IMPORTS.values() for name in names)}

    def fill(self, template: str, fillings: Fillings, arguments: Fillings | None = None) -> ast.expr:
        """Add a template's definitions, and give its last line. The arguments stand only in that line."""
        *definitions, last = ast.parse(template).body
        known = dict(fillings)
        for definition in definitions:
            known |= self._define(_Filler(known).visit(definition))
        assert isinstance(last, ast.Expr)
        filled: ast.expr = _Filler({**known, **(arguments or {})}).visit(last.value)
        return filled

    def _define(self, statement: ast.FunctionDef | ast.Assign) -> dict[str, ast.expr]:
        """Under another name if its own is taken, as that of a second score is."""
        wanted = (
            statement.name if isinstance(statement, ast.FunctionDef) else ast.unparse(statement.targets[0])
        )
        if (key := ast.dump(statement)) not in self._names:
            names = (f"{wanted}{number if number > 1 else ''}" for number in count(1))
            name = self._names[key] = next(name for name in names if name not in self._taken)
            self._taken.add(name)
            statement = _Filler({wanted: ast.Name(name)}).visit(statement)
            if isinstance(statement, ast.FunctionDef):
                statement.name = name
            self._statements.append(statement)
        return {wanted: ast.Name(self._names[key])}

    def lines(self, last: ast.expr) -> list[str]:
        """The imports, the definitions and a last line, in ASCII."""
        nodes = [*self._statements, last]
        used = {node.id for root in nodes for node in ast.walk(root) if isinstance(node, ast.Name)}
        lines = []
        for module, names in IMPORTS.items():
            if wanted := ", ".join(name for name in names if name in used):
                lines.append(f"from {module} import {wanted}" if module else f"import {wanted}")
        return lines + [line for node in nodes for line in _written(node).split("\n")]


def _written(node: ast.AST) -> str:
    text = ast.unparse(node).encode("ascii", "backslashreplace").decode()
    lines = [list(line) for line in text.split("\n")]
    for call in ast.walk(ast.parse(text)):
        match call:
            case ast.Call(args=[ast.GeneratorExp() as inner], keywords=[]):  # unparse doubles its brackets
                line = lines[inner.lineno - 1]
                line[inner.col_offset] = line[(inner.end_col_offset or 0) - 1] = ""
    text = "\n".join(map("".join, lines))
    return re.sub(r"(?m)^(def .*:)\n    (return .*)\Z", r"\1 \2", text)
