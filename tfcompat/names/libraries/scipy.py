"""What old code needs from SciPy."""

from tfcompat.names.libraries import OURS, Call, by_owner, moved_into, renamed, same
from tfcompat.names.rows import spread, under

LAST_OLD_RELEASE = (1, 2)
_HERE = f"{OURS}.scipy"

_MISC = {
    **same(f"{OURS}.scipy_images", """
        bytescale fromimage imfilter imread imresize imrotate imsave imshow toimage
    """),
    **same("scipy.special", "comb factorial factorial2 factorialk logsumexp"),
    **same("scipy.interpolate", "pade"),
    **same(_HERE, "central_diff_weights derivative"),
}
MISC_NAMES = list(_MISC)

NAMES = {
    # These went beyond the real numbers, unlike NumPy's own.
    "scipy": {
        **same("numpy.lib.scimath", "arccos arcsin arctanh log log10 log2 logn power sqrt"),
        **same("numpy.random", "rand randn"),
        **same("numpy.fft", "ifft"),
    },
    "scipy.integrate": {
        **renamed("scipy.integrate", {"cumtrapz": "cumulative_trapezoid", "trapz": "trapezoid"}),
        **same(_HERE, "simps"),
    },
    "scipy.interpolate": same(_HERE, "spline"),
    "scipy.linalg": {**same("numpy", "kron tri tril triu"), "pinv2": "scipy.linalg:pinv"},
    "scipy.misc": {**_MISC, "__all__": f"{__name__}:MISC_NAMES"},
    "scipy.ndimage": {"imread": f"{OURS}.scipy_images:ndimage_imread"},
    "scipy.signal": {
        **same("scipy.signal.windows", """
            barthann bartlett blackman blackmanharris bohman boxcar chebwin cosine exponential
            flattop gaussian general_gaussian hamming hann kaiser nuttall parzen triang tukey
        """),
        "hanning": "scipy.signal.windows:hann",
    },
    "scipy.signal.windows": {"hanning": "scipy.signal.windows:hann"},
    "scipy.sparse:dok_matrix": {"_update": f"{_HERE}:update_entries"},
    "scipy.sparse:spmatrix": renamed(_HERE, {"A": "dense", "H": "adjoint"}),
    "scipy.spatial.distance": {"matching": "scipy.spatial.distance:hamming"},
    "scipy.stats": same(_HERE, "binom_test itemfreq"),
}

REPLACED = {
    "scipy": {"__all__": f"{_HERE}:STAR_NAMES"},
    "scipy.interpolate": same(_HERE, "interp2d"),
    "scipy.misc": {"__all__": f"{__name__}:MISC_NAMES"},
}

MODULES = {
    "scipy": "numpy",
    "scipy.misc": "",
    "scipy.misc.pilutil": f"{OURS}.scipy_images",
    **moved_into("scipy.integrate", "odepack quadpack"),
    **moved_into("scipy.interpolate", "fitpack fitpack2 interpolate ndgriddata polyint rbf"),
    **moved_into("scipy.io.matlab", "mio mio5 mio5_params miobase"),
    **moved_into("scipy.linalg", "basic decomp decomp_cholesky decomp_svd matfuncs misc"),
    **moved_into("scipy.ndimage", "filters fourier interpolation io measurements morphology"),
    **moved_into("scipy.optimize", "lbfgsb linesearch minpack nonlin optimize slsqp zeros"),
    **moved_into("scipy.signal", "filter_design fir_filter_design signaltools spectral waveforms"),
    **moved_into("scipy.sparse", "base bsr compressed construct coo csc csr dia dok lil sputils"),
    **moved_into("scipy.spatial", "ckdtree kdtree qhull"),
    **moved_into("scipy.special", "basic orthogonal"),
    **moved_into("scipy.stats", "kde morestats stats"),
    **spread({
        under("scipy.sparse.linalg", """
            arpack dsolve dsolve.linsolve eigen eigen.arpack eigen.arpack.arpack interface isolve
            isolve.iterative linsolve matfuncs
        """): "scipy.sparse.linalg",
    }),
}

CALLS = by_owner({
    "scipy.interpolate": {
        "interp1d": Call(
            "x y kind axis copy bounds_error fill_value assume_sorted", through=f"{_HERE}:interp1d"
        ),
    },
    "scipy.linalg": {
        "eigh eigvalsh": Call(renamed={"eigvals": "subset_by_index"}, dropped="turbo"),
        "logm sqrtm": Call("_ disp", dropped="blocksize", through=f"{_HERE}:with_error_estimate"),
        "pinv pinvh": Call("_ cond rcond", {"cond": "rtol", "rcond": "rtol"}),
        "solve": Call("a b sym_pos lower", dropped="debug", through=f"{_HERE}:solve"),
    },
    "scipy.optimize": {
        "fmin_l_bfgs_b": Call(dropped="disp iprint"),
        "minimize": Call(through=f"{_HERE}:minimize"),
    },
    "scipy.signal": {
        "firls firwin firwin2": Call(through=f"{_HERE}:by_nyquist"),
        "get_window": Call("window Nx fftbins", through=f"{_HERE}:with_window"),
        "istft spectrogram stft welch":
            Call("_ fs window nperseg noverlap nfft", through=f"{_HERE}:with_window"),
    },
    "scipy.sparse.linalg": {
        "bicg bicgstab cg cgs gcrotmk gmres lgmres minres qmr":
            Call("A b x0 tol", {"tol": "rtol", "restrt": "restart"}),
    },
    "scipy.spatial.distance": {
        """
        braycurtis canberra chebyshev cityblock correlation cosine euclidean hamming jaccard
        mahalanobis minkowski sqeuclidean
        """: Call(through=f"{_HERE}:between_vectors"),
    },
    "scipy.stats": {
        "mannwhitneyu": Call("x y use_continuity alternative", through=f"{_HERE}:mannwhitneyu"),
        "mode": Call(defaults={"keepdims": True}),
    },
})
