"""Writes `docs/coverage.md` from the tables. Run it on the newest TensorFlow."""

import textwrap
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import tfcompat.v1 as tf
from tfcompat.core.overlay import descend, join
from tfcompat.core.placeholders import is_unsupported
from tfcompat.names import api
from tfcompat.views.legacy import TABLES

PAGE = Path(__file__).resolve().parents[1] / "docs" / "coverage.md"
INTRODUCTION = """\
# Coverage

This page shows how much of TensorFlow 1.13.1's documented API works on the newest TensorFlow, with
tf-keras installed. To find out about your own code, run `tfcompat check .` instead. On TensorFlow
1.13 and 1.15 you get that release's own modules, so this page does not apply.

Each row counts the functions, classes and constants of a module and of the modules inside it. You
can import and subclass a missing name, but using it raises an error that gives the nearest
replacement.

`python tools/write_coverage_page.py` writes this page, and a test keeps it current.
"""
# These are absl-py's.
LEFT_OUT = ("flags", "app.flags")


class Module(NamedTuple):
    path: str
    supported: list
    missing: list

    @property
    def title(self):
        return join("tf", self.path)

    @property
    def area(self):
        """The row that counts this module, such as `tf.keras` or `tf.contrib.rnn`."""
        depth = 3 if self.path.startswith("contrib.") else 2
        return ".".join(self.title.split(".")[:depth])


def survey(path):
    found = descend(tf, path.split(".")) if path else tf
    names = [name for name, kind in api.public_members(path).items() if kind != "module"]
    missing = [name for name in names if is_unsupported(getattr(found, name))]
    return Module(path, [name for name in names if name not in missing], missing)


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def bullet(text):
    return textwrap.fill(
        text, 100, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
    )


def counts(modules):
    return sum(len(each.supported) for each in modules), sum(len(each.missing) for each in modules)


def table(areas):
    yield "| Module | Supported names | Missing names |\n|---|--:|--:|"
    for area, modules in areas.items():
        supported, missing = counts(modules)
        anchor = area.replace(".", "") if supported else "modules-that-are-not-supported"
        yield f"| `{area}` | {supported} | {f'[{missing}](#{anchor})' if missing else 0} |"


def gaps(modules):
    """Names whichever are fewer in each module: those that are missing, or those that work."""
    for each in modules:
        if len(each.missing) > len(each.supported) > 0:
            yield bullet(f"`{each.title}` has only {code(each.supported)}.")
        elif each.missing and each.supported:
            yield bullet(f"`{each.title}` lacks {code(each.missing)}.")
    yield from unsupported({each.title: [each] for each in modules})


def unsupported(groups):
    """The groups of modules that have no supported name, gathered by their advice."""
    by_advice = defaultdict(list)
    for title, modules in groups.items():
        if not counts(modules)[0]:
            by_advice[TABLES.advice_for(modules[0].path)].append(title)
    for advice, titles in by_advice.items():
        yield bullet(f"{code(titles)} {'are' if titles[1:] else 'is'} not supported. {advice}")


def page():
    areas = defaultdict(list)
    for module in (survey(path) for path in api.public_modules() if path not in LEFT_OUT):
        if module.supported or module.missing:
            areas[module.area].append(module)
    contrib = {area: each for area, each in areas.items() if area.startswith("tf.contrib")}
    core = {area: each for area, each in areas.items() if area not in contrib}
    lines = [INTRODUCTION, "## Core modules\n", *table(core)]
    lines += ["\n## Contrib modules\n", *table(contrib), "\n## Modules that are partly supported"]
    for area, modules in areas.items():
        if all(counts(modules)):
            lines += [f"\n### `{area}`\n", *gaps(modules)]
    lines += ["\n## Modules that are not supported\n", *unsupported(areas), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
