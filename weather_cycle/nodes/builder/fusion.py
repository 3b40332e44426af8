"""Arithmetic as it was written, and the one Math node that does the most of it.

Cycles pays by the node. So `a * b + c` becomes one Multiply Add, and so does any run of plain
numbers on one value, such as `(x - 0.5) / 0.4`. As in any shader compiler, the last bit of the
result may differ: add a half before taking `floor` of what should be a whole number.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from .tree import Socket

Term: TypeAlias = Socket | float | tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Operation:
    """A Math or Vector Math node that is not added until something reads it."""

    name: str
    operands: tuple[Term, ...]
    is_clamped: bool = False
    may_fuse: bool = True


class _Linear(NamedTuple):
    """`value * times + plus`."""

    value: Term
    times: Term = 1.0
    plus: Term = 0.0


def fused(written: Operation) -> Operation:
    linear = _as_linear(written)
    sockets = (operand for operand in written.operands if isinstance(operand, Socket))
    if linear is None or all(socket in linear for socket in sockets):
        return written  # nothing behind it merges into it
    if _equals(linear.plus, 0):
        return replace(written, name="MULTIPLY", operands=linear[:2])
    return replace(written, name="MULTIPLY_ADD", operands=linear)


def _as_linear(operation: Operation) -> _Linear | None:
    match operation.name, operation.operands:
        case ("ADD", (value, int() | float() as number)):
            return _offset(value, number)
        case ("ADD", (a, b)):
            return _sum(a, b) or _sum(b, a) or _Linear(a, 1.0, b)
        case ("SUBTRACT", (value, int() | float() as number)):
            return _offset(value, -number)
        case ("SUBTRACT", (a, b)):
            return _difference(a, b)
        case ("MULTIPLY", (value, int() | float() as number)):
            return _scaled(value, number)
        case ("MULTIPLY", (a, b)):
            return _Linear(a, b)
        case ("DIVIDE", (value, int() | float() as number)) if number:
            return _scaled(value, 1 / number)
    return None


def _pending(term: Term) -> Operation | None:
    """What made it, if that can merge into its reader."""
    source = term.source if isinstance(term, Socket) else None
    if isinstance(source, Operation) and source.may_fuse and not source.is_clamped:
        return source
    return None


def _opened(term: Term) -> _Linear:
    operation = _pending(term)
    return (operation and _as_linear(operation)) or _Linear(term)


def _offset(term: Term, number: float) -> _Linear:
    value, times, plus = _opened(term)
    if isinstance(plus, int | float):
        return _Linear(value, times, plus + number)
    return _Linear(term, 1.0, number)


def _scaled(term: Term, number: float) -> _Linear:
    value, times, plus = _opened(term)
    if isinstance(times, int | float) and isinstance(plus, int | float):
        return _Linear(value, times * number, plus * number)
    return _Linear(term, number)


def _product(term: Term) -> _Linear | None:
    """Its two factors, if it has two."""
    if not (operation := _pending(term)):
        return None
    if _equals((opened := _opened(term)).plus, 0):
        return None if opened.value is term else opened
    match operation.name, operation.operands:
        case ("MULTIPLY", (a, b)):
            return _Linear(a, b)
        case ("DIVIDE", (a, int() | float() as number)):
            return _Linear(a, 1 / number)
    return None


def _sum(a: Term, b: Term) -> _Linear | None:
    product = _product(a)
    return product and product._replace(plus=b)


def _difference(a: Term, b: Term) -> _Linear | None:
    if isinstance(a, int | float):
        value, times, plus = _scaled(b, -1.0)
        if value is not b and isinstance(plus, int | float):
            return _Linear(value, times, plus + a)
        return _Linear(b, -1.0, a)
    product = _product(b)
    if product and isinstance(product.times, int | float):
        return _Linear(product.value, -product.times, a)
    return None


def _equals(term: Term, number: float) -> bool:
    return isinstance(term, int | float) and term == number
