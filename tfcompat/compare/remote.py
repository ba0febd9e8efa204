"""The reference's step, seen from our side."""

from __future__ import annotations

from tfcompat.compare.closeness import UnknownError
from tfcompat.compare.inside.types import Function, Structure
from tfcompat.compare.inside.wire import Wire


class Remote:
    """It has the methods of a `Step`."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def __getattr__(self, method: str) -> Function:
        def call(*arguments: object) -> Structure:
            self._wire.send((method, arguments))
            has_worked, answer = self._wire.receive()
            if not has_worked:
                raise UnknownError(f"1.13.1 could not repeat a part of the step: {answer}")
            return answer

        return call
