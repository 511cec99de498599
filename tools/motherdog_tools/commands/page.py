"""`mother-dog page`: the dog and both games in one offline web page.

What builds the page is imported only when it runs, so that `--help` stays quick.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import replacing

NAME = "mother-dog.html"
FOLDER = "mother-dog-site"
_ENDINGS = (".html", ".htm")

EPILOG = """The page runs the real firmware on MicroPython's WebAssembly build. The first run
fetches that build with npm; after that, nothing needs a network.

examples:
  mother-dog page --open
  mother-dog page --voice rex --board garden.txt --out rex.html
  mother-dog page --hosted --out site         a folder for a web server, to install from
  mother-dog page --seed 7                    the same rolls as `mother-dog sim --seed 7`
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("--out", type=Path, metavar="FILE", help=f"(default: {NAME}, or with --hosted {FOLDER})")
    add("--hosted", action="store_true", help="write a folder for a web server, in place of a file")
    add("--open", action="store_true", help="open the page in your browser")
    add("--seed", type=int, metavar="N", help="(default: a new one each time the page is opened)")
    add("--settings", type=Path, metavar="FILE", help="her settings.txt")
    add("--voice", default="default", help="big, small, or a folder from `sound import`")
    add("--board", type=Path, metavar="FILE", help="your own Diggity Dog board")
    add("--webassembly", type=Path, metavar="FILE", help="the build's .tgz, in place of npm")


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from motherdog_tools.image.assembly import flash_image
    from motherdog_tools.page import build, webassembly
    from motherdog_tools.play.setup import load_board

    out = _folder(args.out or Path(FOLDER)) if args.hosted else _file(args.out or Path(NAME))
    flash, board = flash_image(args.settings, args.voice), load_board(args.board)
    seed = None if args.seed is None else args.seed % (1 << 64)
    html = partial(build.html, webassembly.find(args.webassembly), flash, board, seed)
    if args.hosted:
        from motherdog_tools.page import hosted

        files = {out / name: data for name, data in hosted.files(html).items()}
        page, advice = out / hosted.PAGE, "Copy it to a web server that has HTTPS."
        hosted.check_replaceable(page)
    else:
        files, page, advice = {out: html().encode()}, out, "It needs no network."
    for path, data in files.items():
        with replacing(path) as draft:
            draft.write_bytes(data)
    print(f"Wrote {out} ({sum(map(len, files.values())) / 1e6:.1f} MB). {advice}")
    if args.open and not webbrowser.open(page.resolve().as_uri()):
        print(f"No browser was found. Open {page} in one yourself.", file=sys.stderr)
    return 0


def _file(out: Path) -> Path:
    out = out / NAME if out.is_dir() or not out.suffix else out
    if out.suffix.lower() not in _ENDINGS:
        raise BadInput(f"a browser would not open {out}. Give --out a folder or an .html file.")
    return out


def _folder(out: Path) -> Path:
    if not out.is_dir() and (out.exists() or out.suffix.lower() in _ENDINGS):
        raise BadInput(f"--hosted writes several files, and {out} is one. Give --out a folder.")
    return out
