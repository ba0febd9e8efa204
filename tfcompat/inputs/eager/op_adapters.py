"""Small adapters that keep ordinary names right around eager pipelines."""

from __future__ import annotations

import contextlib
import functools
from typing import Any, Callable, Iterator, NoReturn

from tfcompat.adapters.wrapping import adapter, instead_when, like, subclass
from tfcompat.backend import AnyVariable, EagerTensor, parameter_names, private, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components
from tfcompat.inputs.eager import error_location, pipeline, provenance, scope, stream_lookup
from tfcompat.types import Array, Operation, Structure, Tensor, TensorLike


def needs_graph(original: Callable[..., Structure]) -> Callable[..., Structure]:
    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        scope.leave()
        raise GraphNeededError(f"`{original.__name__}` does not work in eager mode.")

    return instead_when(scope.is_eager, refuse, original)


def supervisor_class(original: Any) -> Callable[..., tf.train.Supervisor]:
    """Inside `tfcompat.graph()`, its threads for checkpoints and summaries would start eager."""

    @like(original.__init__)
    def initialise(self: tf.train.Supervisor, *args: Any, **kwargs: Any) -> None:
        original.__init__(self, *args, **kwargs)
        stop_on_exception, graph = self.coord.stop_on_exception, self._graph

        # Each of those threads runs wholly inside this block of the coordinator's.
        @contextlib.contextmanager
        def in_the_graph() -> Iterator[None]:
            mode = graph.as_default() if tf.executing_eagerly() else contextlib.nullcontext()
            with mode, stop_on_exception():
                yield

        self.coord.stop_on_exception = in_the_graph

    return needs_graph(subclass(original, __init__=initialise))


def iterator_class(original: Any) -> type:
    names = ("from_string_handle", "from_structure")
    return subclass(
        original, **{name: staticmethod(needs_graph(getattr(original, name))) for name in names}
    )


def initializer(original: Callable[..., Structure]) -> Callable[..., Structure]:
    """Eager variables and tables are initialised when they are made, so there is nothing to do."""
    return instead_when(
        scope.is_eager, lambda *args, **kwargs: provenance.Step(lambda: None), original
    )


@adapter
def group(original: Callable[..., Structure], *inputs: Structure, **kwargs: Any) -> Operation:
    steps = components(inputs)
    if steps and all(isinstance(each, provenance.Step) for each in steps):
        return provenance.Step(lambda: [each.run() for each in steps], is_done=False)
    return original(*inputs, **kwargs)


@adapter
def constant(
    original: Callable[..., Structure], value: TensorLike, *args: Any, **kwargs: Any
) -> Tensor:
    if scope.is_record(value) and scope.is_eager():
        return tf.identity(value)
    made = original(value, *args, **kwargs)
    if isinstance(made, EagerTensor) and not isinstance(value, (EagerTensor, AnyVariable)):
        provenance.mark_constant(made)
    return made


def executing_eagerly(original: Callable[..., Structure]) -> Callable[[], bool]:
    return like(original)(lambda: scope.is_eager())


@adapter
def outside_records(original: Callable[..., Structure], *args: Any, **kwargs: Any) -> Structure:
    scope.leave()
    return original(*args, **kwargs)


@adapter
def reset_default_graph(original: Callable[..., Structure]) -> None:
    pipeline.finish_building()
    stream_lookup.forget_data()
    original()


def gradient_tape(original: Any) -> type:
    def values(given: Structure) -> Structure:
        return scope.real_values(given) if scope.records_in(given) else given

    @like(original.watch)
    def watch(self: tf.GradientTape, tensor: Tensor) -> None:
        original.watch(self, values(tensor))

    @like(original.gradient)
    def gradient(
        self: tf.GradientTape, target: Structure, sources: Structure, *args: Any, **kwargs: Any
    ) -> Structure:
        return original.gradient(self, target, values(sources), *args, **kwargs)

    enter = outside_records(original.__enter__)
    return subclass(original, __enter__=enter, watch=watch, gradient=gradient)


def names_the_file(parser: Callable[..., Structure]) -> Callable[..., Structure]:
    """For a record that an eager loop has read, a failure to parse it says where it came from."""
    first, parse = parameter_names(parser)[0], recovering(parser)

    @like(parser)
    def parsing(*args: Any, **kwargs: Any) -> Structure:
        try:
            return parse(*args, **kwargs)
        except tf.errors.OpError as error:
            records = args[0] if args else kwargs.pop(first, None)
            locate = error_location.locators.get(records)
            if locate is None:
                raise
            note = locate(
                error, lambda each: parser(each, *args[1:], **kwargs), records.shape.ndims == 1
            )
            raise error_location.with_note(error, note) from None

    return parsing


@adapter
def follows_records(original: Callable[..., Structure], *args: Any, **kwargs: Any) -> Structure:
    if tf.executing_eagerly() and scope.records_in((args, kwargs)):
        if all(each.operand() is not each for each in scope.records_in((args, kwargs))):
            args, kwargs = scope.real_values((args, kwargs))
    return original(*args, **kwargs)


def py_func(original: Callable[..., Structure]) -> Callable[..., Structure]:
    return follows_records(_passes_scalars(original))


@adapter
def _passes_scalars(
    original: Callable[..., Structure], func: Callable[..., Structure], *args: Any, **kwargs: Any
) -> Structure:
    """Eagerly, the function got a number or a string itself, and now gets an array of it."""

    def with_scalars(*values: Array) -> Structure:
        return func(*[each[()] if getattr(each, "ndim", None) == 0 else each for each in values])

    return original(with_scalars if tf.executing_eagerly() else func, *args, **kwargs)


@adapter
def random_op(original: Callable[..., Structure], *args: Any, **kwargs: Any) -> Tensor:
    """While a read waits for its batch, each of its records gets a draw of its own."""
    if tf.executing_eagerly():
        waiting = pipeline.awaiting_a_batch()
        if waiting is None or private.could_possibly_record() or not scope.enter(waiting.graph):
            provenance.note_random()
    return original(*args, **kwargs)


def runs_at_once(defun: Callable[..., Any]) -> Callable[..., Any]:
    """A call without a record among its arguments is a step of the program, not of the pipeline."""

    @like(defun)
    def compiling(
        func: Callable[..., Structure] | None = None, *args: Any, **kwargs: Any
    ) -> object:
        if func is None:
            return lambda function: compiling(function, *args, **kwargs)
        compiled = defun(func, *args, **kwargs)
        compiled.__class__ = _leaving_the_scope(compiled.__class__)
        return compiled

    return compiling


@functools.lru_cache(maxsize=None)
def _leaving_the_scope(original: Any) -> type:
    def call(self: object, *args: Any, **kwargs: Any) -> Structure:
        if scope.is_active() and not scope.records_in((args, kwargs)):
            scope.leave()
            provenance.note_eager_random()  # It may be meant to draw for each record.
        return original.__call__(self, *args, **kwargs)

    return type(original.__name__, (original,), {"__call__": call})
