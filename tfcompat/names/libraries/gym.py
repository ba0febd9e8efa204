"""What old code needs from Gym."""

from tfcompat.names.libraries import OURS, Call, same

LAST_OLD_RELEASE = (0, 25)
_HERE = f"{OURS}.gym"

NAMES = {"gym:Env": same(_HERE, "seed"), "gym.logger": {"setLevel": "gym.logger:set_level"}}
REPLACED = {
    **dict.fromkeys(["gym", "gym.core"], same(_HERE, "ObservationWrapper RewardWrapper Wrapper")),
    **dict.fromkeys(["gym.envs", "gym.envs.registration"], same(_HERE, "registry")),
    **dict.fromkeys(["gym.wrappers", "gym.wrappers.time_limit"], same(_HERE, "TimeLimit")),
    "gym.utils.seeding": same(_HERE, "np_random"),
}
CALLS = {"gym": {"make": Call(through=f"{_HERE}:make")}}

# Environments that are gone, and whose next version only mended details.
SUCCESSORS = {
    "BipedalWalker-v2": "BipedalWalker-v3", "BipedalWalkerHardcore-v2": "BipedalWalkerHardcore-v3",
    "FrozenLake-v0": "FrozenLake-v1", "FrozenLake8x8-v0": "FrozenLake8x8-v1",
    "Pendulum-v0": "Pendulum-v1",
}
