"""Names what the speaker pin plays, and counts the barks into rolls as a child would."""

from array import array

from motherdog import fallback_sounds, woof
from motherdog.sound_queue import BARK
from motherdog_tools.virtual.chip.dma import same
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico

BEEP = "beep"  # She beeps in place of a cue whose file is missing.
BLOCK_SAMPLES = 32
PITCH_PERCENT = 5
UNKNOWN, WRONG_PITCH = "not one of her sounds", "wrong pitch"
NOT_READY = "the amplifier was not ready"
_LONGEST_GLIDE_SAMPLES = 160
_SAME_ROLL_PERCENT = 150  # This share of the pace is half-way to the silent beat between rolls.
_ANSWER_US = 200_000
_LEAD_IN_US = 3_000_000  # This allows for the longest cue, and the pause after it.

# They are cached, because working them out is slow and sounds are few.
_variances: "dict[bytes, list[int]]" = {}


class Sound:
    def __init__(self, name: str, levels: bytes, rate_hz: int) -> None:
        self.name = name
        self.levels = levels
        self.rate_hz = rate_hz
        self.variances: list[int] = []
        self.mean_variance = self.peak_variance = 0

    def weigh(self) -> None:
        """Work out how hard each block of it drives the speaker."""
        if self.levels not in _variances:
            samples = array("H", self.levels)
            blocks = (samples[i : i + BLOCK_SAMPLES] for i in range(0, len(samples), BLOCK_SAMPLES))
            _variances[self.levels] = [
                (len(block) * sum(x * x for x in block) - sum(block) ** 2) // len(block) ** 2
                for block in blocks
            ]
        self.variances = _variances[self.levels]
        self.mean_variance = sum(self.variances) // len(self.variances)
        self.peak_variance = max(self.variances)


class Ear:
    def __init__(self, pico: "Pico", pace_ms: int) -> None:
        self.rolls: list[int] = []
        self.starts_us: list[int] = []  # Each roll's start is noted here.
        self.last_bark_us = -NEVER_US
        self.echoes_us: list[int] = []  # Each bark that was just like the one before is noted here.
        self._last_bark: tuple[Sound, int] | None = None  # The bark is kept with its rate.
        self.rest_us = 2 * pace_ms * 1000
        self._same_roll_us = pace_ms * 10 * _SAME_ROLL_PERCENT
        self._note = pico.note
        self._lead_in = ""  # The cue before this sound might announce a repeat.
        self._cue_us = self._pressed_us = -NEVER_US
        self._repeating = self._knows_yap = False
        # Sounds are grouped by length, so that few need comparing.
        self._known: dict[int, list[Sound]] = {}
        for path, data in pico.files.items():
            if path.endswith(woof.SUFFIX):
                self._learn_file(path.split("/")[-1][: -len(woof.SUFFIX)], data)
        pico.copy_of = self.copy_of

    def copy_of(self, levels: "bytes | memoryview") -> bytes:
        """Reuse a known sound's bytes if they are the same, to spare the heap a large block."""
        sound = self._find(levels)
        return bytes(levels) if sound is None else sound.levels

    def pressed(self, now_us: int) -> None:
        self._pressed_us = now_us

    def switched_off(self) -> None:
        self._lead_in, self.last_bark_us, self._last_bark = "", -NEVER_US, None

    def hear(self, now_us: int, levels: bytes, rate_hz: int, flaw: str) -> "Sound | None":
        """Note the sound that starts now. `flaw` says what else is wrong with it, if anything."""
        sound = self._recognise(levels)
        if sound is None:
            if not self._is_glide(levels):
                self._note("noise", UNKNOWN)
        else:
            if sound.name == BARK:
                if self._last_bark == (sound, rate_hz):
                    self.echoes_us.append(now_us)
                self._last_bark = (sound, rate_hz)
            off_key = abs(rate_hz - sound.rate_hz) * 100 > PITCH_PERCENT * sound.rate_hz
            self.name(now_us, sound, WRONG_PITCH if off_key else flaw)
        return sound

    def name(self, now_us: int, sound: Sound, flaw: str) -> None:
        if flaw:
            self._note("noise", flaw)
        elif sound.name == BARK:
            self._count(now_us)
            self._note("bark", "")
        else:
            self._lead_in, self._cue_us = sound.name, now_us
            self._note("cue", sound.name)

    def sounds(self) -> "list[Sound]":
        """List every sound that she might play."""
        if not self._knows_yap:
            self._knows_yap = True
            for name, make in ((BARK, fallback_sounds.yap), (BEEP, fallback_sounds.beep)):
                self._learn(Sound(name, make(), fallback_sounds.RATE_HZ))
        return [sound for size in sorted(self._known) for sound in self._known[size]]

    def _count(self, now_us: int) -> None:
        # A beep stands in for any cue, so it was no lead-in if this bark answers a press.
        answers = now_us - self._pressed_us < _ANSWER_US
        announced = self._lead_in == "repeat" or (self._lead_in == BEEP and not answers)
        announced = announced and now_us - self._cue_us < _LEAD_IN_US
        if announced or now_us - self.last_bark_us > self._same_roll_us:
            self._repeating, self._lead_in = announced, ""
            if not self._repeating:
                self.rolls.append(0)
                self.starts_us.append(now_us)
        if not self._repeating:
            self.rolls[-1] += 1
        self.last_bark_us = now_us

    def _find(self, levels: "bytes | memoryview") -> "Sound | None":
        for sound in self._known.get(len(levels), ()):
            if same(levels, sound.levels):
                return sound
        return None

    def _recognise(self, levels: bytes) -> "Sound | None":
        sound = self._find(levels)
        if sound is not None:
            if not sound.variances:
                sound.weigh()
            return sound
        if self._knows_yap or self._is_glide(levels):
            return None
        self.sounds()
        return self._recognise(levels)

    def _learn_file(self, name: str, data: bytes) -> None:
        levels = data[woof.HEADER_BYTES :]
        try:
            rate_hz = woof.check(data[: woof.HEADER_BYTES], levels)
        except ValueError:
            return
        self._learn(Sound(BARK if name.startswith(BARK) else name, levels, rate_hz))

    def _learn(self, sound: Sound) -> None:
        self._known.setdefault(len(sound.levels), []).append(sound)

    @staticmethod
    def _is_glide(levels: bytes) -> bool:
        if len(levels) > 2 * _LONGEST_GLIDE_SAMPLES:
            return False
        samples = list(array("H", levels))
        return samples == sorted(samples, reverse=True)
