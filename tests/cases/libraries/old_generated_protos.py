"""A configuration is read through _pb2 files that protoc wrote in 2019."""
import os
import pickle
import sys

from google.protobuf import text_format

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "files"))
import pipeline_pb2  # noqa: E402

config = text_format.Merge("""
    steps {} steps { name: "flip" } labels { key: "cat" value: 1 }
    anchor { scales: [0.5, 2] [detector.stride]: 16 }""", pipeline_pb2.Pipeline())
print([step.name for step in config.steps], config.WhichOneof("source"), list(config.anchor.scales), dict(config.labels))
print(config.mode == pipeline_pb2.EXACT, pipeline_pb2.Mode.Name(0), config.anchor.Extensions[pipeline_pb2.stride],
      pipeline_pb2.STRIDE_FIELD_NUMBER, pipeline_pb2.Pipeline.Step().name, pipeline_pb2._PIPELINE.full_name)
print(pickle.loads(pickle.dumps(config)) == config, config.SerializeToString().hex())
