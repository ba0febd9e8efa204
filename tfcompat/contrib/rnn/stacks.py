"""Bidirectional layers, each of which sees both directions of the one below."""

from __future__ import annotations

from tfcompat.backend import tf
from tfcompat.core.patching import Function
from tfcompat.types import Cell, DType, Scope, Structure, Tensor, TensorLike


def stack_bidirectional_rnn(
    cells_fw: list[Cell],
    cells_bw: list[Cell],
    inputs: list[Tensor],
    initial_states_fw: list[Structure] | None = None,
    initial_states_bw: list[Structure] | None = None,
    dtype: DType | None = None,
    sequence_length: TensorLike | None = None,
    scope: Scope | None = None,
) -> tuple[list[Tensor], Structure, Structure]:
    """Over a list of steps: the top outputs, then the forward and the backward final states."""

    def layer(steps: Structure, **sides: object) -> tuple[Structure, ...]:
        return tf.nn.static_bidirectional_rnn(
            inputs=steps,
            dtype=dtype,
            sequence_length=sequence_length,
            scope=tf.get_variable_scope(),
            **sides,
        )

    return _stack(layer, inputs, scope, cells_fw, cells_bw, initial_states_fw, initial_states_bw)


def stack_bidirectional_dynamic_rnn(
    cells_fw: list[Cell],
    cells_bw: list[Cell],
    inputs: Tensor,
    initial_states_fw: list[Structure] | None = None,
    initial_states_bw: list[Structure] | None = None,
    dtype: DType | None = None,
    sequence_length: TensorLike | None = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: Scope | None = None,
) -> tuple[Tensor, Structure, Structure]:
    """Over a tensor: the top outputs, then the forward and the backward final states."""

    def layer(steps: Structure, **sides: object) -> tuple[Structure, ...]:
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
    layer: Function,
    steps: Structure,
    scope: Scope,
    cells_fw: list[Cell],
    cells_bw: list[Cell],
    starts_fw: list[Structure] | None,
    starts_bw: list[Structure] | None,
) -> tuple[Structure, Structure, Structure]:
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
