import re
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

HERE = Path(__file__).parent
VERSION = re.search(r'__version__ = "(.+)"', (HERE / "tfcompat/__init__.py").read_text("utf-8"))

# TensorFlow leaves these unbounded, and cannot be imported with what pip would choose.
BOUNDS = ["numpy<2.6", "protobuf<3.21; python_version < '3.8'"]
# It requires the package `tensorflow`, so it cannot be part of `[cpu]`.
KERAS_2 = "tf-keras; python_version >= '3.9'"

# Python runs this line whenever it starts. It acts only in a child of a legacy program.
START_UP = (
    'import os; os.environ.get("TFCOMPAT_CHILDREN", "0") != "0" '
    'and __import__("tfcompat.cli.child").cli.child.start()\n'
)


class BuildWithStartUp(build_py):
    def run(self):
        super().run()
        if not getattr(self, "editable_mode", False):
            Path(self.build_lib, "tfcompat.pth").write_text(START_UP)


setup(
    cmdclass={"build_py": BuildWithStartUp},
    name="tfcompat",
    version=VERSION.group(1),
    description="Run TensorFlow 1.13-style code unchanged on today's TensorFlow",
    long_description=(HERE / "README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    packages=find_packages(include=["tfcompat", "tfcompat.*"]),
    package_data={"tfcompat": ["py.typed"], "tfcompat.names": ["*.txt"]},
    python_requires=">=3.7",
    # TensorFlow is only an extra: a requirement would overwrite tensorflow-cpu, or upgrade 1.13.1.
    install_requires=[
        "fissix",
        "importlib-metadata; python_version < '3.8'",
        "keras-applications",
        "keras-preprocessing",
        "packaging",
        "six>=1.12",
        "tensorflow-estimator",
        "tf-slim",
    ],
    extras_require={
        "tensorflow": ["tensorflow", KERAS_2, *BOUNDS],
        "cuda": ["tensorflow[and-cuda]", KERAS_2, *BOUNDS],
        "cpu": ["tensorflow-cpu", *BOUNDS],
        # Its later wheels for Python 3.7 and 3.8 cannot be imported.
        "lmdb": ["lmdb", "lmdb<1.5; python_version < '3.9'"],
    },
    entry_points={"console_scripts": ["tfcompat = tfcompat.cli.main:main"]},
    classifiers=[
        "Programming Language :: Python :: 3 :: Only",
        *(f"Programming Language :: Python :: 3.{minor}" for minor in range(7, 14)),
        "Topic :: Scientific/Engineering :: Artificial Intelligence",
    ],
)
