"""Translates a `GraphDef`, and says what it could not translate."""

from __future__ import annotations

import sys
from typing import Callable

from tfcompat.exports import rules, signatures, speed_ups  # noqa: F401
from tfcompat.exports.bodies import Body, FunctionBody
from tfcompat.exports.site import RULES, NoOldForm, Site
from tfcompat.inputs import speed
from tfcompat.names.old_ops import ACCESSORIES
from tfcompat.types import Graph, Message

_LARGEST_KEPT = 2**25
_said: set[str] = set()


def translated(define: Callable[[], Message], graph: Graph) -> Message:
    """`define` gives a new definition of `graph` at each call."""
    definition = define()
    try:
        _translate_or_recall(definition, graph)
    except Exception as error:
        # A checkpoint is worth more than its portability.
        cause = speed.failure("translating", error)
        _say_once(cause, speed.program_line(), f"this graph is written in today's ops: {cause}")
        return define()
    return definition


def _translate_or_recall(definition: Message, graph: Graph) -> None:
    """Each checkpoint of a training run has the same graph."""
    source = definition.SerializeToString(deterministic=True)
    last_source, last_result = getattr(graph, "last_translation", (None, b""))
    if source == last_source:
        definition.ParseFromString(last_result)
        return
    _translate(definition, graph)
    if len(source) <= _LARGEST_KEPT:
        graph.last_translation = source, definition.SerializeToString()


def _translate(definition: Message, graph: Graph) -> None:
    top = Body(definition.node, graph)
    speed_ups.take_out(definition, top)
    functions = [FunctionBody(each, graph) for each in definition.library.function]
    for body in [top, *functions]:
        _apply_rules(body)
        body.remove_unused(lambda node: node.op in ACCESSORIES)
        for node in body.nodes:
            signatures.drop_later_fields(node)
            if signatures.is_tensorflows(node.op):
                signatures.drop_later_attributes(node)
                for objection in signatures.objections(node):
                    _report(body, node, objection)
    for each in functions:
        _tidy_function(each)
    signatures.drop_later_fields(definition)


def _apply_rules(body: Body) -> None:
    """Every rule sees the nodes as they were, so nothing changes until all have run."""
    edits = []
    for node in body.nodes:
        if node.op in RULES:
            site = Site(body, node)
            try:
                results = RULES[node.op](site)
                if results is not None:
                    edits.append((site, site.finish(results)))
            except NoOldForm:
                continue
    additions = {site.node.name: site.added for site, _ in edits if site.added}
    replaced = {old: new for site, _ in edits for old, new in site.replaced.items()}
    skipped = {site.node.name for site, last in edits if last is None}
    for site, last in edits:
        if last is not None:
            site.node.CopyFrom(last)
    if additions:
        body.add(additions)
    if replaced:
        body.rewire(replaced)
    if skipped:
        body.remove(skipped)


def _tidy_function(body: FunctionBody) -> None:
    function = body.function
    signature = function.signature
    for message in [function, signature, *signature.input_arg, *signature.output_arg]:
        signatures.drop_later_fields(message)
    # These name the nodes that must run, which is needless if the results wait for them.
    forced = set(getattr(function, "control_ret", {}).values())
    if forced and forced <= body.ancestors(function.ret.values()):
        function.ClearField("control_ret")
        signature.ClearField("control_output")


def _report(body: Body, node: Message, objection: str) -> None:
    if objection not in _said:
        op = body.op(node.name)
        _say_once(
            objection,
            speed.program_line(op),
            f"TensorFlow 1.13.1 lacks {objection} (node {node.name!r}), so it cannot run that "
            "part of the exported graph. Today's TensorFlow can.",
        )


def _say_once(key: str, line: str, message: str) -> None:
    if key not in _said:
        _said.add(key)
        print(f"tfcompat: {line}: {message}", file=sys.stderr)
