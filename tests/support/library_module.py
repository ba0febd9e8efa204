"""Runs one test module of an installed library as a script, and writes `outcomes.json`.

The arguments are the module's name and the tests to leave out.
"""

import fnmatch
import json
import random
import runpy
import socket
import sys
import unittest

import numpy as np

module, *left_out = sys.argv[1:]
look_up = socket.getaddrinfo


def stay_on_this_machine(host, *args, **kwargs):
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        raise socket.gaierror(f"A test asked for the host {host}")
    return look_up(host, *args, **kwargs)


def tests_in(suite):
    for each in suite:
        yield from tests_in(each) if isinstance(each, unittest.TestSuite) else [each]


def run_tests(program):
    """Every `main` of TensorFlow, absl and unittest ends here. A pass is an empty text."""
    outcomes = {}
    for test in tests_in(program.test):
        name = f"{type(test).__name__}.{test._testMethodName}"
        is_helper = test._testMethodName == "test_session"
        if not is_helper and not any(fnmatch.fnmatchcase(name, each) for each in left_out):
            random.seed(0)
            np.random.seed(0)
            result = unittest.TestSuite([test]).run(unittest.TestResult())
            outcomes[name] = "".join(text for _, text in result.errors + result.failures)
            outcomes[name] += "".join(f"Skipped: {why}" for _, why in result.skipped)
    with open("outcomes.json", "w", encoding="utf-8") as out:
        json.dump(outcomes, out)
    sys.exit()


socket.getaddrinfo = stay_on_this_machine
unittest.TestProgram.runTests = run_tests
del sys.argv[1:]
runpy.run_module(module, run_name="__main__", alter_sys=True)
unittest.main(module, sys.argv[:1])  # It had no `main` of its own.
