"""The parameters that `tensorflow.python.debug` has renamed or dropped."""

from __future__ import annotations

from tfcompat.adapters.signatures import with_keywords
from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import parameter_names, private
from tfcompat.core.patching import Function

_LISTS = {
    f"{subject}_regex_{old}": f"{subject}_regex_{new}"
    for subject in ("node_name", "op_type", "tensor_dtype")
    for old, new in (("whitelist", "allowlist"), ("blacklist", "denylist"))
}
# Where `log_usage` stood among the arguments. It never had an effect outside Google.
_PLACES_OF_LOG_USAGE = {
    "DumpingDebugHook": 3,
    "DumpingDebugWrapperSession": 5,
    "GrpcDebugHook": 3,
    "GrpcDebugWrapperSession": 4,
    "LocalCLIDebugWrapperSession": 2,
    "TensorBoardDebugHook": 3,
    "TensorBoardDebugWrapperSession": 4,
}


def with_old_list_names(function: Function) -> Function:
    return with_keywords(function, **_LISTS)


def with_old_settings(original: type) -> type:
    """Takes `log_usage` and the old names of the lists. "readline" stands in for "curses"."""
    construct = vars(original)["__init__"]
    names = parameter_names(construct)[1:]
    place = None if "log_usage" in names else _PLACES_OF_LOG_USAGE.get(original.__name__)

    def __init__(self: object, *args: object, **kwargs: object) -> None:
        if place is not None:
            args = args[:place] + args[place + 1 :]
            kwargs.pop("log_usage", None)
        given = dict(zip(names, args))
        given.update({_LISTS.get(name, name): value for name, value in kwargs.items()})
        if given.get("ui_type") == "curses" and "curses" not in private.SUPPORTED_UI_TYPES:
            given["ui_type"] = "readline"
        construct(self, **given)

    return subclass(original, __init__=__init__)
