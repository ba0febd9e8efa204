"""What old code needs from scikit-image."""

from tfcompat.names.libraries import OURS, Call, by_owner, renamed, same

LAST_OLD_RELEASE = (0, 18)
_HERE = f"{OURS}.skimage"
_AS_IT_RESIZED = {"anti_aliasing": False, "mode": "constant", "order": 1}

NAMES = {
    "skimage.color": renamed("skimage.color", {"grey2rgb": "gray2rgb", "rgb2grey": "rgb2gray"}),
    "skimage.draw": same(_HERE, "circle"),
    "skimage.feature":
        renamed("skimage.feature", {"greycomatrix": "graycomatrix", "greycoprops": "graycoprops"}),
    "skimage.measure": {
        **renamed("skimage.metrics", {"compare_mse": "mean_squared_error"}),
        **renamed("skimage.metrics", {"compare_nrmse": "normalized_root_mse"}),
        **same(_HERE, "compare_psnr compare_ssim"),
    },
    "skimage.morphology": same("skimage.segmentation", "watershed"),
    "skimage.util": same("numpy", "pad"),
}

CALLS = by_owner({
    "skimage.color": {"rgb2gray": Call(through=f"{_HERE}:rgb2gray")},
    "skimage.feature": {"hog": Call(
        renamed={"visualise": "visualize"}, defaults={"block_norm": "L1"},
        through=f"{_HERE}:with_channels",
    )},
    "skimage.filters": {"gaussian": Call(through=f"{_HERE}:with_channels")},
    "skimage.io": {
        "imread": Call(renamed={"as_grey": "as_gray"}),
        "imsave": Call("fname arr", through=f"{_HERE}:imsave"),
    },
    "skimage.morphology": {
        """
        binary_closing binary_dilation binary_erosion binary_opening closing dilation erosion
        opening
        """: Call(renamed={"selem": "footprint"}),
    },
    "skimage.segmentation": {"slic": Call(
        renamed={"max_iter": "max_num_iter"}, defaults={"start_label": 0},
        through=f"{_HERE}:with_channels",
    )},
    "skimage.transform": {
        "pyramid_expand pyramid_gaussian pyramid_reduce": Call(through=f"{_HERE}:with_channels"),
        "rescale": Call(defaults=_AS_IT_RESIZED, through=f"{_HERE}:rescale"),
        "resize": Call(defaults=_AS_IT_RESIZED, through=f"{_HERE}:in_doubles"),
    },
    "skimage.util": {"random_noise": Call(renamed={"seed": "rng"})},
})
