"""What librosa has removed, and the functions whose defaults gave other numbers."""

from __future__ import annotations

import functools
from typing import Any

import librosa
import numpy as np

from tfcompat.core.patching import Function
from tfcompat.types import Array

# resampy's filters: the zero crossings on each side, the Kaiser window's beta, and the roll-off.
_FILTERS = {
    "kaiser_best": (64, 14.769656459379492, 0.9475937167399596),
    "kaiser_fast": (16, 8.555504641634386, 0.85),
}
_STEPS_PER_CROSSING = 512
_BLOCK = 1024


def write_wav(path: str, y: Array, sr: int, norm: bool = False) -> None:
    from scipy.io import wavfile

    if norm and y.dtype.kind == "f":
        y = librosa.util.normalize(y, axis=None)
    wavfile.write(path, sr, y.T if y.ndim > 1 and len(y) == 2 else y)


def logamplitude(S: Array, ref_power: object = 1.0, **options: object) -> Array:
    return librosa.power_to_db(S, **{"ref": ref_power, **options})


def waveplot(y: Array, sr: int = 22050, max_sr: int = 0, **options: Any) -> object:
    if "max_points" in options:
        options["max_points"] = int(options["max_points"] or y.shape[-1])
    return librosa.display.waveshow(y, sr=sr, **options)


def dct(n_filters: int, n_input: int) -> Array:
    angles = np.outer(np.arange(n_filters), np.arange(n_input) + 0.5) * np.pi / n_input
    basis = np.cos(angles) * np.sqrt(2 / n_input)
    basis[0] /= np.sqrt(2)
    return basis


def with_mel_filters(real: Function, **options: Any) -> Array:
    """`norm=1` gave each filter the same area, and infinity left them alone."""
    if "norm" in options:
        options["norm"] = {1: "slaney", np.inf: None}.get(options["norm"], options["norm"])
    return real(**{"dtype": np.float64, **options})


def rms(real: Function, y: Array = None, S: Array = None, **options: object) -> Array:
    """A spectrogram's was simply that of its bins."""
    if y is None and S is not None:
        return np.sqrt(np.mean(np.abs(S) ** 2, axis=0, keepdims=True))
    return real(y=librosa.to_mono(y), **options)


def split(
    real: Function,
    y: Array,
    top_db: float = 60,
    ref: object = np.max,
    frame_length: int = 2048,
    hop_length: int = 512,
) -> Array:
    """Today's function pads with silence, and has no way to reflect instead."""
    loudness = librosa.feature.rms(
        y=librosa.to_mono(y), frame_length=frame_length, hop_length=hop_length, pad_mode="reflect"
    )
    is_sound = librosa.power_to_db(loudness[0] ** 2, ref=ref, top_db=None) > -top_db
    changes = np.flatnonzero(np.diff(np.pad(is_sound, 1)))
    return np.minimum(changes * hop_length, y.shape[-1]).reshape(-1, 2)


def trim(real: Function, y: Array, *args: Any, **kwargs: Any) -> tuple[Array, Array]:
    sounds = split(real, y, *args, **kwargs)
    ends = sounds.ravel()[[0, -1]] if len(sounds) else np.zeros(2, int)
    return y[..., ends[0] : ends[1]], ends


def load(
    real: Function,
    path: object,
    sr: float | None = 22050,
    res_type: str = "kaiser_best",
    **options: object,
) -> tuple[Array, float]:
    y, native = real(path, sr=None, **options)
    return (y, native) if sr is None else (resample(librosa.resample, y, native, sr, res_type), sr)


def resample(
    real: Function,
    y: Array,
    orig_sr: float,
    target_sr: float,
    res_type: str = "kaiser_best",
    fix: bool = True,
    scale: bool = False,
    **options: object,
) -> Array:
    """resampy is no longer installed with librosa, and has changed its filters."""
    if res_type not in _FILTERS or orig_sr == target_sr:
        options.update(res_type=res_type, fix=fix, scale=scale)
        return real(y, orig_sr=orig_sr, target_sr=target_sr, **options)
    librosa.util.valid_audio(y)
    ratio = float(target_sr) / orig_sr
    result = np.apply_along_axis(_interpolated, -1, y, ratio, res_type)
    if fix:
        result = librosa.util.fix_length(result, size=int(np.ceil(y.shape[-1] * ratio)), **options)
    return np.ascontiguousarray(result / np.sqrt(ratio) if scale else result, y.dtype)


@functools.lru_cache(maxsize=8)
def _taps(name: str, gain: float) -> tuple[Array, Array]:
    """One side of the filter, with a row for each phase, and the slope towards the next phase."""
    crossings, beta, rolloff = _FILTERS[name]
    last, step = crossings * _STEPS_PER_CROSSING, int(gain * _STEPS_PER_CROSSING)
    curve = rolloff * np.sinc(rolloff * np.linspace(0, crossings, last + 1))
    curve *= gain * np.kaiser(2 * last + 1, beta)[last:]
    places = np.add.outer(np.arange(_STEPS_PER_CROSSING + 1), np.arange(0, last + 1, step))
    is_used, places = places + step <= last + 1, np.minimum(places, last - 1)
    return curve[places] * is_used, np.diff(curve)[places] * is_used


def _interpolated(signal: Array, ratio: float, name: str) -> Array:
    """Band-limited interpolation, from the samples before each new one and those after it."""
    gain = min(1.0, ratio)
    taps, slopes = _taps(name, gain)
    width, result = taps.shape[1], np.zeros(int(len(signal) * ratio))
    times = np.append(0.0, np.cumsum(np.full(len(result) - 1, 1 / ratio)))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(signal.astype(float), width), width)
    for start in range(0, len(result), _BLOCK):
        block = slice(start, start + _BLOCK)
        sample = times[block].astype(int)
        before = gain * (times[block] - sample)
        sides = (before, windows[sample + 1, ::-1]), (gain - before, windows[sample + 1 + width])
        for distance, values in sides:
            between, phase = np.modf(distance * _STEPS_PER_CROSSING)
            result[block] += np.einsum("ij,ij->i", values, taps[phase.astype(int)])
            result[block] += np.einsum("ij,ij->i", values, slopes[phase.astype(int)]) * between
    return result
