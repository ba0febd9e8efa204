"""What old code needs from NumPy."""

from tfcompat.names.libraries import OURS, renamed, same
from tfcompat.names.rows import under

NAMES = {
    "numpy": {
        **same("builtins", "bool complex float int object str"),
        **renamed("builtins", {"long": "int", "unicode": "str"}),
        **renamed("numpy", {
            "Inf Infinity PINF infty": "inf", "NAN NaN": "nan", "float_": "float64",
            "cfloat complex_": "complex128", "singlecomplex": "complex64",
            "longfloat": "longdouble", "bytes0 string_": "bytes_", "str0 unicode_": "str_",
            "bool8": "bool_", "int0": "intp", "uint0": "uintp", "object0": "object_",
            "product": "prod", "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any",
            "round_": "round", "mat": "asmatrix", "row_stack": "vstack", "trapz": "trapezoid",
            "rank": "ndim", "clongfloat longcomplex": "clongdouble", "void0": "void",
            "typeDict": "sctypeDict",
        }),
        **same("numpy.exceptions", """
            AxisError ComplexWarning RankWarning VisibleDeprecationWarning
        """),
        **same(f"{OURS}.numpy", """
            NINF NZERO PZERO alen asfarray asscalar cast in1d issubsctype msort sctypes
        """),
        "math": "math",
        "warnings": "warnings",
    },
    "numpy.linalg": {"linalg": "numpy.linalg"},
    "numpy.lib": {"pad": "numpy:pad"},
}

REPAIRS = {
    "numpy": f"{OURS}.numpy:repair", "numpy.fft": f"{OURS}.numpy:repair_fft",
    "numpy.linalg": f"{OURS}.numpy:repair_linalg",
}

# Old spellings of a dtype as text.
TYPE_NAMES = {
    **{
        name: name.lower() for name in
        "Bool Float16 Float32 Float64 Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64".split()
    },
    "float_": "float64", "string_": "bytes", "unicode_": "str",
}

MODULES = dict.fromkeys(
    under("numpy.lib", """
        arraypad arraysetops function_base histograms index_tricks nanfunctions polynomial
        shape_base twodim_base type_check ufunclike utils
    """).split(),
    "numpy",
)
