"""rp2350js, from npm."""

from pathlib import Path

from platformdirs import user_cache_path

from motherdog_tools import npm

VERSION = "2.0.1"
PACKAGE = f"rp2350js@{VERSION}"
INTEGRITY = (
    "sha512-8YrAAiPbzKV5hufhZBwWj4YtMCsgiwqI1qqioVPJTJjzP+j43LOb"
    "GcNjpcc9mDHnbdlJLTIJlJep4O15UQEO1g=="
)
_LIBRARY = "dist/cjs/"


def cached() -> Path:
    return user_cache_path("mother-dog") / f"rp2350js-{VERSION}.tgz"


def unpack(modules: Path) -> None:
    """Put it in this folder, for NODE_PATH."""
    then = f"save the file as {cached()}"
    package = npm.Package("the Pico 2's emulator", PACKAGE, INTEGRITY, cached(), then)
    for name, data in package.files().items():
        if name.startswith(_LIBRARY):
            path = modules / "rp2350js" / name.removeprefix(_LIBRARY)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    # Its UF2 loader requires this package. We load the flash ourselves, so it is never called.
    (modules / "uf2.js").touch()
