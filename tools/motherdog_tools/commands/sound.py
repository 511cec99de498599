"""`mother-dog sound import`: make a voice from a family's own recordings."""

import argparse
import math
import re
import shlex
import sys
import textwrap
from pathlib import Path

from motherdog.bones.colours import COLOURS
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import expand, is_clutter
from motherdog_tools.image import voice
from motherdog_tools.sound import limits

EXAMPLES = f"""examples:
  mother-dog sound import rex.m4a garden.mp4 --out rex        find Rex's single barks
  mother-dog sound import farben.m4a --colours --out rex      add your four colour words
  mother-dog sound import bravo.wav --cue cheer --out rex     add your own cheer
  mother-dog sound import walk.mov --from 1:05 --to 1:20 --out rex --replace
  mother-dog sim --presses 5 --voice rex --wav rex.wav        hear her with that voice

her cues (any other name is a new cue, for a part in extras.py to say):
{textwrap.fill(", ".join(voice.our_cues()), 78, initial_indent="  ", subsequent_indent="  ")}

limits:
  {limits.MAX_FILES} files, each of {limits.MAX_MINUTES} minutes and \
{limits.MAX_FILE_BYTES // 10**9} GB at most.
  Choose a part of a longer one with --from and --to.
"""


def _cue_name(text: str) -> str:
    name = text.strip().lower().replace("-", "_")
    try:
        voice.check_cue_name(name)
    except ValueError as fix:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is no cue: {fix}")
    return name


def _seconds(text: str) -> float:
    form = r"(?:(?:(\d{1,2}):)?(\d{1,3}):(?=[0-5]\d(?!\d)))?(\d{1,5}(?:[.,]\d*)?|[.,]\d+) ?s?"
    if not (time := re.fullmatch(form, text.strip().lower())):
        raise argparse.ArgumentTypeError(
            f"{text[:40]!r} is no time. Give seconds, as in 2.5, or minutes and seconds, as in 1:05"
        )
    hours, minutes, seconds = time.groups("0")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "find single barks, the four colour words or one cue in recordings"
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    action = actions.add_parser("import", help=summary, description=summary)
    parser.epilog = action.epilog = EXAMPLES
    action.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a sound file or a video"
    )
    action.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="the voice folder to make or add to"
    )
    instead = action.add_mutually_exclusive_group()
    instead.add_argument(
        "--colours",
        "--colors",
        action="store_true",
        help=f"take your words for {', '.join(COLOURS)}, in that order, from one FILE or four",
    )
    instead.add_argument(
        "--cue",
        type=_cue_name,
        metavar="NAME",
        help="use the one FILE as this cue, instead of looking for barks",
    )
    action.add_argument(
        "--from",
        dest="from_s",
        type=_seconds,
        default=0,
        metavar="TIME",
        help="start this far into each FILE: 2.5 is in seconds, and 1:05 in minutes and seconds",
    )
    action.add_argument(
        "--to", dest="to_s", type=_seconds, default=math.inf, metavar="TIME", help="stop there"
    )
    action.add_argument(
        "--track", type=int, metavar="N", help="use this sound track (default: the clearest)"
    )
    action.add_argument(
        "--replace", action="store_true", help="replace the folder's barks, or these cues"
    )


def run(args: argparse.Namespace) -> int:
    given = expand(args.files)
    # A shell that expands * itself passes the clutter on.
    recordings = [path for path in given if not is_clutter(path.name)] or given
    if args.cue and len(recordings) > 1:
        raise BadInput("--cue takes one file. Run the command once for each cue.")
    if (
        args.colours
        and len(recordings) > 1
        and not len(recordings) == len({*recordings}) == len(COLOURS)
    ):
        raise BadInput(
            "--colours takes one file with all four words, or four different files, "
            f"in the order {', '.join(COLOURS)}."
        )
    if args.from_s >= args.to_s:
        raise BadInput("--to must be later than --from. Both count from the start of the file.")
    if len(recordings) > limits.MAX_FILES:
        raise BadInput(
            f"{len(recordings)} files is past the limit of {limits.MAX_FILES}. Give fewer."
        )

    from motherdog_tools.sound.decoder import Part
    from motherdog_tools.sound.folder import VoiceFolder
    from motherdog_tools.sound.importer import import_barks, import_colours, import_cue

    part, folder = Part(args.from_s, args.to_s, args.track), VoiceFolder(args.out, args.replace)
    if args.cue:
        report = import_cue(recordings[0], part, args.cue, folder)
    elif args.colours:
        report = import_colours(recordings, part, folder)
    else:
        report = import_barks(recordings, part, folder)
    report += [f"Left out {path}: it is no recording." for path in given if path not in recordings]
    print(*report, sep="\n")
    if args.cue and args.cue not in voice.our_cues():
        print(f'This cue is new. A part plays it with: self.dog.say("{args.cue}")')
    print(f"To give her this voice: mother-dog flash --voice {_as_typed(str(args.out))}")
    return 0


def _as_typed(folder: str) -> str:
    if folder in (voice.DEFAULT, *voice.SHIPPED):
        return f"./{folder}"  # The bare name would choose the shipped voice.
    # Windows' command prompt would take single quotes as part of the name.
    return f'"{folder}"' if sys.platform == "win32" else shlex.quote(folder)
