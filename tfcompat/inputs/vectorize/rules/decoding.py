"""Ops that turn a record's bytes into tensors."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.inputs.vectorize.rules import elementwise, lists
from tfcompat.inputs.vectorize.site import Site, rule
from tfcompat.inputs.vectorize.values import (
    Ragged,
    Stacked,
    Value,
    as_sparse,
    checked,
    constant,
    lengths,
    measuring,
    rank,
    require,
    row_ids,
    shared,
    splits_of,
    without_padding,
)
from tfcompat.types import Operation, Tensor

PARSERS = ("DecodeCSV", "ParseExampleV2", "ParseSequenceExampleV2")
_KEEP_A_LENGTH_FIXED = frozenset(
    f"{elementwise.EXACT} {elementwise.EXACT_PAIRS} Identity Slice StridedSlice".split()
)


@rule("DecodeCSV")
def _decode_csv(site: Site, lines: Value, *defaults: Value) -> list[Value]:
    # Its errors give the record's place in the batch.
    site.may_fail_on_a_value(needs_fallback=True)
    columns = site.again(site.stack(lines), *map(shared, defaults))
    return [Stacked(each) for each in (columns if len(defaults) > 1 else [columns])]


@rule("DecodeRaw")
def _decode_raw(site: Site, data: Value) -> Value:
    site.may_fail_on_a_value(needs_fallback=True)
    strings = site.stack(data)
    if site.job.has_even_records or rank(data) or _has_one_length(site.op.outputs[0]):
        return Stacked(site.again(strings))
    ends, width = splits_of(tf.strings.length(strings)), site.op.outputs[0].dtype.size
    joined = tf.strings.reduce_join(strings, 0)
    whole = checked(tf.equal(ends % width, 0), "A record has part of a number.", joined)
    return Ragged(site.again(whole), ends // width)


def _has_one_length(tensor: Tensor) -> bool:
    """Whether the program seems to expect that. If it is wrong, the conversion only fails."""
    pending = [tensor]
    seen: set[Operation] = set()
    while pending:
        tensor = pending.pop()
        if tensor.shape.is_fully_defined() and tensor.op.type not in ("Slice", "StridedSlice"):
            return True
        for op in set(tensor.consumers()) - seen:
            seen.add(op)
            if op.type == "Reshape" and op.outputs[0].shape.is_fully_defined():
                return True
            if op.type in _KEEP_A_LENGTH_FIXED and op.outputs[0].shape.ndims == 1:
                pending.append(op.outputs[0])
    return False


@rule("ParseExampleV2")
def _parse_example(
    site: Site,
    records: Value,
    _: Value,
    sparse: Value,
    dense: Value,
    ragged: Value,
    *defaults: Value,
) -> list[Value]:
    """Lists of any length are parsed as ragged, which alone does not pad them to the longest."""
    site.may_fail_on_a_value()
    require(rank(records) == 0 and not constant(ragged))
    shapes = [tf.TensorShape(each).as_list() for each in site.attribute("dense_shapes")]
    features = list(zip(constant(dense), map(shared, defaults), shapes))
    fixed = [each for each in features if None not in each[2]]
    varying = list(zip(constant(sparse), site.attribute("sparse_types")))
    batched, varying = (varying, []) if site.job.gives_sparse else ([], varying)
    varying += [(name, default.dtype) for name, default, shape in features if None in shape]
    parsed = tf.raw_ops.ParseExampleV2(
        serialized=site.stack(records),
        names=_strings([]),
        sparse_keys=_strings([name for name, _ in batched]),
        dense_keys=_strings([name for name, _, _ in fixed]),
        ragged_keys=_strings([name for name, _ in varying]),
        dense_defaults=[default for _, default, _ in fixed],
        num_sparse=len(batched),
        sparse_types=[dtype for _, dtype in batched],
        ragged_value_types=[dtype for _, dtype in varying],
        ragged_split_types=[tf.int64] * len(varying),
        dense_shapes=[shape for _, _, shape in fixed],
    )
    stacked, uneven = iter(parsed.dense_values), map(Ragged, *parsed[-2:])
    vectors = [_from_sparse(site, *each) for each in zip(*parsed[:3])]
    vectors = vectors or [next(uneven) for _ in constant(sparse)]
    return as_sparse(vectors) + [
        _in_rows(site, next(uneven), shape[1:]) if None in shape else Stacked(next(stacked))
        for shape in shapes
    ]


def _strings(values: list[bytes]) -> Tensor:
    return tf.constant(values, tf.string, [len(values)])


def _from_sparse(site: Site, indices: Tensor, values: Tensor, shape: Tensor) -> Ragged:
    splits = _splits(site, indices)
    splits.op.sparse_layout = indices, shape
    return Ragged(values, splits)


def _in_rows(site: Site, vector: Ragged, row_shape: list[int]) -> Ragged:
    if not row_shape:
        return vector
    width = tf.TensorShape(row_shape).num_elements()
    require(width)
    site.job.needs_fallback = True
    whole = checked(tf.equal(vector.splits % width, 0), "A list has part of a row.", vector.flat)
    return Ragged(tf.reshape(whole, [-1, *row_shape]), vector.splits // width)


@rule("ParseSequenceExampleV2")
def _parse_sequence_example(site: Site, records: Value, _: Value, *settings: Value) -> list[Value]:
    site.may_fail_on_a_value(needs_fallback=True)
    count = site.attribute("Ncontext_sparse")
    require(rank(records) == 0 and not site.attribute("Nfeature_list_sparse"))
    require(not site.attribute("context_ragged_value_types"))
    require(not site.attribute("feature_list_ragged_value_types"))
    outputs = site.again(site.stack(records), _strings([]), *map(shared, settings))
    outputs = outputs if isinstance(outputs, list) else [outputs]
    vectors = [
        Ragged(values, _splits(site, indices))
        for indices, values in zip(outputs[:count], outputs[count:])
    ]
    first_list = len(outputs) - 2 * site.attribute("Nfeature_list_dense")
    context, parsed = outputs[3 * count : first_list], outputs[first_list:]
    padded, sizes = parsed[: len(parsed) // 2], parsed[len(parsed) // 2 :]
    steps = [without_padding(each, size) for each, size in zip(padded, sizes)]
    return [*as_sparse(vectors), *map(Stacked, context), *steps, *map(Stacked, sizes)]


def _splits(site: Site, indices: Tensor) -> Tensor:
    records = tf.range(tf.cast(site.job.count, tf.int64) + 1)
    return tf.searchsorted(indices[:, 0], records, out_type=tf.int64)


@rule("StringSplit StringSplitV2")
def _split(site: Site, texts: Value, separator: Value) -> list[Value]:
    """Programs split one line as `string_split([line])`, and may then split its words."""
    require(rank(texts) == 1)
    texts = lists.listed(site, texts)
    indices, words, _ = site.again(texts.flat, shared(separator))
    text, place = indices[:, 0], indices[:, 1]
    vector = Ragged(words, tf.searchsorted(text, texts.splits, out_type=tf.int64))
    records = tf.gather(row_ids(texts), text)
    own = tf.stack([text - tf.gather(texts.splits, records), place], 1)
    widths = tf.maximum(tf.math.unsorted_segment_max(place + 1, records, site.job.count), 0)
    shape = tf.stack([lengths(texts), widths], 1)
    return [Ragged(measuring(own), vector.splits), vector, Stacked(measuring(shape))]
