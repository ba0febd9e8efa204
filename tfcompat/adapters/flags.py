"""`tf.flags.FLAGS` and `tf.app.run`, without the flags and logging set-up that absl now adds."""

from __future__ import annotations

import sys
from typing import Any, Callable, Iterator, NoReturn

from absl import flags

from tfcompat.adapters import library_flags
from tfcompat.backend import private

library_flags.free()


def _program_flags() -> dict[str, flags.Flag]:
    everything = ((name, flags.FLAGS[name]) for name in flags.FLAGS)
    return {name: flag for name, flag in everything if not library_flags.is_library_flag(flag)}


_LISTINGS: dict[str, Callable[[], object]] = {
    "flag_values_dict": lambda: {name: flag.value for name, flag in _program_flags().items()},
    "_flags": _program_flags,
    "flags_into_string": lambda: "".join(
        f"{flag.serialize()}\n"
        for flag in sorted(set(_program_flags().values()), key=lambda flag: flag.name)
        if flag.value is not None
    ),
}


class _ProgramFlags(type(private.FLAGS)):  # type: ignore[misc]
    """Lists only the program's flags, because programs print and save the whole list."""

    def __getattribute__(self, name: str) -> Any:
        if name == "__flags":
            return _program_flags()
        return _LISTINGS[name] if name in _LISTINGS else super().__getattribute__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_program_flags())

    def __len__(self) -> int:
        return len(_program_flags())

    def __dir__(self) -> list[str]:
        return sorted(_program_flags())


FLAGS = _ProgramFlags(flags.FLAGS)


def run(
    main: Callable[[list[str]], int | str | None] | None = None, argv: list[str] | None = None
) -> NoReturn:
    """Parse the known flags, call `main` with the other arguments, and exit with its result."""
    app: Any = sys.modules.get("absl.app")
    if app is None:  # TensorFlow 1.13 itself, whose `run` does not use it.
        private.app_run(main, argv)
    for help_flag in (app.HelpFlag(), app.HelpshortFlag(), app.HelpfullFlag()):
        if help_flag.name not in flags.FLAGS and help_flag.short_name not in flags.FLAGS:
            flags.DEFINE_flag(help_flag, module_name=app.__name__)
    rest = flags.FLAGS(sys.argv if argv is None else argv, known_only=True)
    sys.exit((main or sys.modules["__main__"].main)(rest))
