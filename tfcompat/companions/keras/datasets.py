"""How `fit`, `evaluate` and `predict` read a dataset or an iterator."""

from __future__ import annotations

from tfcompat.adapters.wrapping import by_name
from tfcompat.backend import dataset_ops, nest, tf
from tfcompat.companions.keras.amendments import amends
from tfcompat.companions.keras.home import keras, source
from tfcompat.core.patching import Function
from tfcompat.types import DatasetIterator, Model, Structure, TypeSpec

_V1_MODEL = "engine.training_v1:Model"
_UTILITIES = "engine.training_utils_v1"
_utilities = source(_UTILITIES)


def _is_dataset(value: object) -> bool:
    return isinstance(value, dataset_ops.DatasetV2)


def _iterator_from_the_start(dataset: tf.data.Dataset, repeats: bool = False) -> tf.data.Iterator:
    """Each dataset has one, so that a loop of calls adds nothing to the graph."""
    made = vars(dataset).setdefault("_keras_iterators", {})
    if repeats not in made:
        made[repeats] = tf.data.make_initializable_iterator(
            dataset.repeat() if repeats else dataset
        )
    keras.backend.get_session().run(made[repeats].initializer)
    return made[repeats]


def _through_an_iterator(steps: str) -> Function:
    def call(original: Function, self: Model, *args: object, **kwargs: object) -> object:
        """`fit`, `evaluate` and `predict` read a dataset through one iterator across epochs."""
        given = by_name(original, (self, *args), kwargs)
        del given["self"]
        data, held_out = given.get("x"), given.get("validation_data")
        if not self._distribution_strategy and not tf.executing_eagerly():
            if _is_dataset(data) and given.get(steps) is not None:
                given["x"] = _iterator_from_the_start(data)
            if _is_dataset(held_out) and given.get("validation_steps") is not None:
                # Each epoch goes on where the last one stopped. Keras would start afresh.
                repeats = held_out is not data and given.get("epochs", 1) > 1
                given["validation_data"] = _iterator_from_the_start(held_out, repeats)
        return original(self, **given)

    return call


amends(f"{_V1_MODEL}.fit")(_through_an_iterator("steps_per_epoch"))
amends(f"{_V1_MODEL}.evaluate", f"{_V1_MODEL}.predict")(_through_an_iterator("steps"))


@amends(f"{_V1_MODEL}._select_training_loop")
def _accept_iterators(original: Function, self: Model, inputs: Structure) -> object:
    """`fit`, `evaluate` and `predict` took a `tf.data.Iterator`, which Keras now refuses."""
    return original(self, None if isinstance(inputs, tf.data.Iterator) else inputs)


@amends(f"{_UTILITIES}:unpack_iterator_input")
def _read_with_one_op(original: Function, iterator: DatasetIterator) -> tuple[Structure, ...]:
    """A model called an iterator's `get_next` once, where Keras now adds an op for each use."""
    if tf.executing_eagerly():
        return original(iterator)
    if not hasattr(iterator, "_keras_batch"):
        iterator._keras_batch = original(iterator)
    return iterator._keras_batch


@amends(f"{_V1_MODEL}._standardize_user_data")
def _build_on_placeholders(
    original: Function, self: Model, x: Structure, *args: object, **kwargs: object
) -> tuple[Structure, ...]:
    """Keras now builds a model on the first iterator that it gets, and then reads only that."""
    if isinstance(x, tf.data.Iterator):
        inputs, targets, _ = _utilities.unpack_iterator_input(x)
        if not self.inputs:
            inputs = _utilities.cast_if_floating_dtype(inputs)
            self._set_inputs(nest.map_structure(_spec, inputs))
        if not self._is_compiled and self.optimizer:
            self._compile_from_inputs([], targets, x, targets)
    return original(self, x, *args, **kwargs)


def _spec(tensor: tf.Tensor | tf.SparseTensor) -> TypeSpec:
    kind = tf.SparseTensorSpec if isinstance(tensor, tf.SparseTensor) else tf.TensorSpec
    return kind(tensor.shape, tensor.dtype)
