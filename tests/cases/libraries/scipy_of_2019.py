"""SciPy's image functions, moved modules, removed names and old arguments."""
import io
import zlib

import numpy as np
import scipy
import scipy.misc
import scipy.sparse.linalg.eigen.arpack as arpack
from PIL import Image
from scipy import integrate, interpolate, linalg, ndimage, optimize, signal, sparse, stats
from scipy.misc import imread, imresize, imsave
from scipy.misc.pilutil import bytescale
from scipy.ndimage.filters import gaussian_filter
from scipy.ndimage.interpolation import zoom
from scipy.ndimage.io import imread as other_imread
from scipy.sparse.csr import csr_matrix
from scipy.spatial import distance


def show(*arrays):
    print(*[np.round(np.asarray(each, float), 5).tolist() for each in arrays])


def digest(*arrays):
    print(*["%s %s %x" % (each.dtype, each.shape, zlib.crc32(each.tobytes())) for each in map(np.asarray, arrays)])


random = np.random.RandomState(0)
colour, grey = random.randn(20, 30, 3).astype("f"), random.randint(-500, 500, (6, 5))
digest(bytescale(colour), bytescale(grey), bytescale(colour, -1, 1, 200, 10), bytescale(np.ones(2)), bytescale(colour, cmin=0))
imsave("colour.png", colour), imsave("grey.png", grey), imsave("alpha.png", random.rand(3, 5, 4))
digest(imread("colour.png"), imread("colour.png", mode="L"), imread("grey.png", mode="RGB"), imread("alpha.png"))
show(imread("colour.png", True)[0, :3], ndimage.imread("grey.png", flatten=True)[0])
digest(*[imresize(colour, (7, 9, 3), how) for how in ("nearest", "bilinear", "bicubic", "lanczos")])
digest(imresize(colour, 50), imresize(grey, 2.0), imresize(colour.T, [4, 4]), imresize(grey, (3, 3), mode="F"))
digest(scipy.misc.imrotate(colour, 30), scipy.misc.imfilter(grey, "find_edges"))
digest(scipy.misc.toimage(colour, cmin=0, cmax=1), scipy.misc.fromimage(scipy.misc.toimage(grey, mode="P")))
scipy.misc.toimage(grey, high=60000, mode="I").save("depth.png")
stream = io.BytesIO()
imsave(stream, grey, "png")
digest(imread("depth.png"), imread(io.BytesIO(stream.getvalue())))
for bad in (np.zeros((5, 5, 1)), np.zeros((3, 5, 5)), np.zeros(5), np.zeros((2, 2), complex)):
    try:
        imsave("bad.png", bad)
    except ValueError:
        print("refused", bad.shape)

star = {"__name__": "__main__"}
exec("from scipy import *\nfrom scipy.misc import *", star)
print([name in star for name in ("zeros", "pi", "randn", "imread", "max", "stats")], scipy.sqrt(-4), scipy.float32.__name__)
show(scipy.array([1, 2]), scipy.pi, scipy.product([2, 3]), scipy.random.RandomState(0).rand(), scipy.misc.comb(4, 2))
show(scipy.misc.derivative(np.sin, 1.0, 0.1), scipy.misc.derivative(np.exp, 0.0, 0.5, n=2, order=5))
x = np.array([0, 1, 2.5, 3, 4, 6])
y = np.sin(x)
show(integrate.simps(y, x), integrate.simps(y[:5], dx=2), integrate.simps(np.c_[y, x], axis=0, even="first"),
     integrate.trapz(y, x), integrate.cumtrapz(y)[:2])
show(interpolate.spline(x, y, [0, 0.5, 2, 5, 6, 7]), interpolate.spline(x, y, [0.5], order=1))
for options in ({}, {"kind": "cubic", "fill_value": -1}):
    surface = interpolate.interp2d(x[:5], x, grey, **options)
    show(surface([2, 0.5, 9], [1.5, 3]), surface(1.2, 2.2))
square = np.array([[4.0, 1], [1, 3]])
root, error = linalg.sqrtm(square, disp=False)
show(root, error, linalg.logm(square, False)[0], linalg.eigh(square, eigvals=(1, 1))[0], linalg.pinv2(square),
     linalg.solve(square, [1, 2], sym_pos=True), linalg.pinv(square, rcond=1e-9), linalg.triu(square))
matrix = csr_matrix(square)
show(matrix.A, matrix.H.A, sparse.linalg.cg(matrix, [1, 2], tol=1e-9)[0], arpack.eigsh(sparse.diags(x), 1)[0])
show(optimize.fmin_l_bfgs_b(lambda v: ((v - 1) @ (v - 1), 2 * (v - 1)), [0.0], iprint=-1)[0])
show(signal.hanning(4), signal.tukey(4), signal.get_window("hanning", 4), signal.firwin(3, 100, nyq=400),
     signal.welch(y, 1, "hanning", 4)[1])
show(stats.mode([1, 2, 2])[0], stats.mode(grey % 2, axis=1)[0], stats.itemfreq([3, 3, 1]), stats.binom_test(3, 10),
     tuple(stats.mannwhitneyu(x + 0.1, y)), distance.cosine(x[None], y[:, None]), distance.euclidean(1, 3))
for kind in ("slinear", "zero"):
    rates = [0.5, 0, 0, 0.5, 0.7, 0.8, 1]
    show(interpolate.interp1d(rates, np.arange(7), kind=kind)([0, 0.001, 0.5, 0.6, 1]),
         interpolate.interp1d(rates, np.arange(14.0).reshape(2, 7), kind, bounds_error=False, fill_value=-1)([0.2, 3]))

import scipy.optimize
import scipy.sparse

entries = scipy.sparse.dok_matrix((1, 2))
entries._update({(0, 1): 3})
print(entries.toarray().tolist(), scipy.optimize.minimize(lambda x: ((x - 2) ** 2).sum(), np.ones((1, 2))).x.round(3).tolist())
