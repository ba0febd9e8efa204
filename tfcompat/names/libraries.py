"""What old code needs from other libraries than TensorFlow."""

from __future__ import annotations

from tfcompat.names.rows import spread

_OURS = "tfcompat.libraries"
_AS_MATRIX = f"{_OURS}.pandas:as_matrix"


def _same(home: str, names: str) -> dict[str, str]:
    return {name: f"{home}:{name}" for name in names.split()}


def _renamed(home: str, rows: dict[str, str]) -> dict[str, str]:
    return {old: f"{home}:{new}" for old, new in spread(rows).items()}


# fmt: off
# Removed names that have one plain meaning, by the module or class that had them.
NAMES = {
    "base64": _renamed("base64", {"encodestring": "encodebytes", "decodestring": "decodebytes"}),
    "collections": _same("collections.abc", """
        AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container
        Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView
        MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView
    """),
    "configparser": {"SafeConfigParser": "configparser:ConfigParser"},
    "configparser:RawConfigParser": {"readfp": "configparser:RawConfigParser.read_file"},
    "fractions": _same("math", "gcd"),
    "inspect": _same(f"{_OURS}.python", "ArgSpec getargspec"),
    "threading:Thread": {"isAlive": "threading:Thread.is_alive"},
    "time": _same(f"{_OURS}.python", "clock"),
    "unittest:TestCase": _renamed("unittest", {
        "assertEquals failUnlessEqual": "TestCase.assertEqual",
        "assertNotEquals failIfEqual": "TestCase.assertNotEqual",
        "assertAlmostEquals": "TestCase.assertAlmostEqual",
        "assertNotAlmostEquals": "TestCase.assertNotAlmostEqual",
        "assert_ failUnless": "TestCase.assertTrue",
        "failIf": "TestCase.assertFalse",
        "assertRaisesRegexp": "TestCase.assertRaisesRegex",
        "assertRegexpMatches": "TestCase.assertRegex",
        "assertNotRegexpMatches": "TestCase.assertNotRegex",
    }),
    "numpy": {
        **_same("builtins", "bool complex float int object str"),
        **_renamed("builtins", {"long": "int", "unicode": "str"}),
        **_renamed("numpy", {
            "Inf Infinity PINF infty": "inf", "NAN NaN": "nan", "float_": "float64",
            "cfloat complex_": "complex128", "singlecomplex": "complex64",
            "longfloat": "longdouble", "bytes0 string_": "bytes_", "str0 unicode_": "str_",
            "bool8": "bool_", "int0": "intp", "uint0": "uintp", "object0": "object_",
            "product": "prod", "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any",
            "round_": "round", "mat": "asmatrix", "row_stack": "vstack", "trapz": "trapezoid",
            "rank": "ndim", "typeDict": "sctypeDict",
        }),
        **_same("numpy.exceptions", """
            AxisError ComplexWarning RankWarning VisibleDeprecationWarning
        """),
        **_same(f"{_OURS}.numpy", """
            NINF NZERO PZERO alen asfarray asscalar cast in1d msort sctypes
        """),
        "math": "math",
        "warnings": "warnings",
    },
    "numpy.lib": {"pad": "numpy:pad"},
    "h5py:Dataset": {"value": f"{_OURS}.h5py:dataset_value"},
    "PIL": {"PILLOW_VERSION": "PIL:__version__"},
    "PIL.Image": _renamed("PIL.Image", {
        "ANTIALIAS": "LANCZOS", "CUBIC": "BICUBIC", "LINEAR": "BILINEAR",
    }),
    "pandas:DataFrame": {"as_matrix": _AS_MATRIX, "iteritems": "pandas:DataFrame.items"},
    "pandas:Series": {"as_matrix": _AS_MATRIX, "iteritems": "pandas:Series.items"},
    "scipy.misc": _same("scipy.special", "comb factorial logsumexp"),
    "scipy.signal": {
        **_same("scipy.signal.windows", "bartlett blackman gaussian hamming hann kaiser triang"),
        "hanning": "scipy.signal.windows:hann",
    },
}

# What changes the behaviour of a library once it has been imported.
REPAIRS = {name: f"{_OURS}.{name}:repair" for name in ("h5py", "numpy", "pickle", "yaml")}

# Removed modules, and what an import of each gives where nothing else has that name.
MODULES = {
    "distutils": "tfcompat.libraries.distutils",
    "imp": "tfcompat.libraries.imp",
}
# fmt: on
