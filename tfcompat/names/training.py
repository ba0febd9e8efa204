"""contrib.training, contrib.opt, contrib.learn and the tutorials' data."""

from __future__ import annotations

from tfcompat.names.rows import from_module, spread, under

_TRAINING, _OPT, _LEARN = (f"tfcompat.contrib.{name}" for name in ("training", "opt", "learn"))
_DEEP_TRAINING = "contrib.training.python.training"
_DEEP_OPT = "contrib.opt.python.training"
_DATASETS = "contrib.learn.datasets"
_PREPROCESSING = "contrib.learn.preprocessing"

MOVED = {
    **from_module("contrib.training", f"{_TRAINING}.hparam", "HParams parse_values"),
    **from_module(f"{_DEEP_TRAINING}.hparam", f"{_TRAINING}.hparam", "PARAM_RE"),
    **from_module(f"{_DEEP_TRAINING}.hparam_pb2", f"{_TRAINING}.hparam_proto", """
        DESCRIPTOR HParamDef
    """),
    **from_module("contrib.training", f"{_TRAINING}.buckets", "bucket bucket_by_sequence_length"),
    **from_module("contrib.training", f"{_TRAINING}.placement", """
        GreedyLoadBalancingStrategy RandomStrategy byte_size_load_fn
    """),
    **from_module("contrib.training", f"{_TRAINING}.sampling", """
        rejection_sample resample_at_rate stratified_sample weighted_resample
    """),
    **from_module("contrib.training", f"{_TRAINING}.state_saver", """
        NextQueuedSequenceBatch SequenceQueueingStateSaver
    """),
    **from_module("contrib.training", f"{_TRAINING}.sequence_batches", """
        batch_sequences_with_states
    """),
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

    **from_module("contrib.opt", f"{_OPT}.adam", """
        AdaMaxOptimizer AdamGSOptimizer LazyAdamGSOptimizer LazyAdamOptimizer NadamOptimizer
    """),
    **from_module("contrib.opt", f"{_OPT}.external", """
        ExternalOptimizerInterface ScipyOptimizerInterface
    """),
    **from_module("contrib.opt", f"{_OPT}.ggt", "GGTOptimizer"),
    **from_module("contrib.opt", f"{_OPT}.scaled", "LARSOptimizer RegAdagradOptimizer"),
    **from_module("contrib.opt", f"{_OPT}.shampoo", "ShampooOptimizer"),
    **from_module("contrib.opt", f"{_OPT}.signs", "AddSignOptimizer PowerSignOptimizer"),
    **from_module("contrib.opt", f"{_OPT}.weight_decay", """
        AdamWOptimizer DecoupledWeightDecayExtension MomentumWOptimizer
        extend_with_decoupled_weight_decay
    """),
    **from_module("contrib.opt", f"{_OPT}.worker_copies", """
        AGNCustomGetter ElasticAverageCustomGetter ModelAverageCustomGetter
    """),
    **from_module("contrib.opt", f"{_OPT}.worker_rounds", """
        AGNOptimizer ElasticAverageOptimizer ModelAverageOptimizer
    """),
    **from_module("contrib.opt", f"{_OPT}.wrappers", """
        DropStaleGradientOptimizer MovingAverageOptimizer MultitaskOptimizerWrapper
        VariableClippingOptimizer clip_gradients_by_global_norm
    """),
    **from_module(f"{_DEEP_OPT}.matrix_functions", f"{_OPT}.matrix_roots", """
        matrix_inverse_pth_root matrix_square_root
    """),
    **from_module(f"{_DEEP_OPT}.sign_decay", f"{_OPT}.signs", """
        get_cosine_decay_fn get_linear_decay_fn get_restart_decay_fn
    """),

    **from_module("contrib.learn", f"{_LEARN}.mode_keys", "ModeKeys"),
    **from_module(_PREPROCESSING, f"{_LEARN}.text", """
        ByteProcessor TOKENIZER_RE VocabularyProcessor tokenizer
    """),
    **from_module(_PREPROCESSING, f"{_LEARN}.vocabulary", "CategoricalVocabulary"),
    **from_module(_PREPROCESSING, f"{_LEARN}.categorical", """
        CategoricalProcessor setup_processor_data_feeder
    """),
    **from_module(_DATASETS, f"{_LEARN}.datasets", "DATASETS SYNTHETIC load_dataset make_dataset"),
    **from_module(_DATASETS, f"{_LEARN}.datasets.base", "load_boston load_iris"),
    **from_module(f"{_DATASETS}.base", f"{_LEARN}.datasets.base", """
        Dataset Datasets load_csv_with_header load_csv_without_header maybe_download retry
        shrink_csv urlretrieve_with_retry
    """),
    **from_module(f"{_DATASETS}.mnist", f"{_LEARN}.datasets.mnist", """
        DEFAULT_SOURCE_URL DataSet dense_to_one_hot extract_images extract_labels load_mnist
        read_data_sets
    """),
    **from_module(f"{_DATASETS}.synthetic", f"{_LEARN}.datasets.synthetic", "circles spirals"),
    **from_module(f"{_DATASETS}.text_datasets", f"{_LEARN}.datasets.text_datasets", """
        DBPEDIA_URL load_dbpedia maybe_download_dbpedia
    """),
    **from_module("examples.tutorials.mnist.mnist", "tfcompat.contrib.mnist_tutorial", """
        IMAGE_PIXELS IMAGE_SIZE NUM_CLASSES evaluation inference loss training
    """),
}

MODULE_HOMES = {
    f"{_DEEP_TRAINING}.evaluation": "tf_slim.training.evaluation",
    f"{_DEEP_TRAINING}.training": "tf_slim.training.training",
    f"{_DEEP_TRAINING}.sampling_ops": f"{_TRAINING}.sampling",
    f"{_DEEP_TRAINING}.sequence_queueing_state_saver": f"{_TRAINING}.state_saver",
    **spread({
        under(_DEEP_OPT, "agn_optimizer elastic_average_optimizer model_average_optimizer"):
            f"{_OPT}.worker_copies",
    }),
    f"{_DEEP_OPT}.external_optimizer": f"{_OPT}.external",
    "contrib.learn.python.learn.datasets.synthetic": f"{_LEARN}.datasets.synthetic",
}

ADVICE = spread({
    f"{_DEEP_OPT}.weight_decay_optimizers.ShampooWOptimizer":
        "Use tf.contrib.opt.extend_with_decoupled_weight_decay(tf.contrib.opt.ShampooOptimizer).",
})
