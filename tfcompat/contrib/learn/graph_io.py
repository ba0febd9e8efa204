"""Queue pipelines from a pattern of files to a batch, in one call."""

from __future__ import annotations

import random
import sys
from typing import Any, Callable, Mapping, Sequence, Union

from tfcompat.backend import ops, tf
from tfcompat.contrib.learn.graph_actions import require_graph
from tfcompat.contrib.training.queueing import add_runner
from tfcompat.inputs import parsing
from tfcompat.inputs.components import components, rebuild
from tfcompat.inputs.eager import batches, producers, readers, scope
from tfcompat.inputs.files import strict_glob
from tfcompat.types import Queue, Structure, Tensor, TensorLike

KEY_FEATURE_NAME = "__key__"

Pattern = Union[str, Sequence[str]]
Parser = Callable[[Tensor], Structure]
Reader = Callable[[], Any]

# Each of these acts as TensorFlow's own in a graph.
_name_producer = producers.queue_producer(tf.train.string_input_producer)
_batch_join = batches.batch_function(tf.train.batch_join)
_shuffle_batch_join = batches.batch_function(tf.train.shuffle_batch_join)
_RecordReader = readers.reader_class(tf.TFRecordReader)


def read_batch_examples(
    file_pattern: Pattern,
    batch_size: TensorLike,
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    num_threads: int = 1,
    read_batch_size: int = 1,
    parse_fn: Parser | None = None,
    name: str | None = None,
    seed: int | None = None,
) -> Structure:
    """A batch of records, or of what `parse_fn` makes of them."""
    return _examples(**locals())[1]


def read_keyed_batch_examples(
    file_pattern: Pattern,
    batch_size: TensorLike,
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    num_threads: int = 1,
    read_batch_size: int = 1,
    parse_fn: Parser | None = None,
    name: str | None = None,
    seed: int | None = None,
) -> Structure:
    """The reader's keys, and the batch that `read_batch_examples` gives."""
    return _examples(**locals())


def read_keyed_batch_examples_shared_queue(
    file_pattern: Pattern,
    batch_size: TensorLike,
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    num_threads: int = 1,
    read_batch_size: int = 1,
    parse_fn: Parser | None = None,
    name: str | None = None,
    seed: int | None = None,
) -> Structure:
    """As `read_keyed_batch_examples`, but the workers of a cluster divide the files up."""
    return _examples(**locals(), is_shared=True)


def read_batch_features(
    file_pattern: Pattern,
    batch_size: TensorLike,
    features: Mapping[str, object],
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    feature_queue_capacity: int = 100,
    reader_num_threads: int = 1,
    num_enqueue_threads: int = 2,
    parse_fn: Parser | None = None,
    name: str | None = None,
    read_batch_size: int | None = None,
) -> Structure:
    """A batch of parsed `Example`s."""
    return _features(**locals())[1]


def read_batch_record_features(
    file_pattern: Pattern,
    batch_size: TensorLike,
    features: Mapping[str, object],
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    reader_num_threads: int = 1,
    name: str | None = "dequeue_record_examples",
) -> Structure:
    """`read_batch_features` for TFRecord files."""
    return read_batch_features(**locals(), reader=_RecordReader)


def read_keyed_batch_features(
    file_pattern: Pattern,
    batch_size: TensorLike,
    features: Mapping[str, object],
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    reader_num_threads: int = 1,
    feature_queue_capacity: int = 100,
    num_enqueue_threads: int = 2,
    parse_fn: Parser | None = None,
    name: str | None = None,
    read_batch_size: int | None = None,
) -> Structure:
    """The reader's keys, and the batch that `read_batch_features` gives."""
    return _features(**locals())


def read_keyed_batch_features_shared_queue(
    file_pattern: Pattern,
    batch_size: TensorLike,
    features: Mapping[str, object],
    reader: Reader,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    reader_num_threads: int = 1,
    feature_queue_capacity: int = 100,
    num_queue_runners: int = 2,
    parse_fn: Parser | None = None,
    name: str | None = None,
) -> Structure:
    """As `read_keyed_batch_features`, but the workers of a cluster divide the files up."""
    options: dict[str, Any] = dict(locals(), read_batch_size=None, is_shared=True)
    return _features(num_enqueue_threads=options.pop("num_queue_runners"), **options)


def queue_parsed_features(
    parsed_features: Mapping[str, Structure],
    keys: Tensor = None,
    feature_queue_capacity: int = 100,
    num_enqueue_threads: int = 2,
    name: str | None = None,
) -> tuple[Tensor, dict[str, Structure]]:
    """The keys and the features, which threads now compute ahead of their use."""
    if scope.is_eager():
        return keys, dict(parsed_features)
    given = [dict(parsed_features), [] if keys is None else [keys]]
    parts = components(given)
    with ops.name_scope(name, "queue_parsed_features", parts):
        queue = tf.FIFOQueue(feature_queue_capacity, [part.dtype for part in parts])
        tag = f"queue/parsed_features/{queue.name}/fraction_of_{feature_queue_capacity}_full"
        tf.summary.scalar(tag, tf.cast(queue.size(), tf.float32) / feature_queue_capacity)
        add_runner(queue, [queue.enqueue(parts) for _ in range(num_enqueue_threads)])
        taken = components(queue.dequeue())
        for each, part in zip(taken, parts):
            each.set_shape(part.shape)
        features, taken_keys = rebuild(given, taken)
    return taken_keys[0] if taken_keys else None, features


def _features(
    features: Mapping[str, object],
    reader_num_threads: int,
    feature_queue_capacity: int,
    num_enqueue_threads: int,
    read_batch_size: int | None,
    name: str | None,
    **options: Any,
) -> Structure:
    options.update(num_threads=reader_num_threads, seed=None)
    if scope.is_eager():
        is_padded = any(isinstance(each, tf.FixedLenSequenceFeature) for each in features.values())
        if is_padded or options["parse_fn"]:
            require_graph("read_batch_features with a parse_fn or a FixedLenSequenceFeature")
        # The batch call must come last, so that a session can fetch the next batch from it.
        options["parse_fn"] = lambda record: parsing.parse_single_example(record, features)
        return _examples(read_batch_size=1, name=name, **options)
    with ops.name_scope(name, "read_batch_features") as inner:
        at_once = options["batch_size"] if read_batch_size is None else read_batch_size
        keys, records = _examples(read_batch_size=at_once, name=inner, **options)
        parsed = parsing.parse_example(records, features)
        return queue_parsed_features(
            parsed, keys, feature_queue_capacity, num_enqueue_threads, inner
        )


def _examples(
    file_pattern: Pattern,
    batch_size: TensorLike,
    reader: Reader,
    randomize_input: bool,
    num_epochs: int | None,
    queue_capacity: int,
    num_threads: int,
    read_batch_size: TensorLike,
    parse_fn: Parser | None,
    name: str | None,
    seed: int | None,
    is_shared: bool = False,
) -> Structure:
    files = _matches(file_pattern)
    _check_positive(queue_capacity=queue_capacity, batch_size=batch_size)
    _check_positive(read_batch_size=read_batch_size, num_threads=num_threads)
    _check_positive(num_epochs=1 if num_epochs is None else num_epochs)
    if not isinstance(batch_size, tf.Tensor) and batch_size >= queue_capacity:
        raise ValueError(f"Invalid batch_size {batch_size}: the queue holds {queue_capacity}.")
    takes_many = isinstance(read_batch_size, tf.Tensor) or read_batch_size > 1

    def read(names: Queue) -> Structure:
        own = reader()
        keys, records = own.read_up_to(names, read_batch_size) if takes_many else own.read(names)
        parsed = parse_fn(records) if parse_fn else records
        return {**parsed, KEY_FEATURE_NAME: keys} if isinstance(parsed, dict) else (keys, parsed)

    def name_queue(inner: str) -> Queue:
        listed = files if randomize_input else sorted(files)
        if is_shared:
            return _shared_names(listed, randomize_input, num_epochs, seed)
        names = listed if scope.is_eager() else tf.constant(listed, name="input")
        return _name_producer(names, num_epochs, randomize_input, seed, name=inner)

    def batch(rows: list[Structure], inner: str | None) -> Structure:
        options = dict(capacity=queue_capacity, enqueue_many=takes_many, name=inner)
        options["allow_smaller_final_batch"] = num_epochs is not None
        if not randomize_input:
            return _batch_join(rows, batch_size, **options)
        if isinstance(batch_size, tf.Tensor):
            kept = int(0.4 * queue_capacity)
        else:
            kept = max(batch_size, queue_capacity - 3 * batch_size)
        return _shuffle_batch_join(rows, batch_size, min_after_dequeue=kept, seed=seed, **options)

    if scope.is_eager():
        # A read changes the thread's graph, which it cannot do inside a name scope.
        names = name_queue("file_name_queue")
        result = batch([read(names) for _ in range(num_threads)], name)
    else:
        with ops.name_scope(name, "read_batch_examples") as outer:
            with ops.name_scope("file_name_queue") as inner:
                names = name_queue(inner)
            with ops.name_scope("read"):
                rows = [read(names) for _ in range(num_threads)]
            result = batch(rows, outer)
    return (result.pop(KEY_FEATURE_NAME), result) if isinstance(result, dict) else result


def _matches(pattern: Pattern) -> list[str]:
    patterns = pattern if isinstance(pattern, list) else [pattern]
    if not patterns:
        raise ValueError("No files given: the list of patterns is empty.")
    glob = strict_glob(tf.gfile.Glob)
    files = [file for each in patterns for file in glob(each)]
    if not files:
        raise ValueError(f"No files match {pattern}.")
    return files


def _check_positive(**sizes: TensorLike) -> None:
    for name, size in sizes.items():
        if not isinstance(size, tf.Tensor) and (size is None or size <= 0):
            raise ValueError(f"Invalid {name} {size}: it must be positive.")


def _shared_names(files: list[str], shuffle: bool, epochs: int | None, seed: int | None) -> Queue:
    """The place in the list is a global variable, so that each file goes to one worker."""
    require_graph("read_keyed_batch_examples_shared_queue")
    dice = random.Random(seed)
    turns = [dice.sample(files, len(files)) if shuffle else files for _ in range(epochs or 1)]
    listed = [file for turn in turns for file in turn]
    names = tf.Variable(listed, trainable=False, name="obtain_next_expanded_list")
    given = tf.Variable(0, trainable=False, name="files_given", dtype=tf.int64)
    place = given.count_up_to(len(listed) if epochs else sys.maxsize)
    queue = tf.FIFOQueue(1, [tf.string], [[]])
    add_runner(queue, [queue.enqueue(tf.gather(names, place % len(listed)))])
    return queue
