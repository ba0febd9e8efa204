"""Functions and methods that have since gained, renamed or narrowed a parameter."""

from __future__ import annotations

from typing import Callable

import numpy as np

from tfcompat.companions.keras.amendments import adapter, amends, overriding
from tfcompat.core.patching import Function

_CONVOLUTION = """filters kernel_size strides padding data_format dilation_rate activation use_bias
    kernel_initializer bias_initializer kernel_regularizer bias_regularizer activity_regularizer
    kernel_constraint bias_constraint"""
_CELL = """activation recurrent_activation use_bias kernel_initializer recurrent_initializer
    bias_initializer {forget} kernel_regularizer recurrent_regularizer bias_regularizer {activity}
    kernel_constraint recurrent_constraint bias_constraint"""
_LAYER = "dropout recurrent_dropout implementation return_sequences return_state go_backwards"
_WORKERS = "max_queue_size workers use_multiprocessing"
_CHECKPOINT = "self filepath monitor verbose save_best_only save_weights_only mode period"
_FLOW = "self x y batch_size shuffle sample_weight seed save_to_dir save_prefix save_format subset"


def _cell(forget: str = "", activity: str = "") -> str:
    return _CELL.format(forget=forget, activity=activity)


_MODEL_METHODS = {
    "compile": """optimizer loss metrics loss_weights sample_weight_mode weighted_metrics
        target_tensors distribute""",
    "fit": f"""x y batch_size epochs verbose callbacks validation_split validation_data shuffle
        class_weight sample_weight initial_epoch steps_per_epoch validation_steps {_WORKERS}""",
    "evaluate": f"x y batch_size verbose sample_weight steps {_WORKERS}",
    "predict": f"x batch_size verbose steps {_WORKERS}",
    "fit_generator": f"""generator steps_per_epoch epochs verbose callbacks validation_data
        validation_steps class_weight {_WORKERS} shuffle initial_epoch""",
    "evaluate_generator": f"generator steps {_WORKERS} verbose",
    "predict_generator": f"generator steps {_WORKERS} verbose",
    "load_weights": "filepath by_name",
    "save": "filepath overwrite include_optimizer",
}
_CONSTRUCTORS = {
    "layers:Conv1D layers:Conv2D layers:Conv3D": _CONVOLUTION,
    "layers:Conv3DTranspose": _CONVOLUTION.replace(
        "data_format dilation_rate", "output_padding data_format"
    ),
    "layers:DepthwiseConv2D": """kernel_size strides padding depth_multiplier data_format activation
        use_bias depthwise_initializer bias_initializer depthwise_regularizer bias_regularizer
        activity_regularizer depthwise_constraint bias_constraint""",
    "layers:ConvLSTM2D": f"""filters kernel_size strides padding data_format dilation_rate
        {_cell("unit_forget_bias", "activity_regularizer")} return_sequences go_backwards stateful
        dropout recurrent_dropout""",
    "layers.rnn.gru_v1:GRU": f"""units {_cell("", "activity_regularizer")} {_LAYER} stateful unroll
        reset_after""",
    "layers.rnn.lstm_v1:LSTM": f"""units {_cell("unit_forget_bias", "activity_regularizer")}
        {_LAYER} stateful unroll""",
    "losses:BinaryCrossentropy losses:CategoricalCrossentropy": """from_logits label_smoothing
        reduction name""",
    "metrics:Precision metrics:Recall": "thresholds name dtype",
    "metrics:SensitivityAtSpecificity": "specificity num_thresholds name dtype",
    "metrics:SpecificityAtSensitivity": "sensitivity num_thresholds name dtype",
}
_POSITIONS = {
    **{
        f"engine.{module}:Model.{method}": f"self {names}"
        for method, names in _MODEL_METHODS.items()
        for module in ("training", "training_v1")
    },
    **{
        f"{owner}.__init__": f"self {names}"
        for owners, names in _CONSTRUCTORS.items()
        for owner in owners.split()
    },
}


def _in_order(names: list[str]) -> Function:
    def call(original: Function, *args: object, **kwargs: object) -> object:
        """These functions have gained parameters, which has moved their positional arguments."""
        if len(args) > len(names):
            return original(*args, **kwargs)
        return original(*args[:1], **dict(zip(names[1:], args[1:])), **kwargs)

    return call


@adapter
def take_text_by_name(original: Function, *args: object, **kwargs: object) -> object:
    """The first parameter of `one_hot` and `text_to_word_sequence` was called `text`."""
    text = [kwargs.pop("text")] if "text" in kwargs else []
    return original(*text, *args, **kwargs)


checkpoint_in_order = overriding(__init__=_in_order(_CHECKPOINT.split()))
flow_in_order = overriding(flow=_in_order(_FLOW.split()))
for _target, _names in _POSITIONS.items():
    amends(_target)(_in_order(_names.split()))


@amends("regularizers:_check_penalty_number")
def _take_numpy_numbers(original: Callable[[object], None], penalty: object) -> None:
    """A regularizer took a NumPy scalar as its factor, which it now refuses."""
    original(penalty.item() if isinstance(penalty, np.generic) else penalty)
