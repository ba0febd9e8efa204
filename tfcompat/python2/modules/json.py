"""`json`, which took a `str` for UTF-8."""

from __future__ import annotations

import json
import re
from typing import IO, Any

from tfcompat.python2.runtime import text
from tfcompat.python2.runtime.members import member

_TO_ESCAPE = re.compile(r"[^\0-\x7e]+")
_BYTES = re.compile("[\udc80-\udcff][\0-\x7f\udc80-\udcff]*")


def dumps(obj: object, ensure_ascii: bool = True, encoding: str = "utf-8", **options: Any) -> str:
    options["separators"] = options.get("separators") or (", ", ": ")
    encoder: Any = (options.pop("cls", None) or json.JSONEncoder)(ensure_ascii=False, **options)
    otherwise = encoder.default
    # NumPy's default integer was an `int`.
    encoder.default = lambda o: int(o) if type(o).__name__ == "int64" else otherwise(o)
    written = encoder.encode(obj)
    if not ensure_ascii:
        return written
    written = _BYTES.sub(lambda found: text.decode(found[0], encoding), written)
    return _TO_ESCAPE.sub(lambda found: json.dumps(found[0])[1:-1], written)


def dump(obj: object, fp: IO[Any], **options: Any) -> None:
    member(fp, "write")(dumps(obj, **options))


def loads(s: str | bytes, encoding: str | None = None, **options: Any) -> object:
    is_decoded = isinstance(s, str) and not text.is_bytes(s)
    return json.loads(s if is_decoded else text.decode(s, encoding or "utf-8"), **options)


def load(fp: IO[Any], encoding: str | None = None, **options: Any) -> object:
    return loads(fp.read(), encoding, **options)
