"""The modules, members and methods that were different in Python 2.

A target that starts with a dot is in this package. A key may list several names.
"""

from __future__ import annotations

from typing import Collection, Mapping

_OUT, _TEXT, _FILES = ".runtime.outgoing", ".runtime.text", ".runtime.files"
_STANDARD, _TF, _FRAMES = ".modules.standard", ".modules.tensorflow", ".modules.frames"
_BYTES, _UNICODE, _GIVES_STR = f"{_OUT}:takes_bytes", f"{_OUT}:takes_unicode", f"{_OUT}:gives_str"
_BYTES_AFTER_A_NAME = f"{_OUT}:takes_bytes_after_a_name"


def _rows(rows: Mapping[str, str]) -> dict[str, str]:
    """A target that ends with a colon or a dot goes on with the name itself."""
    return {
        name: target + name if target.endswith((":", ".")) else target
        for names, target in rows.items()
        for name in names.split()
    }


def _tables(tables: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    return {owner: _rows(rows) for owners, rows in tables.items() for owner in owners.split()}


# fmt: off
# Where a module is now. One with no target has all its members in `REPLACED`.
RENAMED = _rows({
    "BaseHTTPServer SimpleHTTPServer cPickle": "six:moves.",
    "ConfigParser": "six:moves.configparser", "Cookie": "six:moves.http_cookies",
    "HTMLParser": "six:moves.html_parser", "Queue": "six:moves.queue",
    "SocketServer": "six:moves.socketserver", "Tkinter": "six:moves.tkinter",
    "__builtin__ exceptions": "six:moves.builtins", "cookielib": "six:moves.http_cookiejar",
    "copy_reg": "six:moves.copyreg", "htmlentitydefs": "six:moves.html_entities",
    "httplib": "six:moves.http_client", "thread": "six:moves._thread",
    "xmlrpclib": "six:moves.xmlrpc_client", "urlparse": "urllib.parse",
    "StringIO UserDict UserList cStringIO commands md5 sets urllib2": "",
})

_OF_URLLIB = {
    "URLopener FancyURLopener pathname2url url2pathname urlcleanup urlopen urlretrieve":
        "six:moves.urllib.request.",
    "ContentTooShortError": "six:moves.urllib.error.",
    "quote quote_plus unquote unquote_plus urlencode": f"{_STANDARD}:",
}

# The object that stands for a member of a package's modules.
REPLACED = _tables({
    "StringIO": {"StringIO": f"{_FILES}:"},
    "UserDict": {"UserDict IterableUserDict": "collections:UserDict",
                 "DictMixin": "collections.abc:MutableMapping"},
    "UserList": {"UserList": "collections:"},
    "argparse": {"FileType": f"{_STANDARD}:file_type"},
    "ast": {"literal_eval": ".runtime.running:"},
    "base64": {"encodestring decodestring": f"{_STANDARD}:"},
    "cStringIO": {"StringIO": f"{_FILES}:BytesIO"},
    "codecs": {"encode decode": f"{_TEXT}:"},
    "commands": {"getoutput getstatusoutput": f"{_STANDARD}:"},
    "configparser": {"ConfigParser RawConfigParser SafeConfigParser": ".modules.settings:"},
    "io": {"BytesIO": f"{_FILES}:"},
    "itertools": {"ifilter": "builtins:filter", "ifilterfalse": "itertools:filterfalse",
                  "imap": "builtins:map", "izip": "builtins:zip",
                  "izip_longest": "itertools:zip_longest"},
    "json": {"dump dumps load loads": ".modules.json:"},
    "md5": {"md5 new": f"{_STANDARD}:md5"},
    "numpy": {"loads": ".modules.pickles:"},
    "operator": {"div idiv": ".runtime.arithmetic:"},
    "os": {"fdopen": f"{_FILES}:open_file", "getcwdu": "os:getcwd"},
    "pickle": {"HIGHEST_PROTOCOL Pickler Unpickler dump dumps load loads": ".modules.pickles:"},
    "random": {"Random choice randint randrange sample seed shuffle": ".modules.random:"},
    "re": {"compile escape findall finditer match search split sub subn": ".modules.patterns:"},
    "sets": {"Set": "builtins:set", "ImmutableSet": "builtins:frozenset"},
    "six": {
        "PY2": f"{_STANDARD}:YES", "PY3 PY34": f"{_STANDARD}:NO",
        "text_type": ".runtime.builtins:Unicode", "binary_type": "builtins:str",
        "string_types": f"{_STANDARD}:", "BytesIO cStringIO": f"{_FILES}:BytesIO",
        "StringIO": f"{_FILES}:", "b": "builtins:str", "int2byte": f"{_TEXT}:character_of",
        "ensure_binary ensure_str ensure_text byte2int indexbytes iterbytes": f"{_STANDARD}:",
        "quote quote_plus unquote unquote_plus urlencode": f"{_STANDARD}:",
        "print_": ".runtime.printing:function",
    },
    "string": {
        "letters": "string:ascii_letters", "lowercase": "string:ascii_lowercase",
        "uppercase": "string:ascii_uppercase", "atof": "builtins:float",
        "atoi atol": "builtins:int",
        "capitalize center count find index ljust lower lstrip replace rfind rjust rsplit rstrip "
        "split strip swapcase upper zfill": "builtins:str.",
        "join": f"{_STANDARD}:", "maketrans translate": f"{_TEXT}:",
    },
    "sys": {
        "maxint": "sys:maxsize", "version version_info exc_clear": f"{_STANDARD}:",
        "getdefaultencoding": f"{_TEXT}:get_default_encoding",
        "setdefaultencoding": f"{_TEXT}:set_default_encoding",
    },
    "types": {
        "BooleanType": "builtins:bool", "ClassType TypeType": "builtins:type",
        "DictType DictionaryType": "builtins:dict", "FloatType": "builtins:float",
        "IntType LongType": "builtins:int", "ListType": "builtins:list",
        "NoneType": f"{_STANDARD}:", "StringTypes": f"{_STANDARD}:string_types",
        "SliceType": "builtins:slice", "StringType": "builtins:str", "TupleType": "builtins:tuple",
        "UnicodeType": ".runtime.builtins:Unicode",
    },
    "urllib": _OF_URLLIB,
    "urllib2": {
        "HTTPCookieProcessor HTTPHandler ProxyHandler Request build_opener install_opener urlopen":
            "six:moves.urllib.request.",
        "HTTPError URLError": "six:moves.urllib.error.", "quote unquote": f"{_STANDARD}:",
    },
})

# The function that a call passes through. It takes today's function first.
ADAPTED = _tables({
    "PIL": {"frombuffer frombytes": f"{_STANDARD}:with_pixels"},
    "array": {"array": _BYTES_AFTER_A_NAME},
    "base64": {"b16decode b16encode b32decode b32encode b64decode b64encode standard_b64encode "
               "urlsafe_b64decode urlsafe_b64encode": _BYTES},
    "binascii": {"b2a_base64 b2a_hex crc32 hexlify": _BYTES},
    "bz2 zlib": {"adler32 compress crc32 decompress": _BYTES},
    "codecs": {"getreader getwriter": f"{_STANDARD}:", "open": f"{_STANDARD}:open_encoded"},
    "csv": {"DictReader reader": f"{_STANDARD}:reading_lines",
            "DictWriter writer": f"{_STANDARD}:writing_lines"},
    "cv2": {"CascadeClassifier FileStorage VideoCapture VideoWriter createTrackbar destroyWindow "
            "getTextSize getTrackbarPos imread imshow imwrite moveWindow namedWindow putText "
            "resizeWindow setMouseCallback setWindowProperty": _UNICODE},
    "fileinput": {"input": f"{_STANDARD}:lines_of_files"},
    "glob": {"glob iglob": _GIVES_STR},
    "google": {"Merge Parse": _UNICODE},
    "gzip": {"open": f"{_FILES}:without_text_mode"},
    "h5py": {"special_dtype": ".modules.arrays:"},
    "hashlib": {"md5 sha1 sha224 sha256 sha384 sha512": _BYTES, "new": _BYTES_AFTER_A_NAME},
    "hmac": {"new": _BYTES},
    "imghdr": {"what": _BYTES_AFTER_A_NAME},
    "linecache": {"getline getlines": _GIVES_STR},
    "math": {"ceil floor": f"{_STANDARD}:as_a_float"},
    "numpy": {"divide": ".modules.arrays:", "frombuffer fromstring": ".modules.arrays:",
              "genfromtxt loadtxt": ".modules.arrays:read_text", "load": ".modules.arrays:",
              "savetxt": ".modules.arrays:"},
    "os": {"getcwd getenv listdir walk": _GIVES_STR, "popen": f"{_STANDARD}:", "write": _BYTES},
    "pandas": {"read_csv read_table": f"{_FRAMES}:read_text", "read_pickle": f"{_FRAMES}:"},
    "struct": {"pack pack_into unpack unpack_from": f"{_STANDARD}:"},
    "tensorflow": {
        "FastGFile FileIO GFile Open": f"{_TF}:open_file", "py_func": f"{_TF}:",
        "read_file_to_string": f"{_TF}:", "as_bytes as_str as_str_any as_text": f"{_TF}:",
        "Glob ListDirectory Walk get_matching_files glob listdir walk": _GIVES_STR,
        "get_checkpoint_state latest_checkpoint summary_iterator tf_record_iterator": _UNICODE,
    },
    "xml": {"XML fromstring parseString": _BYTES},
    "yaml": {"load load_all safe_load": _UNICODE},
})

# By the name of a class or of its base. The function takes the object first.
METHODS = _tables({
    "str": {"decode encode splitlines translate": f"{_TEXT}:",
            "format": ".runtime.showing:format_method"},
    "list": {"sort": ".runtime.ordering:"},
    "_BufferedIOBase _RawIOBase TFRecordWriter mmap":
        {"write": f"{_FILES}:write_bytes", "writelines": f"{_STANDARD}:"},
    "_TextIOBase StreamReaderWriter StreamWriter":
        {"write": f"{_FILES}:write_text", "writelines": f"{_STANDARD}:"},
    "_TemporaryFileWrapper SpooledTemporaryFile":
        {"write": f"{_FILES}:write_by_mode", "writelines": f"{_STANDARD}:"},
    "array": {"fromstring": f"{_STANDARD}:extend_array"},
    "NDFrame": {"to_csv to_excel to_json": f"{_FRAMES}:"},
    "StringMethods": {"decode": f"{_FRAMES}:"},
})
# The same, where the function takes today's method first.
ADAPTED_METHODS = _tables({
    "Message": {"MergeFromString ParseFromString": _BYTES},
    "GeneratedProtocolMessageType MessageMeta": {"FromString": _BYTES},
    "Struct": {"pack unpack unpack_from": _BYTES},
    "HASH HMAC": {"update": _BYTES},
    "date time": {"strftime": f"{_STANDARD}:"},
    "Popen": {"communicate": f"{_STANDARD}:"},
    "ZipFile": {"writestr": _BYTES_AFTER_A_NAME},
    "Wave_write": {"writeframes writeframesraw": _BYTES},
    "socket": {"send sendall sendto": _BYTES},
    "Cursor Transaction": {"delete get put set_key set_range": _BYTES},
    "type ABCMeta": {"from_generator": f"{_TF}:"},
})
# These are so common that they are looked up only in a file that imports the package.
_ONLY_WITH = {
    "update": ("hashlib", "hmac", "md5"), "pack": ("struct",), "unpack": ("struct",),
    **dict.fromkeys(["delete", "get", "put"], ("lmdb",)), "send": ("socket",),
    "fromstring": ("array",),
}

# What gives a member that an object lacks.
REMOVED = _rows({
    "func_code func_defaults func_doc func_globals func_name has_key im_func im_self iteritems "
    "iterkeys itervalues message next viewitems viewkeys viewvalues xreadlines":
        ".runtime.removed:",
})
# fmt: on

MODULE_MEMBERS = frozenset(
    name for rows in [*REPLACED.values(), *ADAPTED.values()] for name in rows
)
_METHOD_NAMES = frozenset(REMOVED).union(*METHODS.values(), *ADAPTED_METHODS.values())
ALL_MEMBERS = MODULE_MEMBERS | _METHOD_NAMES
# Their own modules are all that a program reaches through them.
_SELF_CONTAINED = frozenset([*REPLACED, *ADAPTED, "scipy", "matplotlib"]) - {"six"}


def package_of(module: str) -> str:
    package = module.replace("tfcompat.libraries.", "").partition(".")[0]
    is_a_view = package in ("tensorflow_core", "tfcompat")
    return "tensorflow" if is_a_view else package


def method_names(packages: Collection[str]) -> frozenset[str]:
    """Those that matter in a file that imports these packages."""
    unused = (name for name, needed in _ONLY_WITH.items() if not set(needed) & set(packages))
    return _METHOD_NAMES.difference(unused)


def may_have(package: str, name: str) -> bool:
    """Whether `name` may be in the tables, on something that was imported from `package`."""
    package = package_of(package)
    if package not in _SELF_CONTAINED:
        return name in MODULE_MEMBERS
    return name in REPLACED.get(package, ()) or name in ADAPTED.get(package, ())
