"""Installs the tf-keras that matches this TensorFlow, with the command that users are given."""

import shlex
import subprocess
import sys

from tfcompat import versions
from tfcompat.backend.loading import import_tensorflow

import_tensorflow()
if versions.loaded_release() >= (2, 16):
    _, *arguments = shlex.split(versions.companion_command("tf_keras", versions.loaded_release()))
    subprocess.run([sys.executable, *arguments], check=True)
