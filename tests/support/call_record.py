"""Records which functions return, and which classes are constructed, in one program.

It needs `sys.monitoring` of Python 3.12. A function is reported once and then costs nothing.
"""

import os
import sys

IS_POSSIBLE = hasattr(sys, "monitoring")
VARIABLE = "TFCOMPAT_TEST_CALLS"
# Their constructors run all the time, and these places define none of the classes that we supply.
BUSY = ("tensorflow/python/framework/", "tensorflow/python/util/", "<frozen ")


def code_key(code):
    """The tests may import tfcompat from the clone, and the programs from its installed copy."""
    file = code.co_filename.rpartition("site-packages")[2].rpartition(f"tfcompat{os.sep}")[2]
    return f"{file}:{code.co_qualname}"


def class_key(cls):
    """The view renames a class's module, so a class goes by its name and those of its bases."""
    return " ".join(base.__name__ for base in cls.__mro__)


def start(folder):
    """Each key is written at once, since a program may end without running its exit handlers."""
    file = os.open(os.path.join(folder, str(os.getpid())), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    monitoring, written = sys.monitoring, set()

    def write(key, os_write=os.write):
        if key not in written:
            written.add(key)
            os_write(file, f"{key}\n".encode())

    def returned(code, offset, value):
        write(code_key(code))
        # Subclasses can share a constructor, so each of its calls may be news.
        if code.co_name == "__new__" or code.co_varnames[:1] == ("_cls",):
            made = value
        elif code.co_name == "__init__" and code.co_argcount:
            made = sys._getframe(1).f_locals.get(code.co_varnames[0])
        else:
            return monitoring.DISABLE
        if class_key(type(made)) not in written:
            for base in type(made).__mro__:
                write(class_key(base))
        return monitoring.DISABLE if any(part in code.co_filename for part in BUSY) else None

    monitoring.use_tool_id(monitoring.PROFILER_ID, "calls")
    for event in (monitoring.events.PY_RETURN, monitoring.events.PY_YIELD):
        monitoring.register_callback(monitoring.PROFILER_ID, event, returned)
    monitoring.set_events(
        monitoring.PROFILER_ID, monitoring.events.PY_RETURN | monitoring.events.PY_YIELD
    )


def read(folder):
    return {key for file in folder.iterdir() for key in file.read_text("utf-8").splitlines()}
