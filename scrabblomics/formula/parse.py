"""From a formula's text to a tree, through a whitelist. Nothing is ever passed to ``eval``."""

import ast
import re
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

from scrabblomics.automata.core import Engine
from scrabblomics.formula.tokens import COMMA_HINT, Source
from scrabblomics.formula.tree import BINDERS, Node, all_of
from scrabblomics.support.errors import InputError, LimitError, ScrabblomicsError, quoted, suggestion
from scrabblomics.support.integers import parse_integer
from scrabblomics.tables import load_table
from scrabblomics.tables.builtin import BUILT_IN

if TYPE_CHECKING:
    from scrabblomics.formula.sequence import Sequence

#: Gives the catalog's sequence for an A-number.
Lookup = Callable[[str], "Sequence"]

A_NUMBER = re.compile(r"[Aa][0-9]{6}")

_MAX_DEPTH = 160
_LONG_CHAIN = 8
_MAX_NODES = 10_000
_TABLES = [name for name in BUILT_IN if name.isidentifier()]
_ONE_ARGUMENT = "smallest largest count record byscore total height attractor least"
_ONE_ARGUMENT += " isprime prime digitsum ndigits reverse fibonacci issquare abs"
#: How many arguments each function takes; None for two or more.
_ARITIES: dict[str, int | None] = {
    **dict.fromkeys(["a", *_TABLES, *_ONE_ARGUMENT.split()], 1),
    **dict.fromkeys(["howmany", "nth"], 2),
    **dict.fromkeys(["gcd", "min", "max"]),
}
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "^",
    ast.Eq: "=",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "|",
    ast.And: "and",
    ast.Or: "or",
}


def parse(text: str, engine: Engine, lookup: Lookup | None = None) -> Node:
    """The tree of a formula in n and prev, with ``a`` standing for the engine's score."""
    source = Source(text)
    return _Parser(source, engine, lookup).node(source.tree, ("n", "prev"), 0)


def _chain(tree: ast.BinOp) -> list[tuple[bool, ast.expr]]:
    """The terms of a sum or the factors of a product, each with whether it is subtracted."""
    operators = ast.Mult if isinstance(tree.op, ast.Mult) else (ast.Add, ast.Sub)
    terms: list[tuple[bool, ast.expr]] = []
    rest: ast.expr = tree
    while isinstance(rest, ast.BinOp) and isinstance(rest.op, operators):
        terms.append((isinstance(rest.op, ast.Sub), rest.right))
        rest = rest.left
    return [(False, rest), *reversed(terms)]


def _balanced(op: str, terms: list[Node]) -> Node:
    """A long sum or product as a shallow tree, which recursion can walk."""
    half = len(terms) // 2
    return Node(op, (_balanced(op, terms[:half]), _balanced(op, terms[half:]))) if half else terms[0]


def _negated(node: Node) -> Node:
    return Node("-", (Node("int", value=0), node))


class _Parser:
    def __init__(self, source: Source, engine: Engine, lookup: Lookup | None):
        self._source = source
        self._lookup = lookup
        # One engine for each scoring, which is how the planner knows two scores to be the same.
        self._engines = {"a": engine}
        if engine.table.path is None and engine.table.name in _TABLES:
            self._engines[engine.table.name] = engine
        self._entries: dict[str, Sequence] = {}

    def node(self, tree: ast.expr, variables: tuple[str, ...], depth: int) -> Node:
        if depth > _MAX_DEPTH:
            raise self._error(
                tree, f"more than {_MAX_DEPTH} operations inside one another, the limit", LimitError
            )
        node = self._convert(tree, variables, depth + 1)
        if node.size > _MAX_NODES:  # chained comparisons repeat their middle parts
            raise self._error(tree, "the formula is too complicated", LimitError)
        node.free  # noqa: B018 - cached now, from the leaves up, it never recurses deeply
        return node

    def _convert(self, tree: ast.expr, variables: tuple[str, ...], depth: int) -> Node:
        def nodes(*trees: ast.expr) -> tuple[Node, ...]:
            return tuple([self.node(each, variables, depth) for each in trees])

        match tree:
            case ast.Name():
                return self._leaf(tree, variables)
            case ast.Call(func=ast.Name(), keywords=[]):
                return self._call(tree, variables, depth)
            case ast.Call():
                raise self._error(tree, "only a function takes brackets; a product needs *")
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()) if len(chain := _chain(tree)) > _LONG_CHAIN:
                terms = [_negated(*nodes(term)) if minus else nodes(term)[0] for minus, term in chain]
                return _balanced("*" if isinstance(tree.op, ast.Mult) else "+", terms)
            case ast.BinOp():
                return Node(_OPERATORS[type(tree.op)], nodes(tree.left, tree.right))
            case ast.UnaryOp(op=ast.Not()):
                return Node("not", nodes(tree.operand), is_condition=True)
            case ast.UnaryOp():
                return (
                    _negated(*nodes(tree.operand))
                    if isinstance(tree.op, ast.USub)
                    else nodes(tree.operand)[0]
                )
            case ast.Compare():
                pairs = zip(tree.ops, pairwise(nodes(tree.left, *tree.comparators)), strict=True)
                return all_of([Node(_OPERATORS[type(op)], pair, is_condition=True) for op, pair in pairs])
            case ast.BoolOp():
                parts = nodes(*tree.values)
                for part, written in zip(parts, tree.values, strict=True):
                    self._check_condition(part, written, f"'{_OPERATORS[type(tree.op)]}'")
                return Node(_OPERATORS[type(tree.op)], parts, is_condition=True)
            case ast.IfExp():
                parts = nodes(tree.test, tree.body, tree.orelse)
                return Node("if", parts, is_condition=parts[1].is_condition and parts[2].is_condition)
            case ast.Tuple(elts=[_, second, *_]):
                raise self._error(second, COMMA_HINT)
        raise self._error(tree, "this is not part of the formula language")

    def _leaf(self, tree: ast.Name, variables: tuple[str, ...]) -> Node:
        token = self._source.token(tree)
        if token.is_number:
            try:
                return Node("int", value=parse_integer(token.text))
            except InputError:
                raise self._error(tree, f"{quoted(token.text)} is not an integer") from None
        if token.text in variables:
            return Node("var", value=token.text)
        if token.text in _ARITIES or A_NUMBER.fullmatch(token.text):
            raise self._error(tree, f"{token.text} is a function; write {token.text}(n)")
        if re.fullmatch("[Aa][0-9]+", token.text):
            raise self._error(tree, "an A-number has six digits, like A005589")
        hint = suggestion(token.text, [*variables, *_ARITIES]) or f"; the variable here is {variables[0]}"
        raise self._error(tree, f"unknown name {quoted(token.text)}{hint}")

    def _call(self, tree: ast.Call, variables: tuple[str, ...], depth: int) -> Node:
        token = self._source.token(tree.func)
        name = token.text
        if token.is_number or name in variables:
            raise self._error(tree, f"{quoted(name)} is not a function; a product needs *")
        is_entry = self._lookup is not None and A_NUMBER.fullmatch(name)
        if not is_entry and name not in _ARITIES:
            raise self._error(tree, f"unknown function {quoted(name)}{suggestion(name, _ARITIES)}")
        arity = _ARITIES.get(name, 1)
        if len(tree.args) != arity and (arity or len(tree.args) < 2):
            wanted = {1: "one argument", 2: "two arguments", None: "two or more arguments"}[arity]
            raise self._error(tree, f"{name} takes {wanted}, not {len(tree.args)}")
        scopes = [("k", *variables) if name in BINDERS else variables] + [variables] * (len(tree.args) - 1)
        args = tuple([self.node(arg, scope, depth) for arg, scope in zip(tree.args, scopes, strict=True)])
        if name in BINDERS:
            self._check_condition(args[0], tree.args[0], name)
            if "k" not in args[0].free:
                raise self._error(
                    tree.args[0], f"the condition of {name} is written in k, like isprime(a(k))"
                )
        try:
            if is_entry:
                return self._entry(name.upper(), args)
            if name == "a" or name in _TABLES:
                return Node("score", args, self._engine(name))
        except InputError as error:
            raise self._error(tree, str(error)) from None
        return Node("call", args, name, is_condition=name in ("isprime", "issquare"))

    def _engine(self, table: str) -> Engine:
        if table not in self._engines:
            spelling = self._engines["a"].spelling
            self._engines[table] = Engine(spelling, load_table(table, spelling.lang))
        return self._engines[table]

    def _entry(self, a_number: str, args: tuple[Node, ...]) -> Node:
        assert self._lookup
        if a_number not in self._entries:
            self._entries[a_number] = self._lookup(a_number)
        entry = self._entries[a_number]
        return (
            Node("score", args, entry.scorer.scoring) if entry._is_the_score else Node("entry", args, entry)
        )

    def _check_condition(self, node: Node, tree: ast.expr, user: str) -> None:
        if not node.is_condition:
            raise self._error(
                tree, f"{user} needs a condition here, not a number; compare it, as in ... != 0"
            )

    def _error(
        self, tree: ast.expr, cause: str, kind: type[ScrabblomicsError] = InputError
    ) -> ScrabblomicsError:
        return self._source.error(self._source.token(tree).position, cause, kind)
