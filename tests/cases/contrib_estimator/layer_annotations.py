"""The DNN estimators with layer annotations list their inputs in the graph's collections."""
import pickle

import tensorflow as tf
from tensorflow.contrib.estimator.python.estimator.dnn_with_layer_annotations import (
    LayerAnnotationsCollectionNames as Names)
from tensorflow.python.feature_column import feature_column

words = feature_column._categorical_column_with_vocabulary_list("word", ["a", "b"])
columns = [feature_column._numeric_column("x", shape=2), feature_column._embedding_column(words, 3)]


def inputs():
    return {"x": tf.ones([4, 2]), "word": tf.constant(list("abab"))}, tf.ones([4, 1])


def show(graph):
    for collection in Names.UNPROCESSED_FEATURES, Names.PROCESSED_FEATURES:
        keys, values = (graph.get_collection(name(collection)) for name in (Names.keys, Names.values))
        for key, packed in sorted(zip(keys, values)):
            info = tf.TensorInfo()
            packed.Unpack(info)
            print(collection, key, graph.get_tensor_by_name(info.name).shape.as_list(), info.dtype)
    print([pickle.loads(each).name for each in graph.get_collection(Names.FEATURE_COLUMNS)])


for make in (tf.contrib.estimator.DNNClassifierWithLayerAnnotations,
             tf.contrib.estimator.DNNRegressorWithLayerAnnotations):
    model = make([2], columns)
    with tf.Graph().as_default() as graph:
        model.model_fn(*inputs(), "eval", model.config)
        show(graph)

scores = model.train(inputs, steps=1).evaluate(inputs, steps=1)
print(abs(scores["loss"] - scores["average_loss"]) < 1e-5, model.get_variable_value("dnn/hiddenlayer_0/kernel").shape)

with tf.Graph().as_default():
    try:
        model.model_fn({"x": tf.ones([4, 2])}, None, "infer", model.config)
    except ValueError:
        print("a feature is missing")
