"""What tensorflow-estimator asks of TensorFlow's internals, and releases after 2.15 lack."""

from __future__ import annotations

from typing import Any, Callable

from tfcompat.errors import UnsupportedError

ESTIMATOR_API_NAME = "estimator"


class api_export:
    """Marked a symbol for the generator of the API modules, which have long been generated."""

    def __init__(self, *names: str, **options: object) -> None:
        pass

    def __call__(self, symbol: object) -> object:
        return symbol


def deprecated(*notice: object, **options: object) -> Callable[[object], object]:
    """The package would add its notice to TensorFlow's own hooks too, for the whole process."""
    return lambda symbol: symbol


def init_run_config(config: Any, tf_config: dict[str, Any]) -> None:
    """Finish a `RunConfig` that has a distribution strategy."""
    options = config._experimental_distribute
    for name in ("train_distribute", "eval_distribute"):
        strategy = getattr(options, name, None)
        if strategy and getattr(config, name):
            raise ValueError(f"`{name}` is given both directly and in `experimental_distribute`.")
        setattr(config, f"_{name}", strategy or getattr(config, name))
    jobs = tf_config.get("cluster")
    spans_tasks = getattr(options, "remote_cluster", None) or (jobs and "master" not in jobs)
    if config.train_distribute and spans_tasks:
        raise UnsupportedError(
            "An Estimator cannot use a distribution strategy across tasks after TensorFlow 2.15. "
            "Leave out `train_distribute`, and it trains on the parameter servers of TF_CONFIG."
        )
    config._distribute_coordinator_mode = None
    config._init_distributed_setting_from_environment_var(tf_config)
    config._maybe_overwrite_session_config_for_distributed_training()


def should_run_distribute_coordinator(config: object) -> bool:
    """`init_run_config` has refused every configuration that needs one."""
    return False
