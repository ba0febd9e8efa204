"""What a legacy program needs on a GPU of today."""

from __future__ import annotations

import functools
import sys

from tfcompat import versions
from tfcompat.backend import cuda_driver, features, private, root
from tfcompat.core import settings
from tfcompat.core.patching import Function, Patch, When, patches
from tfcompat.types import Message, Session


@patches(When.LEGACY)
def _multiply_in_full_precision(patch: Patch) -> None:
    """On recent GPUs, TF32 rounds what goes into products and convolutions to 10 bits."""
    if features.HAS_TF32 and not settings.is_on(settings.TF32):
        patch.note("tf.config.experimental.enable_tensor_float_32_execution(False)")
        root.config.experimental.enable_tensor_float_32_execution(False)


@patches(When.LEGACY)
def _tell_of_an_unused_gpu(patch: Patch) -> None:
    """TensorFlow's own warning that it cannot use a GPU is below the log level that we set."""
    if features.STARTS_IN_GRAPH_MODE:
        return

    @patch.around(private.BaseSession, "__init__")
    def opening(
        real: Function,
        self: Session,
        target: str = "",
        graph: object = None,
        config: Message = None,
    ) -> None:
        real(self, target, graph, config)
        if not target and (config is None or config.device_count.get("GPU", 1)):
            _say_it_once()

    @patch.around(private.Context, "_initialize_logical_devices")
    def starting_eagerly(real: Function, self: object) -> None:
        real(self)
        _say_it_once()


@functools.lru_cache(maxsize=None)
def _say_it_once() -> None:
    problem = why_a_gpu_is_unused()
    if problem is not None:
        print(f"tfcompat: running on the CPU, because {problem}", file=sys.stderr)


def why_a_gpu_is_unused() -> str | None:
    """With the remedy. None if TensorFlow has a GPU, or if the machine has none."""
    code = cuda_driver.start()
    if code is None or root.config.experimental.list_physical_devices("GPU"):
        return None
    if code:
        return f"NVIDIA's driver failed with error {code}. See what nvidia-smi says."
    if sys.platform == "win32" and not root.test.is_built_with_cuda():
        return "TensorFlow has no GPU support on Windows after 2.10. Use WSL 2."
    remedy = versions.cuda_remedy(features.RELEASE)
    if not root.test.is_built_with_cuda():
        return f"this TensorFlow was built without GPU support. Uninstall it. {remedy}"
    return f"TensorFlow could not load the libraries for your GPU. {remedy}"
