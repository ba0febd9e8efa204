"""What old code needs from Python's standard library."""

from tfcompat.names.libraries import OURS, Call, renamed, same

NAMES = {
    "base64": renamed("base64", {"encodestring": "encodebytes", "decodestring": "decodebytes"}),
    "cgi": same(f"{OURS}.cgi", "escape"),
    "collections": same("collections.abc", """
        AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container
        Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView
        MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized ValuesView
    """),
    "configparser": {"SafeConfigParser": "configparser:ConfigParser"},
    "configparser:RawConfigParser": {"readfp": "configparser:RawConfigParser.read_file"},
    "fractions": same("math", "gcd"),
    "html.parser:HTMLParser": same(f"{OURS}.python", "unescape"),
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

CALLS = {"json:JSONDecoder": {"__init__": Call(dropped="encoding", via="json")}}

REPAIRS = {"pickle": f"{OURS}.pickle:repair", "random": f"{OURS}.python:repair_random"}

MODULES = {
    "pipes": "shlex",
    **{name: f"{OURS}.{name}" for name in """
        cgi distutils distutils.dir_util distutils.spawn distutils.util distutils.version imghdr imp
        pkg_resources
    """.split()},
}
