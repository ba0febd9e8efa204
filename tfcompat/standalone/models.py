"""`Model` and `Sequential`: the networks of tf.keras, which train and save as in Keras 2.2.4."""

from __future__ import annotations

import contextlib
import functools
import io
import json
from typing import Any, Mapping, Sequence, cast

import numpy as np

from tfcompat.adapters.wrapping import subclass
from tfcompat.backend import nest
from tfcompat.core.targets import resolve
from tfcompat.standalone import batches, configs, saving, shapes, spellings
from tfcompat.standalone.base_layer import LayerOrModel, gathered, inner_layers, inputs_of
from tfcompat.standalone.home import K, is_called_by_keras, keras, source
from tfcompat.standalone.layers import Input
from tfcompat.standalone.loops import Loops
from tfcompat.standalone.utils import to_list, unpack_singleton
from tfcompat.types import Array, Layer, Operation, Shape, Structure, Tensor


class _AnyModel(Loops, LayerOrModel):
    def _ancestors(self) -> set[Operation]:
        """The ops that the model's own calls of its layers have made or used."""
        nodes = [node for level in getattr(self, "_nodes_by_depth", {}).values() for node in level]
        ends = nest.flatten([list(self.outputs or []), [node.output_tensors for node in nodes]])
        found: set[Operation] = set()
        waiting = [each.op for each in ends]
        while waiting:
            op = waiting.pop()
            if op not in found:
                found.add(op)
                waiting += [each.op for each in op.inputs]
        return found

    def _own(self, found: Sequence[tuple[Layer, Any]]) -> list[Any]:
        """A shared layer also has the losses and updates of its calls in other models."""
        ops = self._ancestors() if found else set()
        kept = [
            item
            for owner, item in found
            if owner is self or not ops or all(each.op in ops for each in inputs_of(owner, item))
        ]
        return list({id(item): item for item in kept}.values())

    def _relevant(self, kind: str) -> list[Any]:
        return self._own(list(gathered(self, kind)))

    @property
    def state_updates(self) -> list[Operation]:
        return self._own([each for each in gathered(self, "_updates") if each[0].stateful])

    @property
    def uses_learning_phase(self) -> bool:
        return getattr(K.learning_phase(), "op", None) in self._ancestors()

    def get_weights(self) -> list[Array]:
        return K.batch_get_value([weight for layer in self.layers for weight in layer.weights])

    def set_weights(self, weights: Sequence[Array]) -> None:
        variables = [weight for layer in self.layers for weight in layer.weights]
        K.batch_set_value(list(zip(variables, weights)))

    def _build_for(self, x: Structure) -> None:
        arrays = batches.standardize_input_data(x, [""] * len(to_list(x)))
        self._connect(unpack_singleton([(None, *each.shape[1:]) for each in arrays]))

    def _connect(self, input_shape: Shape) -> None:
        self._set_inputs(unpack_singleton([K.placeholder(each) for each in to_list(input_shape)]))

    def save(
        self, filepath: object, overwrite: bool = True, include_optimizer: bool = True, **_: object
    ) -> None:
        saving.save_model(self, filepath, overwrite, include_optimizer)

    def save_weights(self, filepath: object, overwrite: bool = True, **_: object) -> None:
        if saving.may_write(filepath, overwrite):
            with saving.opened(filepath, "w") as file:
                saving.save_weights_to_hdf5_group(file, self.layers)

    def load_weights(
        self,
        filepath: object,
        by_name: bool = False,
        skip_mismatch: bool = False,
        reshape: bool = False,
    ) -> None:
        with saving.opened(filepath, "r") as file:
            is_whole = "layer_names" not in file.attrs and "model_weights" in file
            group = file["model_weights"] if is_whole else file
            if by_name:
                saving.load_weights_from_hdf5_group_by_name(
                    group, self.layers, skip_mismatch, reshape
                )
            else:
                saving.load_weights_from_hdf5_group(group, self.layers, reshape)

    def to_json(self, **kwargs: Any) -> str:
        return saving.as_json({**configs.serialize(self), **saving.WRITER}, **kwargs)

    def to_yaml(self, **kwargs: Any) -> str:
        import yaml

        return yaml.safe_dump(json.loads(self.to_json()), **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        file = io.BytesIO()
        self.save(file)
        return resolve("tfcompat.standalone.loading:load_model"), (io.BytesIO(file.getvalue()),)

    def __deepcopy__(self, memo: object) -> object:
        load, arguments = self.__reduce__()
        return load(*arguments)


class _Model(_AnyModel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        _, kwargs = spellings.translated("Model", args, kwargs)
        kwargs.update(zip(("inputs", "outputs", "name"), args))
        if "outputs" not in kwargs:
            super().__init__(**kwargs)
            return
        for key in "inputs", "outputs":
            kwargs[key] = unpack_singleton(to_list(kwargs[key], allow_tuple=True))
        self.__class__ = _connected(cast(Any, type(self)))
        super().__init__(**kwargs)
        self.output_names = [layer.name for layer in self._output_layers]
        self._listed_layers = list(super().layers)

    @property
    def layers(self) -> list[Layer]:
        """Programs drop a model's last layers with `model.layers.pop()`."""
        listed = None if is_called_by_keras() else vars(self).get("_listed_layers")
        return super().layers if listed is None else listed

    def get_config(self) -> dict[str, Any]:
        if not self._is_graph_network:
            raise NotImplementedError("A model that defines its own `call` has no config.")
        describe = source(
            "engine.functional:get_network_config", "engine.training:Model.get_config"
        )
        config = configs.in_old_words(describe(self))
        return {key: config[key] for key in ("name", "layers", "input_layers", "output_layers")}

    @classmethod
    def from_config(cls, config: Mapping[str, Any], custom_objects: Any = None) -> Any:
        known = configs.known_objects(custom_objects)
        with keras.utils.custom_object_scope(known):
            plain = keras.Model.from_config(configs.in_old_words(config), known)
        return cls(inputs=list(plain.inputs), outputs=list(plain.outputs), name=config.get("name"))


@functools.lru_cache(maxsize=None)
def _connected(kind: Any) -> Any:
    """Later releases keep a model of connected layers in a class of its own."""
    with contextlib.suppress(ImportError):
        functional = source("engine.functional:Functional")
        if not issubclass(kind, functional):
            functional.__new__(functional)  # This gives it its base class for graphs.
            return type(kind)(kind.__name__, (kind, functional), {"__module__": kind.__module__})
    return kind


class _Sequential(_AnyModel):
    def _connect(self, input_shape: Shape) -> None:
        layers = list(self.layers)
        for _ in layers:
            self.pop()
        innermost = layers[0]
        while isinstance(innermost, keras.Model):
            innermost = innermost.layers[0]
        vars(innermost)["_batch_input_shape"] = input_shape
        for layer in layers:
            self.add(layer)

    def build(self, input_shape: Shape = None) -> None:
        if not self.outputs:
            if input_shape is None:
                raise ValueError("The first layer has no input shape, so `build` needs one.")
            self._connect(shapes.as_tuples(input_shape))
        self.built = True

    def _declares_shapes(self) -> bool:
        return False

    model = property(lambda self: self)

    def get_config(self) -> dict[str, Any]:
        layers = [configs.serialize(layer) for layer in self.layers]
        if self.inputs and "layers" not in layers[0]["config"]:
            given = {
                "batch_input_shape": K.int_shape(self.inputs[0]),
                "dtype": K.dtype(self.inputs[0]),
            }
            layers[0]["config"] = {**given, **layers[0]["config"]}
        return {"name": self.name, "layers": configs.in_old_words(layers)}

    @classmethod
    def from_config(cls, config: Any, custom_objects: Any = None) -> Any:
        config = {"layers": config} if isinstance(config, list) else config  # Before Keras 2.2.3.
        model = cls(name=config.get("name"))
        for layer in config["layers"]:
            model.add(configs.deserialize(layer, custom_objects))
        if config.get("build_input_shape"):
            model.build(config["build_input_shape"])
        return model

    def predict_proba(self, x: Structure, batch_size: int = 32, verbose: int = 0) -> Array:
        return self.predict(x, batch_size, verbose)

    def predict_classes(self, x: Structure, batch_size: int = 32, verbose: int = 0) -> Array:
        chances = self.predict(x, batch_size, verbose)
        return chances.argmax(-1) if chances.shape[-1] > 1 else np.int32(chances > 0.5)


Model: Any = subclass(keras.Model, _Model)
Sequential: Any = subclass(keras.Sequential, _Sequential)


def clone_model(model: Layer, input_tensors: Structure = None) -> Layer:
    """A model of new layers, with new weights."""
    layers = _all_layers(model)
    classes = {type(layer).__name__: type(layer) for layer in layers}
    if isinstance(model, keras.Sequential) and input_tensors is None:
        return Sequential.from_config(model.get_config(), classes)
    with keras.utils.custom_object_scope(configs.known_objects(classes)):
        given = (
            None if input_tensors is None else list(map(_as_input, to_list(input_tensors, True)))
        )
        plain = keras.models.clone_model(model, given)
    return Model(list(plain.inputs), list(plain.outputs), name=model.name)


def _all_layers(layer: Layer) -> list[Layer]:
    return [each for inner in inner_layers(layer) for each in [inner, *_all_layers(inner)]]


def _as_input(tensor: Tensor) -> Tensor:
    return tensor if hasattr(tensor, "_keras_history") else Input(tensor=tensor)


def multi_gpu_model(
    model: Layer, gpus: Any = None, cpu_merge: bool = True, cpu_relocation: bool = False
) -> Layer:
    if gpus is None:
        gpus = len(source("backend:_get_available_gpus")())
    plain = keras.utils.multi_gpu_model(model, gpus, cpu_merge, cpu_relocation)
    return Model(list(plain.inputs), list(plain.outputs))
