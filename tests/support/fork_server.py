"""Imports TensorFlow once, and forks a fresh process for each request on standard input.

With the argument "plain" the programs run on TensorFlow alone. Otherwise a request holds the
arguments of the `tfcompat` command. Further arguments are modules to import first.
"""

import contextlib
import json
import os
import runpy
import signal
import sys

import call_record


def serve():
    """Returns only in a child, which then runs and exits as any Python process does."""
    for line in iter(sys.stdin.readline, ""):
        request = json.loads(line)
        child = os.fork()
        if child == 0:
            return request
        print(os.waitpid(child, 0)[1], flush=True)
    sys.exit()


is_plain = sys.argv[1:2] == ["plain"]
if is_plain:
    import tensorflow  # noqa: F401
else:
    import tfcompat
    from tfcompat.backend.loading import import_tensorflow
    from tfcompat.cli.main import main

    tfcompat.install()
    import_tensorflow(needs_keras=False)
with contextlib.redirect_stdout(sys.stderr):
    for name in sys.argv[1 + is_plain :]:
        __import__(name)

request = serve()
os.chdir(request["folder"])
os.environ.update(request["env"])
for number, path in enumerate([os.devnull, request["stdout"], request["stderr"]]):
    os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
signal.alarm(request["timeout"])
# A shell that starts the tests in the background has them ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
if call_record.VARIABLE in request["env"]:
    call_record.start(request["env"][call_record.VARIABLE])
if is_plain:
    sys.argv[:] = request["arguments"]
    runpy.run_path(sys.argv[0], run_name="__main__")
else:
    main(request["arguments"])
