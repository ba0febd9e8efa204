"""Gym's environments and wrappers, with four values from a step and one from a reset."""
import copy

import gym
import numpy as np

gym.logger.setLevel(40)
env = gym.make("CartPole-v0")
print(env.seed(1), env.reset().shape, env.action_space.n, env.spec.id, env._max_episode_steps, isinstance(env, gym.Env))
env.seed(2)
print(env.reset().tolist(), env.unwrapped.np_random.randint(100), gym.utils.seeding.np_random(5)[0].rand())
env.env.state = np.zeros(4)
observation, reward, done, info = copy.deepcopy(env).unwrapped.step(1)
print(observation.tolist(), reward, done, info)


def episode(env, action):
    env.reset()
    for steps in range(1, 999):
        observation, reward, done, _ = env.step(action)
        if done:
            return steps, observation, reward


class Shape(gym.ObservationWrapper):
    def observation(self, observation):
        return np.shape(observation)


class Sign(gym.RewardWrapper):
    def reward(self, reward):
        return int(np.sign(reward))


class Counter(gym.Env):
    def reset(self):
        self.count = 0
        return 0

    def step(self, action):
        self.count += action
        return self.count, 1.0, False, {}


wrapped = Sign(Shape(gym.make("Pendulum-v0")))
print(wrapped.seed(3), wrapped.reset(), episode(wrapped, [0.5]))
gym.envs.register("Counter-v0", entry_point="__main__:Counter", max_episode_steps=3)
print(episode(gym.make("Counter-v0"), 2))
print(episode(gym.wrappers.TimeLimit(Counter(), max_episode_steps=2), 1), "Counter-v0" in gym.envs.registry.env_specs,
      "Counter-v0" in [spec.id for spec in gym.envs.registry.all()])
lake = gym.make("FrozenLake-v0", is_slippery=False)
print(lake.reset(), lake.step(2)[:3])
