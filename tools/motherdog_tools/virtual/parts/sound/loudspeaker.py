"""A PWM pin and the amplifier or transistor behind it: what is heard, and what that draws."""

from motherdog.woof import FULL_LEVEL
from motherdog_tools.virtual.chip.wire import Listener, Switch
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.sound.ear import BLOCK_SAMPLES, NOT_READY
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.chip.wire import Stream
    from motherdog_tools.virtual.parts.sound.ear import Ear, Sound

    # From this time the pin plays these 16-bit levels, at this rate and as parts of this
    # period, and then holds the last of them. The next entry cuts it short.
    # With a period of 0 they are signed samples.
    Take = tuple[int, int, int, bytes]

_LOWEST_CARRIER_HZ = 40_000
_FASTEST_TRANSISTOR_HZ = 130_000  # It takes most of a microsecond to turn off.


class Loudspeaker(Listener):
    """With the PAM8302A."""

    def __init__(self, pico: "Pico", ear: "Ear", gpio: int, amplifier_gpio: "int | None") -> None:
        self.tape: list[Take] | None = None  # It is None unless somebody asks for it.
        self.stream: Stream | None = None
        self.silent_since_us = -NEVER_US
        self.ready_us = NEVER_US
        self._pico = pico
        self._ear = ear
        self._sound: Sound | None = None
        self._period = 1
        self._mean_uw = 0
        pico.wires[gpio].listeners.append(self)
        pico.supply.surge_uw = self.surge_uw
        if amplifier_gpio is None:
            pico.on_power.append(lambda: self._enable(pico.powered))
        else:
            pico.wires[amplifier_gpio].listeners.append(Switch(self._enable))

    def on_level(self, level: "int | None") -> None:
        self.on_pwm(level or 0, 1, 0)

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        self._stop(False)
        if self.tape is not None:
            self.tape.append((self._pico.timeline.now_us, 0, period, high.to_bytes(2, "little")))

    def on_stream(self, stream: "Stream", period: int, count_hz: int) -> None:
        now_us = self._pico.timeline.now_us
        if stream is not self.stream:
            flaw = NOT_READY if now_us < self.ready_us else self._flaw(period, count_hz // period)
            self.stream = stream
            self._sound = self._ear.hear(now_us, stream.levels, stream.rate_hz, flaw)
        self._period = period
        if self.tape is not None:
            done = stream.done()
            levels = stream.levels[2 * done :] if done else stream.levels
            self.tape.append((now_us, stream.rate_hz, period, levels))
        if self._sound is not None and self.ready_us != NEVER_US:
            self._mean_uw = self._power_uw(self._sound.mean_variance)
            self._pico.supply.draw_uw("speaker", self._mean_uw)
            self.watch_for_brown_out()

    def on_stream_end(self) -> None:
        self._stop(True)

    def surge_uw(self) -> int:
        """Say how far the power is now above the sound's mean, which the supply counts."""
        if self._sound is None or self.stream is None:
            return 0
        variances = self._sound.variances
        block = min(len(variances) - 1, self.stream.done() // BLOCK_SAMPLES)
        return self._power_uw(variances[block]) - self._mean_uw

    def watch_for_brown_out(self) -> None:
        sound, pico = self._sound, self._pico
        if sound and not pico.supply.bears(self._power_uw(sound.peak_variance) - self._mean_uw):
            pico.timeline.at(pico.timeline.now_us, self._strain, self.stream)

    def _flaw(self, period: int, carrier_hz: int) -> str:
        if period < FULL_LEVEL:
            return "clipped"
        return "the carrier whistles" if carrier_hz < _LOWEST_CARRIER_HZ else ""

    def _enable(self, on: bool) -> None:
        pico = self._pico
        self.ready_us = pico.timeline.now_us + circuit.AMPLIFIER_START_MS * 1000 if on else NEVER_US
        pico.supply.draw_ua("amplifier", circuit.AMPLIFIER_IDLE_UA if on else 0)
        if not on:
            self._end(False)

    def _stop(self, whole: bool) -> None:
        if self.stream is not None:
            self._end(whole)
            self.stream = None
            self.silent_since_us = self._pico.timeline.now_us

    def _strain(self, stream: "Stream") -> None:
        pico = self._pico
        if stream is not self.stream or self._sound is None:
            return
        if pico.supply.bears(self.surge_uw()):
            pico.timeline.at(pico.timeline.now_us + 1000, self._strain, stream)
        else:
            pico.brown_out()

    def _end(self, whole: bool) -> None:
        if self._sound is not None:
            if not whole:
                self._pico.note("cut", self._sound.name)
            self._sound, self._mean_uw = None, 0
            self._pico.supply.draw_uw("speaker", 0)

    def _power_uw(self, variance: int) -> int:
        # A sine that spans the whole period has a variance of period squared over 8.
        return circuit.SPEAKER_FULL_SCALE_MW * 8000 * variance // (self._period * self._period)


class TransistorSpeaker(Loudspeaker):
    """The pin switches the speaker across VSYS, so the current follows its duty, sound or none."""

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        super().on_pwm(high, period, count_hz)
        self._pico.supply.draw_uw("speaker", self._full_uw() * high // period)

    def _flaw(self, period: int, carrier_hz: int) -> str:
        if carrier_hz > _FASTEST_TRANSISTOR_HZ:
            return "the carrier is too fast for the transistor"
        return super()._flaw(period, carrier_hz)

    def _enable(self, on: bool) -> None:
        self.ready_us = -NEVER_US

    def _power_uw(self, variance: int) -> int:
        return self._full_uw() * (FULL_LEVEL // 2) // self._period

    def _full_uw(self) -> int:
        mv = self._pico.supply.vsys_mv()
        return (
            mv * mv * 1000 // circuit.TRANSISTOR_MILLIOHM + mv * circuit.TRANSISTOR_BASE_UA // 1000
        )
