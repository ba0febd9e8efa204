"""`pytest --calls` counts a name only when a call of it has returned."""

import pytest
import tensorflow as tf

from tests.support import call_record, supplied_names
from tests.support.programs import output


@pytest.mark.skipif(not call_record.IS_POSSIBLE, reason="it needs Python 3.12")
def test_a_mention_or_a_failed_call_does_not_count(command, script, tmp_path):
    program = script("""
        import tensorflow as tf

        tf.contrib.sparsemax.sparsemax([[1.0, 2.0]])
        tf.contrib.training.HParams(rate=1)
        tf.contrib.sparsemax.sparsemax_loss, tf.contrib.training.RandomStrategy
        for failing in (tf.contrib.learn.datasets.load_iris, tf.contrib.opt.LARSOptimizer):
            try:
                failing()
            except (NotImplementedError, TypeError):
                print("raised")
    """)
    folder = tmp_path / "calls"
    folder.mkdir()
    done = command("run", program, cwd=tmp_path, env={call_record.VARIABLE: str(folder)})
    assert output(done) == "raised\nraised\n"
    record, contrib = call_record.read(folder), tf.contrib
    called = [contrib.sparsemax.sparsemax, contrib.training.HParams]
    mentioned = [contrib.sparsemax.sparsemax_loss, contrib.training.RandomStrategy]
    failed = [contrib.learn.datasets.load_iris, contrib.opt.LARSOptimizer]
    candidates = called + mentioned + failed
    assert [each for each in candidates if supplied_names.was_called(each, record)] == called
