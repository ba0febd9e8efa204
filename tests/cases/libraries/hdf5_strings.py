"""h5py 2 gave back bytes for bytes and text for text, and opened a file for writing by default."""
import h5py
import numpy as np

with h5py.File("data.h5") as file:
    file.attrs["bytes"], file.attrs["text"] = b"caf\xc3\xa9", u"caf\xe9"
    file.attrs["names"], file.attrs["number"] = [b"a", b"bc"], 3
    file["numbers"] = np.arange(3)
    file.create_dataset("words", (1,), h5py.special_dtype(vlen=str))[0] = u"caf\xe9"
    file.create_dataset("raw", (1,), h5py.special_dtype(vlen=bytes))[0] = b"x"
with h5py.File("data.h5") as file:
    print(file.attrs["bytes"], file.attrs.get("bytes").decode("utf8"), file.attrs["text"], file.attrs["names"].dtype)
    print([(name, np.asarray(value).tolist()) for name, value in sorted(file.attrs.items())])
    print(file["words"][0], file["words"][:].tolist(), file["raw"][0], file["numbers"].value)
