"""What old code needs from Matplotlib."""

from tfcompat.names.libraries import OURS, Call, by_owner, same

LAST_OLD_RELEASE = (3, 1)
_HERE = f"{OURS}.matplotlib"
_PYPLOT = "matplotlib.pyplot matplotlib.pylab pylab"
_AXES, _FIGURE = "matplotlib.axes:Axes", "matplotlib.figure:Figure"
# `matplotlib.projections` is the first place where the class is sure to be complete.
_AXES_3D = "matplotlib.projections:Axes3D"


def _through(name: str, order: str = "") -> Call:
    return Call(order, through=f"{_HERE}:{name}")


NAMES = {
    "matplotlib.backend_bases:FigureCanvasBase": same(_HERE, "set_window_title"),
    "matplotlib.backends.backend_agg:FigureCanvasAgg": same(_HERE, "tostring_rgb"),
    "matplotlib.axis:Tick": same(_HERE, "label"),
    "matplotlib.cm": {"get_cmap": "matplotlib.pyplot:get_cmap", **same(_HERE, "register_cmap")},
    "matplotlib.colorbar:Colorbar": same(_HERE, "set_clim"),
    "matplotlib.legend:Legend": same(_HERE, "legendHandles"),
    "matplotlib.mlab": same(_HERE, "bivariate_normal normpdf"),
    "matplotlib.pyplot": same(_HERE, "hold register_cmap"),
    # Matplotlib reads every `get_` and `set_` name of an artist, so none of those can be a row.
    _AXES: {"hold": f"{_HERE}:hold_axes"},
    _AXES_3D: same(_HERE, "w_xaxis w_yaxis w_zaxis"),
}

CALLS = by_owner({
    "matplotlib": {"use": Call(dropped="warn")},
    "matplotlib:RcParams": {
        "__setitem__": Call(through=f"{_HERE}:setting", via="matplotlib collections.abc"),
    },
    "matplotlib.patches:Ellipse": {"__init__": Call("xy width height angle")},
    "matplotlib.patches:Polygon": {"__init__": Call("xy closed")},
    "matplotlib.patches:Rectangle": {"__init__": Call("xy width height angle")},
    "matplotlib.style": {"context use": _through("with_style")},
    f"{_PYPLOT} {_AXES}": {
        "annotate": Call(renamed={"s": "text"}),
        "boxplot": Call(renamed={"labels": "tick_labels", "manage_xticks": "manage_ticks"}),
        "grid": Call("b which axis", {"b": "visible"}, through=f"{_HERE}:with_switches"),
        "hist hist2d": Call(renamed={"normed": "density"}),
        "imshow": Call(
            "X cmap norm aspect interpolation", dropped="imlim shape",
            defaults={"interpolation": "nearest"},
        ),
        "stem": Call(dropped="use_line_collection"),
        "tick_params": _through("with_switches"),
    },
    f"{_PYPLOT} {_FIGURE}": {
        "savefig": _through("savefig"),
        "tight_layout": Call("pad h_pad w_pad rect"),
    },
    _PYPLOT: {
        "colorbar": _through("colorbar"), "gca": _through("gca"), "subplot": _through("subplot"),
        "subplots": Call("nrows ncols sharex sharey squeeze"),
        "loglog semilogx semilogy xscale yscale": _through("with_scale"),
    },
    _AXES: {
        "loglog semilogx semilogy set_xscale set_yscale": _through("with_scale"),
        "set_adjustable": _through("set_adjustable"),
        "set_xticklabels set_yticklabels": _through("set_ticklabels"),
    },
    _AXES_3D: {"__init__": _through("axes_3d")},
    _FIGURE: {
        "add_subplot": _through("subplot"), "colorbar": _through("colorbar"),
        "gca": _through("gca"),
    },
})

# Settings that are gone, and that changed nothing that a program can still get.
SETTINGS = """
    axes.hold backend.qt4 backend.qt5 pgf.debug savefig.frameon text.latex.preview
    text.latex.unicode verbose.level
""".split()
# What `savefig` understands. It ignored all other keywords.
SAVE_OPTIONS = """
    backend bbox_extra_artists bbox_inches dpi edgecolor facecolor fname format metadata orientation
    pad_inches pil_kwargs transparent
""".split()
