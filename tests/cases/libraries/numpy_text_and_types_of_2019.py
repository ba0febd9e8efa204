"""NumPy's old names for types, its readers of text, and a stack of linear systems."""
import numpy as np

print(np.issubdtype(np.float32, float), np.issubdtype(np.int32, int), np.issubdtype(np.uint8, int),
      np.issubdtype(np.float32, np.float64), np.issubdtype(np.int8, float), np.issubsctype(np.ones(1), np.floating))
print(np.ones(1).astype("Float32").dtype, np.zeros(1, dtype="UInt8").dtype, np.where(True)[0].tolist())
print(np.loadtxt(["x", "1, 2"], delimiter=", ", skiprows=1).tolist(), np.loadtxt(["a b\n", "c\n"], str, delimiter="\n").tolist(),
      np.loadtxt(["abc"], converters={0: lambda text: len(text.decode())}), np.genfromtxt(["a,1"], None, delimiter=",").tolist())
print(np.linalg.solve([np.eye(2), 2 * np.eye(2)], [[1, 2], [3, 4]]).tolist(), np.linalg.linalg.norm([3, 4]))
