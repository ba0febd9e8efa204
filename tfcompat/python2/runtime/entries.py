"""Everything that translated code may name.

`install` puts these among the built-in names, with a prefix. A function thus still works when it
has been pickled by value, or runs with the globals of another module.
"""

from __future__ import annotations

import functools
import sys

from tfcompat.python2.modules import messages
from tfcompat.python2.runtime import (
    arithmetic,
    builtins,
    classes,
    files,
    importing,
    incoming,
    mixing,
    ordering,
    outgoing,
    printing,
    running,
    showing,
    text,
)
from tfcompat.python2.runtime.members import member


class _Keys:
    def __getitem__(self, key: object) -> object:
        return key


# fmt: off
BUILTINS: dict[str, object] = {
    "StandardError": Exception, "__import__": importing.builtin_import,
    "apply": builtins.apply, "basestring": builtins.BaseString, "buffer": builtins.buffer,
    "bytes": str, "chr": text.character_of, "cmp": ordering.cmp, "compile": running.compiled,
    "eval": running.evaluate, "execfile": running.execute_file, "file": files.File,
    "filter": builtins.filter_list, "format": showing.format_value,
    "getattr": builtins.get_attribute, "hasattr": builtins.has_attribute,
    "hash": arithmetic.hashed, "input": running.ask, "intern": sys.intern,
    "iter": builtins.iterator, "long": int, "map": builtins.map_list, "max": ordering.largest,
    "min": ordering.smallest, "oct": builtins.octal, "open": files.open_file, "ord": text.code_of,
    "print": printing.function, "range": builtins.range_list, "raw_input": input,
    "reduce": functools.reduce, "reload": builtins.reload, "repr": showing.to_repr,
    "round": arithmetic.rounded, "sorted": ordering.sorted_list, "unichr": chr,
    "unicode": builtins.Unicode, "xrange": range, "zip": builtins.zip_list,
}
# These names are replaced only where they are called, because they are also types.
CALLED = {
    "bytearray": "bytearray", "bytes": "str", "isinstance": "isinstance",
    "memoryview": "memoryview", "str": "str",
}
ALL: dict[str, object] = {
    **BUILTINS,
    "bytearray": builtins.byte_array, "isinstance": builtins.is_instance,
    "memoryview": builtins.memory_view, "str": showing.to_str,
    # A program may have given these names to something else.
    "StopIteration": StopIteration, "globals": globals, "locals": locals,

    "print_to": printing.Statement, "exec": running.execute, "refreshed": running.refreshed,
    "exception": classes.exception, "metaclass": classes.metaclass, "old_class": classes.old_class,
    "until_stopped": builtins.until_stopped, "type_of": builtins.type_of, "member": member,
    "keys": _Keys(), "numbers": arithmetic.NUMBERS, "formatted": showing.formatted,
    "assignable": messages.assignable, "constructor": messages.constructor,
    "end": printing.END, "of_bytes": outgoing.of_bytes,
    **{
        name: getattr(module, name)
        for module, names in [
            (arithmetic, "div idiv imod mod"),
            (importing, "import_all import_member import_module is_elsewhere"),
            (incoming, "each fetched result value"),
            (mixing, "eq is_in is_not_in ne searched unmixed"),
            (ordering, "ge gt larger le lt smaller"),
        ]
        for name in names.split()
    },
}
# fmt: on
