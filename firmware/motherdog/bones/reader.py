"""Turns the sensor's counts into what she says: bones' names, a lesson, the referee's calls."""

from motherdog.bones import calibration, referee
from motherdog.bones.colours import NAMES
from motherdog.bones.detector import SOMETHING, UNSURE, BoneDetector
from motherdog.bones.exposure import Exposure
from motherdog.bones.lesson import Lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.exposure import Counts, Sight
    from motherdog.parts.port import Port


class BoneReader:
    def __init__(self, dog: "Port") -> None:
        self.exposure = Exposure(dog.settings.lamp_pin is not None)
        self._dog = dog
        self._detector = BoneDetector()
        self._lesson: Lesson | None = None
        self._referee: referee.Referee | None = None
        try:
            self._calibration = calibration.recall(dog.read(calibration.FILE))
        except ValueError as reason:
            self._calibration = calibration.Calibration()
            dog.log(f"{calibration.FILE}: {reason}. Calibrate her again.")
        if dog.settings.referee:
            self._referee = referee.Referee()
            try:
                self._referee.recall(dog.read(referee.FILE))
            except ValueError as reason:
                dog.log(f"{referee.FILE}: {reason}. She starts a new game.")

    def step(self, now_ms: int, counts: "Counts | None", rolls: int) -> None:
        """Take an exposure's counts, if one has ended, and the rolls since the last step."""
        self._follow(rolls)
        if self._lesson and (rolls or now_ms >= self._lesson.give_up_ms):
            self._end_lesson("refused")
        player = self._referee.whose_turn() if self._referee and rolls else None
        if player:
            self._dog.say(NAMES[player])
        if counts is not None:
            lesson = self._lesson
            empty = lesson.empty if lesson else self._calibration.empty
            curious = self._detector.curious or bool(lesson)
            sight = self.exposure.on_counts(now_ms, counts, curious, empty)
            if sight and lesson:
                self._learn(now_ms, lesson, sight)
            elif sight:
                self._answer(now_ms, sight)
                if now_ms < self._detector.eager_until_ms:
                    self.exposure.due_ms = now_ms
        self._save_game()

    def on_menu(self, rolls: int) -> None:
        self._follow(rolls)
        if self._referee and self._referee.menu_opened(self._dog.now_ms()):
            self._dog.close_menu()
            self._dog.say("accepted")

    def on_bedtime(self, rolls: int) -> None:
        self._follow(rolls)
        self._lesson = None
        if self._referee:
            self._referee.bedtime()
        self._save_game()

    def _follow(self, rolls: int) -> None:
        if self._referee:
            for _ in range(rolls):
                self._referee.rolled()

    def _save_game(self) -> None:
        if self._referee and self._referee.unsaved:
            self._dog.save(referee.FILE, self._referee.remember())

    def _answer(self, now_ms: int, sight: "Sight") -> None:
        dog = self._dog
        news = self._detector.saw(now_ms, sight, self._calibration.palette)
        if news == SOMETHING:
            dog.say("sniff", pause=False)  # The sniff runs straight into her answer.
        elif news and dog.in_menu:
            self._lesson = Lesson(now_ms, sight)
            dog.put_off_bedtime()
            dog.close_menu()
            dog.say("menu_open")
        elif news == UNSURE:
            dog.say("bone_unknown")
        elif news:
            dog.put_off_bedtime()
            dog.say(NAMES[news])
            if self._referee and not self._detector.just_woken:
                verdict = self._referee.shown(now_ms, news)
                if verdict:
                    dog.say(verdict)

    def _learn(self, now_ms: int, lesson: Lesson, sight: "Sight") -> None:
        for cue in lesson.saw(now_ms, sight):
            self._dog.put_off_bedtime()
            self._dog.say(cue)
        if lesson.done():
            try:
                self._calibration = lesson.learnt()
            except ValueError:
                self._end_lesson("refused")
                return
            self._dog.save(calibration.FILE, self._calibration.remember())
            self._end_lesson("accepted")

    def _end_lesson(self, cue: str) -> None:
        self._lesson, self._detector = None, BoneDetector()
        self._dog.say(cue)
