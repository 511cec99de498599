"""A MAX98357A and its speaker: what is heard, and what that draws. From its datasheet."""

from array import array

from motherdog_tools.virtual.chip.wire import Listener, Stream, Switch
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.sound.contour import CUT, Match
from motherdog_tools.virtual.parts.sound.ear import NOT_READY, PITCH_PERCENT, WRONG_PITCH
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.parts.sound.ear import Ear
    from motherdog_tools.virtual.parts.sound.loudspeaker import Take

_RATES_HZ = ((7600, 8400), (15_200, 16_800), (30_400, 50_400), (83_800, 100_800))
_CLOCKS_FIRST_US = 5000
_FULL_SCALE = 32768


class I2sAmplifier(Listener):
    """A sound runs from its first sample that is not 0 until the clocks or the chip stop.

    It is named once it differs from all her others, and reaches the tape when it has ended.
    """

    def __init__(
        self, pico: "Pico", ear: "Ear", gpio: int, enable_gpio: "int | None", clock_gpio: int
    ) -> None:
        self.tape: list[Take] | None = None  # It is None unless somebody asks for it.
        self.stream: Stream | None = None
        self.silent_since_us = -NEVER_US
        self._pico = pico
        self._ear = ear
        self._clock_gpio = clock_gpio
        self._clocked_us = self._enabled_us = NEVER_US
        self._always_on = enable_gpio is None
        self._match = Match([])
        self._blocks: list[bytes] = []
        self._started_us = self._loud_us = 0
        self._flaw, self._named = "", False
        pico.wires[gpio].listeners.append(self)
        if enable_gpio is None:
            pico.on_power.append(lambda: self._enable(pico.powered))
        else:
            pico.wires[enable_gpio].listeners.append(Switch(self._enable))

    def on_level(self, level: "int | None") -> None:
        """The bus has stopped."""
        self._clocked_us = NEVER_US
        self._end()

    def on_frames(self, samples: bytes, rate_hz: int, clock_gpio: int) -> None:
        now_us, block = self._pico.timeline.now_us, array("h", samples)
        if clock_gpio != self._clock_gpio:
            return
        if self._clocked_us == NEVER_US:
            self._clocked_us = now_us
            self._draw(0)
        if any(block):
            self._loud_us = now_us
            if self.stream is None:
                silent = min(at for at in range(len(block)) if block[at])
                samples, block = samples[2 * silent :], block[silent:]
                now_us += silent * 1_000_000 // rate_hz
                self._begin(now_us, rate_hz)
        if self.stream is None:
            return
        self._blocks.append(samples)
        self._match.add(block)
        sound = None if self._named else self._match.sure()
        if sound is not None:
            self._named = True
            pitch = rate_hz / sound.rate_hz / max(1, round(rate_hz / sound.rate_hz))
            off_key = abs(pitch - 1) * 100 > PITCH_PERCENT
            self._ear.name(now_us, sound, self._flaw or WRONG_PITCH * off_key)
        if self._enabled_us != NEVER_US:
            self._draw(sum([sample * sample for sample in block]) // len(block))
            self._pico.check_load()

    def watch_for_brown_out(self) -> None:
        """It looks at each block."""

    def _begin(self, now_us: int, rate_hz: int) -> None:
        self.stream = Stream(self._pico.timeline, b"", rate_hz)
        self._match, self._started_us = Match(self._ear.sounds()), now_us
        self._flaw, self._named = "", False
        if now_us - max(self._enabled_us, self._clocked_us) < circuit.I2S_START_US:
            self._flaw = NOT_READY
        elif not any(least <= rate_hz <= most for least, most in _RATES_HZ):
            self._flaw = f"the MAX98357A cannot play at {rate_hz} Hz"
        elif self._enabled_us - self._clocked_us < _CLOCKS_FIRST_US and not self._always_on:
            self._flaw = "a pop, since the amplifier was enabled before its clocks had settled"

    def _end(self) -> None:
        stream, self.stream = self.stream, None
        self._draw(0)
        if stream is None:
            return
        self.silent_since_us = now_us = self._pico.timeline.now_us
        if self.tape is not None:
            self.tape.append((self._started_us, stream.rate_hz, 0, b"".join(self._blocks)))
        self._blocks = []
        sound, flaw = self._match.verdict((self._loud_us - self._started_us) // 1000)
        if not self._named and not flaw:
            self._ear.name(now_us, sound, self._flaw)
        elif flaw == CUT:
            self._pico.note("cut", sound.name if self._named else "")
        elif flaw:
            self._pico.note("noise", flaw)

    def _enable(self, on: bool) -> None:
        self._enabled_us = self._pico.timeline.now_us if on else NEVER_US
        self._end()

    def _draw(self, mean_square: int) -> None:
        ua = circuit.I2S_STANDBY_UA if self._clocked_us == NEVER_US else circuit.I2S_IDLE_UA
        self._pico.supply.draw_ua("amplifier", 0 if self._enabled_us == NEVER_US else ua)
        uw = circuit.I2S_FULL_SCALE_MW * 2000 * mean_square // (_FULL_SCALE * _FULL_SCALE)
        self._pico.supply.draw_uw("speaker", uw)
