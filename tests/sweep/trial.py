"""Runs one variant of one probe, in a graph of its own or eagerly.

The current folder is for the probe's files, and is emptied afterwards.
"""

import contextlib
import random
import shutil
from pathlib import Path

import numpy as np
import tensorflow as tf

from tests.sweep import tables, vocabulary
from tests.sweep.describing import describe, is_tensor, leaves
from tests.sweep.vocabulary import inputs

NAME = "chosen"
SHAPES = {
    "unknown batch": lambda shape: (None, *shape[1:]) if shape else (),
    "unknown rank": lambda shape: None,
}


def _each(convert):
    def converting(value):
        return [converting(each) for each in value] if type(value) is list else convert(value)

    return converting


def _as_array(value):
    if type(value) is list and {type(each) for each in leaves(value)} in ({int}, {float}):
        with contextlib.suppress(ValueError):
            return np.array(value, np.float32 if type(leaves(value)[0]) is float else np.int64)
    return value


# Other forms of an argument.
FORMS = {
    "numpy": _each(lambda x: {int: np.int64, float: np.float32}.get(type(x), lambda x: x)(x)),
    "arrays": _as_array,
    "tuples": lambda x: tuple(x) if type(x) is list else x,
    "dimensions": _each(lambda x: tf.Dimension(x) if type(x) is int and x >= 0 else x),
}


class Trial:
    """The first call of a `tf` name in the probe is its subject, which the variant alters."""

    def __init__(self, probe, variant):
        self._probe, self._variant = probe, variant.replace("eager ", "")
        # The positions and keywords of the subject's arguments that each form changes.
        self.changeable = {form: [] for form in FORMS}
        self.error = self._given = None
        self.has_inputs = False

    def outcome(self):
        try:
            return self._eagerly() if tf.executing_eagerly() else self._in_a_graph()
        except Exception as error:
            self.error = error
            return f"raises {type(error).__name__}"
        finally:
            for made in Path().iterdir():
                shutil.rmtree(made) if made.is_dir() else made.unlink()

    def _in_a_graph(self):
        # Optimising a graph takes most of the time, so only the plain call and its gradient do.
        config = tf.ConfigProto()
        is_optimised = self._variant in ("call", "gradient")
        config.graph_options.rewrite_options.disable_meta_optimizer = not is_optimised
        with tf.Graph().as_default(), tf.Session(config=config) as sess:
            result = self._build()
            everything = tf.global_variables() + tf.local_variables()
            if self._variant == "name":
                made = [each.name for each in leaves(self._given) if hasattr(each, "op")]
                return " ".join(each if each.split(":")[0] == NAME else "-" for each in made)
            if self._variant == "variables":
                return " ".join(f"{each.name}{each.shape.as_list()}" for each in everything)
            if self._variant == "gradient":
                sources = _floats(inputs.tensors + tf.trainable_variables())
                result = tf.gradients(_weighted_sum(result), sources)
            setup = [each.initializer for each in everything]
            setup += tf.get_collection(tf.GraphKeys.TABLE_INITIALIZERS)
            if setup:
                sess.run(setup, inputs.feeds)
            return describe(result, lambda wanted: sess.run(wanted, inputs.feeds))

    def _eagerly(self):
        tf.reset_default_graph()
        if "seed" in self._probe:
            # An eager random op goes on from its last call, until this.
            tf.set_random_seed(None)
        if self._variant != "gradient":
            result = self._build()
        else:
            with tf.GradientTape() as tape:
                total = _weighted_sum(self._build(tape))
            result = tape.gradient(total, _floats(inputs.tensors))
        return describe(result, lambda wanted: [each.numpy() for each in wanted])

    def _build(self, tape=None):
        inputs.start(SHAPES.get(self._variant, lambda shape: shape))
        inputs.tape = tape
        random.seed(0)
        np.random.seed(0)
        source = tables.CALL.sub(lambda call: f"subject({call.group()})", self._probe, 1)
        with tf.variable_creator_scope(_without_chance):
            result = eval(source, {**vars(vocabulary), "subject": self._altered})
        self.has_inputs = bool(inputs.tensors)
        return result

    def _altered(self, function):
        def call(*args, **kwargs):
            arguments = {**{str(at): each for at, each in enumerate(args)}, **kwargs}
            for form, convert in FORMS.items() if self._variant == "call" else ():
                self.changeable[form] = [
                    key for key, each in arguments.items() if _types(convert(each)) != _types(each)
                ]
            form, *keys = self._variant.split()
            for key in keys if form in FORMS else ():
                arguments[key] = FORMS[form](arguments[key])
            if form == "name":
                arguments["name"] = NAME
            positional = [arguments.pop(str(at)) for at in range(len(args))]
            self._given = function(*positional, **arguments)
            return self._given

        return call


def _types(value):
    return [_types(each) for each in value] if type(value) is list else type(value)


def _floats(values):
    return [each for each in values if is_tensor(each) and each.dtype.is_floating]


def _weighted_sum(result):
    """One number that each element of each real result moves by another amount."""
    flat = [tf.cast(tf.reshape(each, [-1]), tf.float32) for each in _floats(leaves(result))]
    joined = tf.concat([flat[0][:0], *flat], 0)
    return tf.reduce_sum(joined * tf.cos(tf.cast(tf.range(tf.size(joined)), tf.float32)))


def _without_chance(create, **options):
    """Gives fixed values to a variable that an unseeded initializer would fill."""
    initial = options["initial_value"]
    with tf.init_scope():
        first = tf.convert_to_tensor(initial() if callable(initial) else initial)
        if tf.executing_eagerly():
            is_random = callable(initial) and not np.array_equal(first, initial())
        else:
            is_random = _is_random(first.op)
    if is_random:
        values = 0.5 * vocabulary.array(*first.shape.as_list())
        options["initial_value"] = lambda: tf.constant(values, first.dtype.base_dtype)
    return create(**options)


def _is_random(op):
    if "seed2" in op.node_def.attr:
        return op.get_attr("seed2") == 0
    return any(_is_random(each.op) for each in op.inputs)
