"""What old code needs from Python's standard library."""

from tfcompat.names.libraries import OURS, renamed, same

NAMES = {
    "base64": renamed("base64", {"encodestring": "encodebytes", "decodestring": "decodebytes"}),
    "collections": same("collections.abc", """
        AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container
        Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView
        MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView
    """),
    "configparser": {"SafeConfigParser": "configparser:ConfigParser"},
    "configparser:RawConfigParser": {"readfp": "configparser:RawConfigParser.read_file"},
    "fractions": same("math", "gcd"),
    "inspect": same(f"{OURS}.python", "ArgSpec getargspec"),
    "threading:Thread": {"isAlive": "threading:Thread.is_alive"},
    "time": same(f"{OURS}.python", "clock"),
    "unittest:TestCase": renamed("unittest", {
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
}

REPAIRS = {"pickle": f"{OURS}.pickle:repair"}

MODULES = {"distutils": f"{OURS}.distutils", "imp": f"{OURS}.imp"}
