"""The source of the mathematics that an exported script needs, as it is written in `playground.learning`."""

import ast
import inspect
import re
from textwrap import dedent, indent
from types import FunctionType

from playground.analysis import reference
from playground.learning import descent, features, optimizers, solvers
from playground.learning.objective import Objective


def mathematics(code: str, objective: Objective) -> str:
    """Our functions that `code` calls, those that they call, their constants, and as much of Objective."""
    formulas = inspect.getmodule(objective.model.formulas.gradient)
    modules = [formulas, features, solvers, optimizers, descent, reference]
    ours = {name: value for module in modules for name, value in vars(module).items()}
    functions: list[FunctionType] = []
    methods: dict[str, str] = {}
    constants: dict[str, float] = {}

    def visit(source: str, known: dict[str, object]) -> None:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("objective", "self"):
                if node.attr not in methods:
                    methods[node.attr] = _method(node.attr, objective)
                    visit(methods[node.attr], ours)
            elif isinstance(node, ast.Name):
                value = known.get(node.id)
                if isinstance(value, float):
                    constants[node.id] = value
                elif isinstance(value, FunctionType) and value not in functions:
                    visit(_source(value), inspect.unwrap(value).__globals__)
                    functions.append(value)

    visit(code, ours)
    functions.sort(key=lambda function: modules.index(inspect.getmodule(function)))
    assignments = "\n".join(f"{name} = {value!r}" for name, value in sorted(constants.items()))
    body = indent("\n\n".join(methods[name] for name in vars(Objective) if name in methods), "    ")
    return "\n\n\n".join(filter(None, [assignments, *map(_source, functions), f"class Objective:\n{body}"]))


def _method(name: str, objective: Objective) -> str:
    """A method of Objective that takes the model and the penalties from the script."""
    source = re.sub(r"self\.(model\.formulas\.|(?=l[12]\b))", "", _source(getattr(Objective, name)))
    if objective.l1:
        return source
    # Each method that has to do with L1 first deals with its absence, and only that part is needed.
    if absence := re.search(r"^    if not l1:\n((?:        .*\n)+)", source, re.MULTILINE):
        head = source.splitlines()[0]
        return f"{head}  # without an L1 penalty\n" + indent(dedent(absence[1]), "    ").rstrip()
    return source.replace(", l1)", ")").replace(" or l1", "")


def _source(function: FunctionType) -> str:
    """The function as written, comments included, without the type hints, which name our own types."""
    source = dedent(inspect.getsource(function))
    (definition,) = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    for argument in definition.args.args:
        argument.annotation = None
    lines = source.splitlines()
    signature = f"def {definition.name}({ast.unparse(definition.args)}):"
    body = [re.sub(r"^( +\w+): [^=]+ = ", r"\1 = ", line) for line in lines[definition.body[0].lineno - 1 :]]
    return "\n".join([*lines[: definition.lineno - 1], signature, *body])
