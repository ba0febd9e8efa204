"""Recognises Python 2: its names, its syntax, and the errors that they cause in Python 3."""

from __future__ import annotations

import re
from typing import Callable, NamedTuple

# What to use instead. A name with no dot is a module, and one that starts with a dot is a method.
_ROWS = {
    "builtins.StandardError": "Exception", "builtins.basestring builtins.unicode": "str",
    "builtins.cmp": "(a > b) - (a < b)", "builtins.execfile": "runpy.run_path",
    "builtins.file": "open", "builtins.long": "int", "builtins.raw_input": "input",
    "builtins.reduce": "functools.reduce", "builtins.reload": "importlib.reload",
    "builtins.unichr": "chr", "builtins.xrange": "range",
    "builtins.apply": "f(*arguments)", "builtins.buffer": "memoryview",
    "builtins.coerce": "float", "builtins.intern": "sys.intern",
    "operator.div operator.idiv": "operator.floordiv or truediv", "operator.isCallable": "callable",
    "os.popen2 os.popen3 os.popen4 popen2": "subprocess", "os.tempnam os.tmpnam": "tempfile",
    "sys.exc_traceback sys.exc_type sys.exc_value": "sys.exc_info",
    "types.BooleanType types.ClassType types.DictType types.FileType types.FloatType "
    "types.InstanceType types.IntType types.ListType types.LongType types.StringType "
    "types.StringTypes types.TupleType types.UnicodeType": "the class itself",
    "itertools.ifilter": "filter", "itertools.imap": "map", "itertools.izip": "zip",
    "itertools.izip_longest": "itertools.zip_longest", "os.getcwdu": "os.getcwd",
    "itertools.ifilterfalse": "itertools.filterfalse", "string.atof": "float", "string.atoi": "int",
    "string.find string.join string.lower string.replace string.split string.strip string.upper":
        "the method of str",
    "string.letters": "string.ascii_letters", "string.lowercase": "string.ascii_lowercase",
    "string.uppercase": "string.ascii_uppercase", "string.maketrans": "str.maketrans",
    "sys.maxint": "sys.maxsize", "sys.setdefaultencoding": "the `encoding` argument of open",
    "urllib.URLopener urllib.urlopen urllib.urlretrieve urllib2": "urllib.request",
    "urllib.quote urllib.quote_plus urllib.unquote urllib.urlencode urlparse": "urllib.parse",
    "BaseHTTPServer SimpleHTTPServer": "http.server", "ConfigParser": "configparser",
    "HTMLParser": "html.parser", "Queue": "queue", "SocketServer": "socketserver",
    "StringIO cStringIO": "io", "Tkinter": "tkinter", "__builtin__": "builtins",
    "cPickle": "pickle", "commands": "subprocess", "cookielib": "http.cookiejar",
    "copy_reg": "copyreg", "httplib": "http.client", "thread": "_thread",
    "CGIHTTPServer": "http.server", "Cookie": "http.cookies", "SimpleXMLRPCServer": "xmlrpc.server",
    "UserDict UserList UserString": "collections", "anydbm dbhash dumbdbm gdbm whichdb": "dbm",
    "compiler": "ast", "exceptions future_builtins": "builtins", "hotshot": "cProfile",
    "htmlentitydefs": "html.entities", "htmllib sgmllib": "html.parser", "md5 sha": "hashlib",
    "mimetools rfc822": "email", "new": "types", "robotparser": "urllib.robotparser", "sets": "set",
    "ScrolledText Tix Tkconstants tkColorChooser tkFileDialog tkFont tkMessageBox tkSimpleDialog "
    "ttk": "tkinter", "xmlrpclib": "xmlrpc.client", "bsddb": "dbm", "dircache statvfs": "os",
    "dummy_thread dummy_threading mutex": "threading", "fpformat": "format", "repr": "reprlib",
    ".has_key": "the `in` operator", ".iteritems": "items()", ".iterkeys": "keys()",
    ".itervalues": "values()",
}  # fmt: skip
NAMES = {name: instead for names, instead in _ROWS.items() for name in names.split()}
BUILTINS = frozenset(name.partition(".")[2] for name in NAMES if name.startswith("builtins."))
METHODS = frozenset(name[1:] for name in NAMES if name.startswith("."))
MODULES = frozenset(name for name in NAMES if "." not in name)
# An error about one of these is as likely to be about the program's own.
COMMON_WORDS = frozenset("apply buffer commands compiler exceptions file new sets thread".split())
# What an error's text starts with, and the names that it can be about.
_ERRORS: dict[type, tuple[str, frozenset[str]]] = {
    NameError: (r"name '(\w+)'", BUILTINS),
    AttributeError: (r"'dict' .* '(\w+)'", METHODS),
    ModuleNotFoundError: (r".* '(\w+)'", MODULES),
}

# An unclosed string ends with its line or the text, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""#[^\n]*|'''(?:[^\\]|\\.?)*?(?:'''|\Z)|\"\"\"(?:[^\\]|\\.?)*?(?:\"\"\"|\Z)"""
    r"""|'(?:[^'\\\n]|\\.?)*'?|"(?:[^"\\\n]|\\.?)*"?""",
    re.DOTALL,
)
_START = r"(?:^|[:;])[ \t]*"
_OPERAND = r"""(?=[ \t]*["`{]|[ \t]+(?!if\b|i[ns]\b|and\b|or\b|for\b)[\w\\~])"""


class Form(NamedTuple):
    """A piece of syntax. `overwrite` turns the pattern's group into Python 3 of the same length."""

    what: str
    instead: str
    pattern: str
    overwrite: Callable[[str], str]


def _as_a_tuple(keyword: str) -> str:
    return "0,".ljust(len(keyword))


def _blank(text: str) -> str:
    return re.sub(r".", " ", text)


def _without_brackets(text: str) -> str:
    return re.sub(r"[()]", " ", text)


# fmt: off
PRINT = Form("The print statement", "print(...)", rf"{_START}(print){_OPERAND}", _as_a_tuple)
_FORMS = [
    PRINT,
    Form("The exec statement", "exec(...)", rf"{_START}(exec){_OPERAND}", _as_a_tuple),
    Form("`raise Error, message`", "`raise Error(message)`",
         rf"{_START}(raise)[ \t]+[\w.]+[ \t]*,", _as_a_tuple),
    Form("`except Error, name`", "`except Error as name`",
         r"^[ \t]*except[ \t]*(?:[\w.]+|\([^()]*\))[ \t]*(,[ \t]*(?:[\w.]+|\([^()]*\)))[ \t]*:",
         _blank),
    Form("`<>`", "`!=`", r"(<>)", lambda _: "!="),
    Form("A backquote", "repr(...)", r"(`[^`\n]+`)", lambda text: f"({text[1:-1]})"),
    Form("An octal number like 0755", "0o755",
         r"(?<![\w.])(?<![\d.][eE][-+])(0)0*[1-9]\d*[lL]?(?![\w.])", lambda _: "1"),
    Form("The suffix L", "the number alone", r"(?<![\w.])(?:\d+|0[xX][\da-fA-F]+)([lL])\b", _blank),
    Form("The prefix ur", "r", r'\b([uU])[rR]"', _blank),
    Form("A tuple as a parameter", "one parameter and unpack it",
         r"\b(?:lambda|def[ \t]+\w+[ \t]*\()[ \t]*(?:\w+,[ \t]*)*"
         r"(\((?:[\w, \t]|\([\w, \t]+\))+\))(?=[ \t]*[:,)=])", _without_brackets),
]
# fmt: on


def masked(text: str) -> str:
    """`text` with each comment blank, and each character of a string a double quote."""
    return _STRING_OR_COMMENT.sub(
        lambda found: re.sub(r".", " " if found[0][0] == "#" else '"', found[0]), text
    )


def rewritten(text: str) -> tuple[str, list[tuple[int, Form]]]:
    """The text so that Python 3 can parse it, though not run it, and each form with its offset."""
    code, characters, found = masked(text), list(text), []
    for form in _FORMS:
        for match in re.finditer(form.pattern, code, re.MULTILINE):
            start, end = match.span(1)
            characters[start:end] = form.overwrite("".join(characters[start:end]))
            found.append((start, form))
    return "".join(characters), found


def explains(error: BaseException) -> bool:
    """Whether this is what Python 3 raises for code of Python 2."""
    if type(error) is SyntaxError:
        return bool(rewritten(error.text or "")[1])
    if type(error) not in _ERRORS:
        return isinstance(error, TabError)
    pattern, names = _ERRORS[type(error)]
    found = re.match(pattern, str(error)[:1000])
    return found is not None and found[1] in names - COMMON_WORDS
