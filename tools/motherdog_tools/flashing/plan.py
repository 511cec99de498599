"""Deciding what an update must change on the board. Nothing here does any I/O."""

import hashlib
from dataclasses import dataclass

from motherdog import files, woof
from motherdog_tools.flashing.contents import MAIN_AS_SHIPPED, Contents
from motherdog_tools.image import MAIN

BACKUP = ".bak"
# MicroPython looks in / before /lib, so a copy of the package there would run instead of ours.
SHADOWS = ("/motherdog", "/motherdog.py", "/motherdog.mpy")

Survey = dict[str, str | None]  # each file's SHA-256 by its path, and None for each folder


@dataclass(frozen=True)
class Plan:
    backups: dict[str, str]  # the new name of each thing that is moved aside
    copies: dict[str, bytes]
    removals: list[str]
    unchanged: int


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def make_plan(contents: Contents, found: Survey) -> Plan:
    wanted = contents.on_a_new_board()
    if contents.family.settings is None and files.SETTINGS in found:
        del wanted[files.SETTINGS]
    copies = {path: data for path, data in wanted.items() if found.get(path) != digest(data)}

    # All else in our folder is stale, above all a .py, which MicroPython prefers to its .mpy.
    swept = [path for path in found if f"{path}/".startswith(f"{files.PACKAGE}/")]
    if contents.family.voice is not None:
        swept += _old_voice(found)
    folders = {path[:end] for path in wanted for end in range(1, len(path)) if path[end] == "/"}
    stale = [path for path in swept if path not in (wanted if found[path] else folders)]

    in_the_way = [path for path in SHADOWS if path in found]
    in_the_way += [path for path in sorted(folders) if found.get(path) and path not in stale]
    edited = (MAIN, files.SETTINGS, files.EXTRAS)
    in_the_way += [path for path in edited if path in copies and path in found]
    if MAIN in in_the_way and found[MAIN] == found.get(MAIN_AS_SHIPPED, ""):
        in_the_way.remove(MAIN)
    return Plan(
        backups={path: _backup_name(path, found) for path in in_the_way},
        copies=copies,
        removals=sorted(stale, reverse=True),  # a folder after what it holds
        unchanged=len(wanted) - len(copies),
    )


def _old_voice(found: Survey) -> list[str]:
    """Return the voice's sounds, and their folder unless somebody keeps other things in it."""
    inside = [path for path in found if path.rpartition("/")[0] == files.VOICE]
    sounds = [path for path in inside if found[path] and path.endswith(woof.SUFFIX)]
    is_folder = files.VOICE in found and found[files.VOICE] is None
    return [*sounds, files.VOICE] if is_folder and sounds == inside else sounds


def _backup_name(path: str, found: Survey) -> str:
    """Return the first name that is free, or that holds this very file already."""
    name, number = path + BACKUP, 1
    while name in found and (found[name] is None or found[name] != found[path]):
        number += 1
        name = f"{path}{BACKUP}{number}"
    return name
