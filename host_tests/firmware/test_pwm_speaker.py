"""The speaker's driver: what it puts in the PWM's registers, and how long it waits."""

from array import array
from unittest.mock import Mock

from drivers import driver
from motherdog.boards import BOARDS

SLICE_1 = BOARDS[0].pwm_base + 0x14
CC, TOP = SLICE_1 + 0x0C, SLICE_1 + 0x10


class Rig:
    """A speaker on GP18, which is in slice 1."""

    def __init__(self, amplifier_gpio=17, on=True):
        self.registers, self.chip = {}, Mock()
        self.dma, self.pwm = self.chip.DMA(), self.chip.PWM()
        self.dma.active.return_value = False
        names = {
            name: getattr(self.chip, name) for name in ["PWM", "Pin", "Output", "sleep_us", "freq"]
        }
        older_rp2 = Mock(["DMA"], DMA=self.chip.DMA)  # Before 1.29 it has no DMATimer.
        module = driver("pwm_speaker", mem32=self.registers, rp2=older_rp2, **names)
        settings = Mock(speaker_pin=18, amplifier_pin=amplifier_gpio)
        self.speaker = module.PwmSpeaker(BOARDS[0], settings, on)

    def play(self, samples=100, rate_hz=22_050, volume=5, clock_hz=125_000_000):
        self.chip.freq.return_value = clock_hz
        return self.speaker.play(memoryview(bytes(2 * samples)), rate_hz, volume)

    def clocks(self):
        """In a PWM period, and in a sample."""
        return self.registers[TOP] + 1, self.registers[BOARDS[0].dma_timer0] & 0xFFFF


def test_the_amplifier_is_given_over_100_ms_to_start_unless_it_is_always_on():
    assert Rig(on=False).speaker.ready_ms is None
    assert Rig(None).speaker.ready_ms == 0
    speaker = Rig().speaker
    assert speaker.ready_ms == 101
    speaker.on(5000)
    assert speaker.ready_ms == 5101


def test_the_pin_rests_low_at_the_start_when_broken_off_and_when_closed():
    rig = Rig()
    assert rig.chip.PWM.call_args.kwargs["duty_u16"] == 0
    rig.dma.active.return_value = True
    rig.speaker.close()
    rig.pwm.duty_u16.assert_called_once_with(0)
    rig.chip.Pin.assert_called_with(18, rig.chip.Pin.OUT, value=0)


def test_a_sounds_length_is_never_given_short():
    rig = Rig()
    assert [rig.play(samples, 8000) for samples in (7, 8, 16_000)] == [1, 2, 2001]
    assert repr(rig.dma.config.call_args.kwargs["count"]) == "16000"


def test_a_sample_is_the_nearest_whole_number_of_periods_and_the_carrier_is_silent():
    rig = Rig()
    for volume in range(1, 6):
        for rate_hz in range(8000, 24_001, 37):
            rig.play(rate_hz=rate_hz, volume=volume)
            period, sample = rig.clocks()
            assert sample % period == 0
            assert abs(sample - 125_000_000 // rate_hz) <= sample / period / 2
            assert 125_000_000 / period > 40_000


def test_at_full_volume_the_top_level_only_just_fits_in_the_period():
    rig = Rig()
    rig.play(rate_hz=10_000, clock_hz=256 * 50 * 10_000)
    assert rig.clocks() == (256, 256 * 50)
    rig.play(rate_hz=10_000, clock_hz=255 * 50 * 10_000)
    assert rig.clocks()[0] > 256


def test_on_a_slow_clock_a_quiet_sound_has_one_period_in_each_sample():
    rig = Rig()
    rig.play(rate_hz=24_000, volume=1, clock_hz=24_000_000)
    assert rig.clocks() == (1000, 1000)


def test_from_any_level_a_hushed_sound_glides_to_zero_in_steps_of_two():
    rig = Rig()
    rig.dma.active.return_value = True
    for level in range(256):
        rig.registers[CC] = level << 16 | level
        rig.speaker.hush()
        glide = list(array("H", bytes(rig.dma.config.call_args.kwargs["read"])))
        assert glide == list(range(min(254, level + level % 2), -1, -2))


def test_the_next_sound_waits_for_a_glide_but_for_20_ms_at_most():
    rig = Rig()
    rig.play()
    rig.chip.sleep_us.assert_not_called()
    rig.dma.active.return_value = True
    rig.play()
    assert sum(call.args[0] for call in rig.chip.sleep_us.call_args_list) == 20_000
