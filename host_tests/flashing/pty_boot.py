"""Makes the unix port start as a Pico does. Run by pty_board.py, inside MicroPython."""

import json
import os
import sys

import vfs

BLOCK_BYTES = 4096


class Flash:
    """NOR flash in a file. The journal lists every change, so a test can cut it anywhere."""

    def __init__(self, folder):
        self.file = open(folder + "/flash", "r+b")  # noqa: SIM115
        self.journal = open(folder + "/journal", "ab")  # noqa: SIM115
        self.blocks = self.file.seek(0, 2) // BLOCK_BYTES

    def readblocks(self, block, buffer, offset):
        self.file.seek(block * BLOCK_BYTES + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, data, offset):
        address = block * BLOCK_BYTES + offset
        self.file.seek(address)
        self.file.write(data)
        self.journal.write(address.to_bytes(4, "big") + len(data).to_bytes(4, "big") + data)

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * BLOCK_BYTES, 0)
        return {4: self.blocks, 5: BLOCK_BYTES}.get(operation, 0)


class Rp2:
    """The virtual Pico's module, if there is one, with this flash as its `Flash`."""

    def __init__(self, virtual, flash):
        self._virtual = virtual
        self.Flash = lambda: flash

    def __getattr__(self, name):
        return getattr(self._virtual, name)


def settings_and_sounds(files, folder="/"):
    found = {}
    for name, kind, *_ in list(files.ilistdir(folder)):
        if kind == 0x4000:
            found.update(settings_and_sounds(files, folder + name + "/"))
        elif name.endswith(".woof") or name == "settings.txt":
            with files.open(folder + name, "rb") as file:
                found[folder + name] = file.read(files.stat(folder + name)[6])
    return found


def wire_virtual_pico(folder, board, stored):
    """Stand the virtual Pico in for the hardware, and note in a file what happens at its pins."""
    import time

    from motherdog_tools.virtual.runtime.modules import BuiltIns
    from motherdog_tools.virtual.timeline import NEVER_US
    from motherdog_tools.virtual.toy import Quirks, Toy

    events = open(folder + "/events", "a")  # noqa: SIM115

    toy = Toy(stored, 0, Quirks(starts_off=True, **board["quirks"]))

    class Log:
        def append(self, event):
            events.write(event[1] + "\n")

    toy.pico.events = Log()
    toy.usb(True)
    toy.timeline.horizon_us = NEVER_US
    built_ins = BuiltIns(toy.chip)
    modules = {name: built_ins.find(name) for name in ("machine", "neopixel", "rp2", "time")}

    def idle():
        time.sleep(0.02)  # or virtual time would race on for years while a test waits
        toy.chip.idle()

    modules["machine"].idle = idle
    sys.modules.update(modules)
    return toy


def boot(folder, with_main):
    with open(folder + "/board.json") as file:
        board = json.load(file)

    class Uname:
        sysname, release, machine = "rp2", board["micropython"], board["machine"]

    class Os:
        def uname(self):
            return Uname

        def __getattr__(self, name):
            return getattr(os, name)

    sys.path[:] = board["path"]
    sys.modules["os"] = Os()
    flash = Flash(folder)
    try:
        files = vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        files = vfs.VfsLfs2(flash, progsize=256)
    toy = None
    if board["quirks"] is not None:
        toy = wire_virtual_pico(folder, board, settings_and_sounds(files))
    sys.modules["rp2"] = Rp2(sys.modules.get("rp2"), flash)
    exec(board["setup"], {"toy": toy, "with_main": with_main})
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")
    sys.path[:] = ["", ".frozen", "/lib"]
    for name in list(sys.modules):
        if name.split(".")[0] == "motherdog":
            del sys.modules[name]  # from now on, only what was flashed


def run_main():
    if "main.py" in os.listdir("/"):
        with open("/main.py") as file:
            exec(compile(file.read(), "main.py", "exec"), {"__name__": "__main__"})


def start(with_main):
    boot(os.getcwd(), with_main)
    try:
        sys.stdout.write("\x10")  # tells the cable that Ctrl-C now means an interrupt
        if with_main:
            run_main()
    except BaseException as error:
        sys.print_exception(error)
    sys.stdout.write("\x11")
