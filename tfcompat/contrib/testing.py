"""`tf.contrib.testing`: helpers for tests of summaries."""

from __future__ import annotations

import glob
import os
from typing import TYPE_CHECKING, ClassVar, Collection, Iterable, Mapping, Sequence
from unittest import TestCase, mock

import numpy as np

from tfcompat.backend import private, tf
from tfcompat.core.patching import Patch, When

if TYPE_CHECKING:
    from tensorflow.compat.v1 import Event, Graph, MetaGraphDef, RunMetadata, SessionLog, Summary

# The Supervisor's own thread writes it, at no fixed step.
_TIMING_TAG = "global_step/sec"
Patch(When.BRIEFLY, "A test has installed `FakeSummaryWriter`.", "the FileWriter that hooks use")


class FakeSummaryWriter:
    """A `FileWriter` that keeps in memory what it is given."""

    _installed: ClassVar[list[mock._patch[object]]] = []

    def __init__(self, logdir: str, graph: Graph | None = None) -> None:
        self._logdir, self._graph = logdir, graph
        self.summaries: dict[int, list[Summary]] = {}
        self._added_graphs: list[Graph] = []
        self._added_meta_graphs: list[MetaGraphDef] = []
        self._added_session_logs: list[SessionLog] = []
        self._added_run_metadata: dict[str, RunMetadata] = {}

    @classmethod
    def install(cls) -> None:
        """Make hooks and `FileWriterCache` use this class, until `uninstall`."""
        if cls._installed:
            raise ValueError("install() was called twice, with no uninstall() between")
        for home in (private.summary_writer, private.summary_writer_cache):
            cls._installed.append(mock.patch.object(home, "FileWriter", cls))
            cls._installed[-1].start()

    @classmethod
    def uninstall(cls) -> None:
        if not cls._installed:
            raise ValueError("uninstall() was called before install()")
        while cls._installed:
            cls._installed.pop().stop()

    def add_summary(self, summ: Summary | bytes, current_global_step: int) -> None:
        parsed = to_summary_proto(summ) if isinstance(summ, bytes) else summ
        self.summaries.setdefault(current_global_step, []).append(parsed)

    def add_graph(
        self, graph: Graph, global_step: int | None = None, graph_def: object = None
    ) -> None:
        if graph_def is not None:
            raise ValueError("Pass the graph as `graph`, not as `graph_def`")
        _check_step(global_step)
        self._added_graphs.append(graph)

    def add_meta_graph(self, meta_graph_def: MetaGraphDef, global_step: int | None = None) -> None:
        _check_step(global_step)
        self._added_meta_graphs.append(meta_graph_def)

    def add_session_log(self, session_log: SessionLog, global_step: int | None = None) -> None:
        self._added_session_logs.append(session_log)

    def add_run_metadata(
        self, run_metadata: RunMetadata, tag: str, global_step: int | None = None
    ) -> None:
        _check_step(global_step)
        self._added_run_metadata[tag] = run_metadata

    def flush(self) -> None:
        """There is no file."""

    reopen = close = flush

    def assert_summaries(
        self,
        test_case: TestCase,
        expected_logdir: str | None = None,
        expected_graph: Graph | None = None,
        expected_summaries: Mapping[int, Mapping[str, float]] | None = None,
        expected_added_graphs: Sequence[Graph] | None = None,
        expected_added_meta_graphs: Sequence[MetaGraphDef] | None = None,
        expected_session_logs: Sequence[SessionLog] | None = None,
    ) -> None:
        """Check each expectation that is given. Summaries are scalars, by step and then by tag."""
        for expected, actual in [
            (expected_logdir, self._logdir),
            (expected_graph, self._graph),
            (expected_added_graphs, self._added_graphs),
            (expected_session_logs, self._added_session_logs),
        ]:
            if expected is not None:
                test_case.assertEqual(expected, actual)
        for step, scalars in (expected_summaries or {}).items():
            test_case.assertIn(step, self.summaries)
            values = [value for summary in self.summaries[step] for value in summary.value]
            found = {each.tag: each.simple_value for each in values if each.tag != _TIMING_TAG}
            test_case.assertEqual(scalars, found)
        if expected_added_meta_graphs is not None:
            test_case.assertEqual(len(expected_added_meta_graphs), len(self._added_meta_graphs))
            for pair in zip(expected_added_meta_graphs, self._added_meta_graphs):
                private.assert_meta_graph_protos_equal(test_case, *pair)


def _check_step(step: int | None) -> None:
    if step is not None and step < 0:
        raise ValueError(f"A global step cannot be negative, and this one is {step}")


def to_summary_proto(summary_str: bytes) -> Summary:
    return tf.Summary.FromString(summary_str)


def assert_summary(
    expected_tags: Iterable[str],
    expected_simple_values: Mapping[str, float],
    summary_proto: Summary,
) -> None:
    """Check that the summary has just these tags, and these values to two decimals."""
    found = {each.tag: each.simple_value for each in summary_proto.value}
    for tag in found.keys() & expected_simple_values.keys():
        np.testing.assert_almost_equal(found[tag], expected_simple_values[tag], 2, tag)
    expected = set(expected_tags)
    if found.keys() != expected:
        raise ValueError(f"The summary has the tags {sorted(found)}, not {sorted(expected)}")


def latest_event_file(base_dir: str) -> str | None:
    return max(glob.glob(os.path.join(base_dir, "events.*")), default=None)


def latest_events(base_dir: str) -> Iterable[Event]:
    path = latest_event_file(base_dir)
    return [] if path is None else tf.train.summary_iterator(path)


def latest_summaries(base_dir: str) -> list[Event]:
    return [event for event in latest_events(base_dir) if event.HasField("summary")]


def simple_values_from_events(events: Iterable[Event], tags: Collection[str]) -> dict[str, float]:
    """The scalar of each of `tags` at the last step that has one."""
    found: dict[str, float] = {}
    for event in sorted(events, key=lambda each: -each.step):
        for value in event.summary.value:
            if value.tag in tags:
                if not value.HasField("simple_value"):
                    raise ValueError(f"The summary {value.tag!r} is not a scalar")
                found.setdefault(value.tag, value.simple_value)
    return found
