"""Bad calls of tf.contrib.training, and the class of the error that each raises."""
import tensorflow as tf

training = tf.contrib.training


def state_saver(**changed):
    given = dict(batch_size=2, num_unroll=1, input_length=2, input_key="k", input_context={}, input_sequences={"s": tf.ones([2])}, initial_states={"h": tf.ones([1])})
    return training.SequenceQueueingStateSaver(**dict(given, **changed))


# Each line is both a call and its label.
CALLS = r"""
training.bucket([tf.ones([1])], 0, [1], 2)
training.bucket([], 0, 1, 2)
training.bucket_by_sequence_length(1, [tf.ones([1])], 1, 3)
training.bucket_by_sequence_length(1, [tf.ones([1])], 1, [1.5, 2.5])
training.bucket_by_sequence_length(1, [tf.ones([1])], 1, [2, 1])
training.HParams(a=1).parse("b=1")
training.HParams(a=[1]).parse("a[0]=[1,2]")
training.HParams(a=1).parse("a")
training.HParams(a=1).parse("a=1,a=2")
training.HParams(a=1).parse("a=x")
training.HParams(a=1).set_hparam("a", 1.5)
training.HParams(a=1).set_hparam("a", [1])
training.HParams(a=1).set_hparam("b", 1)
training.HParams(a=1).add_hparam("a", 1)
training.HParams(a=[])
training.HParams({"a": 1})
training.HParams({"a": 1}, b=1)
training.HParams(a=None).to_proto()
training.byte_size_load_fn(tf.no_op())
training.stratified_sample([tf.ones([1])], tf.constant(0), [0.5, 0.5], 1, [1.0])
training.batch_sequences_with_states("k", {"s": tf.ones([2])}, {}, 2, {"h": tf.ones([1])}, tf.constant(1), 1)
state_saver(input_sequences={})
state_saver(initial_states={"a:b": tf.ones([1])})
state_saver(initial_states={"h": tf.placeholder(tf.float32, [None])})
state_saver(input_length=tf.constant(2.0))
state_saver(capacity=1)
"""

for call in CALLS.strip().splitlines():
    with tf.Graph().as_default():
        try:
            eval(call)
            print(call, "-> ok")
        except Exception as error:
            print(call, "->", type(error).__name__)
