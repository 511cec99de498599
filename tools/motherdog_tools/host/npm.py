"""A package from npm: fetched once into the user's cache, and checked at every use."""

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
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from motherdog_tools.host import conda
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_bytes, replacing

_LIMIT_BYTES = 10_000_000
_TIMEOUT_S = 180


@dataclass(frozen=True)
class Package:
    what: str  # Messages call the package by this name.
    name: str  # The name includes the version.
    integrity: str  # `npm view NAME dist.integrity` prints this.
    cached: Path
    then: str  # It tells the user what to do with a copy that was fetched on another computer.

    def files(self, tarball: Path | None = None) -> dict[str, bytes]:
        """Return what is in this tarball, or the cached one, or else npm's. No script is run."""
        data = b""
        if tarball is None:
            with suppress(BadInput):  # The cached copy may be missing or damaged.
                data = self._checked(self.cached, "the cached file")
        if not data:
            data = self._checked(tarball, str(tarball)) if tarball else self._download()
            # If the cache is read-only, that only costs time.
            with suppress(BadInput), replacing(self.cached) as draft:
                draft.write_bytes(data)
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            opened = ((entry.name, archive.extractfile(entry)) for entry in archive)
            return {name.removeprefix("package/"): file.read() for name, file in opened if file}

    def _by_hand(self) -> str:
        return f"`npm pack {self.name}` on any computer, and {self.then}."

    def _checked(self, tarball: Path, called: str) -> bytes:
        data = read_bytes(tarball, "package", _LIMIT_BYTES)
        if "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode() != self.integrity:
            raise BadInput(
                f"{called} has the wrong checksum for {self.what}. Run {self._by_hand()}"
            )
        return data

    def _download(self) -> bytes:
        # Beside npm.cmd lies a shell script called npm, which Python 3.12.0 would find first.
        program = "npm.cmd" if sys.platform == "win32" else "npm"
        search = node_path(program, f" Or run {self._by_hand()}")
        print(f"Fetching {self.name} with npm. This happens once.", file=sys.stderr)
        npm = shutil.which(program, path=search) or program
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                done = subprocess.run(
                    [npm, "pack", self.name, "--loglevel=error"],
                    cwd=folder,
                    env=os.environ | {"PATH": search},
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=_TIMEOUT_S,
                    check=False,
                )
                complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            except subprocess.TimeoutExpired:
                complaint = f"no answer in {_TIMEOUT_S} s"
            except OSError as error:
                complaint = str(error)
            for tarball in Path(folder).glob("*.tgz"):
                return self._checked(tarball, "what npm fetched")
        raise BadInput(
            f"npm could not fetch {self.what} ({complaint or 'no reason given'}). "
            f"Check the connection and try again. Or run {self._by_hand()}"
        )


def node_path(program: str, other_way: str = "") -> str:
    """Return a PATH that holds this program of Node.js: the user's, or else conda-forge's."""
    own = user_cache_path("mother-dog") / "node"
    search = os.pathsep.join([os.environ.get("PATH", os.defpath), str(own / "bin"), str(own)])
    if not shutil.which(program, path=search):
        print(f"There is no {program} here, so fetching it from conda-forge.", file=sys.stderr)
        conda.install("nodejs", own, f"Install Node.js 18 or later if you prefer.{other_way}")
    return search
