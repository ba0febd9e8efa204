"""Updates `names/recorded.txt` with what the legacy view gives on this TensorFlow."""

import contextlib
import json
import subprocess
import sys
import textwrap
from collections import defaultdict

from tfcompat import versions
from tfcompat.core.overlay import descend, join
from tfcompat.core.placeholders import is_unsupported
from tfcompat.names import api, recorded

HEAD = """\
# What the legacy view gives, by release. `*` is every name of a module.
# Written by tools/record_names.py.
"""
# These are absl-py's, whose version is not TensorFlow's.
FLAGS = ("flags", "app.flags", "python.platform.flags")


def look(hidden):
    """The release, and the paths that are lacking and gained without the packages `hidden`."""
    sys.modules.update(dict.fromkeys(hidden))
    import tfcompat.v1 as tf

    lacking, gained = [], []
    for path in api.public_modules() + api.inner_modules():
        module = attempt(descend, tf, path.split(".")) if path else tf
        names = {} if path in FLAGS else api.members(path)
        lacking += [join(path, name) for name in names if not works(module, name)]
        if names and not hidden and not api.is_inner_module(path):
            later = set(real_names(tf, path)) - set(names)
            gained += [join(path, name) for name in later if works(module, name)]
    return versions.loaded_release(), lacking, gained


def attempt(function, *arguments):
    with contextlib.suppress(Exception):
        return function(*arguments)


def works(module, name):
    try:
        return not is_unsupported(getattr(module, name))
    except Exception:
        return False


def real_names(view, path):
    home = attempt(view._overlay_resolver._home, path)
    return [name for name in dir(home) if not name.startswith("_")]


def in_a_new_process(*hidden):
    printed = subprocess.check_output([sys.executable, __file__, "--look", *hidden])
    release, lacking, gained = json.loads(printed.splitlines()[-1])
    return tuple(release), set(lacking), set(gained)


def current_facts():
    release, lacking, gained = in_a_new_process()
    found = {
        recorded.fact_of("lacks", release): lacking,
        recorded.fact_of("gained", release): gained,
    }
    for package in versions.companions(release) if release == recorded.RELEASES[-1] else ():
        found[f"needs:{package}"] = in_a_new_process(package)[1] - lacking
    return found


def text_of(facts):
    groups = defaultdict(lambda: defaultdict(list))
    for path in sorted(set().union(*facts.values())):
        module, _, name = path.rpartition(".")
        groups[" ".join(fact for fact in sorted(facts) if path in facts[fact])][module] += [name]
    sections = [HEAD]
    for head, modules in sorted(groups.items()):
        words = []
        for module, names in sorted(modules.items()):
            is_whole = set(names) == set(api.members(module))
            words += [f"{join('tf', module)}:", *(["*"] if is_whole else names)]
        lines = textwrap.wrap(" ".join(words), 100, break_long_words=False)
        sections.append("\n".join([f"[{head}]", *lines, ""]))
    return "\n".join(sections)


if __name__ == "__main__" and sys.argv[1:2] == ["--look"]:
    print(f"\n{json.dumps(look(sys.argv[2:]))}")
elif __name__ == "__main__":
    current = current_facts()
    recorded.FILE.write_text(text_of({**recorded.facts(), **current}), "utf-8")
