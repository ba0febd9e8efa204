"""Writes `docs/coverage.md` from the tables. Run it on the newest TensorFlow."""

from pathlib import Path

import tfcompat.v1 as tf
from tfcompat.core.overlay import descend, join
from tfcompat.core.placeholders import is_unsupported
from tfcompat.names import api
from tfcompat.views.legacy import TABLES

PAGE = Path(__file__).resolve().parents[1] / "docs" / "coverage.md"
INTRODUCTION = """\
# Coverage

Each documented module of TensorFlow 1.13.1, and how much of it works on the newest TensorFlow with
tf-keras installed. On 1.13 and 1.15 all of it is TensorFlow's own. A name that is not supported
can be imported and subclassed, and using it raises an error that names the nearest replacement.

`python tools/write_coverage_page.py` writes this page, and a test keeps it current.
"""


def gaps(module):
    """The module's names, other than modules, and those of them that are not supported."""
    found = descend(tf, module.split(".")) if module else tf
    names = [name for name, kind in api.public_members(module).items() if kind != "module"]
    return names, [name for name in names if is_unsupported(getattr(found, name))]


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def page():
    whole, partial, absent = [], [], {}
    for module in api.public_modules():
        # These are absl-py's.
        if module in ("flags", "app.flags"):
            continue
        names, missing = gaps(module)
        works = [name for name in names if name not in missing]
        title = join("tf", module)
        if missing and works:
            fewer = f"Lacks {code(missing)}" if len(missing) <= len(works) else f"Has {code(works)}"
            partial.append(f"| `{title}` | {len(works)} of {len(names)} | {fewer} |")
        elif missing:
            absent.setdefault(TABLES.advice_for(module), []).append(title)
        elif names:
            whole.append(title)
    return "\n".join(
        [
            INTRODUCTION,
            f"## Supported\n\n{code(whole)}\n",
            "## Partly supported\n\n| Module | Names | Which |\n|---|---|---|",
            *partial,
            "\n## Not supported\n\n| Modules | Advice |\n|---|---|",
            *(f"| {code(titles)} | {advice} |" for advice, titles in absent.items()),
            "",
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
