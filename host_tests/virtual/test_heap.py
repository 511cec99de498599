"""What would not fit a Pico's heap fails where it is allocated, and what would fit never does."""

import pytest

from dev.figures.heap import HERS, MEASURED, TOLERANCE, heap_bytes
from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.trace import simulate
from motherdog_tools.testing import VirtualDog
from toybox import patched, with_extras

both = pytest.mark.parametrize("runtime", ["cpython", "micropython"])
OUT_OF_MEMORY = "extras.py is dropped: she ran out of memory"


def run(source, presses=1, **options):
    trace = simulate(with_extras(source), presses=presses, quiet=True, **options)
    assert len(trace.rolls) == presses  # Whatever a part does, she barks on.
    return trace


def part(hook, start="pass", top=""):
    return (
        f"{top}\nclass Hog(Part):\n    shared = []\n    def __init__(self):\n        {start}\n"
        f"    def on_bark(self):\n        {hook}\nPARTS = [Hog()]"
    )


def each_tried(bodies):
    """Return a program that prints what becomes of each, as the body of a function."""
    source = "from array import array\nimport time\nfrom collections import namedtuple\n"
    source += "class Box: pass\nn = 400_000\nunit = b'ab'\n"
    for body in bodies:
        source += f"def attempt():\n    {body}\n"
        source += "try: attempt(); print('fits')\nexcept MemoryError: print('fails')\n"
        source += "time.sleep_ms(1)\n"
    return source + "PARTS = []"


TOO_BIG = [
    "bytearray(n)",
    "x = bytearray(150_000)",
    "x = bytes(n)",
    "x = [0] * (n // 8)",
    "x = (n // 2) * b'x'",
    "x = unit * 100_000",
    "x = [None] * 10**12",
    "x = array('i', range(50_000))",
    "x = [i for i in range(50_000)]",
    "x = [i / 3 for i in range(10_000)]",
    "x = {i: i for i in range(20_000)}",
    "x = [bytearray(50_000) for _ in range(4)]",
    "x = list(range(50_000))",
    "x = ''.join('abc' for _ in range(60_000))",
    "x = ''\n    for i in range(200): x += 'y' * 1000",
    "x = b''\n    for i in range(20): x = x + bytes(10_000)",
    "x = []\n    for i in range(50_000): x.append(i)",
    "x = {}\n    for i in range(20_000): x[i] = 1",
    "x = Box(); x.a = bytearray(80_000); x.b = bytearray(80_000)",
]
FITS = [
    "x = bytearray(100_000)",
    "x = [7] * 25_000",
    "x = list(range(25_000))",
    "x = array('l', range(25_000))",
    "for i in range(12): x = bytearray(40_000)",
    "for i in range(3000): x = [str(i) * 20, (i, i)]",
    "x = [bytearray(90_000)] * 100",
    "x = memoryview(bytearray(90_000)); y = [x[i:] for i in range(100)]",
    "x = ['the same long literal, each time' for _ in range(20_000)]",
    "x = []\n    for i in range(9000): x.append(bytes(40)); x.pop()",
    "x = 3 * n * n",
    "x = Box(); x.bytes = abs; x.bytes(n)",
    "T = namedtuple('T', 'a b'); x = [T(i, i) for i in range(4500)]",
]


@both
def test_each_way_to_be_big_fails_where_it_can_be_caught(runtime):
    said = run(each_tried(TOO_BIG + FITS), runtime=runtime).console
    expected = dict.fromkeys(TOO_BIG, "fails") | dict.fromkeys(FITS, "fits")
    assert dict(zip(TOO_BIG + FITS, said)) == expected


def test_two_locals_that_do_not_fit_together():
    assert run(each_tried(["a = bytes(80_000); b = bytes(80_000)"])).console == ["fails"]


@both
@pytest.mark.parametrize(
    "source, fault",
    [
        (part("pass", start="self.all = bytearray(400_000)"), "Hog is dropped: MemoryError"),
        (part("pass", top="ALL = bytearray(400_000)"), "extras.py is dropped: MemoryError"),
        (part("scratch = bytearray(400_000)"), OUT_OF_MEMORY),
    ],
)
def test_a_part_that_is_too_big_is_dropped(source, fault, runtime):
    assert run(source, presses=2, runtime=runtime).faults[0].startswith(fault)


@both
def test_a_driver_that_is_too_big_is_named(runtime):
    flash = patched("drivers/pwm_speaker.py", "_ALL = bytearray(400_000)")
    (crash, *_) = simulate(flash, presses=1, runtime=runtime, quiet=True).crashes
    assert crash.endswith(
        "_ALL = bytearray(400_000)\nMemoryError: memory allocation failed, allocating 400000 bytes"
    )


@pytest.mark.parametrize(
    "leak", ["_log.append(bytes(11_000))", "_log[len(_log) :] = [bytes(11_000)]"]
)
def test_a_leak_in_her_own_code_is_a_crash(leak):
    flash = patched("roll.py", f"_log = []\ndef roll(*_):\n    {leak}\n    return 1")
    trace = simulate(flash, presses=14, quiet=True)
    assert f"{leak}\nMemoryError" in trace.crashes[0]
    assert 11 <= len(trace.rolls) <= 13


def test_a_library_with_too_much_code_does_not_load():
    library = "".join(f"def f{n}(a): return a.b{n} + {f'{n:500}'!r}\n" for n in range(30))
    flash = with_extras(NEARLY_FULL + "\nimport big") | {"/lib/big.py": library.encode()}
    trace = simulate(flash, presses=1)
    assert trace.faults[0].startswith("extras.py is dropped: MemoryError")


CHAIN = "def link(rest, data):\n    return lambda: (rest, data)"
LEAKS = {
    "list": part("self.log.append(bytearray(11_000))", "self.log = []"),
    "dict": part("self.log[len(self.log)] = {'all': 'x' * 11_000}", "self.log = {}"),
    "class": part("Hog.shared += [[0] * 2750]"),
    "global": part("global log; log = (log, bytes(11_000))", top="log = None"),
    "closure": part("self.log = link(self.log, bytes(11_000))", "self.log = None", CHAIN),
    "string": part("self.log += 'x' * 11_000", "self.log = ''"),
}


@pytest.mark.parametrize(
    "place, runtime",
    [(place, "cpython") for place in LEAKS] + [("closure", "micropython"), ("dict", "micropython")],
)
def test_11_kb_kept_at_each_bark(place, runtime):
    trace = run(LEAKS[place].replace("PARTS", "        print()\nPARTS"), 14, runtime=runtime)
    assert trace.faults[0].startswith(OUT_OF_MEMORY)
    assert len(trace.faults) == 1
    assert 9 <= len(trace.console) <= 12  # She leaves about 125 KB.


NEARLY_FULL = "import gc\nFILL = bytearray(gc.mem_free() - 5000)"


@pytest.mark.parametrize(
    "leak, runtime",
    [
        ("self.log.append('bark %d' % len(self.log))", "micropython"),
        ("self.log = (self.log, 1, 2, 3)", "cpython"),
    ],
)
def test_a_slow_leak_fails_in_the_end(leak, runtime):
    source = part(leak, "self.log = []", NEARLY_FULL)
    trace = run(source.replace("PARTS", "        print()\nPARTS"), 110, runtime=runtime)
    assert trace.faults[0].startswith(OUT_OF_MEMORY)
    assert 70 < len(trace.console) < 210  # Each bark keeps 32 or 36 bytes.


def test_garbage_and_printing_are_no_leak_even_in_a_full_heap():
    hook = "self.last = bytearray(2000); print('x' * 1000)"
    assert not run(part(hook, top=NEARLY_FULL), 20).faults


@pytest.mark.parametrize(
    "board, size, fits",
    [
        ("pico", 300_000, False),
        ("xiao-rp2040", 300_000, False),
        ("pico2", 300_000, True),
        ("pico2-w", 300_000, True),
        ("pico2", 400_000, False),
        ("pico", 115_000, True),
        ("pico-w", 115_000, False),
    ],
)
def test_each_board_has_its_heap(board, size, fits):
    trace = run(f"ALL = bytearray({size})\nPARTS = []", board=board)
    assert (not trace.faults) == fits


@both
def test_gc_agrees_with_the_peak(runtime):
    source = """
        import gc, micropython
        before = gc.mem_alloc()
        kept = bytearray(50_000)
        print(gc.mem_alloc() - before, gc.mem_alloc(), gc.mem_free())
        micropython.mem_info()
        del kept
        gc.disable(); gc.threshold(1000)
        print(gc.isenabled(), gc.threshold())
        gc.enable(); gc.threshold(-5)
        print(gc.isenabled(), gc.threshold())
        PARTS = []
        """
    trace = run(source, runtime=runtime)
    grown, used, free = map(int, trace.console[0].split())
    assert 50_000 <= grown < 50_100
    assert trace.console[1:] == [
        f"GC: total: {used + free}, used: {used}, free: {free}",
        "False 992",
        "True -1",
    ]
    assert trace.heap_peak_bytes == trace.fields()["heap_peak_bytes"] == used


def test_the_peak_has_what_was_short_lived_and_outlasts_the_power():
    dog = VirtualDog(files={files.EXTRAS[1:]: with_extras(part("bytes(60_000)"))[files.EXTRAS]})
    before = dog.heap_peak_bytes
    dog.roll()
    dog.do("power cut")
    dog.wait(1)
    assert 60_000 < dog.heap_peak_bytes - before < 62_000


@pytest.mark.parametrize("name", MEASURED)
def test_it_is_near_the_emulated_picos_figure_and_leans_low(name):
    """To measure these again: make bench PARTS=heap UF2=FILE"""
    ours = heap_bytes(name)
    assert abs(ours / MEASURED[name] - 1) < TOLERANCE
    assert name == HERS or ours < 1.01 * MEASURED[name]


def test_her_own_heap_is_level_and_the_same_for_a_seed():
    short, again, long = (simulate(flash_image(), presses=n, quiet=True) for n in (20, 20, 300))
    assert short.heap_peak_bytes == again.heap_peak_bytes
    assert abs(long.heap_peak_bytes - short.heap_peak_bytes) < 512


@both
def test_the_checks_change_nothing_that_a_program_does(runtime):
    source = """
        _N = const(2 * 3)
        class Odd:
            reads = 0
            @property
            def log(self):
                Odd.reads += 1
                return []
            def pair(self):
                self.both = "é", [
                    n for n in "ab"
                ]
                return"a"*2
        odd = Odd()
        odd.log.append(1)
        seen = set()
        seen.update(n for n in [1])
        seen.add(*[2])
        print(odd.pair(), odd.both, Odd.reads, sorted(seen), f"{[0] * 2}", bytes([_N]))
        raise ValueError("é" * 2)
        """
    trace = run(source, runtime=runtime)
    assert trace.console[0].replace("\\xe9", "é") == "aa ('é', ['a', 'b']) 1 [1, 2] [0, 0] b'\\x06'"
    assert "line 21" in trace.faults[0]
