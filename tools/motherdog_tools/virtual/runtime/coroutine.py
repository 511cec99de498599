"""A function that can stop in the middle and go on later. It has a thread, so CPython only."""

import threading
from collections.abc import Callable

from motherdog_tools.virtual.timeline import Pause


class Coroutine:
    def __init__(self, function: Callable[[], None]) -> None:
        self._function = function
        self._its_turn, self._our_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._outcome: BaseException | None = None
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def resume(self) -> None:
        """End as the function does, or raise Pause if it pauses first."""
        self._its_turn.release()
        self._our_turn.acquire()
        if self._outcome is not None:
            raise self._outcome

    def pause(self) -> None:
        """The function calls this to pause itself."""
        self._outcome = Pause()
        self._our_turn.release()
        self._its_turn.acquire()

    def _run(self) -> None:
        self._its_turn.acquire()
        try:
            self._function()
            self._outcome = None
        except BaseException as error:
            self._outcome = error
        self._our_turn.release()
