"""Slips that show in an answer's code, where its result would not explain them."""

import ast
import dis
import inspect
import textwrap
from numbers import Number
from typing import Any

import numpy as np

from lecturecode.exercises.exercise import Case


def stops_before_its_code(function: Any) -> bool:
    """Say whether an answer has been written beneath the stub's `raise`."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):  # its source is not to be had
        return False
    body = definition.body if isinstance(definition, ast.FunctionDef) else []
    return any(isinstance(statement, ast.Raise) for statement in body[:-1])


def outside_values(function: Any) -> list[str]:
    """Name the numbers and arrays that a function takes from the notebook around it."""
    steps = dis.get_instructions(function)
    names = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    return [n for n in names if isinstance(function.__globals__.get(n), Number | np.ndarray)]


def slip(function: Any, case: Case) -> str:
    """Return a line to add to the report on a wrong answer, or nothing."""
    if not inspect.isfunction(function):
        return ""
    own, passed = list(inspect.signature(function).parameters), list(case)
    if own != passed and sorted(own) == sorted(passed):
        return (
            f"\nYour function takes ({', '.join(own)}), "
            f"but the exercise's order is ({', '.join(passed)})."
        )
    if names := outside_values(function):
        return (
            f"\nYour function takes {' and '.join(names)} from outside itself. "
            "Did you mean to? The check's inputs come only through its arguments."
        )
    return ""
