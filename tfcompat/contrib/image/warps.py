"""Moves each pixel by a flow of its own, which a spline can spread from a few points."""

from __future__ import annotations

import numpy as np

from tfcompat.backend import tf
from tfcompat.types import Array, Tensor, TensorLike

# Keeps the logarithm and the gradient of the root finite at a distance of 0.
_NEAR_ZERO = 1e-10


def dense_image_warp(image: TensorLike, flow: TensorLike, name: str = "dense_image_warp") -> Tensor:
    """Each pixel takes the colour at its position minus `flow`, interpolated within the edges."""
    with tf.name_scope(name):
        image, flow = tf.convert_to_tensor(image), tf.convert_to_tensor(flow)
        size = tf.shape(image)[1:3]
        grid = tf.stack(tf.meshgrid(tf.range(size[0]), tf.range(size[1]), indexing="ij"), -1)
        points = tf.cast(grid, flow.dtype) - flow
        corner = tf.clip_by_value(tf.floor(points), 0, tf.cast(size - 2, flow.dtype))
        beyond = tf.minimum(tf.maximum(tf.zeros([], flow.dtype), points - corner), 1)
        down, across = tf.split(tf.cast(beyond, image.dtype), 2, -1)

        def row(offset: int) -> Tensor:
            left, right = (
                tf.gather_nd(image, tf.cast(corner, tf.int32) + [offset, step], batch_dims=1)
                for step in (0, 1)
            )
            return left + across * (right - left)

        top = row(0)
        return top + down * (row(1) - top)


def _radial(squares: Tensor, order: int) -> Tensor:
    """`r ** order` for an odd order and `r ** order * log(r)` for an even one, given `r ** 2`."""
    positive = tf.maximum(squares, _NEAR_ZERO)
    if order % 2:
        return tf.sqrt(positive) if order == 1 else positive ** (order / 2)
    return 0.5 * (squares if order in (2, 4) else positive) ** (order / 2) * tf.log(positive)


def _with_ones(points: Tensor) -> Tensor:
    return tf.pad(points, [[0, 0], [0, 0], [0, 1]], constant_values=1)


def interpolate_spline(
    train_points: TensorLike,
    train_values: TensorLike,
    query_points: TensorLike,
    order: int,
    regularization_weight: float = 0.0,
    name: str = "interpolate_spline",
) -> Tensor:
    """The polyharmonic spline through the training points, at the queries. All are batches."""
    with tf.name_scope(name):
        given = train_points, train_values, query_points
        centres, values, queries = map(tf.convert_to_tensor, given)
        depth, width = (tf.dimension_value(each.shape[-1]) for each in (centres, values))
        if depth is None or width is None:
            raise ValueError("The last axes of the points and values must have known sizes.")
        count = tf.shape(centres)[1]

        # Taking the norms from the products makes each point's distance to itself exactly 0.
        products = tf.matmul(centres, centres, adjoint_b=True)
        norms = tf.matrix_diag_part(products)
        kernel = _radial(norms[:, :, None] - 2 * products + norms[:, None], order)
        if regularization_weight > 0:
            kernel += regularization_weight * tf.eye(count, dtype=centres.dtype)
        # The added rows hold the radial weights orthogonal to the affine part.
        affine, added = _with_ones(centres), [0, depth + 1]
        constraints = tf.pad(tf.matrix_transpose(affine), [[0, 0], [0, 0], added])
        system = tf.concat([tf.concat([kernel, affine], 2), constraints], 1)
        weights = tf.matrix_solve(system, tf.pad(values, [[0, 0], added, [0, 0]]))

        squares = (
            tf.reduce_sum(tf.square(queries), 2, keepdims=True)
            - 2 * tf.matmul(queries, centres, adjoint_b=True)
            + tf.reduce_sum(tf.square(centres), 2)[:, None]
        )
        bends = tf.matmul(_radial(squares, order), weights[:, :count])
        return bends + tf.matmul(_with_ones(queries), weights[:, count:])


def _lattice(height: int, width: int, rows: int, columns: int) -> Array:
    """Evenly spaced `[y, x]` positions from corner to corner, row by row."""
    steps = np.linspace(0, height - 1, rows), np.linspace(0, width - 1, columns)
    return np.stack(np.meshgrid(*steps, indexing="ij"), -1).reshape(-1, 2)


def sparse_image_warp(
    image: TensorLike,
    source_control_point_locations: TensorLike,
    dest_control_point_locations: TensorLike,
    interpolation_order: int = 2,
    regularization_weight: float = 0.0,
    num_boundary_points: int = 0,
    name: str = "sparse_image_warp",
) -> tuple[Tensor, Tensor]:
    """The images bent so that each source point lands on its destination, and the flow of that."""
    with tf.name_scope(name):
        given = image, source_control_point_locations, dest_control_point_locations
        image, sources, targets = map(tf.convert_to_tensor, given)
        _, height, width, _ = image.shape.as_list()
        if height is None or width is None:
            raise TypeError(f"The height and width of the images must be known: {image.shape}")
        batch, flows = tf.shape(image)[0], targets - sources

        def for_each_image(points: Array) -> Tensor:
            return tf.tile(tf.constant(points[None], targets.dtype), [batch, 1, 1])

        if num_boundary_points > 0:
            points = _lattice(height, width, num_boundary_points + 1, num_boundary_points + 1)
            pins = points[((points == 0) | (points == [height - 1, width - 1])).any(1)]
            targets = tf.concat([targets, for_each_image(pins)], 1)
            flows = tf.pad(flows, [[0, 0], [0, len(pins)], [0, 0]])
        pixels = for_each_image(_lattice(height, width, height, width))
        flow = interpolate_spline(
            targets, flows, pixels, interpolation_order, regularization_weight
        )
        flow = tf.reshape(flow, [batch, height, width, 2])
        flow.set_shape(image.shape[:3].concatenate([2]))
        return dense_image_warp(image, flow), flow
