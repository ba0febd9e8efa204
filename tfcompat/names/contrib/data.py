"""The rows of `tf.contrib.data`."""

from tfcompat.names.rows import from_module, namesakes

# These rows also replace the names that TensorFlow 1 has itself.
ON_EVERY_RELEASE = True

MOVED = {
    **from_module("contrib.data", "tfcompat.inputs.data.lmdb_files", "LMDBDataset"),
    **from_module("contrib.data", "tfcompat.contrib.data", """
        assert_element_shape batch_and_drop_remainder padded_batch_and_drop_remainder
        read_batch_features reduce_dataset sliding_window_batch sloppy_interleave
    """),
}

ALIASES = namesakes("contrib.data", "data.experimental", """
    bucket_by_sequence_length copy_to_device dense_to_sparse_batch enumerate_dataset
    group_by_reducer group_by_window ignore_errors map_and_batch parallel_interleave
    parse_example_dataset prefetch_to_device rejection_resample scan shuffle_and_repeat unbatch
    unique Counter choose_from_datasets sample_from_datasets make_batched_features_dataset
    make_csv_dataset AUTOTUNE CheckpointInputPipelineHook CsvDataset Optional RandomDataset
    Reducer SqlDataset TFRecordWriter get_next_as_optional get_single_element
    make_saveable_from_iterator
""")
