"""Matplotlib's removed names, old keywords and lenient arguments."""
import matplotlib

matplotlib.use("Agg", warn=False)
matplotlib.rcParams.update({"pgf.preamble": [r"\usepackage{a}", r"\usepackage{b}"], "text.latex.unicode": True})
matplotlib.rc("text.latex", preamble=[r"\usepackage{a}"])
from mpl_toolkits.mplot3d import Axes3D
import matplotlib.pyplot as plt
import numpy as np
from matplotlib import cm, mlab, patches

plt.style.use("seaborn-whitegrid")
print("{b}" in "".join(plt.rcParams["pgf.preamble"]), plt.rcParams["axes.grid"], cm.get_cmap("jet", 4).N)
cm.register_cmap("mine", matplotlib.colors.ListedColormap(["r", "b"]))
figure = plt.figure(figsize=(2, 1), dpi=50)
figure.canvas.set_window_title("title")
axes = plt.subplot(2 / 2, 2, 1)
print(plt.hist([1, 2, 2, 3], 2, normed=1)[0].tolist(), axes.annotate(s="a", xy=(0, 0)).get_text(),
      patches.Rectangle((0, 0), 1, 1, 30).angle + 0.0, patches.Polygon([[0, 0], [1, 1]], False).get_closed())
plt.grid(b="off"), axes.tick_params(labelbottom="off"), axes.set_adjustable("box-forced")
axes.set_xticks([1, 2, 3]), axes.set_xticklabels(["a", "b"]), axes.set_yscale("log", basey=2, nonposy="clip")
tick = axes.xaxis.get_major_ticks()[0]
print(getattr(tick, "label1On", True) and tick.label.get_visible())
axes.plot([1, 2], label="line")
print(len(axes.legend().legendHandles), figure.add_subplot("122").imshow(np.eye(2), "mine").get_interpolation())
colours = cm.ScalarMappable()
colours.set_array([0, 1])
plt.colorbar(colours).set_clim(0, 2)
figure.canvas.draw()
print(len(figure.canvas.tostring_rgb()), len(figure.axes))
plt.savefig("figure.png", dpi=20, bbox="tight", frameon=None, papertype=None)
print(plt.imread("figure.png").shape)

figure = plt.figure()
solid = Axes3D(figure)
print(figure.axes == [solid], figure.gca(projection="3d") is solid, solid.w_zaxis is solid.zaxis,
      plt.figure().gca(projection="3d").name)
print(mlab.normpdf(1.0, 0, 2), mlab.bivariate_normal(1.0, 0.5, 1, 2, 0.1, 0.2, 0.7))

figure = plt.figure(figsize=(2, 2), dpi=30)
axes = figure.add_subplot(111)
print(figure.add_subplot(111) is axes, len(figure.axes), axes.is_first_row(), axes.is_first_col(), axes.is_last_row(),
      axes.is_last_col(), matplotlib.cbook.iterable(1))
plt.xticks([1, 2], ["a", "b", "c"], rotation="45"), axes.set(yticks=[1, 2], yticklabels=["a"])
axes.set_xticks([1.5], True), axes.xaxis.grid(b=True)
plt.text(np.ones(1), np.ones(1), "a"), plt.annotate("a", xy=(np.ones(1), np.ones(1)))
lines = plt.plot(np.eye(5), label="line")
lines[2].set_data(1, 2), plt.legend(loc="bottom right"), plt.scatter([1], [1], c="", edgecolors="r")
figure.canvas.draw()
print([(each.get_text(), each.get_rotation()) for each in axes.get_xticklabels()], len(axes.get_xticks(minor=True)))
axes.lines.remove(lines[0]), axes.lines.pop()
del axes.lines[:1]
print(list(axes.lines) == lines[2:4], axes.lines.clear(), len(axes.lines))
image = plt.imshow(np.eye(2), origin="low", norm=matplotlib.colors.LogNorm(), vmin=0.5, vmax=2.0)
plt.colorbar(image).draw_all()
print(list(map(float, image.get_extent())), image.get_clim(), plt.pcolormesh([0, 1, 2], [0, 1], np.ones((2, 3))).get_array().size)
for each in plt.contour(np.eye(3)).collections:
    each.remove()
plt.imsave("clipped.png", np.array([[[-1, 0.2, 2]]]))
print(len(axes.collections), plt.imread("clipped.png").ravel().tolist())
figure.legend(lines[:1], ["line"], loc="best")
print(matplotlib.collections.PatchCollection([patches.Circle((0, 0), color="r")], True).get_facecolor().tolist())
