"""`tf.test.TestCase` with the methods, keywords and defaults that it had on Python 3.7."""

from __future__ import annotations

import functools
from typing import Any, Callable, ContextManager, Sequence
from unittest import mock

import numpy as np

from tfcompat.adapters.signatures import with_keywords
from tfcompat.adapters.wrapping import adapter, like
from tfcompat.backend import parameter_names
from tfcompat.core.patching import Function
from tfcompat.types import Graph, Message, Session

_Test = Callable[..., object]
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
    members["assertArrayNear"] = _assert_array_near
    # It is a helper, but its name makes test runners collect it.
    members["test_session"].__test__ = False
    # `subclass` would add a metaclass, which clashes with that of `parameterized.TestCase`.
    members.update(__doc__=original.__doc__, __module__=__name__)
    return type(original.__name__, (original,), members)


def _assert_array_near(
    self: Any, farray1: Sequence[float], farray2: Sequence[float], err: float, msg: object = None
) -> None:
    """It compared element by element, so a row of one number passed for that number."""
    self.assertEqual(len(farray1), len(farray2), msg)
    for first, second in zip(farray1, farray2):
        self.assertNear(float(np.squeeze(first)), float(np.squeeze(second)), err, msg)


def with_reset_option(run_in_both_modes: Callable[..., _Test]) -> Callable[..., _Test]:
    """`reset_test=False` skipped `tearDown` and `setUp` between the graph and the eager run."""
    if "reset_test" in parameter_names(run_in_both_modes):
        return run_in_both_modes

    @like(run_in_both_modes)
    def decorate(
        func: _Test | None = None,
        config: object = None,
        use_gpu: bool = True,
        reset_test: bool = True,
        assert_no_eager_garbage: bool = False,
    ) -> _Test:
        if func is None:
            return lambda test: decorate(test, config, use_gpu, reset_test, assert_no_eager_garbage)
        test = run_in_both_modes(func, config, use_gpu, assert_no_eager_garbage)

        @functools.wraps(func)
        def without_reset(self: object, *args: object, **kwargs: object) -> None:
            with mock.patch.multiple(self, setUp=mock.DEFAULT, tearDown=mock.DEFAULT):
                test(self, *args, **kwargs)

        return test if reset_test else without_reset

    return decorate


def with_one_step(decorator: Callable[..., _Test]) -> Callable[..., object]:
    """It was applied to a test directly, where it now takes an option first."""
    if parameter_names(decorator) == ["f"]:
        return decorator
    return like(decorator)(lambda f: decorator()(f))


@adapter
def _on_the_cpu(
    open_session: Function,
    self: object,
    graph: Graph = None,
    config: Message = None,
    use_gpu: bool = False,
    force_gpu: bool = False,
) -> ContextManager[Session]:
    return open_session(self, graph, config, use_gpu, force_gpu)
