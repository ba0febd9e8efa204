"""The rows of `tf.contrib.image`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.image", "tfcompat.contrib.image", {
        "components": "connected_components",
        "geometry": """
            angles_to_projective_transforms compose_transforms flat_transforms_to_matrices
            matrices_to_flat_transforms rotate transform translate
            translations_to_projective_transforms
        """,
        "matching": "bipartite_match",
        "stereograms": "single_image_random_dot_stereograms",
        "warps": "dense_image_warp interpolate_spline sparse_image_warp",
    }),
    **from_module(
        "contrib.image.python.ops.distort_image_ops",
        "tfcompat.contrib.image.colours",
        "adjust_hsv_in_yiq random_hsv_in_yiq",
    ),
}
