"""`tf.estimator`, which comes from the tensorflow-estimator package."""

from tfcompat.names.rows import from_module, spread

MOVED = {
    **from_module("keras.estimator", "tfcompat.companions.estimator.keras", "model_to_estimator"),
    **from_module("python.estimator.keras", "tfcompat.companions.estimator.keras", """
        model_to_estimator
    """),
    "python.estimator.estimator._verify_model_fn_args":
        "tensorflow_estimator.python.estimator.model_fn:verify_model_fn_args",
    **from_module("python.estimator.util", "tensorflow_estimator.python.estimator.tpu.util", """
        MultiHostDatasetInitializerHook
    """),
    **from_module("python.estimator.model_fn", "tfcompat.companions.estimator.package", """
        EXPORT_TAG_MAP
    """),
    **from_module(
        "python.estimator.model_fn",
        "tensorflow_estimator.python.estimator.export.export_lib",
        "export_outputs_for_mode",
    ),
    **from_module(
        "python.estimator.export.export",
        "tensorflow_estimator.python.estimator.export.export_lib",
        "build_all_signature_defs get_temp_export_dir get_timestamped_export_dir",
    ),
}

MODULE_HOMES = {
    "estimator": "tfcompat.companions.estimator.package:api",
    "python.estimator": "tfcompat.companions.estimator.package:sources",
    "python.estimator.keras":
        "tensorflow_estimator.python.estimator.keras_lib"
        "|tensorflow_estimator.python.estimator.keras",
    # Early releases of TensorFlow 2 hide this package behind a module of the same name.
    "python.feature_column": "tensorflow.python.feature_column",
}

ADAPTED = {
    "estimator.inputs.pandas_input_fn": "tfcompat.companions.estimator.inputs:with_text_as_objects",
}

ADVICE = spread({
    "estimator python.estimator": "tensorflow-estimator no longer has it.",
    "estimator.BoostedTreesClassifier estimator.BoostedTreesRegressor":
        "Its kernels have left TensorFlow. The nearest replacement is the ydf package.",
})
