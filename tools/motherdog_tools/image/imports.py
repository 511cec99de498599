"""Warnings about imports that will go wrong on the board."""

import ast
from collections.abc import Collection, Iterable, Iterator

from motherdog import files
from motherdog.boards import Board
from motherdog_tools.virtual.runtime.frozen import FROZEN

# help("modules") lists these on a Pico. A file named like one in the first list replaces it.
_REPLACEABLE = """array binascii collections errno hashlib heapq io json machine os platform random
re select struct time"""
_OTHERS = """_asyncio _onewire _rp2 _thread builtins cmath cryptolib deflate framebuf gc math
micropython sys uctypes vfs"""
_WIRELESS = "aioble bluetooth lwip mip network ntptime requests socket ssl tls webrepl websocket"
_SEARCHED = ("/", "/lib/")


def warnings(extras: bytes, paths: Collection[str], board: Board) -> Iterator[str]:
    """`paths` are those of all the files on the board."""
    for name in _REPLACEABLE.split():
        for path in _files_of(name, paths)[:1]:
            yield f"Note: {path[1:]} hides MicroPython's own {name}. If she fails, rename it."
    for name in FROZEN:
        for path in _files_of(name, paths, ["/lib/"])[:1]:
            yield f"Note: MicroPython's own {name} hides {path[1:]}. Move it out of lib/ to use it."
    built_in = {*FROZEN, *f"{_REPLACEABLE} {_OTHERS} {_WIRELESS * board.wireless}".split()}
    for name in sorted(_imported(extras)):
        # utime is another name for time.
        if not ({name, name.removeprefix("u")} & built_in or _files_of(name, paths)):
            yield (
                f"Note: {files.EXTRAS[1:]} imports {name}, which is not on the board. Put it "
                f"in a folder as lib/{name}.py, and add --files FOLDER."
            )


def _files_of(module: str, paths: Collection[str], folders: Iterable[str] = _SEARCHED) -> list[str]:
    starts = tuple(folder + module + end for folder in folders for end in ("/", ".py", ".mpy"))
    return [path for path in paths if path.startswith(starts) and path.endswith((".py", ".mpy"))]


def _imported(source: bytes) -> set[str]:
    try:
        return set(_imports_in(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return set()  # An old extras.py on the board may be anything.


def _imports_in(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module.partition(".")[0]
    elif not isinstance(node, ast.Try | ast.If):  # The author has thought of these.
        for child in ast.iter_child_nodes(node):
            yield from _imports_in(child)
