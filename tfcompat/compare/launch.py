"""Starts both sides, each with files of its own, and waits for the verdict."""

from __future__ import annotations

import contextlib
import json
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Sequence

from tfcompat.compare import sandbox
from tfcompat.compare.inside.types import Message
from tfcompat.names.compared import HOMES

_HERE = Path(__file__).resolve().parent
_RECIPE = """To make one:
    conda create -y -p ./tf113 -c conda-forge python=3.7 pip    # or: python3.7 -m venv tf113
    tf113/bin/python -m pip install tensorflow==1.13.1 "protobuf<3.21" "h5py<3"
Install the program's other packages there too, and pass --reference tf113/bin/python."""
_RECIPE_FOR_PYTHON_2 = """To make one:
    conda create -y -p ./tf113py2 -c conda-forge python=2.7 pip
    tf113py2/bin/python -m pip install tensorflow==1.13.1 "protobuf<3.18" "grpcio<1.40"
Install the program's other packages there too, and pass --reference tf113py2/bin/python."""
# Any Python can run this, and it leaves the slow import of TensorFlow to the real run.
_VERSION = """
import pkgutil, re, sys, os
del sys.path[0]
found = pkgutil.find_loader("tensorflow") if sys.version_info < (3, 8) else None
names = os.listdir(os.path.dirname(os.path.dirname(found.get_filename()))) if found else []
releases = re.findall(r"tensorflow(?:_gpu)?-(\\d+\\.\\d+\\.\\w+)", " ".join(names))
if found and len(set(releases)) != 1:
    releases = [__import__("tensorflow").__version__]
print("Python %d.%d" % sys.version_info[:2] + "".join(" and TensorFlow " + r for r in releases[:1]))
"""
_REFERENCE = """
import importlib, json, sys, types
del sys.path[0]
sys.modules["_compared"] = types.ModuleType("_compared")
sys.modules["_compared"].__path__ = [sys.argv[1]]
importlib.import_module("_compared.reference").main(json.loads(sys.argv[2]))
"""
_OURS = """
import json, sys
sys.path[0] = sys.argv[1]
import tfcompat
sys.path[0] = ""
from tfcompat.cli.compare import run_our_side
run_our_side(json.loads(sys.argv[2]))
"""


class CannotCompareError(Exception):
    """Its text is for the user."""


class Request(NamedTuple):
    reference: str
    program: str
    arguments: Sequence[str]
    is_module: bool
    steps: int
    rtol: float
    atol: float
    python2: bool


def _environment(is_reference: bool) -> dict[str, str]:
    env = dict(os.environ, PYTHONHASHSEED="0", PYTHONUNBUFFERED="1")
    env.pop("TFCOMPAT_MODE", None)
    if is_reference:
        env = {name: value for name, value in env.items() if not name.startswith("TFCOMPAT_")}
        startup = _HERE.parent / "cli" / "startup"
        paths = env.pop("PYTHONPATH", "").split(os.pathsep)
        env["PYTHONPATH"] = os.pathsep.join(p for p in paths if p and Path(p).resolve() != startup)
        env.pop("PYTHONHOME", None)
    return env


def check(request: Request) -> None:
    name = request.reference
    python, recipe = ("2.7", _RECIPE_FOR_PYTHON_2) if request.python2 else ("3.7", _RECIPE)
    if shutil.which(name) is None:
        raise CannotCompareError(f"there is no Python at {name!r}. {recipe}")
    try:
        command = [name, "-c", _VERSION]
        done = subprocess.run(
            command, env=_environment(True), capture_output=True, stdin=subprocess.DEVNULL
        )
        found = done.stdout.decode(errors="replace").strip().rpartition("\n")[2]
    except OSError:
        found = ""
    if found != f"Python {python} and TensorFlow 1.13.1":
        has = f"has {found}" if found.startswith("Python") else "is not a working Python"
        if found.startswith("Python 2.7") and not request.python2:
            recipe = f"If the program is Python 2, add --python2. Otherwise use another. {recipe}"
        elif found.startswith("Python 3.7") and request.python2:
            recipe = f"If the program is Python 3, drop --python2. Otherwise use another. {recipe}"
        raise CannotCompareError(
            f"the reference needs Python {python} and TensorFlow 1.13.1, but {shlex.quote(name)} "
            f"{has}. {recipe}"
        )
    if not request.is_module and not os.path.exists(request.program):
        raise CannotCompareError(f"there is no file {request.program!r}")
    if request.program.endswith(".ipynb"):
        raise CannotCompareError("export the notebook first: jupyter nbconvert --to script FILE")
    if sys.platform != "linux":
        raise CannotCompareError("only on Linux can the two runs be kept from changing your files")


class _Side:
    def __init__(self, scratch: Path, request: Request, settings: Message) -> None:
        is_reference = settings["is_reference"]
        self.name = "1.13.1" if is_reference else "tfcompat"
        folder = Path(tempfile.mkdtemp(dir=str(scratch)))
        self._log = folder / "log"
        if is_reference:
            command = [request.reference, "-c", _REFERENCE, settings["inside"]]
        else:
            command = [sys.executable, "-c", _OURS, str(_HERE.parents[1])]
        given = json.dumps({**request._asdict(), "homes": HOMES, **settings})
        named = [os.path.abspath(each.rpartition("=")[2]) for each in request.arguments]
        with open(self._log, "wb") as log:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-I",
                    "-S",
                    sandbox.__file__,
                    str(folder),
                    *named,
                    "--",
                    *command,
                    given,
                ],
                env=_environment(is_reference),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[settings["report"], *settings["wire"]],
                start_new_session=True,
            )

    def last_words(self) -> str:
        with open(self._log, "rb") as log:
            log.seek(max(0, self._log.stat().st_size - 3000))
            return "\n".join(log.read().decode(errors="replace").splitlines()[-15:])

    def raise_if_dead(self) -> None:
        code = self.process.poll()
        if code == sandbox.REFUSED:
            raise CannotCompareError(
                f"your files cannot be protected here ({self.last_words()}), so the program was not"
                " run. This needs Linux 5.11 or later with user namespaces allowed, or root. In"
                " Docker, add --cap-add SYS_ADMIN --security-opt apparmor=unconfined."
            )
        if code:
            raise CannotCompareError(
                f"the run on {self.name} died with status {code}:\n{self.last_words()}"
            )

    def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="tfcompat-compare-"))
    try:
        yield Path(folder)
    finally:
        for parent, children, _ in os.walk(folder):
            for child in (Path(parent, each) for each in children):
                if not child.is_symlink():
                    child.chmod(0o700)  # An overlay leaves a folder that nobody may enter.
        shutil.rmtree(folder, ignore_errors=True)


def _run(request: Request, wires: dict[bool, list[int]], show: Callable[[int], None]) -> Message:
    reading, writing = os.pipe()
    settings: Message = {"report": writing, "start": int(time.time()), "is_timing": len(wires) == 1}
    with _scratch() as scratch, contextlib.ExitStack() as stack:
        stack.callback(os.close, reading)
        stack.callback(os.close, writing)
        settings["inside"] = str(_HERE / "inside")
        if request.python2 and True in wires:
            from tfcompat.compare import lowering

            # Neither side can see into its own scratch folder.
            copy = stack.enter_context(_scratch()) / "compare" / "inside"
            lowering.copy(_HERE / "inside", copy)
            settings["inside"] = str(copy)
        sides = []
        for is_reference, wire in wires.items():
            sides.append(
                _Side(scratch, request, dict(settings, is_reference=is_reference, wire=wire))
            )
            stack.callback(sides[-1].stop)
            for each in wire:
                os.close(each)
        pending, step = b"", 0
        while True:
            has_ended = sides[-1].process.poll() is not None
            if select.select([reading], [], [], 0.2)[0]:
                *lines, pending = (pending + os.read(reading, 2**16)).split(b"\n")
                for message in map(json.loads, lines):
                    if "verdict" in message:
                        return dict(message, output=sides[0].last_words())
                    step = message["step"]
            else:
                for side in sides:
                    side.raise_if_dead()
                if has_ended:
                    words = "\n".join(each.last_words() for each in sides)
                    raise CannotCompareError(
                        f"the program left its process without ending:\n{words}"
                    )
            show(step)


def compare(request: Request, show: Callable[[int], None]) -> Message:
    (from_ours, to_reference), (from_reference, to_ours) = os.pipe(), os.pipe()
    return _run(request, {True: [from_ours, to_ours], False: [from_reference, to_reference]}, show)


def rates_alone(request: Request) -> list[float | None]:
    """Each side's steps a second with the machine to itself, and nothing compared."""
    return [_run(request, {side: []}, lambda step: None)["rate"] for side in (True, False)]
