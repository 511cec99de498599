"""Where exactly the cells' verdict changes, to the millivolt and the millisecond."""

import pytest

from motherdog.battery import CHEMISTRIES, EMPTY, GOOD, LOW, Battery, battery_for
from motherdog.settings import LOUDEST, QUIETEST, Settings


def settled(*readings_mv, cells="alkaline"):
    """She wakes on new cells, and then each reading lasts long enough to count."""
    battery = Battery(cells)
    for step, mv in enumerate((5000, *readings_mv)):
        battery.on_rest(10_000 * step, mv)
        battery.on_rest(10_000 * step + 5000, mv)
    return battery


def woken(mv):
    battery = Battery("alkaline")
    battery.on_rest(0, mv)
    return battery


def roll(battery, *loaded_mv, volume=4):
    for mv in loaded_mv:
        battery.on_load(mv)
    battery.on_roll_end(volume)
    return battery


def rechecks_ms(battery, from_ms, mv):
    """Give her this reading whenever she asks for one."""
    asked = []
    battery.on_rest(from_ms, mv)
    while battery.recheck_ms is not None:
        asked.append(battery.recheck_ms - from_ms)
        battery.on_rest(battery.recheck_ms, mv)
    return asked


@pytest.mark.parametrize(
    ("cells", "low_mv", "empty_mv"),
    [("alkaline", 3450, 3000), ("nimh", 3510, 3090), ("lithium", 4260, 3300)],
)
def test_she_warns_and_stops_just_below_each_chemistrys_limits(cells, low_mv, empty_mv):
    readings_mv = (low_mv, low_mv - 1, empty_mv, empty_mv - 1)
    assert [settled(mv, cells=cells).level for mv in readings_mv] == [GOOD, LOW, LOW, EMPTY]


def test_cells_must_recover_by_200_mv_to_rise_a_level():
    assert [settled(3400, mv).level for mv in (3649, 3650)] == [LOW, GOOD]
    assert [settled(2900, mv).level for mv in (3199, 3200)] == [EMPTY, LOW]


def test_she_is_quieter_on_low_cells_and_quietest_on_empty_ones():
    assert [settled(mv).loudest for mv in (4500, 3300, 2900)] == [LOUDEST, 3, QUIETEST]


def test_before_any_reading_she_trusts_the_cells():
    battery = Battery("alkaline")
    assert (battery.level, battery.loudest, battery.hesitating) == (GOOD, LOUDEST, False)
    assert (battery.pack_mv, battery.recheck_ms) == (None, None)


def test_a_low_reading_is_checked_twice_a_second_and_counts_after_three():
    battery = settled()
    assert rechecks_ms(battery, 60_000, 3300) == [500, 1000, 1500, 2000, 2500, 3000]
    assert battery.level == LOW


def test_nearly_dead_cells_keep_a_press_waiting_for_600_ms_at_most():
    battery = settled()
    assert rechecks_ms(battery, 60_000, 2299) == [100, 200, 300, 400, 500, 600]
    assert (battery.level, battery.hesitating) == (EMPTY, False)
    assert rechecks_ms(settled(), 60_000, 2300)[-1] == 3000


def test_as_she_wakes_she_doubts_cells_within_100_mv_of_empty():
    assert [woken(mv).hesitating for mv in (3099, 3100)] == [True, False]


def test_a_failed_gauge_ends_the_wait_and_blames_no_cell():
    battery = woken(2900)
    battery.on_rest(100, None)
    assert (battery.level, battery.hesitating, battery.recheck_ms) == (GOOD, False, None)


def test_usb_forgets_all_that_was_wrong_with_the_cells():
    for battery in (woken(2900), settled(2900), roll(roll(settled(4200), 3000), 3000)):
        battery.on_usb()
        assert (battery.level, battery.loudest, battery.hesitating) == (GOOD, LOUDEST, False)
        assert (battery.pack_mv, battery.recheck_ms) == (None, None)
        battery.on_rest(99_000, 4200)
        assert roll(battery, 3000).level == GOOD


def test_coming_off_usb_is_not_waking():
    battery = Battery("alkaline")
    battery.on_usb()
    battery.on_rest(0, 2900)
    assert not battery.hesitating


@pytest.mark.parametrize(("rest_mv", "least_mv"), [(4500, 4000), (3100, 2700)])
def test_a_bark_may_pull_the_cells_down_by_half_a_volt_and_no_lower_than_2_7(rest_mv, least_mv):
    battery = settled(rest_mv)
    battery.on_load(least_mv)
    assert battery.loudest > QUIETEST
    battery.on_load(least_mv - 1)
    assert battery.loudest == QUIETEST


def test_a_roll_that_sagged_stays_quiet_to_its_end_and_no_longer():
    battery = settled(4500)
    battery.on_load(3999)
    battery.on_rest(60_000, 4500)
    assert battery.loudest == QUIETEST
    roll(battery, 4400).on_rest(61_000, 4500)
    assert battery.loudest == LOUDEST


def test_a_roll_that_only_just_held_is_no_sag():
    battery = roll(roll(settled(3700), 3200), 3200)
    battery.on_load(3200)
    battery.on_rest(60_000, 3300)
    assert (battery.level, battery.loudest) == (GOOD, 3)


def test_two_sagging_rolls_in_a_row_mean_low_and_four_mean_empty():
    battery = settled(4200)
    assert [roll(battery, 3000).level for _ in range(4)] == [GOOD, LOW, LOW, EMPTY]


def test_a_good_roll_forgives_one_sag_but_not_two():
    battery = settled(4200)
    levels = [roll(battery, mv).level for mv in (3000, 4100, 3000, 3000, 4100, 3000, 3000)]
    assert levels == [GOOD, GOOD, GOOD, LOW, LOW, LOW, EMPTY]


def test_cells_that_sagged_are_taken_for_fresh_only_above_200_mv_more():
    battery = roll(roll(settled(4200), 3000), 3000)
    battery.on_rest(60_000, 4400)
    assert (battery.level, battery.loudest) == (LOW, QUIETEST)
    battery.on_rest(61_000, 4401)
    assert (battery.level, battery.loudest) == (GOOD, LOUDEST)


def test_the_worst_moment_of_a_roll_must_have_250_mv_to_spare_to_prove_the_cells():
    assert not roll(settled(4500), 4400, 4250).needs_watching(4)
    assert roll(settled(4500), 4400, 4249, 4400).needs_watching(4)


def test_proven_cells_are_watched_again_at_a_higher_volume_or_after_falling_100_mv():
    battery = roll(settled(4500), 4400)
    assert battery.needs_watching(5)
    battery.on_rest(60_000, 4400)
    assert not battery.needs_watching(4)
    battery.on_rest(61_000, 4399)
    assert battery.needs_watching(4)


def test_empty_cells_are_spared_the_load_of_being_watched():
    assert [settled(mv).needs_watching(1) for mv in (3000, 2999)] == [True, False]
    assert not Battery("alkaline").needs_watching(1)


@pytest.mark.parametrize("cells", CHEMISTRIES)
def test_charge_left_rises_by_whole_percents_from_0_to_100(cells):
    battery = Battery(cells)
    percents = [battery.percent_left(mv) for mv in range(2900, 5500)]
    assert percents == sorted(percents)
    assert set(percents) == set(range(101))
    assert [battery.percent_left(mv) for mv in battery.curve_mv] == list(range(0, 101, 10))


def test_charge_left_is_even_between_two_points_of_the_curve():
    assert [Battery("alkaline").percent_left(mv) for mv in (3029, 3030, 3299)] == [0, 1, 9]


def test_a_reading_that_agrees_with_her_needs_no_second_look():
    for battery, mv in ((settled(), 4500), (settled(2200), 2200)):
        battery.on_rest(60_000, mv)
        assert (battery.recheck_ms, battery.hesitating) == (None, False)


def test_a_level_is_left_only_for_a_clearly_better_reading():
    battery = Battery("alkaline")
    states = []
    for step, mv in enumerate([3500, 3440, 3600, 3660, 3440, 2990, 3150, 3210, 4500]):
        for ms in (0, 3000):
            battery.on_rest(10_000 * step + ms, mv)
        states.append(battery.level)
    assert states == [GOOD, LOW, LOW, GOOD, LOW, EMPTY, EMPTY, LOW, GOOD]


def test_charge_left_follows_each_curve():
    left = {name: Battery(name).percent_left(3750) for name in CHEMISTRIES}
    assert left == {"alkaline": 50, "nimh": 50, "lithium": 6}
    assert [Battery("alkaline").percent_left(mv) for mv in (0, 3000, 3375, 9999)] == [
        0,
        0,
        15,
        100,
    ]


@pytest.mark.parametrize(
    ("text", "empty_mv", "low_mv", "floor_mv"),
    [
        ("cells = none", 3000, 3450, 2700),
        ("cell_count = 2", 2300, 2450, 2200),
        ("cell_count = 2\nbattery_pin = 26", 2300, 2450, 2200),
        ("battery_pin = 26", 3300, 3450, 3200),
        ("board_model = rp2040-zero\ncells = nimh", 3300, 3510, 3200),
    ],
)
def test_the_cells_are_empty_when_the_board_can_use_no_more_of_them(
    text, empty_mv, low_mv, floor_mv
):
    for loaded_mv, loudest in ((floor_mv, LOUDEST), (floor_mv - 1, QUIETEST)):
        battery = battery_for(Settings(text.encode()))
        battery.on_load(loaded_mv)
        assert (battery.empty_mv, battery.low_mv, battery.loudest) == (empty_mv, low_mv, loudest)
