"""`python -m dev.release`: build dist/, with a checksum for each file."""

import argparse
import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from dev.release import downloads
from motherdog import VERSION
from motherdog_tools.host.errors import BadInput, CheckFailed

CHECKSUMS = "SHA256SUMS"


def release(out: Path, tag: str | None = None) -> None:
    """An earlier release in `out` is replaced, but only once the new one is whole."""
    if tag not in (None, f"v{VERSION}"):
        raise BadInput(
            f"the tag is {tag}, and her VERSION is {VERSION}. "
            f"Tag v{VERSION}, or change firmware/motherdog/__init__.py."
        )
    _refuse_other_files(out)
    os.environ.pop("SOURCE_DATE_EPOCH", None)  # It would date the PDFs and the wheel.
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder)
        for step in downloads.STEPS:
            step(draft)
        sums = [
            f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name}\n"
            for name, path in downloads.files_in(draft).items()
        ]
        (draft / CHECKSUMS).write_bytes("".join(sums).encode())
        for path in downloads.files_in(out).values():
            path.unlink()
        for name, path in downloads.files_in(draft).items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, out / name)
            print(f"{path.stat().st_size / 1e6:6.2f} MB  {out / name}")


def _refuse_other_files(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise BadInput(f"{out} is a file. Give --out a folder.")
    sums = out / CHECKSUMS
    lines = (
        sums.read_text(encoding="utf-8", errors="replace").splitlines() if sums.is_file() else []
    )
    ours = {CHECKSUMS, *(line.partition("  ")[2] for line in lines)}
    for name, path in downloads.files_in(out).items():
        if name not in ours:
            raise BadInput(f"{path} is no part of a release. Move it, or name another folder.")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m dev.release", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("dist"), help="(default: dist)")
    parser.add_argument("--tag", help="refuse unless this git tag names her version")
    args = parser.parse_args(argv)
    try:
        release(args.out, args.tag)
    except (BadInput, CheckFailed, OSError) as error:
        print(f"release: {error}", file=sys.stderr)
        return 1 if isinstance(error, CheckFailed) else 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
