"""Writing sounds and their previews into a voice folder: all of them, or none."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from motherdog.sound_queue import BARK
from motherdog_tools.host.errors import BadInput, advice
from motherdog_tools.host.userfiles import same_file
from motherdog_tools.image.voice import sound_files


@dataclass(frozen=True)
class VoiceFolder:
    path: Path
    replace: bool = False

    def check_room(self, kinds: Collection[str], preview: str, recordings: list[Path]) -> None:
        """Refuse, before any work, to overwrite what the user has not given up."""
        if self.path.exists() and not self.path.is_dir():
            raise BadInput(f"{self.path} is a file, and --out needs a folder. Choose another name.")
        taken = self._taken(kinds, preview)
        for old in taken:
            if old.is_dir() or any(same_file(new, old) for new in recordings):
                raise BadInput(f"{old} is in the way. Rename it, or choose another --out.")
        if taken and not self.replace:
            raise BadInput(
                f"{self.path} already has {', '.join(path.name for path in taken)}. "
                "Nothing was overwritten: add --replace, or choose another --out."
            )

    def store(self, sounds: dict[str, bytes], preview: str) -> list[str]:
        """Return a report. New barks replace all the old ones, so that two dogs never mix."""
        # It is slow to load, so a refusal does not wait for it.
        from motherdog_tools.sound.preview import preview_png, preview_wav

        wav, png = f"{preview}.wav", f"{preview}.png"
        files = sounds | {wav: preview_wav(list(sounds.values())), png: preview_png(sounds)}
        kinds = {_kind(Path(name).stem) for name in sounds}
        old = self._taken(kinds, preview) if self.replace else []
        try:
            self._swap(old, files)
        except OSError as error:
            fix = advice(error, "Choose another --out.")
            raise BadInput(f"cannot write to {self.path}: {error.strerror}. {fix}")
        gone = [path.name for path in old if path.name not in (wav, png)]
        report = [f"Replaced {', '.join(gone)}. The old ones now end in .bak."] if gone else []
        return [*report, f"Listen to {self.path / wav} and look at {self.path / png}."]

    def _taken(self, kinds: Collection[str], preview: str) -> list[Path]:
        if not self.path.exists():
            return []
        sounds = [path for stem, path in sound_files(self.path).items() if _kind(stem) in kinds]
        previews = [self.path / f"{preview}.{ending}" for ending in ("wav", "png")]
        return sounds + [path for path in previews if path.exists()]

    def _swap(self, old: list[Path], files: dict[str, bytes]) -> None:
        """The old files wait under hidden names until the new ones are whole, and then stay."""
        aside: dict[Path, Path] = {}
        written = []
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            for path in old:
                aside[path] = path.rename(path.with_name(f".{path.name}.{os.getpid()}.bak"))
            for name, data in files.items():
                with (self.path / name).open("xb") as file:
                    written.append(self.path / name)
                    file.write(data)
        except BaseException:
            for path in written:
                path.unlink()
            for path, hidden in aside.items():
                hidden.rename(path)
            raise
        for path, hidden in aside.items():
            with suppress(OSError):  # Windows keeps a file that is open or read-only.
                hidden.replace(path.with_name(path.name + ".bak"))


def _kind(stem: str) -> str:
    return BARK if stem.startswith(BARK) else stem
