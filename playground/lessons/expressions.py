"""The formulas in a lesson file: conditions, and numbers quoted in its text. They are never run as Python."""

import ast
import operator
import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import numpy as np

from playground.errors import InputError
from playground.lessons.facts import FACTS, FUNCTIONS, SCOPES
from playground.lessons.toml_file import require_known

Lookup = Callable[[str], float]
Formula = Callable[[Lookup], Any]


def _unless_missing(test: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: np.nan if np.isnan(operands).any() else test(*operands)


def _and(left: float, right: float) -> float:
    return 0 if 0 in (left, right) else np.nan if np.isnan([left, right]).any() else 1


def _or(left: float, right: float) -> float:
    return 1 - _and(_not(left), _not(right))


_not = _unless_missing(operator.not_)

# A missing number is NaN. Whatever depends on it is missing too, and a missing condition does not hold.
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.Not: _not,
    ast.And: _and,
    ast.Or: _or,
    ast.Lt: _unless_missing(operator.lt),
    ast.LtE: _unless_missing(operator.le),
    ast.Gt: _unless_missing(operator.gt),
    ast.GtE: _unless_missing(operator.ge),
    ast.Eq: _unless_missing(operator.eq),
    ast.NotEq: _unless_missing(operator.ne),
}
LONGEST = 300  # characters


class Expression:
    """Raises InputError unless `source` is made of facts, numbers, arithmetic and comparisons."""

    def __init__(self, source: str) -> None:
        source = " ".join(source.split())
        if len(source) > LONGEST:
            raise InputError(f"A formula can be at most {LONGEST} characters long.")
        try:
            tree = ast.parse(source, mode="eval")
        except (SyntaxError, ValueError):
            raise InputError(f"“{source}” is not a complete formula.") from None
        self._formula = _formula(tree.body)
        self.names = set(re.findall(r"\w+", source)) & FACTS.keys()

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
