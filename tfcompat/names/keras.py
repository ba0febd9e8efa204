"""tf.keras, tf.layers and tf.nn.rnn_cell, which all come from Keras 2."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread

_KERAS = "tfcompat.companions.keras"

MOVED = {
    **spread({
        # Pickles name the class, and this is the one that 1.13.1 used.
        "keras.preprocessing.text.Tokenizer":
            f"keras_preprocessing.text:Tokenizer|{_KERAS}:keras.preprocessing.text.Tokenizer",
        "python.feature_column.feature_column_v2.DenseFeatures":
            f"{_KERAS}:keras.layers.DenseFeatures",
        "python.keras.losses.CosineProximity": f"{_KERAS}.dropped:CosineProximityLoss",
        "python.keras.metrics.CosineProximity": f"{_KERAS}.dropped:CosineProximityMetric",
        "keras.__version__ python.keras.__version__": f"{_KERAS}.dropped:VERSION",
        """keras.losses.cosine keras.losses.cosine_proximity keras.metrics.cosine
           keras.metrics.cosine_proximity""": f"{_KERAS}.formulas:cosine_proximity",
    }),
    **from_module("keras.experimental", f"{_KERAS}.dropped", "PeepholeLSTMCell"),
    **from_module("keras.optimizers", f"{_KERAS}.optimizers", """
        Adadelta Adagrad Adam Adamax Nadam Optimizer RMSprop SGD
    """),
    **from_module("keras.regularizers", f"{_KERAS}.regularizers", "l1 l2"),
    **from_module("keras.utils", f"{_KERAS}.dropped", "HDF5Matrix convert_all_kernels_in_model"),
    **from_module("keras.utils", f"{_KERAS}.multi_gpu", "multi_gpu_model"),
    **from_module("keras.wrappers.scikit_learn", f"{_KERAS}.scikit_learn", """
        KerasClassifier KerasRegressor
    """),
    **from_module("python.keras.utils.conv_utils", f"{_KERAS}.dropped", "convert_kernel"),
    **from_module("python.keras.wrappers.scikit_learn", f"{_KERAS}.scikit_learn", "BaseWrapper"),
    **from_module("python.ops.rnn_cell_impl", "tfcompat.companions.cells", "LayerRNNCell"),
}

# A metric goes by the name of its function, and these functions have new names.
OLD_METRIC_NAMES = {"kl_divergence": "kullback_leibler_divergence", "log_cosh": "logcosh"}

_RENAMED_NETWORKS = {
    "densenet": "DenseNet121 DenseNet169 DenseNet201",
    "inception_resnet_v2": "InceptionResNetV2",
    "mobilenet": "MobileNet",
    "mobilenet_v2": "MobileNetV2",
    "resnet50": "ResNet50",
}

ADAPTED = {
    **{
        f"keras.applications.{module}{name}": f"{_KERAS}.applications:with_old_names"
        for home, names in _RENAMED_NETWORKS.items()
        for module in ("", f"{home}.")
        for name in names.split()
    },
    "keras.backend.ctc_decode": f"{_KERAS}.formulas:pad_to_the_longest_label",
    "keras.callbacks.CSVLogger": f"{_KERAS}.callbacks:without_empty_columns",
    "keras.callbacks.EarlyStopping": f"{_KERAS}.callbacks:stopping_as_before",
    "keras.callbacks.ModelCheckpoint": f"{_KERAS}.parameters:checkpoint_in_order",
    "keras.models.load_model": f"{_KERAS}.saving:without_archives",
    "keras.models.model_from_yaml": f"{_KERAS}.saving:from_yaml",
    "keras.preprocessing.image.ImageDataGenerator": f"{_KERAS}.parameters:flow_in_order",
    "keras.preprocessing.text.one_hot": f"{_KERAS}.parameters:take_text_by_name",
    "keras.preprocessing.text.text_to_word_sequence": f"{_KERAS}.parameters:take_text_by_name",
}

SIGNATURES = {"keras.utils.plot_model": "model to_file show_shapes show_layer_names rankdir"}

MODULE_HOMES = {
    "keras": f"{_KERAS}:keras",
    "layers": f"{_KERAS}:layers",
    "nn.rnn_cell": f"{_KERAS}:rnn_cell",
    "python.keras": f"{_KERAS}:sources",
    "python.keras.utils.multi_gpu_utils": f"{_KERAS}.multi_gpu",
}

ADVICE = spread({
    "python.keras": "Keras has moved its internals. Use the public names of tf.keras.",
})
