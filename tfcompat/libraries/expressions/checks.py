"""What the checked form of legacy code calls. Importing this does not import NumPy.

A check costs several times what plain arithmetic does. So a site that has run often without a
repair is switched off, until the program reaches new data: a new loop, or a session's results.
A site that has needed a repair stays on.
"""

from __future__ import annotations

import functools
import operator as operator  # The checked form calls its functions through this module.
import sys
from types import ModuleType, SimpleNamespace
from typing import Any, Callable, Iterable, Sequence

from tfcompat.core import imports
from tfcompat.libraries.expressions import members

FIRST_CHECKS, LATER_CHECKS = 1000, 10
# How many checks the start of a loop counts for, since it switches other sites on.
_WEIGHT_OF_A_LOOP = 10
_FOR_GOOD = float("inf")
_SEQUENCES = (list, tuple)
Prepared = Callable[[], object]

# Until NumPy has been imported there is nothing to repair.
_arrays: tuple[type, ...] = ()
_values: tuple[type, ...] = ()
_rules: Any = None
_switched_off: list[Site] = []


class Site:
    """One place in the program. It is on while the global of its name is not None."""

    __slots__ = ("_globals", "_name", "left")

    def __init__(self, namespace: dict[str, object], name: str) -> None:
        self._globals, self._name = namespace, name
        self.left: float = FIRST_CHECKS
        namespace[name] = self

    def count(self, checks: int = 1) -> None:
        self.left -= checks
        if self.left <= 0 and self._globals.get(self._name) is not None:
            self._globals[self._name] = None
            _switched_off.append(self)

    def switch_on(self, checks: float) -> None:
        self.left = max(self.left, checks)
        self._globals[self._name] = self

    def __reduce__(self) -> tuple[object, ...]:
        """A function that is pickled by value takes its globals along, and stays checked."""
        return Site, ({}, self._name)


def start(names: Iterable[str]) -> None:
    for name in names:
        Site(sys._getframe(1).f_globals, name)


def switch_all_on() -> None:
    try:
        while _switched_off:
            _switched_off.pop().switch_on(LATER_CHECKS)
    except IndexError:
        pass  # Another thread took the last.


def recheck(site: Site | None) -> None:
    """A loop is about to start. One that has started many times no longer counts as new."""
    if site is None or site.left > LATER_CHECKS:
        switch_all_on()
    if site is not None:
        site.count(_WEIGHT_OF_A_LOOP)


def _note(site: Site | None, was_repaired: bool) -> None:
    if site is None:
        return
    if was_repaired:
        site.switch_on(_FOR_GOOD)
    else:
        site.count()


def operands(site: Site | None, left: object, right: object) -> Sequence[object]:
    if isinstance(left, _values) or isinstance(right, _values):
        repaired = _rules.promoted_pair(left, right)
        if repaired is not None:
            if site is not None and site.left != _FOR_GOOD:
                site.switch_on(_FOR_GOOD)
            return repaired
    if site is not None:
        site.count()
    return left, right


def compared(site: Site | None, left: object, right: object) -> Sequence[object]:
    if isinstance(left, _arrays) or isinstance(right, _arrays):
        if not _rules.can_broadcast(left, right):
            _note(site, True)
            return True, False
    return operands(site, left, right)


def remainder(site: Site | None, left: object, right: object) -> Sequence[object]:
    values = _rules.for_formatting(right) if _rules and isinstance(left, str) else None
    if values is None:
        return operands(site, left, right)
    _note(site, True)
    return left, values


def call(*called: Any, **kwargs: object) -> Prepared:
    """The program's own keywords may have any name, so ours have none."""
    site, function, *args = called
    if _rules is None:
        _note(site, False)
        return functools.partial(function, *args, **kwargs)
    # Whether rows are ragged depends on the data, so one call says nothing about the next.
    _note(site, any(type(each) in _SEQUENCES and each and type(each[0]) is list for each in args))
    return _rules.call(function, args, kwargs, functools.partial(_note, site, True))


def log(*called: Any, **kwargs: object) -> Prepared:
    site, function, text, *args = called
    numbers = _rules and _rules.for_formatting(tuple(args))
    _note(site, bool(numbers))
    return functools.partial(function, text, *(numbers or args), **kwargs)


def addend(site: Site | None, value: object) -> object:
    wide = _rules.widened(value) if isinstance(value, _values) else value
    _note(site, wide is not value)
    return wide


def indexed(site: Site | None, container: object) -> object:
    _note(site, False)
    if isinstance(container, _arrays):
        return _rules.Indexed(container, functools.partial(_note, site, True))
    return container


def number(value: Any) -> object:
    return value.item() if isinstance(value, _arrays) and value.size == 1 else value  # type: ignore[attr-defined]


def owner_of(value: object, name: str) -> object:
    """`value`, or a stand-in for it if its type has lost the member `name`."""
    member = members.removed(value, name)
    return value if member is None else SimpleNamespace(**{name: member})


def old_class(kind: type) -> type:
    """For `type(x) is tf.Tensor`. A graph's tensors now belong to a subclass."""
    if kind.__name__ != "SymbolicTensor" or not kind.__module__.startswith("tensorflow."):
        return kind
    return next(each for each in kind.__mro__ if each.__name__ == "Tensor")


def _use_numpy(numpy: ModuleType) -> None:
    global _arrays, _values, _rules
    if hasattr(numpy, "ndarray"):
        from tfcompat.libraries.expressions import rules

        _rules, _arrays, _values = rules, (numpy.ndarray,), (numpy.ndarray, numpy.generic)


imports.after_import("numpy", _use_numpy)
