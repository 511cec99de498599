"""Every small change that mutmut's operators make to a module, with a name that lasts."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import libcst as cst
import libcst.matchers as match
from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

_TYPE_CHECKING = match.Name("TYPE_CHECKING")
_NEVER_RUN = (
    match.Annotation()
    | match.If(test=_TYPE_CHECKING)
    | match.Assign(targets=[match.AssignTarget(_TYPE_CHECKING)])
    | match.Expr(match.SimpleString())
)


@dataclass(frozen=True)
class Mutant:
    name: str  # It hashes the change and its scope, so it stays the same when lines move.
    module: str
    scope: str  # This names the class and the function around the change.
    line: int
    before: str
    after: str
    span: tuple[int, int]
    replacement: str

    def apply(self, source: str) -> str:
        return source[: self.span[0]] + self.replacement + source[self.span[1] :]

    def __str__(self) -> str:
        return f"{self.name} {self.module}:{self.line}\n  - {self.before}\n  + {self.after}"


def mutants_of(module: str, source: str) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(source))
    positions = wrapper.resolve(WhitespaceInclusivePositionProvider)
    line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    alike: Counter[str] = Counter()
    changes = set()
    for node, scope in _walk(wrapper.module, ""):
        for kind, _, operator in mutation_operators:
            for changed in operator(node) if isinstance(node, kind) else ():
                first, last = positions[node].start, positions[node].end
                start = line_starts[first.line] + first.column
                end = line_starts[last.line] + last.column
                text = wrapper.module.code_for_node(changed)
                if (start, end, text) in changes:
                    continue
                changes.add((start, end, text))
                head = source[line_starts[first.line] : start]
                tail = source[end:].partition("\n")[0].partition("  #")[0]
                before, after = (
                    " ".join((head + middle + tail).split()) for middle in (source[start:end], text)
                )
                key = f"{module} {scope} {before} {after}"
                alike[key] += 1
                name = hashlib.sha256(f"{key} {alike[key]}".encode()).hexdigest()[:8]
                yield Mutant(name, module, scope, first.line, before, after, (start, end), text)


def _walk(node: cst.CSTNode, scope: str) -> Iterator[tuple[cst.CSTNode, str]]:
    if isinstance(node, cst.Annotation | cst.If | cst.Assign | cst.Expr):
        if match.matches(node, _NEVER_RUN):
            return
    elif isinstance(node, cst.ClassDef | cst.FunctionDef):
        scope = f"{scope}.{node.name.value}".lstrip(".")
    yield node, scope
    for child in node.children:
        yield from _walk(child, scope)
