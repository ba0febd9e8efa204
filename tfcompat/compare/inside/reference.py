"""The reference's side. It stops at each step, and does there what the judge asks."""

from __future__ import annotations

import ast
import os
import runpy
import sys
from types import CodeType, ModuleType
from typing import NoReturn

from . import chance, loading, program, sets, strings, watching
from .hooks import Hooks
from .types import Message, Structure
from .wire import Wire


class Server:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def __call__(self, step: Structure) -> None:
        try:
            self._wire.send(step.describe())
            for method, arguments in iter(self._wire.receive, None):
                try:
                    answer = True, getattr(step, method)(*arguments)
                except Exception as error:
                    answer = False, f"{type(error).__name__}: {strings.message_of(error)}"
                self._wire.send(answer)
        except (EOFError, EnvironmentError):
            program.leave()

    def end(self, failure: str | None) -> NoReturn:
        self._wire.send({"kind": "end", "failure": failure, "seen": list(chance.seen)})
        program.leave()


def main(settings: Message) -> None:
    import tensorflow as tf

    side = program.Timer(settings) if settings["is_timing"] else Server(Wire(*settings["wire"]))
    hooks = Hooks(settings["homes"], setattr)
    if not settings["is_timing"]:
        chance.install(hooks, settings["start"])
    watching.install(hooks, tf, side, settings)

    def compiled(path: str) -> CodeType:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        if not settings["is_timing"]:
            sets.rewrite(tree)
        return compile(tree, path, "exec", dont_inherit=True)

    loading.install(hooks, compiled)

    def run() -> None:
        name = strings.native(settings["program"])
        sys.argv[:] = [name] + [strings.native(each) for each in settings["arguments"]]
        main = sys.modules["__main__"] = ModuleType("__main__")
        if settings["is_module"] or os.path.isdir(name):
            sys.path.insert(0, os.getcwd() if settings["is_module"] else name)
            target = name if settings["is_module"] else "__main__"
            runpy._run_module_as_main(target, settings["is_module"])  # type: ignore[attr-defined]
        else:
            sys.path.insert(0, os.path.dirname(os.path.realpath(name)))
            main.__file__ = name
            exec(compiled(name), vars(main))

    side.end(program.failure_of(run, settings))
