"""What old code needs from Matplotlib."""

from tfcompat.names.libraries import OURS, Call, by_owner, renamed, same

LAST_OLD_RELEASE = (3, 1)
_HERE = f"{OURS}.matplotlib"
_PYPLOT = "matplotlib.pyplot matplotlib.pylab pylab"
_AXES, _FIGURE = "matplotlib.axes:Axes", "matplotlib.figure:Figure"
# `matplotlib.projections` is the first place where the class is sure to be complete.
_AXES_3D = "matplotlib.projections:Axes3D"

_ARTISTS = "matplotlib.axes:Axes.ArtistList"


def _through(name: str, order: str = "") -> Call:
    return Call(order, through=f"{_HERE}:{name}")


def _inner(name: str) -> Call:
    """For a method that the program mostly reaches through Matplotlib's other functions."""
    return Call(through=f"{_HERE}:{name}", via=f"matplotlib mpl_toolkits {OURS}")


NAMES = {
    "matplotlib.backend_bases:FigureCanvasBase": same(_HERE, "set_window_title"),
    "matplotlib.backends.backend_agg:FigureCanvasAgg": same(_HERE, "tostring_rgb"),
    "matplotlib.axis:Tick": same(_HERE, "label"),
    "matplotlib.cbook": {
        "iterable": "numpy:iterable", "mplDeprecation": "matplotlib:MatplotlibDeprecationWarning",
    },
    "matplotlib.cm": {"get_cmap": "matplotlib.pyplot:get_cmap", **same(_HERE, "register_cmap")},
    "matplotlib.colorbar:Colorbar": {
        **same(_HERE, "set_clim"), "draw_all": "matplotlib.colorbar:Colorbar._draw_all",
    },
    "matplotlib.contour:ContourSet": same(_HERE, "collections"),
    "matplotlib.legend:Legend": same(_HERE, "legendHandles"),
    "matplotlib.mlab": same(_HERE, "bivariate_normal normpdf"),
    "matplotlib.pyplot": same(_HERE, "hold register_cmap"),
    # Matplotlib reads every `get_` and `set_` name of an artist, so none of those can be a row.
    _AXES: {
        "hold": f"{_HERE}:hold_axes",
        **same(_HERE, "is_first_col is_first_row is_last_col is_last_row"),
    },
    _ARTISTS: renamed(_HERE, {
        "__delitem__ pop": "pop_artists", "clear": "clear_artists", "remove": "remove_artist",
    }),
    _AXES_3D: same(_HERE, "w_xaxis w_yaxis w_zaxis"),
}

CALLS = by_owner({
    "matplotlib": {"use": Call(dropped="warn")},
    "matplotlib:RcParams": {
        "__setitem__": Call(through=f"{_HERE}:setting", via="matplotlib collections.abc"),
    },
    "matplotlib.axis:Axis": {
        "grid": Call("b which", {"b": "visible"}, through=f"{_HERE}:with_switches"),
        "set_ticklabels": _inner("set_ticklabels"),
    },
    "matplotlib.collections:PatchCollection": {"__init__": Call("patches match_original")},
    "matplotlib.image matplotlib.pyplot": {"imsave": _through("imsave", "fname arr")},
    "matplotlib.legend:Legend": {"set_loc": _inner("set_loc")},
    "matplotlib.lines:Line2D": {"set_xdata set_ydata": _inner("set_points")},
    "matplotlib.text:Text": {"set_rotation": _inner("set_rotation")},
    "matplotlib.patches:Ellipse": {"__init__": Call("xy width height angle")},
    "matplotlib.patches:Polygon": {"__init__": Call("xy closed")},
    "matplotlib.patches:Rectangle": {"__init__": Call("xy width height angle")},
    "matplotlib.style": {"context use": _through("with_style")},
    f"{_PYPLOT} {_AXES}": {
        "annotate": Call(renamed={"s": "text"}, through=f"{_HERE}:at_numbers"),
        "boxplot": Call(renamed={"labels": "tick_labels", "manage_xticks": "manage_ticks"}),
        "grid": Call("b which axis", {"b": "visible"}, through=f"{_HERE}:with_switches"),
        "hist hist2d": Call(renamed={"normed": "density"}),
        "imshow": Call(
            "X cmap norm aspect interpolation", dropped="imlim shape",
            defaults={"interpolation": "nearest"}, through=f"{_HERE}:with_colours",
        ),
        "pcolor pcolormesh": _through("pcolor"),
        "scatter": _through("with_colours"),
        "text": _through("at_numbers"),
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
        "set_xticklabels set_yticklabels": Call("labels fontdict minor"),
        "set_xticks set_yticks": _through("set_ticks"),
    },
    _AXES_3D: {"__init__": _through("axes_3d")},
    _FIGURE: {
        "add_subplot": _through("add_subplot"), "colorbar": _through("colorbar"),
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
