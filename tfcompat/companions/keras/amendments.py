"""Changes Keras's own functions and methods, because Keras calls them and builds its own classes.

What only programs call or build needs no patch: `adapter` and `overriding` make a row's adapter of
the same kind of function. In a TF2 host all of them act only inside `tfcompat.graph()`.
"""

from __future__ import annotations

import contextlib
import logging
import re
import sys
import warnings
from typing import Any, Callable, TypeVar

from tfcompat.adapters.wrapping import like, subclass
from tfcompat.backend import switches
from tfcompat.companions.keras.home import PACKAGE, source
from tfcompat.core import modes
from tfcompat.core.patching import Function, Patch, When, reason_of

_Function = TypeVar("_Function", bound=Callable[..., Any])
_replaced_functions: dict[int, tuple[Function, Function, Patch]] = {}
absent_targets: list[str] = []
LOST = Patch(When.USED, "Keras's classes have lost these members.")
_QUIET = Patch(When.LEGACY, "Keras warns of each use of an old name.")
_NAGGING = (
    r"`(tf\.layers|tf\.nn\.rnn_cell|layer|Model)\.\w+(\(\))?` (is deprecated|will be removed)",
    "You are saving your model as an HDF5 file",
    "`tf.keras.backend.set_learning_phase` is deprecated",
)


def is_legacy() -> bool:
    return modes.current() != modes.HOST or switches.is_inside_block()


def amends(*targets: str) -> Callable[[_Function], _Function]:
    """Legacy calls of each "module:function" or "module:Class.method" go to the decorated function.

    It gets the original first. A property's setter is "module:Class.name=". "a|b" names one thing
    in different releases. A release without it has not made the change that the amendment undoes.
    """

    def decorate(amended: _Function) -> _Function:
        patch = Patch(When.USED, reason_of(amended))
        for target in targets:
            for choice in target.split("|"):
                module, _, path = choice.partition(":")
                owner_path, _, name = path.rpartition(".")
                with contextlib.suppress(ImportError, AttributeError):
                    _replace(patch, source(f"{module}:{owner_path}"), name, amended)
                    break
            else:
                absent_targets.append(target)
        return amended

    return decorate


def adapter(amended: Function) -> Callable[[Function], Function]:
    """Like `amends`, for a function's row in `names.keras.ADAPTED`. Keras keeps its own."""
    return lambda original: _choosing(amended, original, original)


def overriding(**methods: Function) -> Callable[[type], type]:
    """Like `adapter`, for a class. It makes a subclass in which these methods are amended."""
    return lambda original: subclass(
        original, **{name: adapter(each)(getattr(original, name)) for name, each in methods.items()}
    )


def _choosing(amended: Function, plain: Function, original: Function) -> Function:
    @like(original)
    def choosing(*args: object, **kwargs: object) -> object:
        return amended(plain, *args, **kwargs) if is_legacy() else plain(*args, **kwargs)

    vars(choosing).update(autograph_info__=None)
    return choosing


def _replace(patch: Patch, owner: object, name: str, amended: Function) -> None:
    name, is_setter, _ = name.partition("=")
    found = getattr(owner, name)
    is_property = isinstance(found, property)
    original = (found.fset if is_setter else found.fget) if is_property else found

    def inherited(self: Any, *args: object, **kwargs: object) -> object:
        # Keras swaps its classes' bases between graph and eager code.
        member = getattr(super(owner, self), name)
        return member if is_property else member(*args, **kwargs)

    choosing = _choosing(amended, original if name in vars(owner) else inherited, original)
    choosing.__module__ = original.__module__
    vars(choosing).update({key: getattr(original, key) for key in _marks(original)})
    if is_property:
        patch.set(owner, name, found.setter(choosing) if is_setter else found.getter(choosing))
    else:
        patch.set(owner, name, choosing)
    if not isinstance(owner, type):
        _replaced_functions[id(original)] = original, choosing, patch


def _marks(function: Function) -> list[str]:
    """Keras reads these from a function to serialise it, or to see that it is not overridden."""
    return [key for key in vars(function) if key == "_is_default" or "_api_names" in key]


def add(target: str, **members: object) -> None:
    """Give a class the members that it has lost."""
    try:
        owner = source(*target.split("|"))
    except (ImportError, AttributeError):
        absent_targets.append(target)
        return
    for name, member in members.items():
        if not hasattr(owner, name):
            LOST.set(owner, name, member)


def renamed(name: str) -> property:
    """A member that stands for the attribute `name`."""
    return property(
        lambda self: getattr(self, name), lambda self, value: setattr(self, name, value)
    )


def publish() -> None:
    """Point every other name of an amended function at its replacement."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith(PACKAGE):
            for name, value in list(vars(module).items()):
                if id(value) in _replaced_functions:
                    _, replacement, patch = _replaced_functions[id(value)]
                    patch.set(module, name, replacement)
    if modes.current() != modes.HOST:
        _QUIET.note("the filters of `warnings` and of TensorFlow's logger")
        for message in _NAGGING:
            warnings.filterwarnings("ignore", message, append=True)
        logging.getLogger("tensorflow").addFilter(
            lambda record: not re.match(_NAGGING[0], str(record.msg))
        )
