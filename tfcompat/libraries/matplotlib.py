"""What Matplotlib has removed, and arguments that it no longer takes."""

from __future__ import annotations

import operator
import re
from typing import Any, Iterable

import matplotlib
import numpy as np

from tfcompat.core.patching import Function
from tfcompat.libraries.numpy_arguments import with_numbers
from tfcompat.names.libraries.matplotlib import SAVE_OPTIONS, SETTINGS
from tfcompat.types import Array, Axes, Figure
from tfcompat.versions import release_of

_VERSION = release_of(matplotlib.__version__)
label, legendHandles, w_xaxis, w_yaxis, w_zaxis = (
    property(operator.attrgetter(name))
    for name in "label1 legend_handles xaxis yaxis zaxis".split()
)
is_first_col, is_first_row, is_last_col, is_last_row = (
    property(lambda axes, name=name: getattr(axes.get_subplotspec(), name))  # type: ignore[misc]
    for name in "is_first_col is_first_row is_last_col is_last_row".split()
)
# A set of contours is now itself the one artist that draws all levels.
collections = property(lambda contours: [contours])


def set_window_title(canvas: Any, title: str) -> None:
    if canvas.manager:
        canvas.manager.set_window_title(title)


def tostring_rgb(canvas: Any) -> bytes:
    return np.asarray(canvas.buffer_rgba())[..., :3].tobytes()


def register_cmap(name: str | None = None, cmap: object = None) -> None:
    matplotlib.colormaps.register(cmap, name=name, force=True)


def set_clim(bar: Any, vmin: object = None, vmax: object = None) -> None:
    bar.mappable.set_clim(vmin, vmax)


def normpdf(x: Array, mu: Array, sigma: Array) -> Array:
    return np.exp(-0.5 * ((x - mu) / sigma) ** 2) / (np.sqrt(2 * np.pi) * sigma)


def bivariate_normal(
    X: Array,
    Y: Array,
    sigmax: float = 1.0,
    sigmay: float = 1.0,
    mux: float = 0.0,
    muy: float = 0.0,
    sigmaxy: float = 0.0,
) -> Array:
    slope = sigmaxy / sigmax**2
    given_x = normpdf(Y, muy + slope * (X - mux), np.sqrt(sigmay**2 - slope * sigmaxy))
    return normpdf(X, mux, sigmax) * given_x


def hold(b: object = None) -> None:
    """Axes now always keep what has been drawn."""
    if not b or b == "off":
        raise NotImplementedError("Matplotlib always holds. Call cla() before drawing anew.")


def hold_axes(axes: Axes, b: object = None) -> None:
    hold(b)


def setting(real: Function, settings: dict[str, object], key: str, value: object) -> None:
    if key in ("pgf.preamble", "text.latex.preamble") and isinstance(value, (list, tuple)):
        value = "\n".join(value)
    if key not in SETTINGS or key in matplotlib.rcParamsDefault:
        real(settings, key, value)


def with_style(real: Function, style: object, *args: object, **kwargs: object) -> object:
    def today(name: object) -> object:
        new = name.replace("seaborn", "seaborn-v0_8", 1) if isinstance(name, str) else None
        return new if new in matplotlib.style.library else name

    styles = style if isinstance(style, (list, tuple)) else [style]
    return real(list(map(today, styles)), *args, **kwargs)


def with_switches(real: Function, *args: object, **options: object) -> object:
    """The words "on" and "off" stood for True and False."""
    for name, value in options.items():
        if isinstance(value, str) and value.lower() in ("on", "off", "true", "false"):
            options[name] = value.lower() in ("on", "true")
    return real(*args, **options)


def with_scale(real: Function, *args: object, **options: object) -> object:
    """The options of a scale ended in the axis' letter."""
    if _VERSION >= (3, 3):
        options = {
            re.sub(r"^(base|subs|linthresh|linscale|nonpos)[xy]$", r"\1", name): value
            for name, value in options.items()
        }
        if "nonpos" in options:
            options["nonpositive"] = options.pop("nonpos")
    return real(*args, **options)


def savefig(real: Function, *args: object, **options: object) -> None:
    real(*args, **{name: options[name] for name in options if name in SAVE_OPTIONS})


def _current_figure(args: tuple[object, ...]) -> Figure:
    """The figure of a method's call, or else pyplot's."""
    if args and isinstance(args[0], matplotlib.figure.Figure):
        return args[0]
    from matplotlib import pyplot

    return pyplot.gcf()


def colorbar(real: Function, *args: Any, **options: Any) -> object:
    """A bar for colours that belong to no axes took its room from the current ones."""
    shown = [each for each in (*args, options.get("mappable")) if hasattr(each, "get_cmap")]
    if shown and args[-1:] in ((), (shown[0],)) and getattr(shown[0], "axes", None) is None:
        if options.get("ax") is None and options.get("cax") is None:
            options["ax"] = _current_figure(args).gca()
    return real(*args, **options)


def gca(real: Function, *args: object, **options: object) -> Axes:
    """With options, it made new axes unless the current ones had that projection."""
    figure = _current_figure(args)
    projection = "polar" if options.get("polar") else options.get("projection")
    if not options or figure.axes and projection in (None, figure.gca().name):
        return real(*args)
    return figure.add_subplot(1, 1, 1, **options)


def subplot(real: Function, *args: Any, **options: object) -> Axes:
    """Rows, columns and the place could be floats, or digits in a text."""
    return real(
        *(int(it) if isinstance(it, (float, np.floating, str)) else it for it in args), **options
    )


def add_subplot(real: Function, figure: Figure, *args: Any, **options: object) -> Axes:
    """Asked for the same place again, it gave the axes that were there."""
    axes = subplot(real, figure, *args, **options)
    if options or _VERSION < (3, 6):
        return axes
    place = (axes.name, axes.get_subplotspec())
    first = next(each for each in figure.axes if (each.name, each.get_subplotspec()) == place)
    if first is not axes:
        axes.remove()
        figure.sca(first)
    return first


def axes_3d(real: Function, axes: Axes, fig: Figure, *args: object, **options: object) -> None:
    real(axes, fig, *args, **options)
    if axes not in fig.axes and options.get("auto_add_to_figure", True):
        fig.add_axes(axes)


def set_adjustable(real: Function, axes: Axes, adjustable: str, share: bool = False) -> None:
    real(axes, "box" if adjustable == "box-forced" else adjustable, share)


def set_ticklabels(
    real: Function, axis: Any, labels: Iterable[object], *args: object, **options: object
) -> object:
    """There could be more or fewer labels than ticks."""
    ticks = axis.get_minor_locator() if options.get("minor") else axis.get_major_locator()
    labels = list(labels)
    if labels and isinstance(ticks, matplotlib.ticker.FixedLocator):
        labels = (labels + [""] * len(ticks.locs))[: len(ticks.locs)]
    return real(axis, labels, *args, **options)


def set_ticks(real: Function, *args: object, **options: object) -> object:
    """`minor` stood where the labels now do."""
    if isinstance(args[-1], bool):
        args, options["minor"] = args[:-1], args[-1]
    return real(*args, **options)


def set_rotation(real: Function, text: object, s: object) -> None:
    real(text, float(s) if isinstance(s, str) and s not in ("horizontal", "vertical") else s)


def set_points(real: Function, line: object, values: Array) -> None:
    real(line, values if np.iterable(values) else [values])


def set_loc(real: Function, legend: Any, loc: object = None) -> None:
    """An unknown place meant the default one."""
    is_unknown = isinstance(loc, str) and loc not in legend.codes and "outside" not in loc
    if is_unknown or isinstance(loc, str) and loc == "best":
        loc = "best" if legend.isaxes else "upper right"
    real(legend, loc)


def at_numbers(real: Function, *args: object, **options: object) -> object:
    """A coordinate could be an array of one element."""
    return real(*map(with_numbers, args), **{key: with_numbers(options[key]) for key in options})


def with_colours(real: Function, *args: object, **options: Any) -> object:
    """Empty text was no colour, limits overrode a norm's, and any origin but one was "lower"."""
    for name in ("c", "color", "edgecolor", "edgecolors", "facecolor", "facecolors"):
        if isinstance(options.get(name), str):
            options[name] = options[name] or "none"
    if options.get("origin") not in (None, "upper"):
        options["origin"] = "lower"
    if isinstance(options.get("norm"), matplotlib.colors.Normalize):
        for name in ("vmin", "vmax"):
            if options.get(name) is not None:
                setattr(options["norm"], name, options.pop(name))
    return real(*args, **options)


def pcolor(real: Function, *args: Array, **options: object) -> object:
    """The coordinates were always corners, and values past the last corner were left out."""
    if len(args) >= 3 and options.get("shading", "flat") == "flat":
        x, y, values = args[-3:]
        args = (*args[:-1], np.asanyarray(values)[: len(y) - 1, : np.shape(x)[-1] - 1])
    return with_colours(real, *args, **options)


def imsave(real: Function, fname: object, arr: Array, *args: object, **options: object) -> None:
    """Colours were clipped, and could be integers of any size."""
    if np.ndim(arr) == 3:
        arr = np.asanyarray(arr)
        arr = arr.clip(0, 1) if arr.dtype.kind == "f" else arr.clip(0, 255).astype(np.uint8)
    real(fname, arr, *args, **options)


def remove_artist(artists: Any, artist: Any) -> None:
    artists[artists.index(artist)].remove()


def pop_artists(artists: Any, index: int | slice = -1) -> object:
    taken = artists[index]
    for artist in taken if isinstance(index, slice) else [taken]:
        artist.remove()
    return taken


def clear_artists(artists: Any) -> None:
    pop_artists(artists, slice(None))
