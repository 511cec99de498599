"""Reads a module's source for the heap: what its code takes, and where it allocates.

It needs `ast`, so it runs on CPython, which hands the result to the MicroPython runtime.
"""

import ast
import functools
import itertools
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from motherdog.files import PACKAGE
from motherdog_tools.virtual.runtime.memory.sizes import BLOCK, CHECKER, LONG_TEXT

if TYPE_CHECKING:
    from motherdog_tools.virtual.runtime.memory.sizes import Survey

# These three are estimates, which `make bench` compares with the emulator.
_NODE_BYTES = 1.5  # Each node of a function's syntax tree makes about this much bytecode.
_FUNCTION_BYTES = 32  # A function has a raw code record and a prelude (py/emitglue.h).
_MODULE_BYTES = 64

_SIZED = ("bytearray", "bytes")  # Their argument may be a number of bytes.
_MAKERS = (*_SIZED, "array", "dict", "join", "list", "readlines", "split")
_GROWERS = ("add", "append", "appendleft", "extend", "insert", "setdefault", "update", "write")
_OTHER_LANGUAGES = ("asm_pio", "asm_thumb", "viper")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
_DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_MAY_BE_NEW = (ast.Call, ast.BinOp, ast.IfExp, ast.JoinedStr, ast.Lambda, *_DISPLAYS)
_NO_CODE = ("annotation", "returns", "ctx")


@functools.lru_cache(maxsize=1000)
def survey(path: str, source: bytes) -> "Survey":
    surveyor = _Surveyor(source, path.startswith(PACKAGE))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Compiling it gives each warning, and each error.
            surveyor.visit(ast.parse(source.decode()), False)
    except (SyntaxError, ValueError, RecursionError):
        return [], 0, [], []
    names = sorted(name for name in surveyor.names if name.isascii())
    edits = sorted(surveyor.edits, key=lambda edit: edit[0])
    lengths = sorted(map(len, surveyor.literals))
    return edits, round(surveyor.code_bytes) + sum(lengths) + BLOCK * len(lengths), names, lengths


class _Surveyor:
    def __init__(self, source: bytes, sparing: bool) -> None:
        """Her package runs at every press, so it is checked only where it plainly allocates."""
        self.edits: list[tuple[int, str]] = []
        self.code_bytes: float = _MODULE_BYTES
        self.names: set[str] = set()
        self.literals: set[str | bytes] = set()
        self._sparing = sparing
        self._starts = [0, 0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        # Each check names a method of the heap, and the holder.
        self._checks: dict[ast.AST, tuple[str, str]] = {}

    def visit(self, node: ast.AST, in_function: bool, editing: bool = True) -> None:
        """Only a function's bytecode counts, since that of a module's body is freed once run."""
        self.code_bytes += _NODE_BYTES * in_function
        children: Iterable[ast.AST] = ()
        if isinstance(node, ast.Name):
            self.names.add("" if in_function else node.id)  # A local has only a number.
        elif isinstance(node, ast.Attribute):
            self.names.add(node.attr)
            children = (node.value,)
        elif isinstance(node, ast.Constant):
            self._count_text(node.value)
        else:
            self.names.add(getattr(node, "arg", None) or getattr(node, "name", None) or "")
            if isinstance(node, _FUNCTIONS):
                self.code_bytes += _FUNCTION_BYTES
                in_function = True
            self._plan(node)
            children = _children(node)
            editing = editing and not _must_stay(node)
        check = editing and self._checks.get(node)
        if check:
            lasts = check[0] == "made" and self._sparing and not in_function
            method = "lasting" if lasts else check[0]
            self._edit(node, "lineno", "col_offset", f"({CHECKER}.{method}((")
        for child in children:
            self.visit(child, in_function, editing and not isinstance(node, ast.JoinedStr))
        if check:
            self._edit(node, "end_lineno", "end_col_offset", f"), {check[1]}))")

    def _edit(self, node: ast.AST, line: str, column: str, text: str) -> None:
        self.edits.append((self._starts[getattr(node, line)] + getattr(node, column), text))

    def _count_text(self, value: object) -> None:
        if isinstance(value, str) and len(value) < LONG_TEXT:
            self.names.add(value)
        elif isinstance(value, (str, bytes)):
            self.literals.add(value)

    def _plan(self, node: ast.AST) -> None:
        """Choose which of this node and its children to check."""
        if isinstance(node, ast.Call):
            self._plan_call(node)
        elif isinstance(node, ast.BinOp):
            self._plan_operator(node)
        elif isinstance(node, _COMPREHENSIONS):
            if not self._sparing or isinstance(node.generators[0].iter, ast.Call):
                self._check(node, "made")
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
            if not self._sparing or _is_sequence(node.value):
                self._check(node.value, "added", node.target)
        elif isinstance(node, ast.Assign) and not self._sparing:
            target = node.targets[0]
            if isinstance(target, ast.Subscript):
                self._check(node.value, "kept", target)
            elif isinstance(node.value, _MAY_BE_NEW):
                self._check(node.value, "made", getattr(target, "value", None))

    def _plan_call(self, call: ast.Call) -> None:
        name = _last_name(call.func)
        if name in _MAKERS:
            self._check(call, "made")
        if call.args and not isinstance(call.args[-1], (ast.Starred, ast.GeneratorExp)):
            if name in _SIZED and isinstance(call.func, ast.Name):
                self._check(call.args[-1], "count")
            elif name in _GROWERS and isinstance(call.func, ast.Attribute):
                self._check(call.args[-1], "kept", call.func)

    def _plan_operator(self, node: ast.BinOp) -> None:
        for items, other in ((node.left, node.right), (node.right, node.left)):
            if _is_sequence(items) or (isinstance(items, ast.Tuple) and type(node.op) is ast.Mult):
                self._check(node, "made")
                if isinstance(node.op, ast.Mult):
                    self._check(other, "count")

    def _check(self, value: ast.AST, method: str, place: "ast.expr | None" = None) -> None:
        """The holder is only the name that `place` starts with, so reading it has no effect."""
        while isinstance(place, (ast.Attribute, ast.Subscript)):
            place = place.value
        self._checks.setdefault(value, (method, getattr(place, "id", "None")))
        if isinstance(value, _DISPLAYS) and not self._sparing:
            for item in _children(value):
                if isinstance(item, _MAY_BE_NEW):
                    self._check(item, "made")


def _children(node: ast.AST) -> Iterator[ast.AST]:
    """Leave out what makes no code: annotations, docstrings and imports for the type checker."""
    for field in node._fields:
        value = None if field in _NO_CODE else getattr(node, field, None)
        for child in value if isinstance(value, list) else (value,):
            if isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant):
                continue
            if isinstance(child, ast.If) and _last_name(child.test) == "TYPE_CHECKING":
                continue
            if isinstance(child, ast.AST):
                yield child


def _must_stay(node: ast.AST) -> bool:
    """Say whether a call around it or in it would change what the compiler makes of it."""
    if isinstance(node, ast.Call):
        return _last_name(node.func) == "const"
    if isinstance(node, ast.FunctionDef):
        names = (_last_name(getattr(item, "func", item)) for item in node.decorator_list)
        return any(name in _OTHER_LANGUAGES for name in names)
    return False


def _last_name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _is_sequence(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, (str, bytes))
    if isinstance(node, ast.BinOp):
        return _is_sequence(node.left) or _is_sequence(node.right)
    return isinstance(node, (ast.List, ast.JoinedStr))
