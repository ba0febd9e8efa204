"""Runs tensors in a session of their own, with its variables and queue runners started."""

from __future__ import annotations

from typing import Iterable, Iterator, Mapping

from tfcompat.backend import tf
from tfcompat.errors import GraphNeededError
from tfcompat.inputs.components import components
from tfcompat.inputs.eager import scope
from tfcompat.types import Structure, Tensor


def require_graph(function: str) -> None:
    if scope.is_eager():
        scope.leave()
        raise GraphNeededError(f"tf.contrib.learn.{function} works in a graph.")


def run_feeds_iter(
    output_dict: Mapping[str, Tensor],
    feed_dicts: Iterable[Structure],
    restore_checkpoint_path: str | None = None,
) -> Iterator[Structure]:
    """The values of `output_dict` for each of the feeds."""
    if not output_dict or not feed_dicts:
        raise ValueError("There must be something to fetch, and at least one feed.")
    first = components(output_dict)[0]
    if scope.is_record(first) or not hasattr(first, "graph"):
        require_graph("run_feeds")
    graph = getattr(first, "graph", None) or tf.get_default_graph()
    session, coordinator = tf.Session(graph=graph), tf.train.Coordinator()
    try:
        # The graph must not be the default while the caller has its turn.
        with graph.as_default():
            if not restore_checkpoint_path:
                session.run(tf.global_variables_initializer())
            elif tf.global_variables():
                savers = tf.get_collection(tf.GraphKeys.SAVERS) or [tf.train.Saver()]
                savers[0].restore(session, restore_checkpoint_path)
            session.run(tf.local_variables_initializer())
            session.run(tf.tables_initializer())
            tf.train.start_queue_runners(session, coordinator)
        for feeds in feed_dicts:
            yield session.run(output_dict, feeds)
    finally:
        coordinator.request_stop()
        try:
            coordinator.join()
        finally:
            session.close()


def run_feeds(
    output_dict: Mapping[str, Tensor],
    feed_dicts: Iterable[Structure],
    restore_checkpoint_path: str | None = None,
) -> list[Structure]:
    return list(run_feeds_iter(output_dict, feed_dicts, restore_checkpoint_path))


def run_n(
    output_dict: Mapping[str, Tensor],
    feed_dict: Structure = None,
    restore_checkpoint_path: str | None = None,
    n: int = 1,
) -> list[Structure]:
    return run_feeds(output_dict, (feed_dict for _ in range(n)), restore_checkpoint_path)


def infer(
    restore_checkpoint_path: str | None,
    output_dict: Mapping[str, Tensor],
    feed_dict: Structure = None,
) -> Structure:
    return run_n(output_dict, feed_dict, restore_checkpoint_path)[0]
