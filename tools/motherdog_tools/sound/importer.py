"""Turning a family's recordings into a voice folder, without overwriting anything."""

from collections import Counter
from pathlib import Path

from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.errors import BadInput, advice
from motherdog_tools.progress import progress
from motherdog_tools.sound.finder import Find, find_barks
from motherdog_tools.sound.levels import BARK_RATE_HZ
from motherdog_tools.sound.recording import SHORTEST_S, read_recording
from motherdog_tools.sound.shape import LONGEST_CUE_S, cue_file, trim
from motherdog_tools.voice import bark_file, sound_files


def import_barks(recordings: list[Path], folder: Path) -> list[str]:
    """Store the single barks in the recordings, and return a report."""
    _check_free(folder, BARK, "preview")
    finds: dict[Path, list[Find]] = {}
    with progress(len(recordings), "file") as bar:
        for path in recordings:
            finds[path] = find_barks(read_recording(path))
            bar.update()

    # Keyed by contents, so that a recording given twice adds nothing.
    clean = {find.file: (path, find) for path in finds for find in finds[path] if find.file}
    left_out = [line for path in finds for line in _faults(path, finds[path])]
    if not clean:
        raise BadInput(
            f"found no single bark. {' '.join(left_out)} "
            "Record barks with a pause between them, close to the dog, in a quiet place."
        )
    loudest = sorted(clean, key=lambda file: -clean[file][1].peak_db)[: woof.MAX_BARKS]
    barks = {bark_file(n): file for n, file in enumerate((f for f in clean if f in loudest), 1)}

    report = []
    for name, file in barks.items():
        path, find = clean[file]
        report.append(f"{name}: {find.start_s:.2f} to {find.end_s:.2f} s of {path}")
    if len(clean) > len(barks):
        left_out.append(f"Kept the loudest {len(barks)} of {len(clean)} barks: she takes no more.")
    return report + left_out + _store(folder, barks, "preview")


def import_cue(recording: Path, cue: str, folder: Path) -> list[str]:
    """Store the recording as one cue, and return a report."""
    preview = f"preview-{cue}"
    _check_free(folder, cue, preview)
    wave = trim(read_recording(recording), BARK_RATE_HZ)
    length_s = len(wave) / BARK_RATE_HZ
    if not SHORTEST_S <= length_s <= LONGEST_CUE_S:
        raise BadInput(
            f"the sound in {recording} lasts {length_s:.2f} s, and a cue takes {SHORTEST_S} to "
            f"{LONGEST_CUE_S} s. Record one word or sound, with quiet before and after it."
        )
    name = cue + woof.SUFFIX
    stored = _store(folder, {name: cue_file(wave, BARK_RATE_HZ)}, preview)
    return [f"{name}: {length_s:.2f} s of {recording}", *stored]


def _faults(path: Path, finds: list[Find]) -> list[str]:
    """Return one line for each reason that sounds were left out."""
    lines = []
    for fault, count in Counter(find.fault for find in finds if find.fault).items():
        first_s = next(find.start_s for find in finds if find.fault == fault)
        more = f" and {count - 1} more" if count > 1 else ""
        lines.append(f"Left out the sound at {first_s:.2f} s of {path}{more}: {fault}.")
    return lines


def _check_free(folder: Path, sound: str, preview: str) -> None:
    """Refuse, before any work, a folder that already has this sound or its previews."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise BadInput(f"{folder} is a file, and --out needs a folder. Choose another name.")
    taken = [path for stem, path in sound_files(folder).items() if _kind(stem) == sound]
    taken += [path for kind in ("wav", "png") if (path := folder / f"{preview}.{kind}").exists()]
    if taken:
        names = ", ".join(path.name for path in taken)
        raise BadInput(
            f"{folder} already has {names}. "
            "Nothing was overwritten: delete them first, or choose another --out."
        )


def _kind(stem: str) -> str:
    return BARK if stem.startswith(BARK) else stem


def _store(folder: Path, sounds: dict[str, bytes], preview: str) -> list[str]:
    """Write the sounds and their previews: all of them, or none."""
    from motherdog_tools.sound.preview import preview_png, preview_wav  # slow: not for refusals

    wav, png = f"{preview}.wav", f"{preview}.png"
    files = sounds | {wav: preview_wav(list(sounds.values())), png: preview_png(sounds)}
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(data)
    except BaseException as error:
        for path in written:
            path.unlink()
        if isinstance(error, OSError):
            fix = advice(error, "Choose another --out.")
            raise BadInput(f"cannot write to {folder}: {error.strerror}. {fix}")
        raise
    return [f"Listen to {folder / wav} and look at {folder / png}."]
