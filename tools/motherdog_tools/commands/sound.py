"""`mother-dog sound import`: make a voice from a family's own recordings."""

import argparse
import shlex
import sys
import textwrap
from pathlib import Path

from motherdog_tools import voice
from motherdog_tools.errors import BadInput
from motherdog_tools.sound import limits
from motherdog_tools.userfiles import expand, is_clutter

EXAMPLES = f"""examples:
  mother-dog sound import rex.mp3 garden.wav --out rex        find Rex's single barks
  mother-dog sound import rot.wav --cue bone_red --out rex    add your own word for red
  mother-dog sim --presses 5 --voice rex --wav rex.wav        hear her with that voice

her cues (any other name is a new cue, for a part in extras.py to say):
{textwrap.fill(", ".join(voice.our_cues()), 78, initial_indent="  ", subsequent_indent="  ")}

limits:
  {limits.MAX_FILES} files, each of {limits.MAX_MINUTES} minutes and \
{limits.MAX_FILE_BYTES // 10**6} MB at most. Nothing is ever overwritten.
"""


def _cue_name(text: str) -> str:
    name = text.strip().lower().replace("-", "_")
    try:
        voice.check_cue_name(name)
    except ValueError as fix:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is no cue: {fix}")
    return name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "find the single barks in recordings, or replace one cue"
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    action = actions.add_parser("import", help=summary, description=summary)
    parser.epilog = action.epilog = EXAMPLES
    action.add_argument("files", nargs="+", type=Path, metavar="FILE", help="WAV, FLAC, Ogg or MP3")
    action.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="the voice folder to make or add to"
    )
    action.add_argument(
        "--cue",
        type=_cue_name,
        metavar="NAME",
        help="use the one FILE as this cue, instead of looking for barks",
    )


def run(args: argparse.Namespace) -> int:
    given = expand(args.files)
    # A shell that expands * itself passes the clutter on.
    recordings = [path for path in given if not is_clutter(path.name)] or given
    if args.cue and len(recordings) > 1:
        raise BadInput("--cue takes one file. Run the command once for each cue.")
    if len(recordings) > limits.MAX_FILES:
        raise BadInput(
            f"{len(recordings)} files is past the limit of {limits.MAX_FILES}. Give fewer."
        )

    from motherdog_tools.sound.importer import import_barks, import_cue

    if args.cue:
        report = import_cue(recordings[0], args.cue, args.out)
    else:
        report = import_barks(recordings, args.out)
    report += [f"Left out {path}: it is no recording." for path in given if path not in recordings]
    print(*report, sep="\n")
    if args.cue and args.cue not in voice.our_cues():
        print(f'This cue is new. A part plays it with: self.dog.say("{args.cue}")')
    print(f"To give her this voice: mother-dog flash --voice {_as_typed(str(args.out))}")
    return 0


def _as_typed(folder: str) -> str:
    if folder in (voice.DEFAULT, *voice.SHIPPED):
        return f"./{folder}"  # the bare name would choose the shipped voice
    # Windows' command prompt would take single quotes as part of the name.
    return f'"{folder}"' if sys.platform == "win32" else shlex.quote(folder)
