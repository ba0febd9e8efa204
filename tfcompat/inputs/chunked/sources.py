"""Takes a chunk of records from the program's reader or queue."""

from __future__ import annotations

from typing import Any, List

import numpy as np

from tfcompat.inputs.chunked.additions import SourceNames
from tfcompat.inputs.chunked.calls import Calls
from tfcompat.inputs.chunked.rereading import file_of, read_again
from tfcompat.namespace.backend import tf

# An array for each output of the source, with a row for each record.
Records = List[Any]


class Source:
    """Not thread-safe. `take` gives the records that came before an error, and that error."""

    def __init__(self, names: SourceNames, calls: Calls) -> None:
        self._names, self._calls = names, calls
        # For a reader: the last key, whether its file may have more, and the reader's count.
        self._key, self._is_in_a_file, self._produced = b"", False, 0

    def lose_track(self) -> None:
        """Somebody else is about to read."""
        self._key, self._is_in_a_file = b"", False

    def take(self, count: int) -> tuple[list[Records], Exception | None]:
        pieces: list[Records] = []
        try:
            while count > 0 and (not pieces or self._is_in_a_file or self._names.is_self_driven):
                before = len(pieces)
                self._add(pieces, count)
                count -= sum(len(each[0]) for each in pieces[before:])
        except tf.errors.OpError as error:
            return pieces, error
        return pieces, None

    def _add(self, pieces: list[Records], count: int) -> None:
        names = self._names
        if self._is_in_a_file:
            self._read_on(pieces, count)
        elif names.reader is not None:
            self._read_one(pieces)
        elif names.many:
            pieces.append(self._calls.run({names.how_many: np.array(count, np.int32)}, names.many))
        else:
            pieces.append([each[None] for each in self._calls.run({}, names.one)])

    def _read_one(self, pieces: list[Records]) -> None:
        """The program's own op opens each file. A second record shows that the file has more."""
        key, value, produced = self._calls.run({}, [*self._names.one, self._names.produced[1]])
        last, self._key, self._produced = self._key, key.item(), int(produced)
        self._is_in_a_file = last != self._key and file_of(last) == file_of(self._key)
        pieces.append([key[None], value[None]])

    def _read_on(self, pieces: list[Records], count: int) -> None:
        names, feeds = self._names, {self._names.how_many: np.array(count, np.int64)}
        self._is_in_a_file = False
        try:
            keys, values, produced = self._calls.run(feeds, [*names.many, names.produced[2]])
        except tf.errors.OutOfRangeError:
            return  # The file ended with the last chunk.
        except (tf.errors.CancelledError, tf.errors.DeadlineExceededError):
            raise
        except tf.errors.OpError:
            (produced,) = self._calls.run({}, names.produced[:1])
            pieces += read_again(names.reader, self._key, int(produced) - self._produced)
            raise
        self._key, self._produced = keys[-1], int(produced)
        self._is_in_a_file = len(keys) == count
        pieces.append([keys, values])
