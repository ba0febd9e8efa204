"""`tf.contrib.image`: transforms, warps, colours and segments of images."""

# Pickles of tfcompat 0.1 look for these here.
from tfcompat.contrib.image.geometry import (  # noqa: F401
    angles_to_projective_transforms,
    compose_transforms,
    flat_transforms_to_matrices,
    matrices_to_flat_transforms,
    rotate,
    transform,
    translate,
    translations_to_projective_transforms,
)
from tfcompat.contrib.image.warps import dense_image_warp  # noqa: F401
