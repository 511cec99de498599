"""Starts each browser under WebDriver, and does what WebDriver leaves to each in its own way."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import soundfile
from platformdirs import user_cache_path
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command

from motherdog_tools.host import conda
from sound.conftest import Studio

HUNG_S = 300  # only a hang takes this long, however busy the computer is
KEYS = {
    "Enter": Keys.RETURN,
    "Space": " ",
    "Tab": Keys.TAB,
    "End": Keys.END,
    "Escape": Keys.ESCAPE,
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
    "ArrowUp": Keys.UP,
}


def program(override, *names):
    names = [os.environ[override]] if os.environ.get(override) else names
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.fail(f"found no {' or '.join(names)}. Install it, or name it in {override}.")
    return found


class Browser:
    pointer = "touch"
    tab = "tab"
    narrowest = 0

    def __init__(self):
        self.driver = self.launch()
        self.driver.command_executor.client_config.timeout = 2 * HUNG_S
        self.driver.set_script_timeout(HUNG_S)
        self.driver.set_page_load_timeout(HUNG_S)

    def act(self, kind, name, actions, **more):
        source = {"type": kind, "id": name, "actions": actions, **more}
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def point(self, pointer, name, steps):
        """Each step is "pointerDown", "pointerUp", or a place to move to."""
        actions = [
            {"type": step, "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "duration": 0, "x": step[0], "y": step[1]}
            for step in steps
        ]
        self.act("pointer", name, actions, parameters={"pointerType": pointer})

    def touch(self, finger, steps):
        self.point(self.pointer, f"finger{finger}", steps)

    def repeat_key(self, key):
        self.act("key", "keyboard", [{"type": "keyDown", "value": KEYS[key]}])

    def let_go(self):
        self.driver.execute(Command.W3C_CLEAR_ACTIONS)

    def quit(self):
        self.driver.quit()


class Chromium(Browser):
    def launch(self):
        self._places, self._down = {}, set()
        options = webdriver.ChromeOptions()
        names = ("chromium", "chromium-browser", "google-chrome")
        options.binary_location = program("MOTHER_DOG_CHROMIUM", *names)
        # With a pretend sound card, so that the computer's own does not matter.
        flags = ["headless", "disable-audio-output", "disable-gpu", "disable-component-update"]
        flags += ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        # Its microphone hears a pretend dog, over and over.
        self._folder = tempfile.TemporaryDirectory()
        barks = Path(self._folder.name, "barks.wav")
        soundfile.write(barks, Studio.wave(), Studio.RATE_HZ)
        flags += ["use-fake-device-for-media-stream", f"use-file-for-fake-audio-capture={barks}"]
        for flag in (*flags, "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        service = webdriver.ChromeService(program("MOTHER_DOG_CHROMEDRIVER", "chromedriver"))
        return webdriver.Chrome(options, service)

    def devtools(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def microphone(self, setting):
        """Answer the browser's question with "granted" or "denied"."""
        self.devtools("Browser.setPermission", permission={"name": "microphone"}, setting=setting)

    def prepare(self, motion):
        self.microphone("granted")
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        features = [{"name": "prefers-reduced-motion", "value": motion}]
        self.devtools("Emulation.setEmulatedMedia", features=features)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)

    def touch(self, finger, steps):
        """ChromeDriver forgets a finger between one command and the next."""
        for step in steps:
            kind = {"pointerDown": "touchStart", "pointerUp": "touchEnd"}.get(step, "touchMove")
            if kind == "touchMove":
                self._places[finger] = {"id": finger, "x": step[0], "y": step[1]}
            elif kind == "touchStart":
                self._down.add(finger)
            if finger in self._down:
                fingers = [finger] if kind == "touchEnd" else self._down
                points = [self._places[each] for each in fingers]
                self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)
            if kind == "touchEnd":
                self._down.remove(finger)

    def repeat_key(self, key):
        """ChromeDriver does not mark a second key-down as a repeat."""
        text, name = {"Enter": ("\r", "Enter"), "Space": (" ", " ")}[key]
        event = {"key": name, "code": key, "text": text, "windowsVirtualKeyCode": ord(text)}
        self.devtools("Input.dispatchKeyEvent", type="keyDown", autoRepeat=True, **event)

    def let_go(self):
        self._down.clear()
        super().let_go()

    def quit(self):
        super().quit()
        self._folder.cleanup()


class Firefox(Browser):
    def launch(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = program("MOTHER_DOG_FIREFOX", "firefox-esr", "firefox")
        options.add_argument("-headless")
        options.enable_bidi = True
        options.set_preference("ui.prefersReducedMotion", 1)
        options.set_preference("dom.w3c_touch_events.enabled", 1)
        # Its microphone hears a steady tone, and needs no permission.
        options.set_preference("media.navigator.streams.fake", True)
        options.set_preference("media.navigator.permission.disabled", True)
        return webdriver.Firefox(options, webdriver.FirefoxService(self._geckodriver()))

    @staticmethod
    def _geckodriver():
        """Debian has none, so it comes from conda-forge."""
        prefix = user_cache_path("mother-dog") / "geckodriver"
        cached = prefix / "bin" / "geckodriver"
        if not (shutil.which("geckodriver") or cached.exists()):
            conda.install("geckodriver", prefix, "You can put geckodriver on the PATH.")
        return shutil.which("geckodriver") or str(cached)

    def prepare(self, motion):
        assert motion == "reduce"

    def resize(self, width, height):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class WebKit(Browser):
    """WebKitGTK, which has Safari's engine. Its driver has a mouse, and no fingers."""

    pointer = "mouse"
    tab = "window"  # its driver hangs on a click in a second tab
    narrowest = 450  # its toolbar

    def launch(self):
        command = [program("MOTHER_DOG_XVFB", "Xvfb"), "-displayfd", "1", "-screen", "0"]
        self._screen = subprocess.Popen([*command, "1600x1400x24"], stdout=subprocess.PIPE)
        display = f":{int(self._screen.stdout.readline())}"
        self._home = tempfile.TemporaryDirectory()
        settings = Path(self._home.name, "gtk-3.0", "settings.ini")
        settings.parent.mkdir()
        settings.write_text("[Settings]\ngtk-enable-animations = false\n")  # reduced motion
        service = webdriver.WebKitGTKService(
            program("MOTHER_DOG_WEBKITDRIVER", "WebKitWebDriver"),
            env={**os.environ, "DISPLAY": display, "XDG_CONFIG_HOME": self._home.name},
        )
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)

    def prepare(self, motion):
        assert motion == "reduce"

    def resize(self, width, height):
        frame = self.driver.execute_script(
            "return [outerWidth-innerWidth, outerHeight-innerHeight]"
        )
        self.driver.set_window_size(width + frame[0], height + frame[1])

    def quit(self):
        super().quit()
        self._screen.terminate()
        self._screen.communicate()
        self._home.cleanup()


BROWSERS = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
