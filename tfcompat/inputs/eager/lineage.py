"""Remembers which files an eager dataset reads and how, so that an error can name its file."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple, Sequence

from tfcompat.backend import EagerTensor, context, dataset_ops, tf
from tfcompat.inputs.eager import error_location
from tfcompat.inputs.tracing import Trace, legacy_function
from tfcompat.types import Dataset, Structure

# Names of files in any form that converts to a tensor, a function that gives them, or None.
_Files = Any
_SEARCH_BATCH = 64
_UNKNOWN_READER = object()


class Source(NamedTuple):
    """A list of names has no reader yet, and a reader inside a function has no names."""

    files: _Files = None
    reader: Any = None
    options: Any = None
    # The first function that is applied to the records, and whether it takes a batch of them.
    parse: Any = None
    takes_batches: bool = False


def read_from(files: _Files, reader: Any, options: dict[str, Any]) -> tuple[Source, ...]:
    if hasattr(files, "_lineage"):
        files = next((source.files for source in files._lineage), None)
    elif isinstance(files, tf.Tensor) and not isinstance(files, EagerTensor):
        files = None
    return (Source(files, reader, options),)


def listing(files: _Files) -> tuple[Source, ...]:
    """A dataset of strings, which may turn out to be names."""
    return (Source(files),)


def read_somehow(files: _Files) -> tuple[Source, ...]:
    """Files that can be named in an error, but not searched."""
    return (Source(files, _UNKNOWN_READER),)


def derived(datasets: Sequence[Dataset], traces: Sequence[Trace]) -> tuple[Source, ...]:
    """The sources of a dataset made from `datasets` by calling the functions in `traces`."""
    sources = tuple(source for dataset in datasets for source in dataset._lineage)
    for trace in traces:
        sources = tuple(after for source in sources for after in _through(source, trace))
    return tuple({id(source): source for source in sources}.values())


def _through(source: Source, trace: Trace) -> list[Source]:
    if source.reader is None:
        opened = getattr(trace.result, "_lineage", ())
        return [each._replace(files=source.files) for each in opened if each.reader is not None]
    if source.parse is not None or len(trace.arguments) != 1:
        return [source]
    (record,) = trace.arguments
    if not isinstance(record, tf.Tensor) or record.dtype != tf.string:
        return [source]
    if getattr(trace.result, "dtype", None) == tf.bool:  # A filter.
        return [source]
    # A search must not call the program's own Python code again.
    parse = False if trace.calls_python else trace.function
    return [source._replace(parse=parse, takes_batches=record.shape.ndims == 1)]


def note(sources: Sequence[Source], error: Exception) -> str:
    """Says in which file of `sources` the error lies."""
    by_file = {
        name: source
        for source in sources
        if source.reader is not None
        for name in _names(source.files)
    }

    def check(name: str) -> Dataset:
        source = by_file[name]
        if source.reader is _UNKNOWN_READER:
            return ()
        if isinstance(error, tf.errors.DataLossError) and "TFRecord" in source.reader.__name__:
            return error_location.damage_check(source.options.get("compression_type"), error)(name)
        records = source.reader(name, **source.options)
        if source.parse and source.takes_batches:
            return records.batch(_SEARCH_BATCH).map(legacy_function(source.parse))
        if source.parse:
            records = records.map(legacy_function(source.parse)).map(legacy_function(lambda *_: 0))
        return dataset_ops.DatasetV2.batch(records, _SEARCH_BATCH)

    with context.eager_mode():
        return error_location.find(list(by_file), check, error)


def note_for_parser(
    sources: Sequence[Source],
    error: Exception,
    parse: Callable[..., Structure],
    takes_batches: bool,
) -> str:
    """The same for an error of `parse`, which the program applied to an element itself."""
    parsed = [
        each if each.parse else each._replace(parse=parse, takes_batches=takes_batches)
        for each in sources
    ]
    return note(parsed, error)


def _names(files: _Files) -> list[str]:
    files = files() if callable(files) else files
    if files is None:
        return []
    return error_location.file_names(tf.convert_to_tensor(files, tf.string).numpy())
