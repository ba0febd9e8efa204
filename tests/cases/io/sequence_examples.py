"""The two sequence parsers: contexts, missing and ragged feature lists, lengths and static shapes."""
import tensorflow as tf


def sequence(label, *steps):
    message = tf.train.SequenceExample()
    if label is not None:
        message.context.feature["label"].int64_list.value.append(label)
    for step in steps:
        message.feature_lists.feature_list["steps"].feature.add().int64_list.value.extend(step)
    return message.SerializeToString()


def describe(tensor):
    value = sess.run(tensor)
    if isinstance(tensor, tf.SparseTensor):
        return "sparse", str(tensor.indices.shape), [part.tolist() for part in value]
    return str(tensor.shape), value.tolist()


def show(label, parse, data, context, lists):
    try:
        results = parse(data, context, lists)
        print(label, [{key: describe(each) for key, each in sorted(part.items())} for part in results])
    except (ValueError, tf.errors.OpError) as error:
        print(label, type(error).__name__)


sess = tf.Session()
Steps, LABEL = tf.FixedLenSequenceFeature, {"label": tf.FixedLenFeature([], tf.int64)}
full, short, bare, ragged = sequence(1, [1, 2], [3, 4]), sequence(2, [5, 6]), sequence(None), sequence(3, [1], [2, 3], [])
for label, first, second, context, lists in [
    ("dense", full, short, LABEL, {"steps": Steps([2], tf.int64)}),
    ("wrong width", full, short, None, {"steps": Steps([], tf.int64)}),
    ("missing list", bare, full, None, {"steps": Steps([2], tf.int64)}),
    ("allowed to miss", bare, full, None, {"steps": Steps([2], tf.int64, allow_missing=True)}),
    ("with a default", bare, full, None, {"steps": Steps([2], tf.int64, True, default_value=-1)}),
    ("missing context", bare, full, LABEL, None),
    ("default context", bare, full, {"label": tf.FixedLenFeature([], tf.int64, -1)}, None),
    ("sparse context", bare, full, {"label": tf.VarLenFeature(tf.int64)}, None),
    ("ragged", ragged, bare, None, {"steps": tf.VarLenFeature(tf.int64)}),
    ("ragged as dense", ragged, full, None, {"steps": Steps([2], tf.int64)}),
    ("wrong type", full, short, None, {"steps": Steps([2], tf.float32)}),
    ("wrong kind", full, short, None, {"steps": tf.FixedLenFeature([2], tf.int64)}),
    ("nothing", full, short, None, None),
    ("not a record", b"plain text", full, LABEL, None),
]:
    show(label + " | one", tf.parse_single_sequence_example, first, context, lists)
    show(label + " | many", tf.io.parse_sequence_example, [first, second], context, lists)
context, _ = tf.parse_single_sequence_example(serialized=full, context_features=LABEL, example_name="e", name="n")
print("keywords", describe(context["label"]))
