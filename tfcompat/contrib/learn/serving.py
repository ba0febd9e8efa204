"""The inputs and signatures with which an estimator is exported."""

from __future__ import annotations

from typing import Callable, Mapping, NamedTuple

from tfcompat.backend import tf
from tfcompat.contrib.learn.model_fn import ModelFnOps, ProblemType, scores_and_classes
from tfcompat.inputs.parsing import parse_example
from tfcompat.types import Message, Structure, Tensor

DEFAULT_INPUT_ALTERNATIVE_KEY = "default_input_alternative"


class InputFnOps(NamedTuple):
    features: Structure
    labels: Structure
    # The placeholders that a request feeds.
    default_inputs: Mapping[str, Tensor]


def build_parsing_serving_input_fn(
    feature_spec: Mapping[str, object], default_batch_size: int | None = None
) -> Callable[[], InputFnOps]:
    """For a model that is sent serialized `Example`s."""

    def input_fn() -> InputFnOps:
        records = tf.placeholder(tf.string, [default_batch_size], "input_example_tensor")
        return InputFnOps(parse_example(records, feature_spec), None, {"examples": records})

    return input_fn


def build_default_serving_input_fn(
    features: Mapping[str, Tensor], default_batch_size: int | None = None
) -> Callable[[], InputFnOps]:
    """For a model that is sent tensors like these."""

    def input_fn() -> InputFnOps:
        fed = {
            key: tf.placeholder(t.dtype, [default_batch_size, *t.shape.as_list()[1:]], t.op.name)
            for key, t in features.items()
        }
        return InputFnOps(fed, None, fed)

    return input_fn


def get_input_alternatives(input_ops: Structure) -> tuple[dict[str, Structure], Structure]:
    """The sets of placeholders by name, and the features."""
    features = input_ops[0]
    if features is None or (isinstance(features, dict) and not features):
        raise ValueError("Features must be defined.")
    if not isinstance(input_ops, InputFnOps):
        return {}, features
    return {DEFAULT_INPUT_ALTERNATIVE_KEY: input_ops.default_inputs}, features


def get_output_alternatives(
    model_fn_ops: ModelFnOps, default_output_alternative_key: str | None = None
) -> tuple[Mapping[str | None, Structure], str | None]:
    """The sets of outputs by name, and the name of the default one."""
    offered, key = model_fn_ops.output_alternatives or {}, default_output_alternative_key
    if key and key not in offered:
        raise ValueError(f"The output alternative {key!r} is not among {list(offered)}.")
    if not offered:
        outputs = model_fn_ops.predictions
        outputs = outputs if isinstance(outputs, dict) else {"output": outputs}
        offered = {"default_output_alternative": (ProblemType.UNSPECIFIED, outputs)}
    if not key and len(offered) > 1:
        raise ValueError(f"Choose a default_output_alternative_key from {list(offered)}.")
    return offered, key or next(iter(offered))


def build_standardized_signature_def(
    input_tensors: Mapping[str, Tensor], output_tensors: Mapping[str, Tensor], problem_type: int
) -> Message:
    """A signature that classifies or regresses where the tensors allow, and otherwise predicts."""
    if not input_tensors or not output_tensors:
        raise ValueError("A signature needs input_tensors and output_tensors.")
    make = tf.saved_model.signature_def_utils
    examples, *other_inputs = input_tensors.values()
    only = next(iter(output_tensors.values())) if len(output_tensors) == 1 else None
    if not other_inputs and problem_type == ProblemType.LINEAR_REGRESSION and only is not None:
        return make.regression_signature_def(examples, only)
    classifying = ProblemType.CLASSIFICATION, ProblemType.LOGISTIC_REGRESSION
    if not other_inputs and problem_type in classifying:
        scores, classes = scores_and_classes(output_tensors)
        if scores is None and classes is None and only is not None:
            scores, classes = (None, only) if only.dtype == tf.string else (only, None)
        if scores is not None or classes is not None:
            return make.classification_signature_def(examples, classes, scores)
    return make.predict_signature_def(input_tensors, output_tensors)


def build_all_signature_defs(
    input_alternatives: Mapping[str, Structure],
    output_alternatives: Mapping[str | None, Structure],
    actual_default_output_alternative_key: str | None,
) -> dict[str, Message]:
    """One signature for each pair of alternatives, and the default pair again."""
    if not input_alternatives.get(DEFAULT_INPUT_ALTERNATIVE_KEY):
        raise ValueError("A default input_alternative must be provided: return an InputFnOps.")
    signatures = {
        f"{source}:{key or None}": build_standardized_signature_def(inputs, outputs, problem)
        for source, inputs in input_alternatives.items()
        for key, (problem, outputs) in output_alternatives.items()
    }
    default = f"{DEFAULT_INPUT_ALTERNATIVE_KEY}:{actual_default_output_alternative_key or None}"
    return {**signatures, "serving_default": signatures[default]}
