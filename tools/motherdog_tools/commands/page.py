"""`mother-dog page`: the dog and both games in one offline web page."""

import argparse
import sys
from pathlib import Path

from motherdog_tools.errors import BadInput
from motherdog_tools.userfiles import replacing

NAME = "mother-dog.html"

EPILOG = """The page runs the real firmware on MicroPython's WebAssembly build. The first run
fetches that build with npm; after that, nothing needs a network.

examples:
  mother-dog page --open
  mother-dog page --voice rex --board garden.txt --out rex.html
  mother-dog page --seed 7                    the same rolls as `mother-dog sim --seed 7`
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("--out", type=Path, default=Path(NAME), metavar="FILE", help=f"(default: {NAME})")
    add("--open", action="store_true", help="open the page in your browser")
    add("--seed", type=int, metavar="N", help="(default: a new one each time the page is opened)")
    add("--settings", type=Path, metavar="FILE", help="her settings.txt")
    add("--voice", default="default", help="big, small, or a folder from `sound import`")
    add("--board", type=Path, metavar="FILE", help="your own Diggity Dog board")
    add("--webassembly", type=Path, metavar="FILE", help="the build's .tgz, in place of npm")


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from motherdog_tools.image import flash_image
    from motherdog_tools.page import build, webassembly
    from motherdog_tools.play.setup import load_board

    out = args.out / NAME if args.out.is_dir() or not args.out.suffix else args.out
    if out.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"a browser would not open {out}. Give --out a folder or an .html file.")
    flash, board = flash_image(args.settings, args.voice), load_board(args.board)
    seed = None if args.seed is None else args.seed % (1 << 64)
    page = build.html(webassembly.find(args.webassembly), flash, board, seed).encode()
    with replacing(out) as draft:
        draft.write_bytes(page)
    print(f"Wrote {out} ({len(page) / 1e6:.1f} MB). It needs no network.")
    if args.open and not webbrowser.open(out.resolve().as_uri()):
        print(f"No browser was found. Open {out} in one yourself.", file=sys.stderr)
    return 0
