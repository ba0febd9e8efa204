"""Protocol buffers, whose fields of bytes took and gave a `str`."""

from __future__ import annotations

import functools
from collections.abc import MutableSequence
from typing import Any, Iterable, Iterator

from tfcompat.python2.runtime import incoming, showing, text
from tfcompat.python2.runtime.outgoing import with_strings
from tfcompat.types import Message

# The numbers of `FieldDescriptor.TYPE_STRING`, `TYPE_MESSAGE` and `TYPE_BYTES`.
_STRING, _MESSAGE, _BYTES = 9, 11, 12


def _for_field(descriptor: Any, name: str, value: Any) -> object:
    field = descriptor.fields_by_name.get(name)
    kind = getattr(field, "type", None)
    if kind == _MESSAGE and isinstance(value, dict):
        inner = field.message_type
        if inner.GetOptions().map_entry:
            return {
                _for_field(inner, "key", k): _for_field(inner, "value", value[k]) for k in value
            }
        return {key: _for_field(inner, key, each) for key, each in value.items()}
    if kind not in (_STRING, _BYTES) or value is None:
        return value
    given = value if isinstance(value, (str, bytes)) else list(value)
    return with_strings(text.to_bytes if kind == _BYTES else text.as_unicode, given)


def constructor(kind: Any) -> object:
    """For the callee of a call with keywords."""
    if isinstance(kind, type):
        return functools.partial(_constructed, kind) if _is_a_message(kind) else kind
    is_add = type(getattr(kind, "__self__", None)).__name__.startswith("RepeatedComposite")
    return functools.partial(_added, kind) if is_add else kind


def _added(*adders: Any, **fields: object) -> Message:
    message = adders[0]()
    message.MergeFrom(_constructed(type(message), **fields))
    return message


def _constructed(*kinds: Any, **fields: object) -> Message:
    kind = kinds[0]
    return kind(
        *kinds[1:], **{name: _for_field(kind.DESCRIPTOR, name, fields[name]) for name in fields}
    )


def assignable(owner: Any) -> object:
    """For the owner of an attribute that is being set."""
    kind: type = type(owner)
    return _Assigned(owner) if _is_a_message(kind) else owner


@functools.lru_cache(maxsize=4096)
def _is_a_message(kind: type) -> bool:
    return hasattr(getattr(kind, "DESCRIPTOR", None), "fields_by_name")


class _Assigned:
    def __init__(self, message: Message) -> None:
        vars(self)["__message"] = message

    def __getattr__(self, name: str) -> object:
        return incoming.value(getattr(vars(self)["__message"], name))

    def __setattr__(self, name: str, value: object) -> None:
        message = vars(self)["__message"]
        setattr(message, name, _for_field(message.DESCRIPTOR, name, value))


def repeated(field: Any) -> object:
    """An empty field does not say what it holds."""
    return field if len(field) and not isinstance(field[0], bytes) else _Repeated(field)


def _raw(value: object) -> object:
    """A field of text takes UTF-8 too."""
    return with_strings(text.to_bytes, value)


class _Repeated(MutableSequence):  # type: ignore[type-arg]
    def __init__(self, field: Any) -> None:
        self._field = field

    def __len__(self) -> int:
        return len(self._field)

    def __getitem__(self, key: Any) -> Any:
        return incoming.fetched(self._field[key])

    def __iter__(self) -> Iterator[object]:
        return map(incoming.value, self._field)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._field[key] = _raw(list(value) if isinstance(key, slice) else value)

    def __delitem__(self, key: Any) -> None:
        del self._field[key]

    def insert(self, index: int, value: object) -> None:
        self._field.insert(index, _raw(value))

    def append(self, value: object) -> None:
        self._field.append(_raw(value))

    def extend(self, values: Iterable[object]) -> None:
        self._field.extend(_raw(values.tolist() if hasattr(values, "tolist") else list(values)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Iterable) and list(self) == list(other)

    def __repr__(self) -> str:
        return showing.to_repr(list(self))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)

    def __getattr__(self, name: str) -> object:
        return getattr(self._field, name)
