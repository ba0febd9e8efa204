"""The install command that `tfcompat check` makes of imports and of requirements.txt."""

from pathlib import Path

import pytest

from tfcompat.check import installed
from tfcompat.check.project import Project

START, END = "python -m pip install ", ' "numpy<2.6"'


@pytest.fixture(autouse=True)
def packages(monkeypatch):
    versions = {"tensorflow": "2.22.1", "numpy": "2.5.0"}
    modules = {"tensorflow", "numpy", "tf_keras", "tf_slim", "tensorflow_estimator"}
    monkeypatch.setattr(installed, "version", versions.get)
    monkeypatch.setattr(installed, "has", modules.__contains__)
    monkeypatch.setattr(installed, "homes", lambda package: [])
    return versions, modules


def installation(listed, source=""):
    Path("requirements.txt").write_bytes(listed if isinstance(listed, bytes) else listed.encode())
    Path("main.py").write_text(source, "utf-8")
    return Project(["main.py"]).installation


def arguments(listed, source=""):
    command = installation(listed, source).command or START + END
    assert command.startswith(START) and command.endswith(END)
    return command[len(START) : -len(END)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_old_pins_and_tensorflow_are_left_out(encoding, newline):
    lines = ["jieba==0.39 # é", "tensorflow-gpu==1.13.1", "numpy==1.16.2", "", "librosa == 0.5.1"]
    made = installation(newline.join(lines).encode(encoding))
    assert made.command == f"{START}jieba librosa{END}"
    (note,) = made.notes
    assert "tensorflow-gpu==1.13.1" in note


@pytest.mark.parametrize(
    "listed, source, expected",
    [
        ("", "import cv2, tensorflow_hub", 'opencv-python "tensorflow-hub==0.6.0"'),
        ("", "def unused():\n  import cv2", ""),
        ("", "import not_here", ""),
        ("tensorflow_hub>=0.1", "", '"tensorflow-hub==0.6.0"'),
        ("sklearn\nPIL\nKeras==2.2.4\nenum34\npkg-resources==0.0.0", "", "scikit-learn pillow"),
        ("opencv-contrib-python", "import cv2", "opencv-contrib-python"),
        ("python-thing==1", "import thing", "python-thing"),
        ("a; python_version < '3'\nb; python_version >= '3'", "", "b"),
        ("a==1 \\\n  --hash=sha256:00\nb=1.0=py37_0", "", "a b"),
        ("astor\ngast\nunused\nused", "import used", "used"),
        ("-i https://example.com/simple\nprivate\ntqdm", "import private", "tqdm"),
        (
            "-e git+https://example.com/a/b.git@v1",
            "import b",
            '"b @ git+https://example.com/a/b.git@v1"',
        ),
        ("https://example.com/tensorflow_gpu-1.13.1-cp37-none-any.whl", "", ""),
    ],
)
def test_what_the_command_installs(listed, source, expected):
    assert arguments(listed, source) == expected


def test_included_files_are_read_once():
    Path("more").mkdir()
    Path("more/a.txt").write_text("a\n--requirement ../requirements.txt\n-r absent.txt")
    made = installation("-r more/a.txt\nb")
    assert made.command == f"{START}a b{END}" and "absent.txt" in made.notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "a; echo b",
        "a && echo b",
        "$(echo a)",
        'a" "b',
        "--target=elsewhere",
        "-e .",
        "a.whl",
        "a @ https://example.com/$(echo)",
        "a @ https://example.com/%PATH%",
        'a @ https://example.com/"b',
        "a @ file:///a",
    ],
)
def test_a_line_stays_text(line):
    assert arguments(f"{line}\ntqdm", "import a") == "tqdm"


def test_tf_keras_does_not_bring_a_second_tensorflow(packages):
    versions, modules = packages
    modules.remove("tf_keras")
    source = "import tensorflow as tf\ntf.layers.dense()"
    assert arguments("", source) == '"tf-keras==2.22.*"'
    versions["tensorflow-cpu"] = versions.pop("tensorflow")
    assert installation("", source).command == f'{START}--no-deps "tf-keras==2.22.*"'
