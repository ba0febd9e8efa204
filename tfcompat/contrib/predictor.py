"""`tf.contrib.predictor`: a model held in a session, and called with a dict of inputs."""

from __future__ import annotations

from typing import Mapping

from tfcompat.backend import private, tf
from tfcompat.contrib.attributes import field
from tfcompat.core.patching import Function
from tfcompat.types import Array, Estimator, Graph, Message, Session, Tensor, TensorLike

DEFAULT_TAGS = "serve"
_DEFAULT_SIGNATURE = "serving_default"


class Predictor:
    """Maps a dict of arrays to a dict of arrays. Subclasses set the four private attributes."""

    _graph: Graph
    _session: Session
    _feed_tensors: dict[str, Tensor]
    _fetch_tensors: dict[str, Tensor]

    graph = field("graph")
    session = field("session")
    feed_tensors = field("feed_tensors")
    fetch_tensors = field("fetch_tensors")

    def __repr__(self) -> str:
        return f"{type(self).__name__} from {self._feed_tensors} to {self._fetch_tensors}"

    def __call__(self, input_dict: Mapping[str, TensorLike]) -> dict[str, Array]:
        inputs = self.feed_tensors
        unknown = set(input_dict) - set(inputs)
        if unknown:
            raise ValueError(f"The model has no inputs {sorted(unknown)}, only {sorted(inputs)}.")
        feeds = {inputs[key]: value for key, value in input_dict.items() if value is not None}
        return self._session.run(self.fetch_tensors, feeds)

    def _connect(self, inputs: Mapping[str, str], outputs: Mapping[str, str]) -> None:
        find = self._graph.get_tensor_by_name
        self._feed_tensors = {key: find(name) for key, name in inputs.items()}
        self._fetch_tensors = {key: find(name) for key, name in outputs.items()}


class SavedModelPredictor(Predictor):
    """Serves one signature of a SavedModel, or the tensors of the given names."""

    def __init__(
        self,
        export_dir: str | bytes,
        signature_def_key: str | None = None,
        signature_def: Message | None = None,
        input_names: Mapping[str, str] | None = None,
        output_names: Mapping[str, str] | None = None,
        tags: str | None = None,
        graph: Graph | None = None,
        config: Message | None = None,
    ) -> None:
        if (input_names is None) != (output_names is None):
            raise ValueError("`input_names` and `output_names` go together.")
        if sum(each is not None for each in (signature_def_key, signature_def, input_names)) > 1:
            raise ValueError("Give only one of signature_def_key, signature_def and input_names.")
        self._graph = graph or tf.Graph()
        with self._graph.as_default():
            self._session = tf.Session(config=config)
            wanted = _tag_list(tags or DEFAULT_TAGS)
            loaded = tf.saved_model.loader.load(self._session, wanted, export_dir)
        if input_names is not None and output_names is not None:
            self._connect(input_names, output_names)
        else:
            signature = signature_def or _chosen(loaded.signature_def, signature_def_key)
            self._connect(*_names(signature))


class CoreEstimatorPredictor(Predictor):
    """Serves an estimator from its latest checkpoint."""

    def __init__(
        self,
        estimator: Estimator,
        serving_input_receiver_fn: Function,
        output_key: str | None = None,
        graph: Graph | None = None,
        config: Message | None = None,
    ) -> None:
        self._graph = graph or tf.Graph()
        with self._graph.as_default():
            receiver = serving_input_receiver_fn()
            spec = estimator.model_fn(receiver.features, None, "infer", estimator.config)
            output = spec.export_outputs.get(output_key or _DEFAULT_SIGNATURE)
            if output is None:
                raise KeyError(f"output_key must be one of {sorted(spec.export_outputs)}")
            signature = output.as_signature_def(receiver.receiver_tensors)
            creator = tf.train.ChiefSessionCreator(
                config=config, checkpoint_dir=estimator.model_dir
            )
            self._session = tf.train.MonitoredSession(creator)
        self._connect(*_names(signature))


class ContribEstimatorPredictor(Predictor):
    """Serves an estimator of `contrib.learn` from its latest checkpoint."""

    def __init__(
        self,
        estimator: Estimator,
        prediction_input_fn: Function,
        input_alternative_key: str | None = None,
        output_alternative_key: str | None = None,
        graph: Graph | None = None,
        config: Message | None = None,
    ) -> None:
        if not hasattr(estimator, "_get_predict_ops"):
            raise TypeError("This takes an estimator of contrib.learn. Use from_estimator.")
        # Imported late, because a SavedModel is served without the Estimator package.
        from tfcompat.contrib.learn import serving

        self._graph = graph or tf.Graph()
        with self._graph.as_default():
            inputs, features = serving.get_input_alternatives(prediction_input_fn())
            model = estimator._get_predict_ops(features)
            creator = tf.train.ChiefSessionCreator(
                config=config, checkpoint_dir=estimator.model_dir
            )
            self._session = tf.train.MonitoredSession(creator)
        outputs, key = serving.get_output_alternatives(model, output_alternative_key)
        self._feed_tensors = inputs[input_alternative_key or serving.DEFAULT_INPUT_ALTERNATIVE_KEY]
        self._fetch_tensors = outputs[key][1]


def from_contrib_estimator(
    estimator: Estimator,
    prediction_input_fn: Function,
    input_alternative_key: str | None = None,
    output_alternative_key: str | None = None,
    graph: Graph | None = None,
    config: Message | None = None,
) -> Predictor:
    """A predictor for one output alternative of an estimator of `contrib.learn`."""
    return ContribEstimatorPredictor(**locals())


def from_saved_model(
    export_dir: str | bytes,
    signature_def_key: str | None = None,
    signature_def: Message | None = None,
    input_names: Mapping[str, str] | None = None,
    output_names: Mapping[str, str] | None = None,
    tags: str | None = None,
    graph: Graph | None = None,
    config: Message | None = None,
) -> Predictor:
    """A predictor for the SavedModel in `export_dir`. `tags` are separated by commas."""
    return SavedModelPredictor(**locals())


def from_estimator(
    estimator: Estimator,
    serving_input_receiver_fn: Function,
    output_key: str | None = None,
    graph: Graph | None = None,
    config: Message | None = None,
) -> Predictor:
    """A predictor for the export output `output_key` of a `tf.estimator.Estimator`."""
    return CoreEstimatorPredictor(estimator, serving_input_receiver_fn, output_key, graph, config)


def get_meta_graph_def(saved_model_dir: str | bytes, tags: str) -> Message:
    """The graph of a SavedModel that has exactly these comma-separated tags."""
    for each in private.parse_saved_model(saved_model_dir).meta_graphs:
        if set(each.meta_info_def.tags) == set(_tag_list(tags)):
            return each
    raise ValueError(f"The SavedModel has no graph with the tags {tags!r}.")


def _tag_list(tags: str) -> list[str]:
    return [tag.strip() for tag in tags.split(",")]


def _chosen(signatures: Mapping[str, Message], key: str | None) -> Message:
    key = key or _DEFAULT_SIGNATURE
    # The second spelling is that of contrib.learn's exports.
    for name in (key, f"default_input_alternative:{key}"):
        if name in signatures:
            return signatures[name]
    raise ValueError(f"The SavedModel has no signature {key!r}, only {sorted(signatures)}.")


def _names(signature: Message) -> list[dict[str, str]]:
    sides = signature.inputs, signature.outputs
    return [{key: info.name for key, info in side.items()} for side in sides]
