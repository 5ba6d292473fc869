"""What the examples of a page import, assign and define, which says whose names they use."""

import re
from collections.abc import Iterator

from moorline.text.prose.imports import Import, imports_in
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import IDENTIFIER
from moorline.text.prose.snippets import go_package
from moorline.text.strings import find_cued

_CHAIN = rf"{IDENTIFIER}(?:(?:\.|::){IDENTIFIER})*"
_ASSIGNED = {
    "=": rf"\b(?P<name>(?>{IDENTIFIER}))(?:, *\w++)?(?: *: *[\w.<>\[\]]++)? :?= *"
    rf"(?:await |new |&)*(?P<made>{_CHAIN})(?:\(| ?\{{)",
    "with ": rf"\bwith +(?P<made>{_CHAIN})\(.*\) +as +(?P<name>\w+)",
}
"""Patterns, each under a cue that its matches hold."""
_TYPED = (
    r"(?:(?<=[(,])|\b(?:let|const|var) ) *(?:mut )?(?P<name>[a-z]\w*+)(?:: ?(?:&(?:mut )?)?| \*?)"
    r"(?P<made>(?:\w++(?:\.|::))*[A-Z]\w*[a-z]\w*+)(?=(?P<end> *[,)=;\n]|[<\[]))"
)
"""A parameter or a variable with its type, in Python, TypeScript, Rust or Go."""
_SIGNATURE = r"(?m)\b(?:def|function|fn|func)\b.*|^.*\) *=>|\b(?:let|const|var) \w+:? [^=\n]*[=;\n]"
_REBOUND = r"(?<![.\w])([a-z]\w*+)(?=(?:, *\w+)? (?::?=|in|of) )"
# A declaration without a body shows the signature of something that is defined elsewhere.
_DEFINED = (
    rf"(?m)\b(?:def|class|function\*?|fn|func(?: \([^)]*\))?|struct|enum|trait|interface|type) +"
    rf"({IDENTIFIER})[^\n]*?(?:[:{{(,=}}]|: *(?:pass|return .*))[ \t]*(?:#.*)?$|\bself\.(\w+) = "
    r"|\bthis\.(\w+) = (?:async )?function\b"
    r"|^exports\.(\w+) = (?:async |function\b|\()"
)
_PLAIN_METHOD = r"(?m)^[ \t]+(?:(?:async|static) )*([a-z]+)\([^()]*\) \{$"
"""A method of JavaScript whose name is an ordinary word, such as `init`."""
_GIVEN_NAME = r"(?ms)^declare module .*?^\}|\bdef pytest_\w+|@[\w.]*hookimpl[^\n]*\s+def \w+"
"""An example that extends a module's interface, or implements a hook, cannot choose the name."""
_VARIABLE = (
    rf"(?m)\b(?:const|let|var|for|as) +(?:mut +)?({IDENTIFIER})|^[ \t]*([a-z_]\w*)(?:, *\w+)* :?= "
)
_CONSTANT = r"(?m)^([A-Z][A-Z0-9_]+) = "
_PASSED = r"#.*|[=(,] ?([A-Z][A-Z0-9_]++)(?=[,)])"
"""A constant that is given to a call. A comment matches too, so that nothing in it does."""
_PARAMETERS = r"(?m)\b(?:def|function|fn|func)\b([^(\n]*)\(([^()]*)\)[^\n]*[:{][ \t]*$"


class Bindings:
    """Reads a page's examples in order, and qualifies each mention by what came before it."""

    def __init__(self) -> None:
        self._defined: set[str] = set()
        self._variables: set[str] = set()
        self._parameters: dict[str, set[str]] = {}
        self._scripts: set[str] = set()
        self._imported: dict[str, Import] = {}
        self._made_by: dict[str, str] = {}
        self._types: dict[str, str] = {}

    def read(self, code: str, first: int) -> list[Mention]:
        """Take in an example whose first line is `first`. Gives what its imports mention."""
        mentions: list[Mention] = []
        for found in imports_in(code):
            self._imported[found.local] = found
            mentions += _mentions_of(found, first + code.count("\n", 0, found.offset))
        variables = set(map("".join, re.findall(_VARIABLE, code)))
        self._made_by = {
            name: made for name, made in self._made_by.items() if name not in variables
        }
        self._types = _stated_types(code)
        for cue, pattern in _ASSIGNED.items():
            for assigned in find_cued(pattern, code, cue):
                if assigned["name"] != _root(assigned["made"]):
                    self._made_by[assigned["name"]] = assigned["made"].replace("::", ".")
        chosen = code
        if any(cue in code for cue in ("declare ", "pytest_", "hookimpl")):
            chosen = re.sub(_GIVEN_NAME, "", code)
        self._defined.update(map("".join, re.findall(_DEFINED, chosen)))
        self._defined.update(re.findall(_PLAIN_METHOD, chosen) if "class " in chosen else ())
        self._variables |= variables
        # A constant that is only assigned is a setting. One that is also used is the example's.
        if constants := set(re.findall(_CONSTANT, code)):
            self._variables |= constants.intersection(re.findall(_PASSED, code))
        for function, listed in re.findall(_PARAMETERS, code):
            parameters = set(re.findall(r"(?:^|,)\s*\**(\w+)", listed))
            self._parameters.setdefault(function.strip(), set()).update(parameters)
            self._variables |= parameters
        return mentions

    def read_scripts(self, settings: str) -> None:
        """Take in an example of a manifest, whose scripts the reader is to add."""
        if '"scripts"' in settings:
            self._scripts.update(re.findall(r'"([\w:.-]+)" *:', settings))

    def forget(self, names: set[str]) -> None:
        """Take these names for the project's, although an example defines them. If one is a
        function, the example shows its signature, so its parameters are the project's too."""
        self._defined -= names
        self._variables -= names.union(*(self._parameters.get(name, ()) for name in names))

    def forget_types(self) -> None:
        """Take every type and script that an example defines for the project's."""
        self._scripts.clear()
        self._defined = {name for name in self._defined if not name[0].isupper()}

    def with_origin(self, mention: Mention) -> Mention:
        """A bare name with the module that the page imports it from, even if only further down."""
        is_bare = mention.kind == "name" and not (mention.owner or mention.origin)
        found = self._imported.get(mention.name) if is_bare else None
        return mention._replace(origin=found.module) if found else mention

    def is_invented(self, mention: Mention) -> bool:
        """Whether a mention is of something that the page's own examples define."""
        found = self._imported.get(mention.name) if mention.origin and not mention.owner else None
        if found and not found.name and not mention.name.islower():
            return True  # An example calls a default export whatever it likes.
        if mention.origin or mention.form == "override":
            return False
        if mention.kind == "script":
            return mention.name in self._scripts
        if mention.kind == "argument":
            return mention.owner.rpartition(".")[2] in self._defined
        of_type = re.fullmatch(r"(?:\w+\.)*([A-Z]\w*)", mention.owner)
        if of_type and of_type[1] not in self._defined:
            return False  # The example shows or overrides a member of someone else's type.
        is_variable = mention.name in self._variables and not mention.owner
        return mention.kind == "name" and (is_variable or mention.name in self._defined)

    def qualified(self, mention: Mention) -> Mention:
        """A mention with its owner spelled out: `client.get` is `httpx.Client().get`."""
        if mention.kind not in ("name", "argument") or mention.form == "string":
            return mention
        if not mention.owner:
            return self.with_origin(mention)
        owner = mention.owner
        for _ in range(3):  # `response` comes from `client`, which comes from `Client`.
            root = _root(owner)
            maker = self._types.get(root) or self._made_by.get(root)
            if maker and root not in self._imported:
                owner = f"{maker}(){owner[len(root) :]}"
        found = self._imported.get(_root(owner))
        if found is None:
            return mention._replace(owner=owner)
        rest = owner[len(found.local) :]
        return mention._replace(owner=(found.name or found.local) + rest, origin=found.module)


def _stated_types(code: str) -> dict[str, str]:
    """The names to which one example gives a type, and which it uses for nothing else.

    A type with brackets may be a list or a wrapper, whose members are another's.
    """
    stated: dict[str, set[str]] = {}
    for signature in re.findall(_SIGNATURE, code):
        for name, made, end in re.findall(_TYPED, signature):
            is_plain = end not in ("<", "[") and made not in ("Self", "Any")
            stated.setdefault(name, set()).add(made.replace("::", ".") if is_plain else "")
    rebound = set(re.findall(_REBOUND, code)) if stated else set()
    return {n: types.pop() for n, types in stated.items() if len(types) == 1 and n not in rebound}


def _root(chain: str) -> str:
    return re.split(r"[.(:]", chain)[0]


def _mentions_of(found: Import, line: int) -> Iterator[Mention]:
    is_dotted = re.fullmatch(r"\w[\w.]*", found.module)
    parts = found.module.split(".") if is_dotted else []
    for at in range(1, len(parts)):
        yield Mention("name", parts[at], line, "reference", ".".join(parts[:at]), found.module)
    yield from go_package(found.module, line)
    if found.name:
        yield Mention("name", found.name, line, "reference", ".".join(parts), found.module)
