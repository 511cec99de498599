"""Which lines a test must run, if it is to notice a change to a given line."""

import ast
from collections import defaultdict

Line = tuple[str, int]  # a module, and a line's number in it


class Reach:
    def __init__(self, sources: dict[str, str]) -> None:
        self._statements: dict[Line, set[Line]] = {}  # each line within a function
        self._defines: dict[Line, set[str]] = defaultdict(set)  # each line of a constant
        self._uses: dict[str, set[Line]] = defaultdict(set)
        for module, source in sources.items():
            self._read(module, ast.parse(source), False)

    def lines(self, line: Line) -> set[Line]:
        """A constant is run at import, so it is followed to the functions that use it."""
        found, seen, waiting = set(), set(), [line]
        while waiting:
            here = waiting.pop()
            if here not in seen:
                seen.add(here)
                found |= self._statements.get(here, set())
                for name in self._defines.get(here, ()):
                    private = name.startswith("_")
                    waiting += [use for use in self._uses[name] if not private or use[0] == here[0]]
        return found or {line}

    def _read(self, module: str, node: ast.AST, in_function: bool) -> None:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            name = node.id if isinstance(node, ast.Name) else node.attr
            self._uses[name].add((module, node.lineno))
        elif isinstance(node, ast.stmt):
            lines = {(module, n) for n in range(node.lineno, (node.end_lineno or 0) + 1)}
            if isinstance(node, ast.FunctionDef):  # its defaults matter once its body runs
                in_function = True
                body = {line for line in lines if line[1] >= node.body[0].lineno}
                self._statements |= dict.fromkeys(lines, body)
            elif in_function:  # the statements inside it will overwrite their own lines
                self._statements |= dict.fromkeys(lines, lines)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
                for line in lines:
                    self._defines[line] = {n.id for n in names if isinstance(n.ctx, ast.Store)}
        for child in ast.iter_child_nodes(node):
            self._read(module, child, in_function)
