"""The emulator's process: rp2350js from npm, in Node.js, behind `js/driver.js`."""

import json
import os
import shutil
import subprocess
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from motherdog_tools.host import npm
from motherdog_tools.host.errors import BadInput

VERSION = "2.0.1"
INTEGRITY = (
    "sha512-8YrAAiPbzKV5hufhZBwWj4YtMCsgiwqI1qqioVPJTJjzP+j43LOb"
    "GcNjpcc9mDHnbdlJLTIJlJep4O15UQEO1g=="
)
DRIVER = Path(__file__).with_name("js") / "driver.js"
_LIBRARY = "dist/cjs/"


def cached() -> Path:
    return user_cache_path("mother-dog") / f"rp2350js-{VERSION}.tgz"


def _unpack(modules: Path) -> None:
    then = f"save the file as {cached()}"
    package = npm.Package("the emulator", f"rp2350js@{VERSION}", INTEGRITY, cached(), then)
    for name, data in package.files().items():
        if name.startswith(_LIBRARY) and name.endswith(".js"):
            path = modules / "rp2350js" / name.removeprefix(_LIBRARY)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    # Its UF2 loader requires this package. We load the flash ourselves, so it is never called.
    (modules / "uf2.js").touch()


class Node:
    def __init__(self) -> None:
        search = npm.node_path("node")
        modules = tempfile.TemporaryDirectory()
        _unpack(Path(modules.name))
        self._process = subprocess.Popen(
            [shutil.which("node", path=search) or "node", DRIVER],
            env=os.environ | {"NODE_PATH": modules.name},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.close = weakref.finalize(self, _dismiss, self._process, modules)

    def exchange(self, message: object) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            print(json.dumps(message), file=self._process.stdin, flush=True)
            if answer := self._process.stdout.readline():
                return dict(json.loads(answer))
        raise BadInput("Node.js stopped. The emulator needs 18 or later: see `node -v`.")


def _dismiss(process: "subprocess.Popen[str]", modules: "tempfile.TemporaryDirectory[str]") -> None:
    with modules, suppress(OSError), process:
        process.kill()


if __name__ == "__main__":
    Node().close()
