"""The files that make a real Pico the dog."""

import argparse
import re
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from motherdog import files, woof
from motherdog.boards import PICO, Board
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image import assembly, pack_loader, settings_file, shipped
from motherdog_tools.image.assembly import MAIN, Family
from motherdog_tools.image.bytecode import compile_module, compile_source
from motherdog_tools.image.room import folders_of
from motherdog_tools.image.shipped import GIVEN, INIT, MAIN_AS_SHIPPED, PACK_SUFFIX
from motherdog_tools.image.voice import checked_sound

LOADER = f"{files.PACKAGE}/__init__.mpy"

_FIRMWARE = (MAIN, f"{files.PACKAGE}/")
_PARSER = f"{files.PACKAGE}/settings.py"
_HER_FOLDERS = (files.VOICE, *folders_of([files.PACKAGE]))
_ONLY_A_DOCSTRING = re.compile(rb'"""[^"]*"""\s*')
_NATIVE = "invalid arch"  # mpy-cross says this of @micropython.native, which a Pico can compile.


@dataclass(frozen=True)
class Contents:
    ours: dict[str, bytes]  # The keys are paths on the board.
    family: Family = field(default_factory=Family)
    others: dict[str, bytes] = field(default_factory=dict)  # These files also belong to the family.
    # If they gave a changed copy of the firmware, `ours` is made from it.
    firmware: dict[str, bytes] | None = None
    # This is the settings.txt of their copy, for a board that has none.
    first_settings: bytes | None = None

    def on_a_new_board(self, board: Board = PICO) -> dict[str, bytes]:
        """Refuse settings that do not suit it."""
        self.check_settings(board)
        settings = {files.SETTINGS: self.first_settings or settings_file.shipped_for(board)}
        return settings | self.others | self.family.files() | self.ours

    def check_settings(self, board: Board | None = None) -> None:
        """A changed parser may know settings that ours does not. Then it alone is the judge."""
        stock = assembly.flash_image()
        if self.family.settings and (self.firmware or stock).get(_PARSER) == stock[_PARSER]:
            self.family.settings.check(board)

    def with_settings(self, data: bytes) -> "Contents":
        assert self.family.settings
        settings = replace(self.family.settings, data=data)
        return replace(self, family=replace(self.family, settings=settings))

    def compiled(self) -> "Contents":
        return replace(self, ours=our_files(self.firmware))

    @property
    def bytecode_version(self) -> int | None:
        return self.ours[LOADER][1] if LOADER in self.ours else None


def our_files(firmware: dict[str, bytes] | None = None, source: bool = False) -> dict[str, bytes]:
    """main.py comes after the package, so it is never installed without it.

    It stays source, because MicroPython never runs a main.mpy.
    """
    stock = assembly.flash_image()
    package = dict(firmware or stock)
    main = package.pop(MAIN)
    records = {MAIN_AS_SHIPPED: stock[MAIN], shipped.LISTING: shipped.listing(shipped.ours())}
    return (package if source else _packed(package, stock)) | {MAIN: main} | records


def _packed(package: dict[str, bytes], stock: dict[str, bytes]) -> dict[str, bytes]:
    loose, pack = {}, b""
    places: dict[bytes, int] = {}
    for path, data in package.items():
        if not path.endswith(".py"):
            loose[path] = data
            continue
        if data != stock.get(path):
            loose[path + GIVEN] = data
        # A package needs no __init__ on MicroPython, and even an empty one takes a millisecond.
        empty_init = path.endswith("/__init__.py") and _ONLY_A_DOCSTRING.fullmatch(data)
        if path != INIT and not empty_init:
            name, code = path.removeprefix(files.PACKAGE), _compile(path, data, stock)
            places[(name.rpartition("/")[0] or "/").encode()] = pack_loader.FOLDER
            places[f"{name.removesuffix('.py')}.mpy".encode()] = len(pack)
            pack += len(code).to_bytes(pack_loader.LENGTH_BYTES, "little") + code
    # The loader fits only this pack. With its own name, the old pair works until the swap.
    pack_path = f"{files.PACKAGE}/{zlib.crc32(pack):08x}{PACK_SUFFIX}"
    loader = b"\n" + Path(pack_loader.__file__).read_bytes()
    loader += f"__path__ = mount_pack({pack_path!r}, {places})\n".encode()
    return loose | {pack_path: pack, LOADER: _compile(INIT, package[INIT], stock, loader)}


def _compile(path: str, source: bytes, stock: dict[str, bytes], ending: bytes = b"") -> bytes:
    # In somebody else's code, what looks like a constant may be none.
    compiler = compile_module if source == stock.get(path) else compile_source
    try:
        # The package's name stays, because a fault's lines are told from a library's by it.
        return compiler(path.removeprefix("/lib/"), source + ending)
    except SyntaxError as error:
        raise BadInput(f"mpy-cross cannot compile {path[1:]}: {error}. Add --source.")


def wrong_compiler(micropython: str) -> BadInput:
    series = ".".join(micropython.split(".")[:2])
    return BadInput(
        f"this mpy-cross does not make bytecode for MicroPython {micropython}. "
        f'Run: pip install "mpy-cross=={series}.*"'
    )


def add_contents_arguments(parser: argparse.ArgumentParser) -> None:
    assembly.add_build_argument(parser)
    assembly.add_family_arguments(parser)
    add = parser.add_argument
    add(
        "--source",
        action=argparse.BooleanOptionalAction,
        help="install her as .py files that Thonny can open; --no-source compiles her again",
    )
    add("--firmware", type=Path, metavar="DIR", help="your changed copy of firmware/")
    add(
        "--files", type=Path, metavar="DIR", help="more files for her flash, such as lib/ssd1306.py"
    )


def gather_as_asked(args: argparse.Namespace, source: bool) -> Contents:
    """Gather what the flags of `add_contents_arguments` name."""
    given = (args.settings, args.voice, args.extras, args.build, args.firmware, args.files)
    return gather(*given, source=source)


def gather(
    settings: Path | None = None,
    voice: str | None = None,
    extras: Path | None = None,
    build: str | None = None,
    firmware: Path | None = None,
    folder: Path | None = None,
    source: bool = False,
) -> Contents:
    """Check the family's files, and make the firmware ready."""
    others = {} if firmware is None else _checked(assembly.read_firmware(firmware), firmware)
    theirs = {path: others.pop(path) for path in [*others] if path.startswith(_FIRMWARE)}
    if firmware and INIT not in theirs:
        raise BadInput(f"{firmware} has no motherdog/__init__.py. Name a copy of firmware/.")
    first_settings = others.pop(files.SETTINGS, None)
    if first_settings == paths.SETTINGS.read_bytes():
        first_settings = None  # Our own settings.txt suits only a Pico.
    if folder:
        given = _checked(assembly.read_files(folder, assembly.LARGEST_FLASH_BYTES), folder)
        _check_names(given, folder)
        if given.pop(files.SETTINGS, None) is not None and not settings:
            settings = folder / files.SETTINGS[1:]
            if build:
                raise BadInput(
                    f"--build would replace {settings}. Give it with --settings, or take it out."
                )
        others |= given
    family = assembly.read_family(None, voice, extras)
    family = replace(family, settings=assembly.read_settings(settings, build))
    if family.extras is not None:
        _check_syntax(extras, family.extras)  # It goes as source, for Thonny.
    contents = Contents(our_files(theirs, source), family, others, theirs or None, first_settings)
    contents.check_settings()
    return contents


def _check_names(given: dict[str, bytes], folder: Path) -> None:
    folders = folders_of(given)
    for path in sorted({*given, *folders}):
        if path in (MAIN, files.PACKAGE, *shipped.SHADOWS):
            raise BadInput(f"{folder} has {path[1:]}, which is her firmware. Use --firmware.")
        if path in ((files.SETTINGS, files.EXTRAS) if path in folders else _HER_FOLDERS):
            raise BadInput(f"{folder} has {path[1:]}, a name that she needs herself. Rename it.")


def _checked(flash: dict[str, bytes], folder: Path) -> dict[str, bytes]:
    """Refuse a syntax error or a bad sound, and turn down a sound that is too loud."""
    stock = assembly.flash_image()
    for path, data in flash.items():
        if data != stock.get(path) and path.endswith(".py"):
            _check_syntax(getattr(data, "origin", folder), data)
        elif data != stock.get(path) and path.endswith(woof.SUFFIX):
            flash[path] = checked_sound(Path(path[1:]), data)
    return flash


def _check_syntax(where: object, source: bytes) -> None:
    try:
        compile_source("checked.py", source)
    except SyntaxError as error:
        if _NATIVE not in str(error):
            raise BadInput(f"{where}, {error}. Mend that line, and try `mother-dog sim` first.")
