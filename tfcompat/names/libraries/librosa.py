"""What old code needs from librosa."""

from tfcompat.names.libraries import OURS, Call, by_owner, same

LAST_OLD_RELEASE = (0, 7)
_HERE = f"{OURS}.librosa"
_REFLECT = {"pad_mode": "reflect"}
_SPECTRUM = "y sr S n_fft hop_length"

NAMES = {
    "librosa": {**same(_HERE, "logamplitude"), "dtw": "librosa.sequence:dtw"},
    "librosa.beat": same("librosa.feature", "tempo"),
    "librosa.core": same(_HERE, "logamplitude"),
    "librosa.display": same(_HERE, "waveplot"),
    "librosa.feature": {"rmse": "librosa.feature:rms"},
    "librosa.filters": same(_HERE, "dct"),
    "librosa.output": same(_HERE, "write_wav"),
}

MODULES = {"librosa.output": "", "librosa.core.time_frequency": "librosa.core"}

CALLS = by_owner({
    "librosa librosa.core": {
        "amplitude_to_db power_to_db": Call("_ ref amin top_db"),
        "cqt": Call("_ sr hop_length fmin n_bins bins_per_octave", defaults=_REFLECT),
        "db_to_amplitude db_to_power": Call("_ ref"),
        "fft_frequencies": Call("sr n_fft"),
        "frames_to_samples samples_to_frames": Call("_ hop_length n_fft"),
        "frames_to_time time_to_frames": Call("_ sr hop_length n_fft"),
        "get_duration": Call(_SPECTRUM, {"filename": "path"}),
        "griffinlim": Call("_ n_iter hop_length win_length", defaults=_REFLECT),
        "hz_to_mel mel_to_hz": Call("_ htk"),
        "istft": Call("_ hop_length win_length window center", defaults={"dtype": "float32"}),
        "load": Call("path sr mono offset duration dtype res_type", through=f"{_HERE}:load"),
        "magphase": Call("_ power"),
        "mel_frequencies": Call("n_mels fmin fmax htk"),
        "phase_vocoder": Call("_ rate hop_length", dropped="hop_length"),
        "piptrack": Call(_SPECTRUM, defaults=_REFLECT),
        "resample": Call("y orig_sr target_sr res_type fix scale", through=f"{_HERE}:resample"),
        "samples_to_time time_to_samples": Call("_ sr"),
        "stft": Call(
            "_ n_fft hop_length win_length window center dtype pad_mode",
            defaults={**_REFLECT, "dtype": "complex64"},
        ),
    },
    "librosa.beat": {"beat_track": Call("y sr onset_envelope hop_length")},
    "librosa.effects": {
        "pitch_shift": Call("_ sr n_steps bins_per_octave", defaults=_REFLECT),
        "split": Call(through=f"{_HERE}:split"),
        "time_stretch": Call("_ rate", defaults=_REFLECT),
        "trim": Call(through=f"{_HERE}:trim"),
    },
    "librosa.feature": {
        "chroma_cens chroma_cqt": Call("y sr C hop_length", defaults={"bins_per_octave": 12}),
        "chroma_stft": Call("y sr S norm n_fft hop_length", defaults=_REFLECT),
        "delta": Call("_ width order axis", dropped="trim"),
        "melspectrogram":
            Call(f"{_SPECTRUM} power", defaults=_REFLECT, through=f"{_HERE}:with_mel_filters"),
        "mfcc": Call("y sr S n_mfcc dct_type norm", defaults={**_REFLECT, "dtype": "float64"}),
        "poly_features spectral_bandwidth spectral_centroid spectral_contrast spectral_rolloff":
            Call(_SPECTRUM, defaults=_REFLECT),
        "rms":
            Call("y S frame_length hop_length center", defaults=_REFLECT, through=f"{_HERE}:rms"),
        "spectral_flatness": Call("y S n_fft hop_length", defaults=_REFLECT),
        "tempo": Call("y sr onset_envelope hop_length"),
        "tonnetz": Call("y sr chroma"),
        "zero_crossing_rate": Call("_ frame_length hop_length center"),
    },
    "librosa.filters": {
        "get_window": Call("_ _ fftbins"),
        "mel": Call("sr n_fft n_mels fmin fmax htk norm", through=f"{_HERE}:with_mel_filters"),
    },
    "librosa.onset": {
        "onset_detect": Call("y sr onset_envelope hop_length"),
        "onset_strength": Call("y sr S lag", defaults=_REFLECT),
    },
    "librosa.util": {
        "find_files": Call("_ ext recurse"),
        "fix_length pad_center": Call("_ size axis"),
        "frame": Call(
            "y frame_length hop_length", {"y": "x"}, "", {"frame_length": 2048, "hop_length": 512},
        ),
        "normalize": Call("_ norm axis"),
        "valid_audio": Call("_ mono", dropped="mono"),
    },
})
