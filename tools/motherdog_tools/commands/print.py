"""`mother-dog print`: both games, and the sheets for a bought box, as PDFs."""

import argparse
from pathlib import Path

from motherdog.boards import BOARDS
from motherdog.settings import Settings
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import replacing
from motherdog_tools.image import builds
from motherdog_tools.play.setup import load_board
from motherdog_tools.printing import PAPERS_MM

EPILOG = """Print at actual size, on card. Print Diggity Dog on one side, and Polly Pudel on both,
flipping on the long edge. big-board is the Diggity Dog board for the 3D-printed pieces: in tiles,
and whole for a print shop. box is the drilling template and the paper sleeve for a bought box.
`mother-dog play --help` shows how to draw a board.

examples:
  mother-dog print                                  everything, for A4 and for Letter
  mother-dog print polly --paper a4 --out sheets
  mother-dog print diggity --board garden.txt
  mother-dog print big-board --paper letter --build toy
  mother-dog print box
"""
GAMES = ("diggity", "big-board", "polly", "box")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("game", nargs="?", choices=GAMES, type=str.lower, help="(default: all)")
    add("--paper", choices=PAPERS_MM, type=str.lower, help="(default: both)")
    add("--board", type=Path, metavar="FILE", help="your own Diggity Dog board")
    add(
        "--build",
        default="simple",
        metavar="NAME",
        help=f"the build that the rules describe: {', '.join(builds.names())} (default: simple)",
    )
    add("--sensor", action="store_true", help="add the colour sensor's rules, whatever the build")
    add("--out", type=Path, default=Path(), metavar="DIR", help="(default: the current folder)")


def run(args: argparse.Namespace) -> int:
    from motherdog_tools.printing import big_board, diggity, polly, rules
    from motherdog_tools.printing.box import sheets as box

    if args.board and args.game in ("polly", "box"):
        other = "Polly Pudel" if args.game == "polly" else "the box"
        raise BadInput(f"--board is for Diggity Dog. Leave it out for {other}.")
    if args.out.exists() and not args.out.is_dir():
        raise BadInput(f"{args.out} is a file. Give --out a folder.")
    board = load_board(args.board)
    build = builds.find(args.build)
    chip = next(each for each in BOARDS if each.key == build.boards[0])
    pins = Settings(build.settings.read_bytes(), chip).pins()
    toy = rules.ToyFeatures(
        slide_switch="hold_pin" not in pins, sensor=args.sensor or "sda_pin" in pins
    )
    games = [args.game] if args.game else GAMES
    for paper in [args.paper] if args.paper else PAPERS_MM:
        if "diggity" in games:
            game = diggity.pdf(paper, board, toy)
            _write(args.out / f"diggity-dog-{paper}.pdf", game, "one side")
        if "big-board" in games:
            tiles = big_board.tiled(paper, board, toy)
            _write(args.out / f"diggity-dog-big-board-{paper}.pdf", tiles, "one side")
        if "polly" in games:
            _write(args.out / f"polly-pudel-{paper}.pdf", polly.pdf(paper), "both sides, long edge")
        if "box" in games:
            _write(args.out / f"mother-dog-box-{paper}.pdf", box.pdf(paper), "one side")
    if "big-board" in games:
        whole = big_board.whole(board)
        _write(args.out / "diggity-dog-big-board-whole.pdf", whole, "one sheet, at a print shop")
    return 0


def _write(path: Path, pdf: bytes, sides: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(pdf)
    print(f"Wrote {path} (print on {sides})")
