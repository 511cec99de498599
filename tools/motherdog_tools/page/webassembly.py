"""MicroPython's own WebAssembly build."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from motherdog_tools.host import npm

VERSION = "1.29.0-6"
PACKAGE = f"@micropython/micropython-webassembly-pyscript@{VERSION}"
INTEGRITY = (
    "sha512-kLwGPJFsLY/2aUPmzZxpvauFSmKc0SlJWVvvEttULR0poVQ6W9HV"
    "//1fUJyxrGWAxCVDw9aYqJ0LAog0ZLjYVA=="
)


@dataclass(frozen=True)
class Interpreter:
    loader: bytes  # The loader is a JavaScript module.
    wasm: bytes


def cached() -> Path:
    return user_cache_path("mother-dog") / f"micropython-webassembly-{VERSION}.tgz"


def find(tarball: Path | None = None) -> Interpreter:
    """Return the build from this npm tarball, or from the user's cache, or else from npm."""
    then = "give the file to --webassembly without unpacking it"
    package = npm.Package("MicroPython's WebAssembly build", PACKAGE, INTEGRITY, cached(), then)
    files = package.files(tarball)
    return Interpreter(files["micropython.mjs"], files["micropython.wasm"])
