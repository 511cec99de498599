"""`mother-dog flash`: put the dog on a connected Pico, or update her."""

import argparse

from motherdog import VERSION, files
from motherdog_tools.flashing import board_files, wiring
from motherdog_tools.flashing.board import ConnectedBoard, add_port_argument, connect
from motherdog_tools.flashing.models import pins_to_name
from motherdog_tools.flashing.update import check_that_she_starts, update
from motherdog_tools.host.terminal import say
from motherdog_tools.image import imports
from motherdog_tools.image.contents import Contents, add_contents_arguments, gather_as_asked
from motherdog_tools.image.settings_file import of_build

EXAMPLES = """The Pico needs MicroPython first; `mother-dog uf2` installs both at once.
An update keeps her settings, voice, extras, calibration and edits, unless you give new ones.

examples:
  mother-dog flash                               install or update her
  mother-dog flash --build simple                with the settings for that build of the guide
  mother-dog flash --voice big                   replace her voice
  mother-dog flash --settings my-settings.txt    her wiring stays, unless the file names it
  mother-dog flash --extras tail.py              your own parts; the old file stays as .bak
  mother-dog flash --source                      as source, to read and change in Thonny
  mother-dog flash --port COM4                   choose between two Picos
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add_port_argument(parser)
    add_contents_arguments(parser)


def run(args: argparse.Namespace) -> int:
    contents = gather_as_asked(args, source=True)
    with connect(args.port) as board:
        say(f"Found {board}.")
        source = board.has_source() if args.source is None else args.source
        with board_files.opened(board):
            old = board_files.settings(board)
            contents = _for_her_wiring(board, contents if source else contents.compiled(), old)
            plan = update(board, contents, say)
            extras, paths = board_files.read(board, files.EXTRAS), board_files.sizes(board)
        say(
            f"Files: {len(plan.copies)} copied, {plan.unchanged} unchanged, "
            f"{len(plan.removals)} removed. All verified by hash."
        )
        if plan.edits:
            say(f"Your edits stay in place: {', '.join(path[1:] for path in plan.edits)}.")
        elif source:
            say("She is source, in lib/motherdog. With --no-source she starts seconds sooner.")
        for warning in imports.warnings(extras, paths, board.model):
            say(warning)
        if settings := plan.copies.get(files.SETTINGS):
            if advice := pins_to_name(settings, board.model):
                say(advice)
                return 0
            if not old and not args.build:
                say(wiring.assumed(settings, board.model))
        check_that_she_starts(board, plan, "her files", "Run `mother-dog doctor`.")
    say(f"Mother Dog {VERSION} is running. Press her back!")
    if args.extras:
        say("If a part does nothing, `mother-dog doctor --quick` shows why she dropped it.")
    return 0


def _for_her_wiring(board: ConnectedBoard, contents: Contents, old: bytes) -> Contents:
    """Keep the board's wiring where the new settings are silent, and say what they change."""
    settings, model = contents.family.settings, board.model
    if contents.first_settings and (settings or old):
        say("Note: your firmware's settings.txt is not installed. Give it with --settings.")
    if settings is None:
        return contents
    new = wiring.keep(old, settings.data, model)
    contents = contents.with_settings(new)
    contents.check_settings(model)
    notes = [*wiring.news(old, new, model)] if old else []
    if settings.build:
        notes.append(wiring.rewired(of_build(settings.build.name).data, new, model))
    for note in filter(None, dict.fromkeys(notes)):
        say(note)
    return contents
