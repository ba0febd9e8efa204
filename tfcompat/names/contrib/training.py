"""The rows of `tf.contrib.training`."""

from tfcompat.names.rows import from_files, from_module, namesakes

MOVED = {
    **from_files("contrib.training", "tfcompat.contrib.training", {
        "hparam": "HParams parse_values",
        "buckets": "bucket bucket_by_sequence_length",
        "placement": "GreedyLoadBalancingStrategy RandomStrategy byte_size_load_fn",
        "sampling": "rejection_sample resample_at_rate stratified_sample weighted_resample",
        "state_saver": "NextQueuedSequenceBatch SequenceQueueingStateSaver",
        "sequence_batches": "batch_sequences_with_states",
    }),
    **from_module("contrib.training.python.training.hparam", "tfcompat.contrib.training.hparam", """
        PARAM_RE
    """),
    **from_module(
        "contrib.training.python.training.hparam_pb2",
        "tfcompat.contrib.training.hparam_proto",
        "DESCRIPTOR HParamDef",
    ),
    **from_module("contrib.training", "tf_slim.training.training", """
        add_gradients_summaries clip_gradient_norms clip_gradient_norms_fn create_train_op
        multiply_gradients train
    """),
    **from_module("contrib.training", "tf_slim.training.evaluation", """
        StopAfterNEvalsHook SummaryAtEndHook checkpoints_iterator evaluate_once evaluate_repeatedly
        get_or_create_eval_step wait_for_new_checkpoint
    """),
    "contrib.training.FeedingQueueRunner":
        "tensorflow_estimator.python.estimator.inputs.queues.feeding_queue_runner"
        ":_FeedingQueueRunner",
}

MODULE_HOMES = {
    **namesakes("contrib.training.python.training", "tf_slim.training", "evaluation training"),
    "contrib.training.python.training.sampling_ops": "tfcompat.contrib.training.sampling",
    "contrib.training.python.training.sequence_queueing_state_saver":
        "tfcompat.contrib.training.state_saver",
}

ADAPTED = {
    "contrib.training.create_train_op": "tfcompat.companions.slim:reports_loss_before_step",
}
