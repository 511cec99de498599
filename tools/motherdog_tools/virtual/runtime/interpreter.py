"""Runs source from the virtual flash, freshly imported at each power-up."""

import builtins
import sys

from motherdog.files import PACKAGE
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import AWAKE
from motherdog_tools.virtual.runtime import sentry, star
from motherdog_tools.virtual.runtime.console import MAIN
from motherdog_tools.virtual.runtime.frozen import FROZEN
from motherdog_tools.virtual.runtime.lacking import Module
from motherdog_tools.virtual.runtime.memory.heap import with_checks
from motherdog_tools.virtual.runtime.memory.sizes import CHECKER
from motherdog_tools.virtual.runtime.modules import (
    DECORATORS,
    LACKED_BUILTINS,
    BuiltIns,
    host_import,
    unchanged,
)
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

_BOOT = "/boot.py"
_ON_MICROPYTHON = sys.implementation.name == "micropython"
_DECORATORS = Module("micropython", **DECORATORS)
_DEBUGGERS = ("debugpy", "ipdb", "pdb")
_LAZY_ANNOTATIONS = 0x1000000  # It is the flag of `from __future__ import annotations`.
# Each entry holds a module's source, size, survey and code.
_compiled: "dict[str, tuple[bytes, int, Any, Any]]" = {}

if _ON_MICROPYTHON:  # It has one set of builtins, and its `input` would take the job's next call.
    for _name, _refuse in LACKED_BUILTINS.items():
        setattr(builtins, _name, _refuse)
else:
    from motherdog_tools.virtual.runtime import wrapping


def _cannot_pause() -> None:
    raise Misuse("on this runtime main.py must end with `loop.run()`. Leave out --runtime")


def _compile(text: str, origin: str, hers: bool = False) -> "Any":
    if not _ON_MICROPYTHON:  # MicroPython evaluates no annotation, not even viper's `ptr8`.
        code = text if hers else wrapping.with_wrapping(text, origin)  # She needs none.
        return compile(code, origin, "exec", _LAZY_ANNOTATIONS)
    try:
        return compile(text, origin, "exec")
    except SyntaxError:  # This one may have no emitter for a decorator, such as `asm_thumb`.
        return compile(text.replace("@micropython.", "@__decorators__."), origin, "exec")


class SourceModule:
    """Its attributes are its globals."""

    def __init__(self, namespace: "dict[str, Any]", path: str) -> None:
        object.__setattr__(self, "_globals", namespace)
        object.__setattr__(self, "_path", path)

    def __getattr__(self, name: str) -> "Any":
        if name == "__file__":
            return self._path
        if name not in self._globals:
            raise AttributeError(f"'module' object has no attribute '{name}'")
        return self._globals[name]

    def __setattr__(self, name: str, value: object) -> None:
        self._globals[name] = value


class Interpreter:
    def __init__(self, chip: "Chip") -> None:
        self._chip = chip
        self.built_ins = BuiltIns(chip)
        self.modules = self.built_ins.imported
        chip.pico.on_uncaught = self.built_ins.console.print_uncaught
        self._go_on: Callable[[], None] = self._start
        self.main = self._namespace("__main__", MAIN)

    def run(self) -> None:
        """Run main.py, or go on with it, until it ends or raises Pause."""
        self._go_on()

    def _run_main(self) -> None:
        self._go_on = self._enter_loop
        self._run_scripts()

    def _start(self) -> None:
        self._chip.spend(costs.BOOT_US)
        lines = self._chip.pico.files.get(MAIN, b"").splitlines()
        code = [line for line in (line.split(b"#")[0].strip() for line in lines) if line]
        if code[-1:] == [b"loop.run()"]:
            self._run_main()
        elif _ON_MICROPYTHON:
            self._chip.pause = _cannot_pause
            self._run_main()
        else:
            from motherdog_tools.virtual.runtime.coroutine import Coroutine

            self._coroutine = Coroutine(self._run_scripts)
            self._chip.pause, self._go_on = self._coroutine.pause, self._resume
            self._resume()

    def _run_scripts(self) -> None:
        for path in (_BOOT, MAIN):
            if path in self._chip.pico.files:
                self.call(lambda: self._run_file(path, self.main))  # noqa: B023

    def _enter_loop(self) -> None:
        """A pause unwinds her from her sleep. That needs no thread, which the browser lacks."""
        chip = self._chip
        if chip.state != AWAKE:
            chip.sleep_on()
            chip.woken = False
        self.call(self.main["loop"].run)

    def _resume(self) -> None:
        ours, its = sentry.this_thread(), self._coroutine.thread.ident or 0
        sentry.watched[its] = sentry.watched.pop(ours)
        try:
            self._coroutine.resume()
        finally:
            sentry.watched[ours] = sentry.watched.pop(its)

    def run_source(self, source: str) -> None:
        """Run it as if it were typed at the prompt."""
        self.call(lambda: exec(_compile(source, "<string>"), self.main))

    def call(self, firmware: "Callable[[], object]") -> None:
        if not _ON_MICROPYTHON:
            firmware()
            return
        # MicroPython has one set of builtins for all modules, so swap the importer for a while.
        outer = builtins.__import__
        builtins.__import__ = self._import  # type: ignore[assignment]
        try:
            firmware()
        finally:
            builtins.__import__ = outer

    def _namespace(self, name: str, path: str) -> "dict[str, Any]":
        namespace = {
            "__name__": name,
            CHECKER: self.built_ins.heap,
            "const": unchanged,  # MicroPython's compiler knows these two without an import.
            "micropython": _DECORATORS,
            "__decorators__": _DECORATORS,
            "open": self.built_ins.flash.open,
            "print": self.built_ins.console.print,
        }
        if _ON_MICROPYTHON:
            namespace["__file__"] = path
        else:  # Among the globals, `__file__` would send coverage.py to a file that is not there.
            ours: dict[str, Any] = dict(LACKED_BUILTINS, __import__=self._import, __file__=path)
            ours[wrapping.NAME] = wrapping.wrapped
            namespace["__builtins__"] = vars(builtins) | ours
        return namespace

    def _import(
        self,
        name: str,
        namespace: "Any" = None,
        _locals: object = None,
        wanted: "Any" = None,
        level: int = 0,
    ) -> object:
        # A list is what CPython itself passes, as when `breakpoint()` fetches the debugger.
        if not _ON_MICROPYTHON and (wanted == [] or name in _DEBUGGERS):
            return host_import(name, None, None, wanted)
        if level:
            namespace = namespace or {}
            package = namespace.get("__name__", "").split(".")
            package = package[: len(package) - level + ("__path__" in namespace)]
            name = ".".join(package + [name] * bool(name))
        module = self._load(name)
        for member in wanted or ():
            if member == "*":
                return self._everything_in(module)
            if not hasattr(module, member):
                if not hasattr(module, "__path__"):
                    raise ImportError(f"can't import name {member}")
                self._load(name + "." + member)
        return module if wanted else self._load(name.split(".")[0])

    def _everything_in(self, module: "Any") -> object:
        members = module._globals if isinstance(module, SourceModule) else module.__dict__
        for name in list(star.__dict__):
            if name[0] != "_":
                delattr(star, name)
        for name, member in members.items():
            if name[0] != "_":
                setattr(star, name, member)
        return star

    def _load(self, name: str) -> "Any":
        if name in self.modules:
            return self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        folders = [getattr(parent, "__path__", "?")] if package else self.built_ins.path
        for folder in folders:
            if folder == ".frozen" and name in FROZEN:
                break
            module = self._load_from(name, ("/" + folder.strip("/")).rstrip("/") + "/" + leaf)
            if module is not None:
                if parent is not None:
                    setattr(parent, leaf, module)
                return module
        module = self.built_ins.find(name)
        if module is None:
            raise ImportError(f"no module named '{name}'")
        return module

    def _load_from(self, name: str, stem: str) -> "SourceModule | None":
        for path in (stem + "/__init__.py", stem + ".py"):
            if path in self._chip.pico.files:
                namespace = self._namespace(name, path)
                if path != stem + ".py":
                    namespace["__path__"] = stem
                module = self.modules[name] = SourceModule(namespace, path)
                try:
                    self._run_file(path, namespace)
                except BaseException:
                    del self.modules[name]
                    raise
                self._chip.pico.on_import(name, namespace)
                return module
        return None

    def _run_file(self, path: str, namespace: "dict[str, Any]") -> None:
        source = self._chip.pico.files[path]
        origin = getattr(source, "origin", path)
        self.built_ins.console.paths[origin] = path
        if origin not in _compiled or _compiled[origin][0] != source:
            text, survey = with_checks(path, source)
            code = _compile(text, origin, path.startswith(PACKAGE))
            _compiled[origin] = (source, costs.code_bytes(source), survey, code)
        _, size, survey, code = _compiled[origin]
        self._chip.spend(costs.import_us(path, size))
        self.built_ins.heap.load(namespace, survey)
        exec(code, namespace)
