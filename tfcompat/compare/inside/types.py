"""Names for annotations. The reference cannot import `tfcompat.types`."""

from typing import Any, Callable, Dict, Tuple

Array = Any
Graph = Any
Operation = Any
Session = Any
Structure = Any
Tensor = Any
Function = Callable[..., Any]
# What the command tells both sides, and what they tell each other.
Message = Dict[str, Any]
Values = Dict[str, Array]
# A tensor's name, the program's line that made it, its dtype, and the type of its op.
Label = Tuple[str, str, str, str]
