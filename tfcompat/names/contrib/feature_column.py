"""The rows of `tf.contrib.feature_column`."""

from tfcompat.names.rows import from_module

MOVED = {
    **from_module(
        "contrib.feature_column",
        "tensorflow.python.feature_column.sequence_feature_column",
        """
            sequence_categorical_column_with_hash_bucket sequence_categorical_column_with_identity
            sequence_categorical_column_with_vocabulary_file
            sequence_categorical_column_with_vocabulary_list sequence_numeric_column
        """,
    ),
    **from_module("contrib.feature_column", "tfcompat.contrib.feature_column", """
        sequence_input_layer
    """),
    **from_module(
        "contrib.feature_column.python.feature_column.sequence_feature_column",
        "tensorflow.python.feature_column.sequence_feature_column",
        "concatenate_context_input",
    ),
}
