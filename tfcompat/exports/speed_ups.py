"""Puts the program's own datasets back in the place of our faster copies."""

from __future__ import annotations

from typing import Iterable, Iterator

from tfcompat.backend import tf
from tfcompat.exports.bodies import Body, FunctionBody, node_name
from tfcompat.inputs.data.fusion_switch import PLAIN, scopes_in
from tfcompat.types import Message

_COPY = "plain/"


def take_out(definition: Message, top: Body) -> None:
    scopes = scopes_in(top.graph())
    if not scopes:
        return
    top.rewire(_switches(top))
    for function in definition.library.function:
        if any(PLAIN in node.attr for node in function.node_def):
            _copy_plain_stages(top, FunctionBody(function, top.graph()))
    top.remove_unused(lambda node: node.name.startswith(scopes))
    _remove_unused_functions(definition)


def _switches(body: Body) -> dict[str, str]:
    """The node of the program's own dataset, for each that passes a faster one on."""
    return {node.name: node.attr[PLAIN].s.decode() for node in body.nodes if PLAIN in node.attr}


def _copy_plain_stages(top: Body, body: FunctionBody) -> None:
    """A one-shot iterator's function is a copy of the nodes that its dataset needs."""

    def inside(tensor: str) -> str:
        if tensor.startswith("^"):
            return f"^{_COPY}{tensor[1:]}"
        return _COPY + body.outputs(top.by_name[node_name(tensor)])[top.index(tensor)]

    switches = _switches(body)
    needed, copies = top.ancestors(switches.values()), []
    for node in top.nodes:
        if node.name in needed:
            copy = tf.NodeDef(name=_COPY + node.name, op=node.op, input=map(inside, node.input))
            for key in set(node.attr) - {"_class"}:
                copy.attr[key].CopyFrom(node.attr[key])
            copies.append(copy)
    body.add({body.nodes[0].name: copies})
    body.rewire({f"{name}:output:0": inside(plain) for name, plain in switches.items()})
    body.remove_unused(lambda node: True)


def _remove_unused_functions(definition: Message) -> None:
    functions = definition.library.function
    unused = {each.signature.name: each for each in functions}
    waiting = list(_called_by(definition.node))
    for each in definition.library.gradient:
        waiting += [each.function_name, each.gradient_func]
    while waiting:
        function = unused.pop(waiting.pop(), None)
        if function is not None:
            waiting.extend(_called_by(function.node_def))
    for at in reversed(range(len(functions))):
        if functions[at].signature.name in unused:
            del functions[at]


def _called_by(nodes: Iterable[Message]) -> Iterator[str]:
    for node in nodes:
        yield node.op
        for value in node.attr.values():
            kind = value.WhichOneof("value")
            if kind == "func":
                yield value.func.name
            elif kind == "list":
                yield from (each.name for each in value.list.func)
