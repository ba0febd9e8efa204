"""Products and diagonals of matrices."""

from __future__ import annotations

from typing import Sequence

from tfcompat.exports.rules.arithmetic import broadcast
from tfcompat.exports.rules.indexing import leading, trailing
from tfcompat.exports.site import Site, Value, require, rule


@rule("BatchMatMulV2", "BatchMatMulV3")
def _product(site: Site) -> Value:
    x, y = site.inputs
    require(x.dtype == y.dtype == site.attr("Tout" if site.has("Tout") else "T").type)
    first, second = site.shape(x), site.shape(y)
    # In a program for 1.13.1, two unknown sizes are equal.
    if first is None or second is None or not _are_alike(first[:-2], second[:-2]):
        batch = site.BroadcastArgs(*(leading(site, site.Shape(each), -2) for each in (x, y)))
        shape = site.ConcatV2([batch, [1, 1]], 0)
        x, y = broadcast(site, x, shape), broadcast(site, y, shape)
    return site.as_op("BatchMatMul", x=x, y=y)


def _are_alike(first: Sequence[int | None], second: Sequence[int | None]) -> bool:
    return len(first) == len(second) and all((a == 1) == (b == 1) for a, b in zip(first, second))


@rule("Einsum")
def _einsum(site: Site) -> Value:
    given, _, wanted = site.attr("equation").s.decode().partition("->")
    labels, operands = given.split(","), list(site["inputs"])
    require(all("." not in each and len(set(each)) == len(each) for each in [*labels, wanted]))
    for at, own in enumerate(labels):
        alone = [axis for axis, x in enumerate(own) if (given + wanted).count(x) == 1]
        if alone:
            operands[at] = site.Sum(operands[at], alone)
            labels[at] = "".join(x for axis, x in enumerate(own) if axis not in alone)
    if len(operands) == 1:
        return site.Identity(_arranged(site, operands[0], labels[0], wanted))
    batch = "".join(x for x in labels[0] if x in labels[1] and x in wanted)
    summed = "".join(x for x in labels[0] if x not in wanted)
    rows, columns = ("".join(x for x in own if x not in batch + summed) for own in labels)
    left, sizes = _stack(site, operands[0], labels[0], [batch, rows, summed])
    right, others = _stack(site, operands[1], labels[1], [batch, summed, columns])
    shape = site.ConcatV2([sizes[0], sizes[1], others[2]], 0)
    product = site.Reshape(site.BatchMatMul(left, right), shape)
    return _arranged(site, product, batch + rows + columns, wanted)


def _arranged(site: Site, x: Value, labels: str, wanted: str) -> Value:
    return x if labels == wanted else site.Transpose(x, [labels.index(each) for each in wanted])


def _stack(site: Site, x: Value, labels: str, groups: Sequence[str]) -> tuple[Value, list[Value]]:
    """`x` with one axis for each group of labels, and the sizes that each group had."""
    shape = site.Shape(x)
    axes = [site.literal([labels.index(each) for each in group], shape.dtype) for group in groups]
    sizes = [site.GatherV2(shape, each, 0) for each in axes]
    merged = site.Pack([site.Prod(each, 0) for each in sizes])
    return site.Reshape(_arranged(site, x, labels, "".join(groups)), merged), sizes


def _require_the_main_diagonal(site: Site) -> None:
    require(not site.constant(site["k"]).any())
    if site.has("align"):
        site.attr("align")


@rule("MatrixDiagPartV2", "MatrixDiagPartV3", "MatrixSetDiagV2", "MatrixSetDiagV3")
def _diagonal(site: Site) -> Value:
    _require_the_main_diagonal(site)
    return site.as_op(site.node.op[: -len("V2")])


@rule("MatrixDiagV2", "MatrixDiagV3")
def _from_diagonal(site: Site) -> Value:
    _require_the_main_diagonal(site)
    diagonal, _, rows, columns, padding = site.inputs
    known = [site.body.constant(each.name) for each in (rows, columns, padding)]
    if known == [-1, -1, 0]:
        return site.MatrixDiag(diagonal)
    shape = site.Shape(diagonal)
    sides = site.Maximum(site.Pack([rows, columns]), trailing(site, shape, -1))
    filled = site.Fill(site.ConcatV2([leading(site, shape, -1), sides], 0), padding)
    return site.MatrixSetDiag(filled, diagonal)
