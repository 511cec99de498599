"""volume.txt holds the volume that a parent chose on the toy."""

from motherdog.files import entries
from motherdog.settings import LOUDEST, QUIETEST

_FORMAT = 1


def remember(volume: int, setting: int) -> bytes:
    return f"format = {_FORMAT}\nvolume = {volume}\ninstead_of = {setting}\n".encode()


def recall(data: bytes, setting: int) -> int:
    """Return the parent's choice, unless settings.txt has been given a new volume since."""
    stored = {key: value for _, key, value in entries(data)}
    if stored.get("format") == str(_FORMAT) and stored.get("instead_of") == str(setting):
        for volume in range(QUIETEST, LOUDEST + 1):
            if stored.get("volume") == str(volume):
                return volume
    return setting
