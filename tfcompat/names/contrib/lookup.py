"""The rows of `tf.contrib.lookup`."""

from tfcompat.names.rows import from_module

# These rows also replace the names that TensorFlow 1 has itself.
ON_EVERY_RELEASE = True

MOVED = {
    **from_module("python.ops.lookup_ops", "tfcompat.contrib.lookup", "HashTable"),
    **from_module("contrib.lookup", "tensorflow.python.ops.lookup_ops", """
        FastHashSpec HasherSpec IdTableWithHashBuckets InitializableLookupTableBase
        KeyValueTensorInitializer LookupInterface StrongHashSpec TableInitializerBase
        TextFileIdTableInitializer TextFileIndex TextFileInitializer TextFileStringTableInitializer
        index_table_from_file index_to_string_table_from_file
    """),
    **from_module("contrib.lookup", "tfcompat.contrib.lookup", """
        HashTable MutableDenseHashTable MutableHashTable index_table_from_tensor index_to_string
        index_to_string_table_from_tensor string_to_index string_to_index_table_from_file
        string_to_index_table_from_tensor
    """),
}
