"""`tf.test.TestCase` with the methods, keywords and defaults that it had on Python 3.7."""

from __future__ import annotations

from typing import Any

from tfcompat.facades.signatures import with_keywords
from tfcompat.facades.wrapping import like
from tfcompat.namespace.backend import parameter_names

# Python 3.12 removed these.
_OLD_ASSERTIONS = {
    "assertAlmostEquals": "assertAlmostEqual",
    "assertEquals": "assertEqual",
    "assertItemsEqual": "assertCountEqual",
    "assertNotAlmostEquals": "assertNotAlmostEqual",
    "assertNotEquals": "assertNotEqual",
    "assertNotRegexpMatches": "assertNotRegex",
    "assertRaisesRegexp": "assertRaisesRegex",
    "assertRegexpMatches": "assertRegex",
    "assert_": "assertTrue",
    "failIf": "assertFalse",
    "failIfAlmostEqual": "assertNotAlmostEqual",
    "failIfEqual": "assertNotEqual",
    "failUnless": "assertTrue",
    "failUnlessAlmostEqual": "assertAlmostEqual",
    "failUnlessEqual": "assertEqual",
    "failUnlessRaises": "assertRaises",
}
# The old names of each method's first parameters.
_OLD_KEYWORDS = {
    "assertDictEqual": ("d1", "d2"),
    "assertProtoEquals": ("expected_message_maybe_ascii", "message"),
    "assertShapeEqual": ("np_array", "tf_tensor"),
}


def legacy_test_case(original: type) -> type:
    members = {
        old: getattr(original, new)
        for old, new in _OLD_ASSERTIONS.items()
        if not hasattr(original, old)
    }
    for name, keywords in _OLD_KEYWORDS.items():
        method = getattr(original, name)
        members[name] = with_keywords(method, **dict(zip(keywords, parameter_names(method)[1:])))
    for name in ("session", "cached_session", "test_session"):
        members[name] = _on_the_cpu(getattr(original, name))
    # It is a helper, but its name makes test runners collect it.
    members["test_session"].__test__ = False
    # `subclass` would add a metaclass, which clashes with that of `parameterized.TestCase`.
    members.update(__doc__=original.__doc__, __module__=__name__)
    return type(original.__name__, (original,), members)


def _on_the_cpu(open_session: Any) -> Any:
    @like(open_session)
    def opening(
        self: Any,
        graph: Any = None,
        config: Any = None,
        use_gpu: bool = False,
        force_gpu: bool = False,
    ) -> Any:
        return open_session(self, graph, config, use_gpu, force_gpu)

    return opening
