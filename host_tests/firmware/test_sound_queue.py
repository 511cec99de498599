"""The silences that let a child count the barks."""

from motherdog.sound_queue import BARK, SoundQueue


def starts_ms(queue, from_ms=0, length_ms=200):
    """Play all that waits, each sound as soon as it may start."""
    starts = []
    while not queue.quiet():
        starts.append(max(from_ms, queue.due_ms()))
        queue.on_start(starts[-1])
        assert queue.due_ms() is None
        from_ms = starts[-1] + length_ms
        queue.on_end(from_ms)
    return starts


def test_barks_keep_the_pace_and_a_cue_stands_600_ms_clear_of_them():
    queue = SoundQueue(400)
    queue.add(BARK, 3)
    queue.add("cheer")
    assert starts_ms(queue) == [0, 400, 800, 1400]


def test_a_quarter_second_follows_a_cue_unless_it_asks_for_none():
    queue = SoundQueue(400)
    queue.add("sniff", pause=False)
    queue.add("pip", 2)
    queue.add(BARK)
    assert starts_ms(queue) == [0, 200, 650, 1100]


def test_a_roll_cuts_in_on_a_cue_at_once_and_drops_the_rest():
    queue = SoundQueue(400)
    queue.add("pip", 5)
    queue.on_start(0)
    queue.interrupt()
    queue.add(BARK, 2)
    assert queue.due_ms() == 0
    queue.on_end(10)
    assert starts_ms(queue, 10) == [10, 410]


def test_a_new_queue_is_quiet():
    assert SoundQueue(400).quiet()


def test_a_sound_is_due_at_its_time_and_not_before():
    sounds = SoundQueue(500)
    sounds.add("bark", 2)
    sounds.on_start(1000)
    sounds.on_end(1200)
    assert [sounds.due(ms) for ms in (1499, 1500)] == [None, "bark"]
