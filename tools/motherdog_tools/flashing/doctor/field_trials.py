"""What only a real board can show. The port goes away in each, so each finds the board afresh."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from motherdog_tools.flashing.board import ConnectedBoard, Unanswered, Unplugged, connect
from motherdog_tools.flashing.doctor import checkup
from motherdog_tools.flashing.doctor.checkup import (
    FAULT,
    NOTE,
    OK,
    Ask,
    Facts,
    Finding,
    Say,
    answered,
)
from motherdog_tools.host.errors import BadInput, CheckFailed

RETURN_S = 15  # A computer may take this long to find a port again.
REPLUG_S = 120  # A person may take this long to plug her in.
RETRY_S = 0.5


def deepest_sleep(port: str | None, facts: Facts, ask: Ask, say: Say) -> Iterator[Finding]:
    if not ask("Try her deepest sleep? Do not press her until you are asked to."):
        yield Finding(NOTE, "Deep sleep", "not tried.")
        return
    try:
        with _when_found(port, RETURN_S) as board:
            checkup.start_self_test(board)
            board.run("test.deepest_sleep()")
        yield Finding(
            NOTE, "Deep sleep", "she woke at once. That is a fault if nobody pressed her."
        )
        return
    except Unplugged:
        yield Finding(OK, "Deep sleep", "her port went away.")
    except Unanswered:
        yield Finding(NOTE, "Deep sleep", "she fell silent, but the computer kept her port.")
    say("She is asleep. Count to ten, and tap her once.")
    woke = ask("Was she silent until your tap, and did she then chime and bark?")
    yield answered("Waking", woke, "she did not wake from her deepest sleep as she should.")
    try:
        with _when_found(port, RETURN_S):
            yield Finding(OK, "USB", "her port came back after her sleep.")
    except (BadInput, CheckFailed) as error:
        yield Finding(FAULT, "USB", f"her port did not come back after her sleep: {error}")
        say("Unplug her, and plug her in again.")


def on_cells(port: str | None, facts: Facts, ask: Ask, say: Say) -> Iterator[Finding]:
    minutes = facts["settings"]["idle_minutes"] + 1
    if not ask(f"Try her on her cells? It takes {minutes + 1:g} minutes."):
        yield Finding(NOTE, "On cells", "not tried.")
        return
    switch = "hold" not in facts["pins"]
    start = " Switch her on, and count to ten." * switch
    say(f"Unplug her, and put her cells in.{start} Play ten rolls.")
    played = ask("Did every press give one roll, with no bark cut short?")
    yield answered("On cells", played, "a press was lost, or a bark was cut short.")
    say(f"Leave her alone for {minutes:g} minutes. Then tap her once.")
    woke = ask("Did that tap give a roll at once, with its first bark whole?")
    yield answered("Night", woke, "the tap that should wake her on cells gave no whole roll.")
    if woke is None:
        return
    say(f"{'Switch her off, and plug' if switch else 'Plug'} her in again. Press her once.")
    with _when_found(port, REPLUG_S) as board:
        checkup.start_self_test(board)
        new = [line for line in board.value("test.faults()") if line not in facts["faults"]]
    for line in new:
        yield Finding(FAULT, "Fault log", line)
    if not new:
        yield Finding(OK, "Fault log", "nothing new after her time on cells.")


@contextmanager
def _when_found(port: str | None, seconds: float) -> Iterator[ConnectedBoard]:
    deadline = time.monotonic() + seconds
    with ExitStack() as stack:
        while True:
            try:
                board = stack.enter_context(connect(port))
                break
            except (BadInput, CheckFailed):
                if time.monotonic() > deadline:
                    raise
                time.sleep(RETRY_S)
        yield board
