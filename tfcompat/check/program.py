"""The program's own modules, functions and classes, and what the code of each one leads to."""

from __future__ import annotations

from typing import NamedTuple, Optional, Sequence, Tuple

from tfcompat.check.findings import Blocker, Place
from tfcompat.core.aliases import Binding, Scope

# Steps of a `Reference` that are not attributes.
CALL, SUPER = "()", "super()"
MAX_STEPS = 8
# Among the words of a body, it stands for an attribute whose name is computed.
ANY_WORD = "*"
# The errors that the handlers around a line are there for.
Caught = Tuple[type, ...]
Value = Optional[Binding]


class Own(Binding):
    """Something of the program's, and so without a dotted name."""

    name = ""

    def __init__(self) -> None:
        pass


class Edge(NamedTuple):
    """One body runs another, with this chance."""

    target: Body
    chance: int
    caught: Caught = ()


class Call(NamedTuple):
    """A call, or if `arguments` is None only a mention, of what is known once all is read."""

    target: Own
    chance: int
    caught: Caught
    arguments: dict[int | str, Value] | None


class Finding(NamedTuple):
    """`chance` is that of the line, given that `body` runs."""

    blocker: Blocker
    body: Body
    chance: int


class Member(NamedTuple):
    """An attribute that is read from a parameter, or assigned to it."""

    owner: Parameter
    name: str
    place: Place
    body: Body
    chance: int


class Body(Own):
    """Code that is started as a whole. `words` are the attributes that it asks any object for."""

    def __init__(self) -> None:
        self.edges: list[Edge] = []
        self.calls: list[Call] = []
        self.words: set[str] = set()


class Module(Body):
    """`main` is its `if __name__ == "__main__"` block, and `folders` hold its parts."""

    def __init__(self, path: str, folders: Sequence[str] = ()) -> None:
        super().__init__()
        self.path, self.folders, self.scope = path, folders, Scope()
        self.main: Body | None = None
        # Whether `scope` has all of its names.
        self.is_known = False
        # Those that it imports `*` from, and that were not known at the time.
        self.starred: list[Module] = []
        # A script is run by its path.
        self.is_imported = self.is_script = False


class Function(Body):
    def __init__(self, owner: Class | None) -> None:
        super().__init__()
        self.owner = owner
        self.results: list[Value] = []
        # A call of a generator or a coroutine runs nothing yet.
        self.is_lazy = False
        # Whether the first parameter is `self` or `cls`.
        self.is_bound = owner is not None


class Class(Body):
    """It has no code of its own. Its methods can run only once something has mentioned it."""

    def __init__(self, scope: Scope, bases: list[Value], has_foreign_base: bool) -> None:
        super().__init__()
        self.scope, self.bases, self.has_foreign_base = scope, bases, has_foreign_base
        self.methods: list[tuple[str, Function]] = []
        # What its methods assign to `self`. It is None where they assign several things.
        self.attributes: dict[str, Value] = {}
        self.instance, self.itself = Instance(self, True), Instance(self, False)


class Instance(Own):
    """`self` is not exact: it may be an instance of a subclass."""

    def __init__(self, of: Class, is_exact: bool) -> None:
        self.of, self.is_exact = of, is_exact


class Parameter(Own):
    def __init__(self, function: Function, position: int, keyword: str) -> None:
        self.function, self.position, self.keyword = function, position, keyword


class Reference(Own):
    """What `steps` lead to from `origin`. It is doubtful if it was assigned under a condition."""

    def __init__(self, origin: Own, steps: Sequence[str], is_doubtful: bool = False) -> None:
        if isinstance(origin, Reference):
            steps, is_doubtful = (*origin.steps, *steps), is_doubtful or origin.is_doubtful
            origin = origin.origin
        self.origin: Own = origin
        self.steps: Sequence[str] = steps
        self.is_doubtful: bool = is_doubtful
