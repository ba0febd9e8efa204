"""What old code needs from Gym."""

from tfcompat.names.libraries import OURS, Call, same

LAST_OLD_RELEASE = (0, 25)
_HERE = f"{OURS}.gym"

NAMES = {"gym:Env": same(_HERE, "seed")}
REPLACED = {"gym": same(_HERE, "ObservationWrapper RewardWrapper Wrapper")}
CALLS = {"gym": {"make": Call(through=f"{_HERE}:make")}}

# Environments that are gone, and whose next version only mended details.
SUCCESSORS = {
    "BipedalWalker-v2": "BipedalWalker-v3", "BipedalWalkerHardcore-v2": "BipedalWalkerHardcore-v3",
    "FrozenLake-v0": "FrozenLake-v1", "FrozenLake8x8-v0": "FrozenLake8x8-v1",
    "Pendulum-v0": "Pendulum-v1",
}
