"""The session of a pipeline that no program sees: that of eager mode, or of `tfcompat.dataset`."""

from __future__ import annotations

import functools
import inspect
from typing import Any, Callable, Sequence

from tfcompat.backend import private, tf
from tfcompat.backend.native_errors import recovering
from tfcompat.inputs.queues import sessions, wrappers
from tfcompat.types import Array, Graph, Structure, Tensor

_Session: Any = private.BaseSession


class PrivateSession(tf.Session):
    """Works in chunks without `install`, which a TF2 host does not get."""

    _call_tf_sessionrun = wrappers.routing(recovering(inspect.unwrap(_Session._call_tf_sessionrun)))
    _extend_graph = wrappers.settling(inspect.unwrap(_Session._extend_graph))
    close = wrappers.closing(tf.Session.close)

    def __init__(self, graph: Graph) -> None:
        config = tf.ConfigProto(
            device_count={"GPU": 0},
            allow_soft_placement=True,
            # A pool of its own: a pipeline fed by another blocks a thread while it waits.
            use_per_session_threads=True,
        )
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        super().__init__(graph=graph, config=config)
        sessions.state(self).remembers_fetches = False

    def make_callable(self, fetches: Structure, *args: Any, **kwargs: Any) -> Callable[..., object]:
        """Only runners call this."""
        step = sessions.step_for(self, fetches)
        return (
            step
            if isinstance(step, sessions.Step)
            else super().make_callable(step, *args, **kwargs)
        )

    def fetcher(self, tensors: Sequence[Tensor]) -> Callable[[], list[Array]]:
        self._extend_graph()
        outputs = [each._as_tf_output() for each in tensors]
        return functools.partial(self._call_tf_sessionrun, None, {}, outputs, [], None)
