"""How an `Experiment` exports its estimator."""

from __future__ import annotations

import collections
import contextlib
import os
from typing import Callable, Mapping

from tfcompat.backend import private, tf
from tfcompat.companions.estimator.package import api
from tfcompat.core.patching import Function
from tfcompat.types import Array, Estimator


class ExportStrategy(
    collections.namedtuple("ExportStrategy", "name export_fn strip_default_attrs")
):
    """A named function that exports an estimator."""

    def __new__(
        cls, name: str, export_fn: Function, strip_default_attrs: bool | None = None
    ) -> ExportStrategy:
        return super().__new__(cls, name, export_fn, strip_default_attrs)

    def export(
        self,
        estimator: Estimator,
        export_path: str | bytes,
        checkpoint_path: str | None = None,
        eval_result: dict[str, Array] | None = None,
    ) -> object:
        wanted = private.fn_args(self.export_fn)
        if "eval_result" in wanted and "checkpoint_path" not in wanted:
            raise ValueError("An export_fn that takes eval_result must take checkpoint_path too.")
        offered = dict(checkpoint_path=checkpoint_path, eval_result=eval_result)
        offered["strip_default_attrs"] = self.strip_default_attrs
        chosen = {name: value for name, value in offered.items() if name in wanted}
        return self.export_fn(estimator, export_path, **chosen)


def make_export_strategy(
    serving_input_fn: Callable[[], object],
    default_output_alternative_key: str | None = None,
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    exports_to_keep: int | None = 5,
    strip_default_attrs: bool | None = None,
) -> ExportStrategy:
    """A strategy that writes a SavedModel, and then deletes the oldest ones."""

    def export_fn(
        estimator: Estimator,
        export_dir_base: str | bytes,
        checkpoint_path: str | None = None,
        strip_default_attrs: bool | None = False,
    ) -> bytes:
        options: dict[str, object] = dict(assets_extra=assets_extra, as_text=as_text)
        options.update(checkpoint_path=checkpoint_path, strip_default_attrs=strip_default_attrs)
        if not isinstance(estimator, api.Estimator):
            options["default_output_alternative_key"] = default_output_alternative_key
        elif default_output_alternative_key is not None:
            raise ValueError("default_output_alternative_key is not supported by tf.estimator.")
        exported = estimator.export_savedmodel(export_dir_base, serving_input_fn, **options)
        if exports_to_keep is not None:
            _keep_newest(os.fsdecode(export_dir_base), exports_to_keep)
        return exported

    return ExportStrategy("Servo", export_fn, strip_default_attrs)


def _keep_newest(folder: str, count: int) -> None:
    # An export is named by its time, in ten digits. Anything else in the folder is the user's.
    names = [name.rstrip("/") for name in tf.gfile.ListDirectory(folder)]
    exports = sorted((name for name in names if len(name) == 10 and name.isdigit()), reverse=True)
    for name in exports[count:]:
        with contextlib.suppress(tf.errors.NotFoundError):
            tf.gfile.DeleteRecursively(os.path.join(folder, name))
