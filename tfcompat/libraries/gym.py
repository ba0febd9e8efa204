"""Gym's environments before 0.26: `reset` gave one value, `step` gave four, and `seed` existed."""

from __future__ import annotations

import collections
import hashlib
import secrets
from typing import Any, Tuple

import gym
import numpy as np

from tfcompat.core.patching import Function
from tfcompat.core.targets import resolve
from tfcompat.libraries.calls import accepts
from tfcompat.names.libraries.gym import SUCCESSORS

# The observation, the reward, whether the episode is over, and further information.
Step = Tuple[object, float, bool, object]


class _Random(np.random.RandomState):
    """Old code calls `randint`, and today's environments call `integers`."""

    def integers(self, *args: Any, **kwargs: Any) -> object:
        return self.randint(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Random, (), self.get_state()


def np_random(seed: int | None = None) -> tuple[np.random.RandomState, int]:
    """The generator starts from the first two words of the seed's hash."""
    seed = secrets.randbits(64) if seed is None else int(seed) % 2**64
    digest = hashlib.sha512(str(seed).encode()).digest()
    return _Random(np.frombuffer(digest, "<u4", 2)), seed


class _Registry(collections.UserDict):  # type: ignore[type-arg]
    def __init__(self) -> None:
        self.data = self.env_specs = gym.envs.registry

    def all(self) -> list[object]:
        return list(self.values())


registry = _Registry()


def seed(env: gym.Env, seed: int | None = None) -> list[int]:
    env.unwrapped.np_random, used = np_random(seed)
    return [used]


class _OldEnv(gym.Env):
    """Stands for one of today's environments, in which programs also read and set the state."""

    _today: gym.Env

    def __init__(self, today: gym.Env) -> None:
        object.__setattr__(self, "_today", today)

    def __getattribute__(self, name: str) -> object:
        if name in vars(_OldEnv) or name.startswith("__") or name == "_today":
            return object.__getattribute__(self, name)
        # There was one wrapper around the environment, where there are now several.
        found = getattr(self._today, "unwrapped" if name == "env" else name)
        return _OldEnv(found) if isinstance(found, gym.Env) else found

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._today, name, value)

    def seed(self, value: int | None = None) -> list[int]:
        return seed(self._today, value)

    def reset(self) -> object:
        return self._today.reset()[0]

    def step(self, action: object) -> Step:
        observation, reward, has_ended, is_cut_short, info = self._today.step(action)
        return observation, reward, has_ended or is_cut_short, info

    def render(self, mode: str = "human") -> object:
        # If the mode stayed set, every later step would draw too.
        inner = self._today.unwrapped
        inner.render_mode = mode
        try:
            return inner.render()
        finally:
            inner.render_mode = None


class Wrapper(gym.Wrapper):
    def seed(self, seed: int | None = None) -> list[int]:
        return self.env.seed(seed)


class ObservationWrapper(Wrapper):
    def reset(self, **kwargs: object) -> object:
        return self.observation(self.env.reset(**kwargs))

    def step(self, action: object) -> Step:
        observation, reward, done, info = self.env.step(action)
        return self.observation(observation), reward, done, info


class RewardWrapper(Wrapper):
    def step(self, action: object) -> Step:
        observation, reward, done, info = self.env.step(action)
        return observation, self.reward(reward), done, info


class TimeLimit(Wrapper):
    def __init__(self, env: gym.Env, max_episode_steps: int) -> None:
        super().__init__(env)
        self._max_episode_steps, self._elapsed_steps = max_episode_steps, 0

    def reset(self, **kwargs: object) -> object:
        self._elapsed_steps = 0
        return self.env.reset(**kwargs)

    def step(self, action: object) -> Step:
        observation, reward, done, info = self.env.step(action)
        self._elapsed_steps += 1
        return observation, reward, done or self._elapsed_steps >= self._max_episode_steps, info


def make(real: Function, id: str, **options: Any) -> gym.Env:
    if "render_mode" in options:  # Only a program for today's Gym passes this.
        return real(id, **options)
    id = SUCCESSORS.get(id, id)
    spec = gym.envs.registry.get(id)
    entry = spec and spec.entry_point
    kind = resolve(entry) if isinstance(entry, str) else entry
    if not isinstance(kind, type) or accepts(kind.reset, "seed"):  # type: ignore[attr-defined]
        today = real(id, **{"disable_env_checker": True, **options})
        seed(today)
        return _OldEnv(today)
    # The program's own environment already has the old methods, which today's wrappers refuse.
    env = kind(**{**spec.kwargs, **options})
    env.spec = spec
    return TimeLimit(env, spec.max_episode_steps) if spec.max_episode_steps else env
