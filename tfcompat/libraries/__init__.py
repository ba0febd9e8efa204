"""Repairs what has broken outside TensorFlow: in Python, NumPy, h5py, protobuf and the like."""
