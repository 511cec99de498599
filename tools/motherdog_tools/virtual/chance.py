"""The virtual Pico's seeded entropy, bounce and noise."""

from motherdog_tools.virtual.splitmix import MASK, STEP, mix


class Chance:
    def __init__(self, seed: int, stream: int) -> None:
        """Each part has a stream of its own, so that one's draws never shift another's."""
        self._state = seed & MASK
        self._state = self.bits64() + stream
        self._state = self.bits64()

    def bits64(self) -> int:
        self._state = (self._state + STEP) & MASK
        return mix(self._state)

    def between(self, least: int, most: int) -> int:
        return least + self.bits64() % (most - least + 1)

    def some_bytes(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            data += self.bits64().to_bytes(8, "little")
        return data[:count]


ENTROPY, BOUNCE, ADC_NOISE, HABITS, SENSOR_NOISE, RANDOM_MODULE, DRIFT = range(7)
