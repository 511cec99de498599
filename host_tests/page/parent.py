"""Uses the set-up screen, and reads what it saves as a board would."""

import base64
import json

from flashing.boot_rom import drag
from flashing.pty_board import read_files
from flashing.sample_uf2 import drive
from motherdog_tools.virtual.toy import BOARDS_BY_KEY

DOWNLOAD = "Download her file"
# Keeps each file that the page offers, and keeps the browser from saving it.
WATCH_DOWNLOADS = """
window.blobs = {};
window.saved = [];
const address = URL.createObjectURL;
URL.createObjectURL = (blob) => { const url = address(blob); blobs[url] = blob; return url; };
addEventListener("click", (event) => {
  if (!event.target.download || event.defaultPrevented) return;
  event.preventDefault();
  saved.push([event.target.download, event.target.href]);
});
"""
_READ = """url => new Promise((done) => {
  const reader = new FileReader();
  reader.onload = () => done(reader.result.split(",")[1]);
  reader.readAsDataURL(blobs[url]);
})"""


def dragged_onto(key, uf2):
    """Return the board's file system."""
    where = drive(key.replace("-", "_"))
    flash = bytearray(b"\xff" * where.stop)
    assert drag(flash, uf2, BOARDS_BY_KEY[key].rp2350)
    return bytes(flash[where.start :])


def recorder(name):
    return f".recorder[data-sound={name}]"


class Parent:
    """A visitor who waits while the page says that it is working."""

    def __init__(self, visitor):
        self._visitor = visitor
        self.ready()

    def __getattr__(self, name):
        return getattr(self._visitor, name)

    def ready(self):
        self.until("document.querySelector('.setup .mother, .broken')")
        self.until("!document.querySelector('.working')")
        assert self.texts(".broken") == []

    def reload(self):
        self._visitor.reload()
        self.ready()

    def use(self, *targets):
        for target in targets:
            self.tap(target)
            self.ready()

    def choose(self, **values):
        for name, value in values.items():
            self.fill(f".setup [name={name}]", str(value))
        self.ready()

    def _control(self, name):
        return f"document.querySelector('.setup [name={name}]')"

    def values(self, *names):
        return [self.js(f"{self._control(name)}.value") for name in names]

    def options(self, name):
        """Return the name of each value."""
        return dict(self.js(f"[...{self._control(name)}].map((it) => [it.value, it.text])"))

    def problems(self):
        return self.texts(".problem:not(:empty)")

    def give(self, where, path):
        """Choose a file, and return what the page then says."""
        status = f"{where} [role=status]"
        self.js(
            "what => document.querySelectorAll(what).forEach((it) => it.innerText = '')", status
        )
        self.element(f"{where} input[type=file]").send_keys(str(path))
        self.until(f"document.querySelector('{status}:not(:empty)')")
        self.ready()
        return " ".join(self.texts(f"{status}:not(:empty)"))

    def open_backup(self, path):
        return self.give(".setup section:last-of-type", path)

    def keep(self, *names):
        for name in names:
            before = self.kept()
            self.tap(f"Keep {name}")
            self.until(f"document.querySelectorAll('.kept').length !== {len(before)}")
            self.ready()

    def kept(self):
        return self.texts(".kept .name")

    def record(self):
        return json.loads(self.js("localStorage.getItem('mother-dog-setup')"))

    def blob(self, url):
        return base64.b64decode(self.js(_READ, url))

    def saved(self):
        self.ready()
        return {name: self.blob(url) for name, url in self.js("saved.splice(0)")}

    def download(self, button=DOWNLOAD):
        self.tap(button)
        return self.saved()

    def her_files(self, board="pico"):
        """Download her file, drag it onto a board, and have littlefs's own code read that."""
        return read_files(dragged_onto(board, self.download()[f"dog-only-{board}.uf2"]))
