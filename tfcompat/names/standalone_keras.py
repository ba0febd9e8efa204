"""Stand-alone Keras 2.2.4. Paths are relative to `keras`, and `standalone_keras.txt` lists them.

A name with no row is the object of the same name in `tf.keras`.
"""

from __future__ import annotations

from tfcompat.names import api
from tfcompat.names.rows import from_module, spread, under

VERSION = "2.2.4"
_LISTING = "standalone_keras.txt"
_OURS = "tfcompat.standalone"
_BACKEND = "backend.tensorflow_backend"


def is_module(path: str) -> bool:
    return path in api.sections(_LISTING)


def members(module: str) -> dict[str, str]:
    """The kind of each name in `module`: "module", "class", "function" or "constant"."""
    return {name: kind for name, (kind, _) in api.entries(_LISTING, module).items()}


def same_as(path: str) -> str | None:
    """Where the object at `path` was defined, if elsewhere. ":numpy" is another package."""
    module, _, name = path.rpartition(".")
    _, target = api.entries(_LISTING, module).get(name, ("", ""))
    return target + name if target.endswith(".") else target or None


MOVED = {
    "__version__": f"{__name__}:VERSION",
    **from_module("applications", f"{_OURS}.applications", "keras_modules_injection"),
    **from_module("backend.common", f"{_OURS}.backend", """
        image_dim_ordering normalize_data_format set_image_dim_ordering
    """),
    **from_module(_BACKEND, f"{_OURS}.backend", """
        dropout function get_session get_variable_shape int_shape is_keras_tensor is_tensor
        logsumexp slice variable
    """),
    **from_module("engine.base_layer", f"{_OURS}.base_layer", "Layer"),
    **from_module("engine.input_layer", f"{_OURS}.layers", "Input"),
    **from_module("engine.saving", f"{_OURS}.saving", """
        load_weights_from_hdf5_group load_weights_from_hdf5_group_by_name save_model
        save_weights_to_hdf5_group
    """),
    **from_module("engine.saving", f"{_OURS}.loading", """
        load_model model_from_config model_from_json model_from_yaml
    """),
    **from_module("engine.sequential", f"{_OURS}.models", "Sequential"),
    **from_module("engine.training_utils", f"{_OURS}.batches", """
        make_batches standardize_input_data
    """),
    **from_module("engine.training_utils", f"{_OURS}.training", "weighted_masked_objective"),
    **spread({"engine.network.Network engine.training.Model": f"{_OURS}.models:Model"}),
    **from_module("initializers", f"{_OURS}.initializers", """
        Constant Identity Initializer Ones Orthogonal RandomNormal RandomUniform TruncatedNormal
        VarianceScaling Zeros _compute_fans deserialize get glorot_normal glorot_uniform he_normal
        he_uniform lecun_normal lecun_uniform serialize
    """),
    **from_module("layers", f"{_OURS}.configs", "deserialize serialize"),
    **from_module("layers.core", f"{_OURS}.layers", "Lambda"),
    **from_module("layers.normalization", f"{_OURS}.layers", "BatchNormalization"),
    **from_module("legacy.interfaces", f"{_OURS}.spellings", """
        generate_legacy_interface legacy_add_weight_support legacy_get_updates_support
    """),
    **from_module("legacy.layers", f"{_OURS}.layers", "AtrousConvolution1D AtrousConvolution2D"),
    **from_module("models", f"{_OURS}.models", "clone_model"),
    **from_module("optimizers", f"{_OURS}.optimizers", """
        Adadelta Adagrad Adam Adamax Nadam Optimizer RMSprop SGD clip_norm deserialize get serialize
    """),
    **from_module("utils.conv_utils", f"{_OURS}.utils", "deconv_length"),
    **from_module("utils.generic_utils", f"{_OURS}.utils", """
        deserialize_keras_object func_dump func_load object_list_uid serialize_keras_object to_list
        transpose_shape unpack_singleton
    """),
    **spread({
        "utils.multi_gpu_utils.multi_gpu_model utils.training_utils.multi_gpu_model":
            f"{_OURS}.models:multi_gpu_model",
    }),
}

# Where the legacy view has the names of a module. "{}" is the module's path, and "{top}" its start.
VIEW_HOMES = ("keras.{top}", "python.keras.{}")

# Names that tf.keras keeps to itself: the modules of its source that may have each.
PRIVATE_HOMES = spread({
    f"{_BACKEND} backend.common": "backend",
    "engine.base_layer": "engine.node",
    "engine.saving": "saving.legacy.hdf5_format saving.hdf5_format",
    "engine.training_utils": "engine.training_utils_v1 engine.training_utils",
    "layers.convolutional": "layers.convolutional.base_conv layers.convolutional",
    "layers.convolutional_recurrent": "layers.rnn.base_conv_rnn layers.convolutional_recurrent",
    "layers.merge": "layers.merging.base_merge layers.merge",
})
PRIVATE_NAMES = {"_Conv": "Conv", "Function": "GraphExecutionFunction"}

# Settings that tf.keras writes into a layer's config, and that Keras 2.2.4 would refuse.
LATER_SETTINGS = spread({
    "Layer": "dynamic groups keepdims optional ragged time_major zero_output_for_mask",
    "DepthwiseConv2D SeparableConv1D SeparableConv2D":
        "kernel_constraint kernel_initializer kernel_regularizer",
    "Embedding": "sparse",
    "GaussianDropout GaussianNoise": "seed",
    "LocallyConnected1D LocallyConnected2D": "implementation",
})

# The keywords of Keras 1 that 2.2.4 still took, as `old=new`, by class or method.
_KERNEL = """init=kernel_initializer W_regularizer=kernel_regularizer b_regularizer=bias_regularizer
    W_constraint=kernel_constraint b_constraint=bias_constraint bias=use_bias"""
_ORDER = "dim_ordering=data_format"
_CONVOLUTION = f"{_KERNEL} {_ORDER} nb_filter=filters subsample=strides border_mode=padding"
_RECURRENT = """inner_init=recurrent_initializer inner_activation=recurrent_activation
    U_regularizer=recurrent_regularizer dropout_W=dropout dropout_U=recurrent_dropout"""
KERAS_1_KEYWORDS = spread({
    "Dense": f"{_KERNEL} output_dim=units",
    "Dropout GaussianDropout SpatialDropout1D": "p=rate",
    "SpatialDropout2D SpatialDropout3D": f"p=rate {_ORDER}",
    "Embedding": """init=embeddings_initializer W_regularizer=embeddings_regularizer
        W_constraint=embeddings_constraint dropout=""",
    "AveragePooling1D MaxPooling1D": "pool_length=pool_size stride=strides border_mode=padding",
    "AveragePooling2D AveragePooling3D MaxPooling2D MaxPooling3D": f"border_mode=padding {_ORDER}",
    """Cropping2D Cropping3D GlobalAveragePooling2D GlobalAveragePooling3D GlobalMaxPooling2D
       GlobalMaxPooling3D UpSampling2D UpSampling3D ZeroPadding2D ZeroPadding3D""": _ORDER,
    "UpSampling1D": "length=size",
    "PReLU": "init=alpha_initializer",
    "GaussianNoise": "sigma=stddev",
    "GRU LSTM SimpleRNN":
        f"{_KERNEL} {_RECURRENT} output_dim=units consume_less=implementation forget_bias_init=",
    "Conv1D LocallyConnected1D": f"""{_KERNEL} nb_filter=filters filter_length=kernel_size
        subsample_length=strides border_mode=padding""",
    "Conv2D Conv3D LocallyConnected2D SeparableConv2D": _CONVOLUTION,
    "Conv2DTranspose": f"{_CONVOLUTION} output_shape=",
    "ConvLSTM2D": f"{_CONVOLUTION} {_RECURRENT} forget_bias_init=",
    "BatchNormalization": "beta_init=beta_initializer gamma_init=gamma_initializer",
    "Layer InputLayer": "input_dtype=dtype",
    "Model": "input=inputs output=outputs",
    "fit": "nb_epoch=epochs",
    "evaluate_generator fit_generator predict_generator": """val_samples=steps nb_epoch=epochs
        nb_val_samples=validation_steps nb_worker=workers pickle_safe=use_multiprocessing
        max_q_size=max_queue_size""",
})
KERAS_1_VALUES: dict[str, dict[object, object]] = {
    "dim_ordering": {"tf": "channels_last", "th": "channels_first", "default": None},
    "consume_less": {"cpu": 1, "mem": 1, "gpu": 2},
}
# Keras 1 took a kernel's sides one by one, by position or under these names.
KERAS_1_SIDES = spread({
    "Conv2D Conv2DTranspose ConvLSTM2D LocallyConnected2D SeparableConv2D": "nb_row nb_col",
    "Conv3D": "kernel_dim1 kernel_dim2 kernel_dim3",
})
KERAS_1_SEQUENCES = frozenset("Conv1D GRU LocallyConnected1D LSTM SimpleRNN".split())

# The decorators of `legacy.interfaces`, by the class whose keywords each one translates.
INTERFACES = {
    f"legacy.interfaces.legacy_{name}_support": owner
    for name, _, owner in (
        each.partition("=")
        for each in """
            batchnorm=BatchNormalization conv1d=Conv1D conv2d=Conv2D conv3d=Conv3D
            convlstm2d=ConvLSTM2D cropping2d=Cropping2D cropping3d=Cropping3D
            deconv2d=Conv2DTranspose dense=Dense dropout=Dropout embedding=Embedding
            gaussiandropout=GaussianDropout gaussiannoise=GaussianNoise
            generator_methods=fit_generator global_pooling=GlobalMaxPooling2D input=InputLayer
            lambda=Lambda model_constructor=Model pooling1d=MaxPooling1D pooling2d=MaxPooling2D
            pooling3d=MaxPooling3D prelu=PReLU recurrent=LSTM separable_conv2d=SeparableConv2D
            spatialdropout1d=SpatialDropout1D spatialdropoutNd=SpatialDropout2D
            upsampling1d=UpSampling1D upsampling2d=UpSampling2D upsampling3d=UpSampling3D
            zeropadding2d=ZeroPadding2D zeropadding3d=ZeroPadding3D
        """.split()
    )
}

# The names that the view gives as placeholders.
REFUSED = frozenset(" ".join([
    # tf.keras has these names too, with other parameters.
    under("engine.training_arrays", "fit_loop predict_loop test_loop"),
    under("engine.training_generator", "evaluate_generator fit_generator predict_generator"),
    # It has none of these.
    under("engine.saving", "pickle_model unpickle_model"),
    under("engine.training_utils", """
        check_array_length_consistency collect_metrics iter_sequence_infinite
    """),
    under("legacy.interfaces", """
        add_weight_args_preprocessing batchnorm_args_preprocessor conv1d_args_preprocessor
        conv2d_args_preprocessor conv3d_args_preprocessor convlstm2d_args_preprocessor
        deconv2d_args_preprocessor embedding_kwargs_preprocessor
        generator_methods_args_preprocessor get_updates_arg_preprocessing raise_duplicate_arg_error
        recurrent_args_preprocessor separable_conv2d_args_preprocessor
        zeropadding2d_args_preprocessor
    """),
    under("legacy.layers", "ConvRecurrent2D Highway MaxoutDense Recurrent"),
    under("utils.io_utils", "H5Dict HDF5_OBJECT_HEADER_LIMIT"),
    under("utils.test_utils", "get_test_data layer_test"),
]).split())


def modules() -> list[str]:
    return list(api.sections(_LISTING))
