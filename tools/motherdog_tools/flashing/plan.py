"""Deciding what an update must change on the board. Nothing here does any I/O."""

from collections.abc import Container
from dataclasses import dataclass, field

from motherdog import files, woof
from motherdog.boards import PICO, Board
from motherdog_tools.image import shipped
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.contents import Contents
from motherdog_tools.image.room import folders_of
from motherdog_tools.image.shipped import GIVEN, MAIN_AS_SHIPPED, SHADOWS, Hashes, Survey, digest

BACKUP = ".bak"


@dataclass(frozen=True)
class Plan:
    backups: dict[str, str]  # Each thing that is moved aside maps to its new name.
    copies: dict[str, bytes]
    removals: list[str]
    unchanged: int
    # These edits of her source stay in place, and go on running.
    edits: list[str] = field(default_factory=list)


def is_within(path: str, top: str) -> bool:
    return f"{path}/".startswith(f"{top}/")


def make_plan(
    contents: Contents, found: Survey, board: Board = PICO, installed: Hashes | None = None
) -> Plan:
    """`installed` is what her package held before anybody edited it."""
    installed = installed or {}
    wanted = contents.on_a_new_board(board)
    if contents.family.settings is None and files.SETTINGS in found:
        del wanted[files.SETTINGS]
    edits = shipped.edits(found, installed)
    running: list[str] = []
    if contents.firmware:
        edits = [path for path in edits if not path.endswith(GIVEN)]
    else:
        # An edit goes on running for as long as our own version of its file stays the same.
        sources = [path for path in edits if path in wanted and path.endswith(".py")]
        running = [path for path in sources if installed.get(path) == digest(wanted[path])]
    copies = {
        path: data
        for path, data in wanted.items()
        if found.get(path) != digest(data) and path not in running
    }

    # All else of ours is stale, above all a .py, which MicroPython prefers to its .mpy.
    swept = [path for path in found if is_within(path, files.PACKAGE) and path not in edits]
    if contents.family.voice is not None:
        swept += _old_voice(found)
    folders = folders_of(wanted)
    needed = folders | folders_of(edits)
    stale = [path for path in swept if path not in (wanted if found[path] else needed)]

    ours = {*shipped.ours(), *installed}
    unused = [path for path in edits if path not in wanted]
    in_the_way = [path for path in SHADOWS if path in found]
    in_the_way += [path for path in unused if path in ours or path.endswith(GIVEN)]
    in_the_way += [path for path in sorted(folders) if found.get(path) and path not in stale]
    in_the_way += [path for path in copies if path in found and path not in swept]
    if MAIN in in_the_way and found[MAIN] == found.get(MAIN_AS_SHIPPED, ""):
        in_the_way.remove(MAIN)
    return Plan(
        backups={path: _backup_name(path, found) for path in in_the_way},
        copies=copies,
        removals=sorted(stale, reverse=True),  # A folder is removed after what it holds.
        unchanged=len(wanted) - len(copies),
        edits=running,
    )


def make_restore_plan(wanted: dict[str, bytes], found: Survey) -> Plan:
    """Nothing is removed: whatever is in the way is moved aside."""
    copies = {path: data for path, data in wanted.items() if found.get(path) != digest(data)}
    folders = folders_of(wanted)
    ours = shipped.ours()
    in_the_way = [path for path in copies if path in found and found[path] != ours.get(path, "")]
    in_the_way += [path for path in sorted(folders) if found.get(path)]

    # She would bark with both voices, so another voice moves aside as a whole.
    voice = {path: data for path, data in wanted.items() if is_within(path, files.VOICE)}
    old_sounds = [path for path in _old_voice(found) if found[path]]
    if voice and any(path not in voice or path in copies for path in old_sounds):
        in_the_way = [path for path in in_the_way if not is_within(path, files.VOICE)]
        in_the_way.append(files.VOICE)
        copies |= voice
    backups = {path: _backup_name(path, found, {*wanted, *folders}) for path in in_the_way}
    return Plan(backups, copies, removals=[], unchanged=len(wanted) - len(copies))


def _old_voice(found: Survey) -> list[str]:
    """Return the voice's sounds, and their folder unless somebody keeps other things in it."""
    inside = [path for path in found if path.rpartition("/")[0] == files.VOICE]
    sounds = [path for path in inside if found[path] and path.endswith(woof.SUFFIX)]
    is_folder = files.VOICE in found and found[files.VOICE] is None
    return [*sounds, files.VOICE] if is_folder and sounds == inside else sounds


def _backup_name(path: str, found: Survey, coming: Container[str] = ()) -> str:
    """Return the first name that is free, or that holds this very file already."""
    name, number = path + BACKUP, 1
    while name in coming or (name in found and (not found[name] or found[name] != found[path])):
        number += 1
        name = f"{path}{BACKUP}{number}"
    return name
