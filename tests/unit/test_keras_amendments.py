"""Amendments reach their targets, and what a row adapts stays as it is in Keras itself."""

import operator
import pickle

import numpy as np
import pytest

import tfcompat
import tfcompat.v1 as tf
from tfcompat import versions
from tfcompat.backend import features
from tfcompat.core.targets import resolve

pytestmark = pytest.mark.skipif(features.HAS_CONTRIB, reason="TensorFlow 1 has its own Keras")

ADAPTED = """
    backend.ctc_decode callbacks.CSVLogger callbacks.EarlyStopping callbacks.ModelCheckpoint
    models.load_model models.model_from_yaml preprocessing.image.ImageDataGenerator
    preprocessing.text.one_hot preprocessing.text.text_to_word_sequence utils.plot_model
""".split()


def real(path):
    return resolve(f"tfcompat.companions.keras:keras.{path}")


@pytest.mark.skipif(features.RELEASE < versions.NEWEST_KNOWN, reason="It lacks later changes")
def test_only_misspelt_targets_are_absent(monkeypatch):
    amendments = resolve("tfcompat.companions.keras.amendments")
    monkeypatch.setattr(amendments, "absent_targets", list(amendments.absent_targets))
    amendments.amends("backend:sofmax")(real)
    amendments.add("layers:Dens", lost=None)
    assert amendments.absent_targets == ["backend:sofmax", "layers:Dens"]


@pytest.mark.parametrize("path", ADAPTED)
def test_every_spelling_gives_one_adapted_object(path):
    find = operator.attrgetter(path)
    ours = find(tf.keras)
    assert ours is not real(path)
    assert ours is find(tf.python.keras) is find(tf.contrib.keras)
    assert pickle.loads(pickle.dumps(ours)) is ours


def test_an_adapted_callback_passes_for_the_real_one_and_survives_pickling():
    ours, theirs = tf.keras.callbacks.EarlyStopping, real("callbacks.EarlyStopping")
    with tfcompat.graph():
        copy, plain = pickle.loads(pickle.dumps(ours("auc"))), theirs("auc", mode="max")
    assert type(copy) is ours and copy.monitor_op is np.less
    assert isinstance(copy, theirs) and isinstance(plain, ours)


def test_old_arguments_reach_their_parameters():
    with tfcompat.graph():
        saver = tf.keras.callbacks.ModelCheckpoint("file", "loss", 0, False, False, "min", 3)
        words = tf.keras.preprocessing.text.text_to_word_sequence(text="One, two")
        generator = tf.keras.preprocessing.image.ImageDataGenerator(validation_split=0.25)
        images = np.zeros((8, 2, 2, 1))
        batches = generator.flow(images, None, 4, False, None, 0, None, "", "png", "validation")
    assert (saver.period, words, batches.n) == (3, ["one", "two"], 2)
