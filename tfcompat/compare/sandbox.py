"""Runs a command that sees every file, but whose changes go to a folder of its own.

This is a script: `sandbox.py FOLDER [PATH...] -- COMMAND...`, where the command may write near
each PATH. It uses Linux's mount namespace and overlay file system, so it holds for native code and
child processes, and copies only the files that change.
"""

from __future__ import annotations

import ctypes
import os
import re
import sys
from typing import Iterator

REFUSED = 97
_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 32, 4096, 16384, 1 << 18
_NOT_FILES = "/proc", "/sys", "/dev"


def _call(name: str, *arguments: object) -> None:
    given = [os.fsencode(each) if isinstance(each, str) else each for each in arguments]
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*given):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")


def _mount(kind: str | None, target: str, flags: int = 0, options: str | None = None) -> None:
    _call("mount", kind, target, kind, ctypes.c_ulong(flags), options)


def _enter_a_namespace() -> bool:
    """Says whether it took a user namespace, as it does for anyone but root."""
    user, group = os.geteuid(), os.getegid()
    try:
        _call("unshare", _NEW_MOUNTS)
        return False
    except PermissionError:
        _call("unshare", _NEW_USER | _NEW_MOUNTS)
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    return True


def _is_within(path: str, *folders: str) -> bool:
    return any((path + "/").startswith(each.rstrip("/") + "/") for each in folders)


def _mount_points() -> list[str]:
    with open("/proc/self/mountinfo", "rb") as file:
        paths = [line.split()[4] for line in file]
    return [os.fsdecode(re.sub(rb"\\(\d{3})", lambda m: bytes([int(m[1], 8)]), p)) for p in paths]


def _to_cover(folder: str, mounts: list[str]) -> Iterator[str]:
    """An overlay would hide the mounts below it, so such a folder's parts get one each."""
    if folder in _NOT_FILES or not os.access(folder, os.R_OK | os.X_OK):
        return
    if not any(each != folder and _is_within(each, folder) for each in mounts):
        if not os.statvfs(folder).f_flag & os.ST_RDONLY:
            yield folder
        return
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            yield from _to_cover(entry.path, mounts)


def _held(path: str) -> str:
    """A name that has no commas, and stays good when the path is covered."""
    return f"/proc/self/fd/{os.open(path, os.O_PATH)}"


def _cover(folder: str, lower: str, layer: str, is_user: bool) -> bool:
    for part in "upper", "work":
        os.makedirs(f"{layer}/{part}")
    os.chmod(f"{layer}/upper", os.stat(lower).st_mode & 0o7777 | 0o700)
    options = f"lowerdir={lower},upperdir={layer}/upper,workdir={layer}/work"
    try:
        _mount("overlay", folder, 0, options + (",userxattr" if is_user else ",redirect_dir=on"))
    except OSError:
        return False
    return True


def _own_top(path: str, covered: list[str]) -> str:
    """The highest of the user's own folders that lead to `path` without one of another's."""
    top, folder = "", os.path.realpath(path)
    while _is_within(folder, *covered) and folder not in covered:
        if os.path.isdir(folder):
            status = os.stat(folder)
            if (status.st_uid, status.st_gid) != (os.geteuid(), os.getegid()):
                return top or (folder if os.access(folder, os.W_OK) else "")
            top = folder
        folder = os.path.dirname(folder)
    return ""


def protect(scratch: str, named: list[str]) -> None:
    here = os.getcwd()
    mounts = _mount_points()
    folders = [*_to_cover("/", mounts), *_to_cover("/dev/shm", mounts)]
    own = {_own_top(each, folders) for each in (here, *named)} - {""}
    is_user = _enter_a_namespace()
    _mount(None, "/", _RECURSIVE | _PRIVATE)
    os.mkdir(f"{scratch}/trial")
    if not _cover(f"{scratch}/trial", _held(f"{scratch}/trial"), f"{_held(scratch)}/try", is_user):
        _mount("tmpfs", scratch)  # Not every file system can hold an overlay's changes.
    layers = _held(scratch)
    if is_user:
        # A user's overlay cannot copy the folders of others that lie on the way to their own.
        folders += [each for each in own if not _is_within(each, *own - {each})]
    lowers = list(map(_held, folders))
    covered = [
        folder
        for at, (folder, lower) in enumerate(zip(folders, lowers))
        if _cover(folder, lower, f"{layers}/{at}", is_user)
    ]
    if not _is_within(here, *covered) and not os.statvfs(here).f_flag & os.ST_RDONLY:
        raise OSError(f"no overlay can be put on {here}, or another file system is mounted in it")
    for point in mounts:
        is_special = _is_within(point, *_NOT_FILES) and point != "/dev/shm"
        if not is_special and not _is_within(point, *covered) and os.path.exists(point):
            flags = os.statvfs(point).f_flag
            if not flags & os.ST_RDONLY:
                kept = flags & (os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC)
                _mount(None, point, _REMOUNT | _BIND | _READ_ONLY | kept)
    _mount("tmpfs", os.path.dirname(scratch))  # Both sides' changes are in there.
    os.chdir(here)


if __name__ == "__main__":
    end = sys.argv.index("--")
    try:
        protect(sys.argv[1], sys.argv[2:end])
    except OSError as error:
        print(error, file=sys.stderr)
        sys.exit(REFUSED)
    os.execvp(sys.argv[end + 1], sys.argv[end + 1 :])
