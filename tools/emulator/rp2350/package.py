"""rp2350js: fetched once through npm, and checked at every use."""

import base64
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from motherdog_tools import conda
from motherdog_tools.errors import BadInput
from motherdog_tools.userfiles import read_bytes, replacing

VERSION = "2.0.1"
PACKAGE = f"rp2350js@{VERSION}"
# As `npm view PACKAGE dist.integrity` prints it.
INTEGRITY = (
    "sha512-8YrAAiPbzKV5hufhZBwWj4YtMCsgiwqI1qqioVPJTJjzP+j43LOb"
    "GcNjpcc9mDHnbdlJLTIJlJep4O15UQEO1g=="
)
_LIBRARY = "package/dist/cjs/"
_LIMIT_BYTES = 10_000_000
_NPM_TIMEOUT_S = 180


def cached() -> Path:
    return user_cache_path("mother-dog") / f"rp2350js-{VERSION}.tgz"


def unpack(modules: Path) -> None:
    """Put it in this folder, for NODE_PATH. None of npm's install scripts is run."""
    with tarfile.open(fileobj=io.BytesIO(_tarball())) as package:
        for entry in package:
            if entry.name.startswith(_LIBRARY) and (file := package.extractfile(entry)):
                path = modules / "rp2350js" / entry.name.removeprefix(_LIBRARY)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.read())
    # Its UF2 loader requires this package. We load the flash ourselves, so it is never called.
    (modules / "uf2.js").touch()


def node_path(program: str) -> str:
    """Return a PATH that holds this program of Node.js: the user's, or else conda-forge's."""
    own = user_cache_path("mother-dog") / "node"
    search = os.pathsep.join([os.environ.get("PATH", os.defpath), str(own / "bin"), str(own)])
    if not shutil.which(program, path=search):
        print(f"There is no {program} here, so fetching it from conda-forge.", file=sys.stderr)
        conda.install("nodejs", own, "Install Node.js 18 or later yourself if you prefer.")
    return search


def _tarball() -> bytes:
    with suppress(BadInput):  # missing or damaged
        return _checked(cached())
    data = _download()
    with suppress(BadInput), replacing(cached()) as draft:  # a read-only cache only costs time
        draft.write_bytes(data)
    return data


def _checked(tarball: Path) -> bytes:
    data = read_bytes(tarball, "emulator's package", _LIMIT_BYTES)
    if "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode() != INTEGRITY:
        raise BadInput(
            f"what npm fetched has the wrong checksum for {PACKAGE}. "
            "Check `npm config get registry`, and try again."
        )
    return data


def _download() -> bytes:
    search = node_path("npm")
    print(f"Fetching {PACKAGE} with npm. This happens once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            done = subprocess.run(
                [shutil.which("npm", path=search) or "npm", "pack", PACKAGE, "--loglevel=error"],
                cwd=folder,
                env=os.environ | {"PATH": search},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_NPM_TIMEOUT_S,
                check=False,
            )
            complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        except subprocess.TimeoutExpired:
            complaint = f"no answer in {_NPM_TIMEOUT_S} s"
        except OSError as error:
            complaint = str(error)
        for tarball in Path(folder).glob("*.tgz"):
            return _checked(tarball)
    raise BadInput(
        f"npm could not fetch the Pico 2's emulator ({complaint or 'no reason given'}). Check the "
        f"connection and try again. Or run `npm pack {PACKAGE}` on any computer, and save the "
        f"file as {cached()}"
    )
