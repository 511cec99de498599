"""A few visits from the children of `make bench`."""

from collections import Counter

import pytest

from dev.figures import children
from motherdog import files
from motherdog_tools.image.assembly import flash_image

HARM = ("saved", "wiped", "mute", "chimes")


def harm(party, seeds):
    total = sum((children.visit(party, seed) for seed in seeds), Counter())
    assert total["presses"] > 10 * len(seeds)
    return {kind for kind in HARM if total[kind]}


@pytest.mark.parametrize("party", children.PARTIES)
def test_nothing_that_they_do_is_kept(party):
    assert harm(party, range(2)) == set()


@pytest.mark.parametrize(
    ("module", "old", "new", "party", "found"),
    [
        ("knock.py", "TAP * 4 + LONG_HOLD + HOLD * 2", "TAP * 2", "a masher", {"saved", "chimes"}),
        ("dog.py", "REST_PACES = 2", "REST_PACES = 90", "a leaner", {"mute"}),
        (
            "bones/referee.py",
            "self._restart_until_ms = now_ms + RESTART_MS",
            "self._start_again()",
            "one who plays with the bones",
            {"wiped"},
        ),
    ],
)
def test_a_weaker_dog_would_not_pass(monkeypatch, module, old, new, party, found):
    flash, path = flash_image(), f"{files.PACKAGE}/{module}"
    assert old.encode() in flash[path]
    flash[path] = flash[path].replace(old.encode(), new.encode())
    monkeypatch.setattr(children, "flash_image", lambda: flash)
    seen = set()
    assert any(found <= (seen := seen | harm(party, [seed])) for seed in range(6))
