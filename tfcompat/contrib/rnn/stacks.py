"""Bidirectional layers, each of which sees both directions of the one below."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.backend import tf


def stack_bidirectional_rnn(
    cells_fw: list[Any],
    cells_bw: list[Any],
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> tuple[Any, Any, Any]:
    """Over a list of steps: the top outputs, then the forward and the backward final states."""

    def layer(steps: Any, **sides: Any) -> Any:
        return tf.nn.static_bidirectional_rnn(
            inputs=steps,
            dtype=dtype,
            sequence_length=sequence_length,
            scope=tf.get_variable_scope(),
            **sides,
        )

    return _stack(layer, inputs, scope, cells_fw, cells_bw, initial_states_fw, initial_states_bw)


def stack_bidirectional_dynamic_rnn(
    cells_fw: list[Any],
    cells_bw: list[Any],
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: Any = None,
) -> tuple[Any, Any, Any]:
    """Over a tensor: the top outputs, then the forward and the backward final states."""

    def layer(steps: Any, **sides: Any) -> Any:
        outputs, states = tf.nn.bidirectional_dynamic_rnn(
            inputs=steps,
            dtype=dtype,
            sequence_length=sequence_length,
            parallel_iterations=parallel_iterations,
            time_major=time_major,
            **sides,
        )
        return (tf.concat(outputs, 2), *states)

    return _stack(layer, inputs, scope, cells_fw, cells_bw, initial_states_fw, initial_states_bw)


def _stack(
    layer: Callable[..., Any],
    steps: Any,
    scope: Any,
    cells_fw: Any,
    cells_bw: Any,
    starts_fw: Any,
    starts_bw: Any,
) -> tuple[Any, Any, Any]:
    if not isinstance(cells_fw, list) or not cells_fw:
        raise ValueError("`cells_fw` must be a list with a cell for each layer.")
    absent = [None] * len(cells_fw)
    columns = {
        "cell_fw": cells_fw,
        "cell_bw": cells_bw,
        "initial_state_fw": absent if starts_fw is None else starts_fw,
        "initial_state_bw": absent if starts_bw is None else starts_bw,
    }
    for name, column in columns.items():
        if not isinstance(column, list) or len(column) != len(cells_fw):
            plural = "s_".join(name.rsplit("_", 1))
            raise ValueError(f"`{plural}` must be a list of {len(cells_fw)}, one for each layer.")
    finals = []
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for index, row in enumerate(zip(*columns.values())):
            with tf.variable_scope(f"cell_{index}"):
                steps, *states = layer(steps, **dict(zip(columns, row)))
            finals.append(states)
    forward, backward = zip(*finals)
    return steps, forward, backward
