"""What Matplotlib has removed, and arguments that it no longer takes."""

from __future__ import annotations

import operator
import re
from typing import Any, Iterable

import matplotlib
import numpy as np

from tfcompat.core.patching import Function
from tfcompat.names.libraries.matplotlib import SAVE_OPTIONS, SETTINGS
from tfcompat.types import Array, Axes, Figure
from tfcompat.versions import release_of

_VERSION = release_of(matplotlib.__version__)
label, legendHandles, w_xaxis, w_yaxis, w_zaxis = (
    property(operator.attrgetter(name))
    for name in "label1 legend_handles xaxis yaxis zaxis".split()
)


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


def axes_3d(real: Function, axes: Axes, fig: Figure, *args: object, **options: object) -> None:
    real(axes, fig, *args, **options)
    if axes not in fig.axes and options.get("auto_add_to_figure", True):
        fig.add_axes(axes)


def set_adjustable(real: Function, axes: Axes, adjustable: str, share: bool = False) -> None:
    real(axes, "box" if adjustable == "box-forced" else adjustable, share)


def set_ticklabels(
    real: Function, axes: Axes, labels: Iterable[object], fontdict: Any = None, **options: object
) -> object:
    """There could be more or fewer labels than ticks."""
    axis = axes.xaxis if real.__name__ == "set_xticklabels" else axes.yaxis
    ticks = axis.get_minor_locator() if options.get("minor") else axis.get_major_locator()
    labels = list(labels)
    if labels and isinstance(ticks, matplotlib.ticker.FixedLocator):
        labels = (labels + [""] * len(ticks.locs))[: len(ticks.locs)]
    return real(axes, labels, **{**(fontdict or {}), **options})
