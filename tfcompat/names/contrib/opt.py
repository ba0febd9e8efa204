"""The rows of `tf.contrib.opt`."""

from tfcompat.names.rows import from_files, from_module

MOVED = {
    **from_files("contrib.opt", "tfcompat.contrib.opt", {
        "adam":
            "AdaMaxOptimizer AdamGSOptimizer LazyAdamGSOptimizer LazyAdamOptimizer NadamOptimizer",
        "external": "ExternalOptimizerInterface ScipyOptimizerInterface",
        "ggt": "GGTOptimizer",
        "scaled": "LARSOptimizer RegAdagradOptimizer",
        "shampoo": "ShampooOptimizer",
        "signs": "AddSignOptimizer PowerSignOptimizer",
        "weight_decay": """
            AdamWOptimizer DecoupledWeightDecayExtension MomentumWOptimizer
            extend_with_decoupled_weight_decay
        """,
        "worker_copies": "AGNCustomGetter ElasticAverageCustomGetter ModelAverageCustomGetter",
        "worker_rounds": "AGNOptimizer ElasticAverageOptimizer ModelAverageOptimizer",
        "wrappers": """
            DropStaleGradientOptimizer MovingAverageOptimizer MultitaskOptimizerWrapper
            VariableClippingOptimizer clip_gradients_by_global_norm
        """,
    }),
    **from_module(
        "contrib.opt.python.training.matrix_functions",
        "tfcompat.contrib.opt.matrix_roots",
        "matrix_inverse_pth_root matrix_square_root",
    ),
    **from_module("contrib.opt.python.training.sign_decay", "tfcompat.contrib.opt.signs", """
        get_cosine_decay_fn get_linear_decay_fn get_restart_decay_fn
    """),
}

MODULE_HOMES = {
    "contrib.opt.python.training.agn_optimizer": "tfcompat.contrib.opt.worker_copies",
    "contrib.opt.python.training.elastic_average_optimizer": "tfcompat.contrib.opt.worker_copies",
    "contrib.opt.python.training.model_average_optimizer": "tfcompat.contrib.opt.worker_copies",
    "contrib.opt.python.training.external_optimizer": "tfcompat.contrib.opt.external",
}

ADVICE = {
    "contrib.opt.python.training.weight_decay_optimizers.ShampooWOptimizer":
        "Use tf.contrib.opt.extend_with_decoupled_weight_decay(tf.contrib.opt.ShampooOptimizer).",
}
