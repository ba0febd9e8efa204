"""librosa's positional arguments, padding, resampling and removed names."""
import os

os.environ["NUMBA_DISABLE_JIT"] = "1"  # Compiling takes longer than these few samples do.
import librosa
import librosa.filters
import numpy as np
from scipy.io import wavfile


def show(*arrays):
    for each in arrays:
        print(each.dtype, each.shape, ["%.5f" % abs(value) for value in each.ravel()[[0, each.size // 2, -2]]])


sound = np.random.RandomState(0).randint(-9000, 9000, 3000).astype("f") / 32768
sound[1000:2000] = 0
librosa.output.write_wav("sound.wav", sound, 16000)
wavfile.write("sound.wav", 16000, (wavfile.read("sound.wav")[1] * 32768).astype(np.int16))
loaded, rate = librosa.load("sound.wav", 8000)
print(loaded.dtype, loaded.shape, rate, "%.5f" % loaded[7], librosa.load("sound.wav", None)[1])
spectrum = librosa.stft(sound.astype(float), 256, 64, 200)
show(spectrum, librosa.istft(spectrum, 64, 200), librosa.resample(sound, 16000, 22050),
     librosa.core.resample(np.stack([sound, -sound]), 44100, 16000, "kaiser_fast", scale=True))
show(librosa.filters.mel(16000, 256, 8, norm=1).sum(1), librosa.feature.melspectrogram(sound, 16000, n_fft=256, n_mels=8),
     librosa.feature.mfcc(sound, 16000, n_mfcc=4, n_fft=256, n_mels=8), librosa.filters.dct(3, 4),
     librosa.feature.rmse(sound), librosa.feature.rmse(S=spectrum), librosa.power_to_db(sound**2, np.max),
     librosa.util.fix_length(sound, 10), librosa.util.frame(sound, 100, 50))
print(librosa.effects.split(sound, 20, frame_length=200, hop_length=100).tolist(),
      librosa.effects.trim(sound[1500:], 10, frame_length=200, hop_length=50)[1], librosa.frames_to_time(10, 16000, 64))
