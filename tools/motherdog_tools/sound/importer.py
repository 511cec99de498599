"""Turning a family's recordings into her barks, her colour words and her other cues."""

from collections import Counter
from pathlib import Path

from motherdog import woof
from motherdog.bones.colours import COLOURS, NAMES
from motherdog.sound_queue import BARK
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.progress import progress
from motherdog_tools.image.voice import bark_file
from motherdog_tools.sound.colour_order import in_colour_order
from motherdog_tools.sound.decoder import Part
from motherdog_tools.sound.denoise import denoise
from motherdog_tools.sound.finder import Find, find_barks
from motherdog_tools.sound.folder import VoiceFolder
from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave
from motherdog_tools.sound.recording import SHORTEST_S, name_of, read_recording
from motherdog_tools.sound.shape import LONGEST_CUE_S, cue_file
from motherdog_tools.sound.words import find_sound, find_words

MOST_LISTED = 8


def import_barks(recordings: list[Path], part: Part, folder: VoiceFolder) -> list[str]:
    """Store the single barks in the recordings, and return a report."""
    folder.check_room([BARK], "preview", recordings)
    finds: dict[Path, list[Find]] = {}
    with progress(len(recordings), "file") as bar:
        for path in recordings:
            finds[path] = find_barks(read_recording(path, part), part.from_s)
            bar.update()

    # The contents are the key, so that a recording given twice adds nothing.
    clean = {find.file: (path, find) for path in finds for find in finds[path] if find.file}
    left_out = [line for path in finds for line in _faults(path, finds[path])]
    if not clean:
        raise BadInput(
            f"found no single bark. {' '.join(left_out)} "
            "Record barks of up to half a second, with a pause between them, close to the dog, "
            "in a quiet place."
        )
    loudest = sorted(clean, key=lambda file: -clean[file][1].peak_db)[: woof.MAX_BARKS]
    barks = {bark_file(n): file for n, file in enumerate((f for f in clean if f in loudest), 1)}

    report = []
    for name, file in barks.items():
        path, find = clean[file]
        quicker = ", made quicker so that it can be counted" if find.quickened else ""
        report.append(f"{name}: {find.start_s:.2f} to {find.end_s:.2f} s of {path}{quicker}")
    if len(clean) > len(barks):
        left_out.append(f"Kept the loudest {len(barks)} of {len(clean)} barks: she takes no more.")
    return report + left_out + folder.store(barks, "preview")


def import_cue(recording: Path, part: Part, cue: str, folder: VoiceFolder) -> list[str]:
    """Store the sound in the recording as one cue, and return a report."""
    preview = f"preview-{cue}"
    folder.check_room([cue], preview, [recording])
    take = _Take(recording, part)
    # What has no clear word in it may be a sound that stands for the colour.
    words = find_words(take.wave, 1) if cue in NAMES.values() else []
    return _store_cues(
        {cue: (take, words[0] if len(words) == 1 else find_sound(take.wave))}, folder, preview
    )


def import_colours(recordings: list[Path], part: Part, folder: VoiceFolder) -> list[str]:
    """Store the four colour words, from one recording or from four, and return a report."""
    preview = "preview-colours"
    folder.check_room(NAMES.values(), preview, recordings)
    takes = [_Take(path, part) for path in in_colour_order(recordings)]
    words = [(take, word) for take in takes for word in take.words(len(COLOURS) // len(takes))]
    report = _store_cues(dict(zip((NAMES[colour] for colour in COLOURS), words)), folder, preview)
    return [*report, f"You should hear your words for {', '.join(COLOURS)}, in that order."]


class _Take:
    """A recording of words or of one sound, with its noise turned down."""

    def __init__(self, path: Path, part: Part) -> None:
        self.path, self._part = path, part
        self.wave: Wave = denoise(read_recording(path, part))

    def words(self, wanted: int) -> list[slice]:
        words = find_words(self.wave, wanted)
        if len(words) == wanted:
            return words
        times = ", ".join(self.when(word) for word in words[:MOST_LISTED])
        more = ", and later" if words[MOST_LISTED:] else ""
        say = (
            f"{', '.join(COLOURS)}, with a second of quiet after each" if wanted > 1 else "it once"
        )
        raise BadInput(
            f"{name_of(self.path, self._part)} should hold {wanted} word{'s' * (wanted > 1)}, but "
            + (f"holds {len(words)}: at {times}{more}. " if words else "holds none. ")
            + f"Choose a part with --from and --to, or record again: say {say}, close to the phone."
        )

    def when(self, span: slice) -> str:
        start_s, end_s = (self._part.from_s + at / BARK_RATE_HZ for at in (span.start, span.stop))
        return f"{start_s:.2f} to {end_s:.2f} s"

    def cue_file(self, span: slice) -> bytes:
        length_s = len(self.wave[span]) / BARK_RATE_HZ
        if not SHORTEST_S <= length_s <= LONGEST_CUE_S:
            raise BadInput(
                f"the sound at {self.when(span)} of {self.path} lasts {length_s:.2f} s, and a cue "
                f"takes {SHORTEST_S} to {LONGEST_CUE_S} s. Choose a part with --from and --to, or "
                "record one word or sound, with quiet before and after it."
            )
        return cue_file(self.wave[span], BARK_RATE_HZ)


def _store_cues(
    cues: dict[str, tuple[_Take, slice]], folder: VoiceFolder, preview: str
) -> list[str]:
    sounds, report = {}, []
    for cue, (take, span) in cues.items():
        sounds[cue + woof.SUFFIX] = take.cue_file(span)
        report.append(f"{cue}{woof.SUFFIX}: {take.when(span)} of {take.path}")
    return report + folder.store(sounds, preview)


def _faults(path: Path, finds: list[Find]) -> list[str]:
    """Return one line for each reason that sounds were left out."""
    lines = []
    for fault, count in Counter(find.fault for find in finds if find.fault).items():
        first_s = next(find.start_s for find in finds if find.fault == fault)
        more = f" and {count - 1} more" if count > 1 else ""
        lines.append(f"Left out the sound at {first_s:.2f} s of {path}{more}: {fault}.")
    return lines
