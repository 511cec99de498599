"""How quickly the page's set-up screen answers a change, in Chromium."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from selenium import webdriver

from dev.figure import Figure
from motherdog_tools.cli import main

MOST_MS = 300
ROUNDS = 5
CHANGES = [
    *[("volume", "2"), ("voice", "big"), ("cells", "nimh"), ("build", "simple-i2s")],
    *[("build", "toy"), ("board", "xiao-rp2040"), ("volume", "4"), ("board", "pico")],
    *[("voice", "default"), ("cells", "alkaline"), ("build", "simple")],
]
# The script returns the milliseconds until the answer is drawn, and until she can be pressed.
TIME_A_CHANGE = """const [name, value] = arguments;
const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
return (async () => {
  while (!document.querySelector(".setup .mother")) await drawn();
  await new Promise((done) => setTimeout(done, 500));
  const control = Object.assign(document.querySelector(`.setup [name=${name}]`), { value });
  const startMs = performance.now();
  control.dispatchEvent(new Event("change", { bubbles: true }));
  await drawn();
  const answeredMs = performance.now() - startMs;
  while (document.querySelector(".working")) await drawn();
  return [answeredMs, performance.now() - startMs];
})()"""


def figures() -> Iterator[Figure]:
    target = f"{MOST_MS} ms"
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        how = "On Debian or Ubuntu: sudo apt install chromium chromium-driver"
        yield Figure("Set-up's answer to a change", "not measured", "host", target, False, how)
        return
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in ("headless", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        main(["page", "--out", str(page)])
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
            chromium.get(page.as_uri() + "#setup")
            times = [chromium.execute_script(TIME_A_CHANGE, *each) for each in CHANGES * ROUNDS]
    method = f"{len(times)} changes of board, build, voice, volume and cells, by the clock"
    names = ("Set-up's answer to a change", "The same, until she is awake with it")
    for name, ms in zip(names, zip(*times)):
        value = f"{statistics.median(ms):.0f} ms, at worst {max(ms):.0f}"
        yield Figure(name, value, "host", target, max(ms) <= MOST_MS, method)
