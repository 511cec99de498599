"""What is a press and what is a spike or a bounce, to the microsecond."""

from unittest.mock import Mock

import pytest

from drivers import driver


class Contact:
    def __init__(self, closed=False):
        self.now_us, self.closed, self.wake = 0, closed, Mock()
        self.pin = Mock(value=lambda: int(not self.closed))
        module = driver(
            "button",
            Pin=Mock(return_value=self.pin, IRQ_FALLING=4, IRQ_RISING=8),
            ticks_us=lambda: self.now_us,
            sleep_us=self.wait,
            disable_irq=Mock(),
            enable_irq=Mock(),
        )
        self.button = module.Button(2, self.wake)

    def wait(self, us):
        self.now_us += us

    def flip(self, *stays_us):
        """Change the contact, and leave it so for each of these times in turn."""
        for us in stays_us:
            self.closed = not self.closed
            self.pin.irq.call_args.args[0](self.pin)
            self.wait(us)
        return self.button


def test_both_edges_go_to_a_hard_handler():
    irq = Contact().pin.irq.call_args
    assert (irq.args[1], irq.kwargs) == (4 | 8, {"hard": True})


@pytest.mark.parametrize(("closed_us", "presses"), [(99, 0), (100, 1)])
def test_a_contact_of_100_us_is_a_press_and_a_shorter_one_is_a_spike(closed_us, presses):
    assert Contact().flip(closed_us, 60_000).poll() == (presses, False)


@pytest.mark.parametrize(("gap_us", "presses"), [(203, 1), (204, 0)])
def test_bounces_add_up_and_each_gap_takes_away_a_quarter_of_its_length(gap_us, presses):
    assert Contact().flip(75, gap_us, 75, 60_000).poll()[0] == presses


def test_a_spike_leaves_nothing_behind():
    assert Contact().flip(99, 9000, 99, 9000).poll()[0] == 0


@pytest.mark.parametrize(("open_us", "presses"), [(49_999, 1), (50_000, 2)])
def test_she_must_be_let_go_for_50_ms_before_another_press(open_us, presses):
    assert Contact().flip(9000, open_us, 9000).poll() == (presses, True)


def test_after_a_release_she_says_how_long_until_it_can_be_believed():
    contact = Contact()
    button = contact.flip(9000, 20_000)
    assert (button.poll(), button.settling_ms) == ((1, True), 42)
    contact.wait(30_000)
    assert (button.poll(), button.settling_ms) == ((1, False), 0)


@pytest.mark.parametrize(
    ("stays_us", "waited_us"), [((), 0), ((0,), 100), ((20, 0), 2500), ((20, 2400), 100)]
)
def test_after_an_edge_she_waits_only_until_she_knows_what_it_was(stays_us, waited_us):
    contact = Contact()
    contact.flip(*stays_us).poll()
    assert contact.now_us - sum(stays_us) == waited_us


def test_the_bounce_of_letting_go_wakes_her_only_until_she_has_noticed_it():
    contact = Contact()
    assert contact.button.settling_ms == 0
    contact.flip(9000, 100).poll()
    assert contact.wake.call_count == 2
    contact.flip(100, 100)
    assert contact.wake.call_count == 2


def test_a_button_that_is_down_as_she_starts_is_no_new_press():
    contact = Contact(closed=True)
    contact.wait(9000)
    assert contact.button.poll() == (0, True)


def test_during_a_flash_write_any_edge_is_one_press():
    contact = Contact()
    contact.flip(9000, 60_000).deaf = True
    assert contact.flip(0, 0).poll() == (2, True)


def test_the_bounce_of_letting_go_is_no_press_even_when_a_flash_write_delays_it():
    contact = Contact()
    button = contact.flip(9000, 55_000)
    button.deaf = True
    contact.pin.irq.call_args.args[0](contact.pin)
    assert button.poll() == (1, False)
