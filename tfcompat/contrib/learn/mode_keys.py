"""The modes of `contrib.learn`'s model functions."""

from __future__ import annotations


class ModeKeys:
    """The strings are those of `tf.estimator.ModeKeys`, where `INFER` is `PREDICT`."""

    TRAIN, EVAL, INFER = "train", "eval", "infer"

    @classmethod
    def validate(cls, key: str) -> None:
        modes = cls.TRAIN, cls.EVAL, cls.INFER
        if key not in modes:
            raise ValueError(f"The mode must be one of {modes}, not {key!r}.")
