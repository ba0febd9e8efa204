"""Lets Ctrl-C end a `Session.run` that waits for ever.

Python handles a signal only when the native call returns, and a dequeue from a queue that nothing
fills never does. So a watcher closes such queues, and no others: the program may go on. The session
stays open, because programs save a checkpoint when they are interrupted; a second Ctrl-C closes it.
"""

from __future__ import annotations

import _thread
import atexit
import contextlib
import os
import select
import signal
import socket
import sys
import threading
import time
from typing import Any

from tfcompat.core.patching import Patch, When

_NATIVE_CALL = "_call_tf_sessionrun"
_POLL_SECONDS = 0.5
# The share of one core below which the process counts as waiting rather than working.
_IDLE_SHARE = 0.1
Patch(When.INSTALLED, "Ctrl-C ends a `Session.run` that waits for ever.", "the handler of SIGINT")
_releasing = threading.Lock()


def install() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return
    signal.signal(signal.SIGINT, _raise_interrupt)
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: signal.set_wakeup_fd(-1))
    # The interpreter must not shut down under a native call of the watcher's.
    atexit.register(_releasing.acquire, timeout=4 * _POLL_SECONDS)
    # Not a `threading.Thread`: programs join every thread that `threading.enumerate()` lists.
    _thread.start_new_thread(_watch, (receiver,))


def _raise_interrupt(number: int, frame: Any) -> None:
    caller = frame
    while caller is not None and _may_serve_a_native_call(caller):
        caller = caller.f_back
    if caller is None or caller.f_code.co_name != _NATIVE_CALL:
        raise KeyboardInterrupt

    # An interrupt in code that the native call relies on would crash it, or be swallowed.
    def raise_on_return(returning: Any, event: str, _: Any) -> None:
        if returning is caller and event == "return":
            raise KeyboardInterrupt

    sys.setprofile(raise_on_return)


def _may_serve_a_native_call(frame: Any) -> bool:
    """It constructs its errors in Python, and imports NumPy for its first results."""
    module = frame.f_globals.get("__name__", "")
    is_an_import = module.startswith(
        ("importlib.", "tfcompat.core.", "tfcompat.libraries.", "tfcompat.redirect.")
    )
    return is_an_import or frame.f_code.co_name == "__init__"


def _watch(receiver: socket.socket) -> None:
    while True:
        if _interrupted(receiver, None):
            # The program is on its way out, and a failure here must not bury its own error.
            with _releasing, contextlib.suppress(Exception):
                _release(receiver)


def _interrupted(receiver: socket.socket, timeout: float | None) -> bool:
    if not select.select([receiver], [], [], timeout)[0]:
        return False
    # A program with a handler of its own may mean to carry on.
    return (
        signal.SIGINT in receiver.recv(64) and signal.getsignal(signal.SIGINT) is _raise_interrupt
    )


def _main_frame() -> Any:
    return sys._current_frames().get(threading.main_thread().ident or 0)


def _release(receiver: socket.socket) -> None:
    frame = _main_frame()
    if frame.f_code.co_name != _NATIVE_CALL:
        return
    call = frame.f_locals
    closed: set[Any] = set()
    while True:
        started = time.process_time()
        again = _interrupted(receiver, _POLL_SECONDS)
        if _main_frame() is not frame:
            return
        if again:
            call["self"].close()
            return
        if time.process_time() - started < _IDLE_SHARE * _POLL_SECONDS:
            _close_queues(call["self"], _fetched_ops(call), closed)


def _fetched_ops(call: dict[str, Any]) -> list[Any]:
    from tfcompat.backend import private

    ops = [*(each.oper for each in call["fetch_list"]), *call["target_list"]]
    return [call["self"].graph.get_operation_by_name(private.TF_OperationName(op)) for op in ops]


def _close_queues(session: Any, fetched: list[Any], closed: set[Any]) -> None:
    from tfcompat.backend import private
    from tfcompat.inputs.graph_walk import unfinalized
    from tfcompat.inputs.queues.stalled import stalled_queues

    close = private.queue_close_v2
    queues = [op for op in stalled_queues(session, fetched) if op not in closed]
    if queues:
        closed.update(queues)
        with unfinalized(session.graph), session.graph.as_default():
            closings = [close(op.outputs[0], True) for op in queues]
        session.run(closings)
