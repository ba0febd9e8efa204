"""A process that measures on request, so that several can take turns."""

import json
import os
import subprocess
import sys
import tempfile

QUIET = dict(os.environ, TF_CPP_MIN_LOG_LEVEL="3")


class Worker:
    def __init__(self, folder, *command):
        self._log = tempfile.TemporaryFile("w+")
        self._process = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            env=QUIET,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    def ask(self, **request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            self._log.seek(0)
            sys.exit(self._log.read())
        return json.loads(answer)

    def close(self):
        self._process.communicate()
