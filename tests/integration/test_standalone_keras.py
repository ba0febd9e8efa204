"""Who gets the view of Keras 2.2.4 for `import keras`, and who keeps another package."""

import importlib.util

import pytest

from tests.support.programs import output, python

HAS_KERAS = importlib.util.find_spec("keras") is not None
REPORT = "import keras\nprint(keras.__version__)\n"


def printed(folder, source, *options, env=None):
    (folder / "program.py").write_text(source)
    return output(python(*options, "program.py", cwd=folder, env=env or {})).split()


def test_a_programs_own_package_wins(tmp_path):
    (tmp_path / "keras").mkdir()
    (tmp_path / "keras" / "__init__.py").write_text("__version__ = 'mine'")
    assert printed(tmp_path, REPORT, "-m", "tfcompat", "run") == ["mine"]


@pytest.mark.skipif(not HAS_KERAS, reason="no Keras is installed")
@pytest.mark.parametrize(
    "start",
    [
        "import tensorflow, tfcompat; tfcompat.install()",
        "import tfcompat; tfcompat.install(); import tensorflow as tf; tf.enable_eager_execution()",
        "import os, tfcompat; tfcompat.install(); os.environ['TFCOMPAT_MODERN'] = 'keras'",
    ],
    ids=["host", "eager", "asked for"],
)
def test_the_installed_keras_is_kept(tmp_path, start):
    assert printed(tmp_path, f"{start}\n{REPORT}") != ["2.2.4"]


def test_modern_code_and_tf_keras_stay_as_they_were(tmp_path):
    (tmp_path / "recent.py").write_text(REPORT if HAS_KERAS else "print('none')")
    source = f"""{REPORT}
import recent, tensorflow as tf
print(keras.layers.Dense(1).name, tf.keras.layers.Dense(1).name)
try:
    import keras.ops
except ImportError as error:
    print("TFCOMPAT_MODERN=keras" in str(error))
"""
    old, recent, *rest = printed(
        tmp_path, source, "-m", "tfcompat", "run", env={"TFCOMPAT_MODERN": "recent"}
    )
    assert old == "2.2.4" != recent
    assert rest == ["dense_1", "dense", "True"]
