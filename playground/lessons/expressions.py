"""The formulas in a lesson file: conditions, and numbers quoted in its text. They are never run as Python."""

import ast
import operator
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import reduce
from typing import Any

import numpy as np

from playground.errors import InputError
from playground.lessons.facts import FACTS, FUNCTIONS, SCOPES

Lookup = Callable[[str], float]
Formula = Callable[[Lookup], Any]

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.Not: np.logical_not,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def require_known(what: str, name: str, known: Iterable[str]) -> None:
    if name not in (known := list(known)):
        guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
        raise InputError(f"There is no {what} called {name}.{guess}")


class Expression:
    """Raises InputError unless `source` is made of facts, numbers, arithmetic and comparisons."""

    def __init__(self, source: str) -> None:
        try:
            self._formula = _formula(ast.parse(" ".join(source.split()), mode="eval").body)
        except SyntaxError:
            raise InputError(f"“{source}” is not a complete formula.") from None

    @np.errstate(all="ignore")
    def value(self, lookup: Lookup) -> float:
        return float(self._formula(lookup))

    def holds(self, lookup: Lookup) -> bool:
        return abs(self.value(lookup)) > 0  # which NaN is not


def _applied(function: Callable[..., Any], *operands: Formula) -> Formula:
    return lambda lookup: np.float64(function(*(operand(lookup) for operand in operands)))


def _joined(op: type, parts: Iterable[Formula]) -> Formula:
    return reduce(lambda left, right: _applied(OPERATORS[op], left, right), parts)


def _formula(node: ast.expr) -> Formula:
    match node:
        case ast.Constant(int() | float() as number):
            return lambda lookup: np.float64(number)
        case ast.Name(name) | ast.Attribute(ast.Name(), name):
            require_known("fact", name, FACTS)
            if isinstance(node, ast.Attribute):
                require_known("run", ast.unparse(node.value), SCOPES)
            return lambda lookup: np.float64(lookup(ast.unparse(node)))
        case ast.Call(ast.Name(name), [argument], []):
            require_known("function", name, FUNCTIONS)
            return _applied(FUNCTIONS[name], _formula(argument))
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return _applied(OPERATORS[type(op)], _formula(operand))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return _joined(type(op), map(_formula, (left, right)))
        case ast.BoolOp(op, values):
            return _joined(type(op), map(_formula, values))
        case ast.Compare(left, ops, rest) if all(type(op) in OPERATORS for op in ops):
            sides = [_formula(side) for side in (left, *rest)]
            pairs = (_applied(OPERATORS[type(op)], *sides[at : at + 2]) for at, op in enumerate(ops))
            return _joined(ast.And, pairs)
    raise InputError(f"“{ast.unparse(node)}” is not allowed in a formula.")
