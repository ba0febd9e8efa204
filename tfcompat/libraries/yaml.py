"""PyYAML, whose `load` now needs a `Loader`."""

from __future__ import annotations

import sys
from types import ModuleType

from tfcompat.core import legacy_code
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.versions import release_of


@patches(When.IMPORTED)
def repair(patch: Patch, yaml: ModuleType) -> None:
    """`Loader` is now required. The one that we choose builds no arbitrary objects."""

    def with_a_default(load: Function) -> Function:
        def loading(stream: object, *args: object, **kwargs: object) -> object:
            if not args and not kwargs and legacy_code.is_old(sys._getframe(1).f_globals):
                return load(stream, yaml.FullLoader)
            return load(stream, *args, **kwargs)

        return loading

    if release_of(yaml.__version__) >= (6,):
        patch.wrap(yaml, "load", with_a_default)
        patch.wrap(yaml, "load_all", with_a_default)
