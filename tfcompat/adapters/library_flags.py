"""The flags that TensorFlow and absl define for themselves."""

from __future__ import annotations

from absl import flags

from tfcompat.core.patching import Patch, When, patches


def is_library_flag(flag: object) -> bool:
    return hasattr(flag, "_tfcompat_library_flag")


@patches(When.USED)
def free(patch: Patch) -> None:
    """TensorFlow now defines `log_dir`, `verbosity` and more on import. Programs may too."""
    for module, defined in flags.FLAGS.flags_by_module_dict().items():
        if module.startswith(("absl.", "tensorflow.")):
            for flag in defined:
                flag.allow_override = flag._tfcompat_library_flag = True
    patch.note("allow_override of the flags that absl and TensorFlow define")
