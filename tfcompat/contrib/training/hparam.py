"""`HParams`: typed settings that can be overridden from a string, a dictionary or JSON."""

from __future__ import annotations

import json
import numbers
import re
from typing import Any, Callable, Iterator, Mapping

from tfcompat.backend import ops, tf
from tfcompat.contrib.pickling import pickled_in
from tfcompat.contrib.training.hparam_proto import HParamDef
from tfcompat.types import Message

_NAME = r"(?P<name>[a-zA-Z][\w.]*)(\[\s*(?P<index>\d+)\s*\])?"
_VALUE = r"((?P<val>[^,\[]*)|\[(?P<vals>[^\]]*)\])"
PARAM_RE = re.compile(rf"{_NAME}\s*=\s*{_VALUE}($|,\s*)")

_TRUTH = {"true": True, "True": True, "false": False, "False": False}
# bool is an int, so it comes first.
_PROTO_KINDS = ((bool, "bool"), (int, "int64"), (str, "bytes"), (bytes, "bytes"), (float, "float"))


def parse_values(
    values: str, type_map: Mapping[str, Callable[[str], object]], ignore_unknown: bool = False
) -> dict[str, Any]:
    """Read "a=1,b=[2,3],c[4]=5" as {"a": 1, "b": [2, 3], "c": {4: 5}}."""
    parsed: dict[str, Any] = {}
    indexed = set()
    for name, index, single, several in _assignments(values):
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"Unknown hyperparameter {name!r} in {values!r}.")
        if several is None:
            value = _from_text(name, type_map[name], single)
        elif index is None:
            value = [_from_text(name, type_map[name], x) for x in re.findall("[^ ,]+", several)]
        else:
            raise ValueError(f"{name}[{index}] is one element, and cannot take a list.")
        if index is not None and (name in indexed or name not in parsed):
            indexed.add(name)
            _assign_once(parsed.setdefault(name, {}), int(index), value, f"{name}[{index}]")
        else:
            _assign_once(parsed, name, value, name)
    return parsed


def _assignments(text: str) -> Iterator[tuple[Any, ...]]:
    while text:
        match = PARAM_RE.match(text)
        if match is None:
            raise ValueError(f"Malformed hyperparameters: expected name=value at {text!r}.")
        yield match.group("name", "index", "val", "vals")
        text = text[match.end() :]


def _assign_once(target: dict[Any, Any], key: str | int, value: object, label: str) -> None:
    if key in target:
        raise ValueError(f"Hyperparameter {label} is given more than once.")
    target[key] = value


def _from_text(name: str, kind: Callable[[str], object], text: str) -> object:
    try:
        if kind is bool:
            return _TRUTH[text] if text in _TRUTH else bool(int(text))
        return kind(text)
    except ValueError:
        raise ValueError(
            f"Hyperparameter {name!r} is of type {kind.__name__}, which {text!r} is not."
        ) from None


def _converted(name: str, param_type: type, value: object) -> object:
    """`value` as a `param_type`, unless that would change what it means."""
    if param_type is type(None):
        return value
    families: Any = ((str, bytes), bool, numbers.Integral, numbers.Number)
    fits = all(isinstance(value, each) for each in families if issubclass(param_type, each))
    if not fits or (isinstance(value, bool) and param_type is not bool):
        raise ValueError(
            f"Hyperparameter {name!r} is of type {param_type.__name__}, which {value!r} is not."
        )
    return param_type(value)


def _checked(name: str, declared: tuple[type, bool], value: Any) -> object:
    kind, is_list = declared
    if is_list != isinstance(value, list):
        wanted = "a list" if is_list else "a single value"
        raise ValueError(f"Hyperparameter {name!r} takes {wanted}, not {value!r}.")
    if is_list:
        return [_converted(name, kind, each) for each in value]
    return _converted(name, kind, value)


@pickled_in("tensorflow.contrib.training.python.training.hparam")
class HParams:
    """Named settings, read as attributes. Each keeps the type of its first value."""

    _HAS_DYNAMIC_ATTRIBUTES = True

    def __init__(
        self, hparam_def: Message | None = None, model_structure: object = None, **kwargs: object
    ) -> None:
        self._hparam_types: dict[str, tuple[type, bool]] = {}
        self._model_structure = model_structure
        if hparam_def:
            self._init_from_proto(hparam_def)
            if kwargs:
                raise ValueError("Give either `hparam_def` or keyword values, not both.")
        for name, value in kwargs.items():
            self.add_hparam(name, value)

    def _init_from_proto(self, hparam_def: Message) -> None:
        if type(hparam_def).__name__ != "HParamDef":
            raise AssertionError("`hparam_def` must be an HParamDef. Pass values by keyword.")
        for name, stored in hparam_def.hparam.items():
            field = stored.WhichOneof("kind")
            value = getattr(stored, field)
            items = list(value.value) if field.endswith("_list") else [value]
            items = [each.decode("utf-8") if isinstance(each, bytes) else each for each in items]
            self.add_hparam(name, items if field.endswith("_list") else items[0])

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"The name {name!r} is taken, so no hyperparameter can have it.")
        is_list = isinstance(value, (list, tuple))
        if is_list and not value:
            raise ValueError(f"Hyperparameter {name!r} needs an element, to show its type.")
        self._hparam_types[name] = type(value[0] if is_list else value), is_list
        setattr(self, name, value)

    def set_hparam(self, name: str, value: object) -> None:
        if name not in self._hparam_types:
            raise KeyError(f"Unknown hyperparameter {name!r}. Declare it with add_hparam.")
        setattr(self, name, _checked(name, self._hparam_types[name], value))

    def del_hparam(self, name: str) -> None:
        if hasattr(self, name):
            delattr(self, name)
            self._hparam_types.pop(name)

    def parse(self, values: str) -> HParams:
        """Override from comma-separated `name=value` pairs."""
        kinds = {name: kind for name, (kind, _) in self._hparam_types.items()}
        return self.override_from_dict(parse_values(values, kinds))

    def parse_json(self, values_json: str) -> HParams:
        return self.override_from_dict(json.loads(values_json))

    def override_from_dict(self, values_dict: Mapping[str, object]) -> HParams:
        for item in values_dict.items():
            self.set_hparam(*item)
        return self

    def set_from_map(self, values_map: Mapping[str, object]) -> HParams:
        return self.override_from_dict(values_map)

    def set_model_structure(self, model_structure: object) -> None:
        self._model_structure = model_structure

    def get_model_structure(self) -> Any:
        return self._model_structure

    def to_json(
        self,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        sort_keys: bool = False,
    ) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def get(self, key: str, default: Any = None) -> Any:
        """The value of `key`. Where there is one, a default of another type is an error."""
        if key not in self._hparam_types:
            return default
        if default is not None:
            _checked(key, self._hparam_types[key], default)
        return getattr(self, key)

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return str(sorted(self.values().items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    @staticmethod
    def _get_kind_name(param_type: type, is_list: bool) -> str:
        for family, kind in _PROTO_KINDS:
            if issubclass(param_type, family):
                return f"{kind}_list" if is_list else f"{kind}_value"
        raise ValueError(f"An HParamDef cannot hold a {param_type.__name__}.")

    def to_proto(self, export_scope: str | None = None) -> Message:
        definition = HParamDef()
        for name, (kind, is_list) in self._hparam_types.items():
            field = self._get_kind_name(kind, is_list)
            items = getattr(self, name) if is_list else [getattr(self, name)]
            if field.startswith("bytes"):
                items = [tf.compat.as_bytes(each) for each in items]
            if is_list:
                getattr(definition.hparam[name], field).value.extend(items)
            else:
                setattr(definition.hparam[name], field, items[0])
        return definition

    @staticmethod
    def from_proto(hparam_def: Message, import_scope: str | None = None) -> HParams:
        return HParams(hparam_def)


# Meta graphs carry the collection of this name.
if ops.get_collection_proto_type("hparams") is None:
    ops.register_proto_function("hparams", HParamDef, HParams.to_proto, HParams.from_proto)
