"""Small parts of the standard library, and of six."""

from __future__ import annotations

import argparse
import base64
import collections
import functools
import hashlib
import io
import subprocess
import urllib.parse
from types import SimpleNamespace
from typing import IO, Any, Iterable, Iterator

from tfcompat.core.patching import Function
from tfcompat.python2.runtime import files, incoming, outgoing, text
from tfcompat.python2.runtime.builtins import BaseString
from tfcompat.python2.runtime.members import member

# A program that asks must take its branch for Python 2, since its strings are Python 2's.
YES, NO = True, False
_Version = collections.namedtuple("_Version", "major minor micro releaselevel serial")
version_info = _Version(2, 7, 18, "final", 0)
version = "2.7.18 (tfcompat)"
string_types = (BaseString,)
NoneType = type(None)

encodestring = functools.partial(outgoing.takes_bytes, base64.encodebytes)
decodestring = functools.partial(outgoing.takes_bytes, base64.decodebytes)
md5 = functools.partial(outgoing.takes_bytes, hashlib.md5)
quote = functools.partial(urllib.parse.quote, errors="surrogateescape")
quote_plus = functools.partial(urllib.parse.quote_plus, errors="surrogateescape")
urlencode = functools.partial(urllib.parse.urlencode, errors="surrogateescape")
unquote = functools.partial(urllib.parse.unquote, encoding="ascii", errors="surrogateescape")
unquote_plus = functools.partial(urllib.parse.unquote_plus, **unquote.keywords)


def exc_clear() -> None:
    """Python 3 forgets an exception when its handler ends."""


def join(words: Iterable[str], sep: str = " ") -> str:
    return sep.join(words)


def ensure_binary(s: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return s if text.is_bytes(s) else text.encode(s, encoding, errors)


ensure_str = ensure_binary


def ensure_text(s: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return s if text.is_unicode(s) else text.decode(s, encoding, errors)


def indexbytes(buf: str, i: int = 0) -> int:
    return text.code_of(buf[i])


byte2int = indexbytes


def iterbytes(buf: str) -> Iterator[int]:
    return iter(text.to_bytes(buf))


def as_a_float(real: Function, x: float) -> float:
    number = float(x) if not isinstance(x, str) else real(x)
    return number if number - number else float(real(number))  # NaN for an infinity.


def pack(real: Function, format: str, *values: Any) -> object:
    try:
        return outgoing.takes_bytes(real, format, *values)
    except Exception as error:
        if "not an integer" not in str(error):
            raise
    whole = (
        int(each) if isinstance(each, float) and each.is_integer() else each for each in values
    )
    return outgoing.takes_bytes(real, format, *whole)


pack_into = pack


def unpack(real: Function, *args: object, **kwargs: object) -> object:
    return incoming.fetched(outgoing.takes_bytes(real, *args, **kwargs))


unpack_from = unpack


def extend_array(array: Any, data: str) -> None:
    array.frombytes(text.to_bytes(data))


def with_pixels(real: Function, mode: str, size: object, data: Any, *args: Any) -> object:
    return real(mode, size, text.to_bytes(data) if isinstance(data, str) else data, *args)


def writelines(stream: IO[Any], lines: Iterable[str]) -> None:
    write = member(stream, "write")
    for line in lines:
        write(line)


def reading_lines(real: Function, lines: Iterable[str], *args: object, **kwargs: object) -> object:
    return real(incoming.each(lines), *args, **kwargs)


def writing_lines(real: Function, stream: IO[Any], *args: object, **kwargs: object) -> object:
    return real(SimpleNamespace(write=member(stream, "write")), *args, **kwargs)


def lines_of_files(real: Function, *args: object, **kwargs: Any) -> object:
    """A file that is rewritten in place is written as text."""
    is_read = len(args) < 2 and not kwargs.get("inplace")
    return real(*args, **{**kwargs, "mode": "rb"} if is_read else kwargs)


def open_encoded(
    real: Function,
    filename: str,
    mode: str = "rb",
    encoding: str | None = None,
    *args: object,
    **kwargs: object,
) -> object:
    if encoding is None:
        return files.open_file(filename, mode)
    return real(filename, mode.replace("U", "").replace("t", "") or "r", encoding, *args, **kwargs)


def file_type(mode: str = "r", bufsize: int = -1) -> Function:
    def opening(name: str) -> object:
        checked = argparse.FileType(mode.replace("U", ""))(name)
        if name == "-":
            return checked
        checked.close()
        return files.open_file(name, mode, bufsize)

    return opening


def strftime(real: Function, format: str) -> str:
    return text.as_str(real(text.as_unicode(format)))


def getwriter(real: Function, encoding: str) -> Function:
    def writer(stream: Any, *args: object, **kwargs: object) -> object:
        binary = files.BytesFor(stream) if isinstance(stream, io.TextIOBase) else stream
        return real(encoding)(binary, *args, **kwargs)

    return writer


def getreader(real: Function, encoding: str) -> Function:
    def reader(stream: Any, *args: object, **kwargs: object) -> object:
        return real(encoding)(getattr(stream, "buffer", stream), *args, **kwargs)

    return reader


def communicate(real: Function, input: str | None = None) -> object:
    is_text = real.__self__.text_mode  # type: ignore[attr-defined]
    return real(input if is_text or input is None else text.to_bytes(input))


def popen(real: Function, command: str, mode: str = "r", buffering: int = -1) -> object:
    pipe = real(command, mode[0])
    pipe.reconfigure(encoding="ascii" if mode[0] == "r" else "utf-8", errors="surrogateescape")
    return pipe


def getstatusoutput(command: str) -> tuple[int, str]:
    """The status is the one that `wait` gives."""
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output, code = text.from_bytes(done.stdout), done.returncode
    return -code if code < 0 else code << 8, output[:-1] if output.endswith("\n") else output


def getoutput(command: str) -> str:
    return getstatusoutput(command)[1]
