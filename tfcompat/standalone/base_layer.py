"""What makes a layer of tf.keras one of Keras 2.2.4: its name, weights, shapes and config."""

from __future__ import annotations

import contextlib
import functools
import inspect
import re
import warnings
from typing import Any, Iterator, Mapping, Sequence

from tfcompat.adapters.wrapping import like, subclass
from tfcompat.backend import features, nest, parameter_names
from tfcompat.core.patching import Function
from tfcompat.standalone import backend, configs, initializers, shapes, spellings
from tfcompat.standalone.home import K, Mixin, is_called_by_keras, keras, tf
from tfcompat.standalone.utils import to_list, unpack_singleton
from tfcompat.types import DType, Shape, Structure, Tensor, TensorLike, Variable

_WORD_STARTS = re.compile(r"(?<=.)(?=[A-Z][a-z0-9])|(?<=[a-z])(?=[A-Z])")
# A program could assign these, which tf.keras has made read-only.
_ASSIGNABLE = ("name", "dtype", "batch_input_shape", "trainable_weights", "non_trainable_weights")
_HOLDERS = keras.layers.RNN, keras.layers.StackedRNNCells, keras.layers.Wrapper
_HELD = "cell", "cells", "forward_layer", "backward_layer", "layer"


def inner_layers(layer: Any) -> list[Any]:
    if isinstance(layer, keras.Model):
        return layer.layers
    held = nest.flatten(list(vars(layer).get(features.KERAS_SUBLAYERS, ())))
    if not held and isinstance(layer, _HOLDERS):  # 1.13 keeps no such list.
        held = nest.flatten([getattr(layer, name, None) for name in _HELD])
    return [each for each in held if isinstance(each, keras.layers.Layer)]


def gathered(layer: Any, kind: str) -> Iterator[tuple[Any, Any]]:
    """The "_losses" or "_updates" of a layer and of those inside it, each with its owner."""
    if kind == "_updates" and not layer.trainable and not layer.stateful:
        return
    yield from ((layer, item) for item in getattr(layer, kind))
    for inner in inner_layers(layer):
        yield from gathered(inner, kind)


def inputs_of(layer: Any, item: object) -> list[Tensor]:
    """The inputs of the call that added this loss or update. Empty if it holds for all calls."""
    return vars(layer).get("_inputs_by_item", {}).get(id(item), [])


class LayerOrModel(Mixin):
    # It tells tf.keras to leave module names out of a config.
    use_legacy_config = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in ("build", "compute_output_shape"):
            if inspect.isfunction(vars(cls).get(name)) and LayerOrModel not in cls.__bases__:
                setattr(cls, name, shapes.given_tuples(vars(cls)[name]))

    def __setattr__(self, name: str, value: object) -> None:
        """A layer did not own the variables and layers in its attributes. A model owned layers."""
        is_owned = isinstance(self, keras.Model) and isinstance(value, keras.layers.Layer)
        if is_called_by_keras() or is_owned:
            super().__setattr__(name, value)
        else:
            object.__setattr__(self, f"_{name}" if name in _ASSIGNABLE else name, value)

    def _init_set_name(self, name: str | None, *_: object, **__: object) -> None:
        kind = type(self).__name__
        if isinstance(self, keras.Model):
            kind = words = kind.lower()
        else:
            words = re.sub("^_", "private_", _WORD_STARTS.sub("_", kind).lower())
        self._name = name or f"{words}_{K.get_uid(kind)}"

    @property
    def batch_input_shape(self) -> Shape:
        return self._batch_input_shape

    @spellings.legacy_add_weight_support
    def add_weight(
        self,
        name: str | None = None,
        shape: Shape = (),
        dtype: DType = None,
        initializer: object = None,
        regularizer: Function | None = None,
        trainable: bool | None = True,
        constraint: Function | None = None,
        **_: object,
    ) -> Variable:
        dtype = tf.as_dtype(dtype or K.floatx()).name
        value = initializers.get(initializer)(shapes.as_tuples(shape))
        value = tf.cast(value, dtype) if backend.is_tensor(value) else value
        weight = backend.variable(value, dtype, name, constraint)
        if regularizer is not None:
            with tf.name_scope("weight_regularizer"):
                self.add_loss(regularizer(weight))
        is_frozen = trainable is not None and not trainable
        (self._non_trainable_weights if is_frozen else self._trainable_weights).append(weight)
        return weight

    def _add(self, kind: str, items: Structure, inputs: Structure) -> None:
        for item in [] if items is None else to_list(items):
            getattr(self, kind).append(item)
            if inputs is not None:
                self.__dict__.setdefault("_inputs_by_item", {})[id(item)] = nest.flatten(inputs)

    def add_loss(self, losses: Structure, inputs: Structure = None) -> None:
        self._add("_losses", losses, inputs)

    def add_update(self, updates: Structure, inputs: Structure = None) -> None:
        if inputs is None and is_called_by_keras():
            inputs = vars(self).get("_latest_inputs")
        self._add("_updates", updates, inputs)

    def _relevant(self, kind: str) -> list[Any]:
        return [item for _, item in gathered(self, kind)]

    losses = property(lambda self: self._relevant("_losses"))
    updates = property(lambda self: self._relevant("_updates"))

    def _for(self, kind: str, inputs: Structure) -> list[Any]:
        wanted = [] if inputs is None else list(map(id, nest.flatten(inputs)))
        found = gathered(self, kind)
        return [item for owner, item in found if list(map(id, inputs_of(owner, item))) == wanted]

    def get_losses_for(self, inputs: Structure) -> list[Tensor]:
        return self._for("_losses", inputs)

    def get_updates_for(self, inputs: Structure) -> list[Tensor]:
        return self._for("_updates", inputs)

    def _with_inner(self, kind: str) -> list[Variable]:
        """Without inner layers it is the layer's own list, to which programs append."""
        own = getattr(self, f"_{kind}")
        inner = [weight for layer in inner_layers(self) for weight in getattr(layer, kind)]
        return list({id(each): each for each in [*own, *inner]}.values()) if inner else own

    @property
    def trainable_weights(self) -> list[Variable]:
        return self._with_inner("trainable_weights") if self.trainable else []

    @property
    def non_trainable_weights(self) -> list[Variable]:
        frozen = [] if self.trainable else self._with_inner("trainable_weights")
        others = self._with_inner("non_trainable_weights")
        return [*frozen, *others] if frozen else others

    @property
    def weights(self) -> list[Variable]:
        return [*self.trainable_weights, *self.non_trainable_weights]

    def _handle_activity_regularization(self, inputs: Structure, outputs: Structure) -> None:
        """The penalty was not divided by the size of the batch."""
        if self._activity_regularizer is not None:
            with tf.name_scope("activity_regularizer"):
                self.add_loss(list(map(self._activity_regularizer, nest.flatten(outputs))), inputs)

    def __call__(self, inputs: Structure, *args: object, **kwargs: object) -> Structure:
        self._latest_inputs = inputs
        outputs = super().__call__(inputs, *args, **kwargs)
        if not hasattr(self, "state_size"):  # Keras 2.2.4 ran a cell's `call` directly.
            self._declare_shapes(inputs, nest.flatten(outputs))
        return outputs

    def _declare_shapes(self, inputs: Structure, outputs: Sequence[Tensor]) -> None:
        """Each output gets the `_keras_shape` that `K.int_shape` and the next layer go by."""
        given = [
            backend.int_shape(x) if backend.is_tensor(x) else None for x in nest.flatten(inputs)
        ]
        declared: list[Any] = []
        if None not in given and self._declares_shapes():
            found = shapes.as_tuples(self.compute_output_shape(unpack_singleton(given)))
            declared = to_list(found)
        # The base class says that the shape stays, which a layer that changes it may leave wrong.
        is_meant = type(self).compute_output_shape is not _Custom.compute_output_shape
        for output, shape in zip(outputs, [*declared, *[None] * len(outputs)]):
            if not shapes.is_one(shape):
                shape = backend.int_shape(output)
            elif is_meant and shape and isinstance(output, tf.Tensor):
                with contextlib.suppress(ValueError):
                    output.set_shape([None, *shape[1:]])
            output._keras_shape = shape
            output._uses_learning_phase = getattr(output, "_uses_learning_phase", False)

    def _declares_shapes(self) -> bool:
        """TensorFlow infers the shapes of the stock layers."""
        return type(self).compute_output_shape is not LayerOrModel.compute_output_shape

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        if is_called_by_keras():
            return super().compute_output_shape(input_shape)
        return shapes.as_tuples(super().compute_output_shape(shapes.as_objects(input_shape)))

    @property
    def output_shape(self) -> Shape:
        inferred = super().output_shape
        if is_called_by_keras():
            return inferred
        outputs = self.outputs if isinstance(self, keras.Model) else self.get_output_at(0)
        return unpack_singleton(list(map(backend.int_shape, nest.flatten(outputs))))


class _AnyLayer(LayerOrModel):
    def build(self, input_shape: Shape = None) -> None:
        super().build(input_shape if is_called_by_keras() else shapes.as_objects(input_shape))
        self.built = True

    def get_config(self) -> dict[str, Any]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"The `keras\.\w+\.serialize\(\)` API")
            return configs.of_layer(self, super().get_config())


class _Custom(_AnyLayer):
    def __init__(self, **kwargs: Any) -> None:
        # Layers often set these before they call this.
        kept = {key: vars(self)[key] for key in ["_activity_regularizer"] if key in vars(self)}
        super().__init__(**spellings.translated("Layer", [], kwargs)[1])
        self.__dict__.update(kept)
        self._dtype = self.dtype or K.floatx()

    def compute_output_shape(self, input_shape: Shape) -> Shape:
        return input_shape


class _Dropout(_AnyLayer):
    def call(self, inputs: Tensor, training: TensorLike = None) -> Tensor:
        if not 0 < self.rate < 1:
            return inputs
        settings = self.rate, self._get_noise_shape(inputs), self.seed
        return K.in_train_phase(lambda: backend.dropout(inputs, *settings), inputs, training)


Layer: Any = subclass(keras.layers.Layer, _Custom)


@functools.lru_cache(maxsize=None)
def counterpart(original: Any) -> Any:
    """The class of Keras 2.2.4 for a stock layer of tf.keras."""
    parameters = inspect.signature(original.__init__).parameters
    positions = parameter_names(original.__init__)

    @like(original.__init__)
    def initialize(*given: Any, **named: Any) -> None:
        args, kwargs = spellings.translated(original.__name__, given, named)
        if len(args) <= len(positions):
            args, kwargs = args[:1], {**dict(zip(positions[1:], args[1:])), **kwargs}
        for name in positions[len(args) :]:
            value = kwargs.get(name, parameters[name].default)
            if name.endswith("_initializer") and value is not None:
                kwargs[name] = initializers.get(value)
        super(made, args[0]).__init__(*args[1:], **kwargs)
        _adopt(args[0])

    def from_config(cls: type, config: Mapping[str, Any], custom_objects: Any = None) -> object:
        with keras.utils.custom_object_scope(configs.known_objects(custom_objects)):
            return super(made, cls).from_config(dict(config))

    mixin = _Dropout if issubclass(original, keras.layers.Dropout) else _AnyLayer
    made: Any = subclass(original, mixin, __init__=initialize, from_config=classmethod(from_config))
    return made


def _adopt(layer: Any) -> None:
    """Amend what the constructor of a stock layer has made, such as its cell."""
    if not isinstance(layer, keras.Model):
        layer._dtype = layer.dtype or K.floatx()
    if hasattr(layer, "_random_generator"):
        seed = getattr(layer, "seed", None)
        layer._random_generator.make_legacy_seed = functools.partial(backend.seed_or_draw, seed)
    if getattr(layer, "zero_output_for_mask", False):
        layer.zero_output_for_mask = False
    for inner in [] if isinstance(layer, keras.Model) else inner_layers(layer):
        if not isinstance(inner, (LayerOrModel, keras.Model)):
            inner.__class__ = counterpart(inner.__class__)
        _adopt(inner)
