"""Whether a script or target that a page runs is defined."""

import re
from fnmatch import fnmatchcase

from moorline.code.names.manifests import tool_of
from moorline.core.paths import basename, is_under, join, normalise, parent
from moorline.graph.prose.codebase import Codebase, is_code
from moorline.text.prose.records import Mention, Passage

_USUAL = frozenset("all build check clean dev format install lint preview serve start test".split())
_ENTERS = r"(?m)(?:^|[\s`])cd +(?!\.\.)(?:\./)?([^\s`;]+?)/?(?![^\s`;])"


def manifests(code: Codebase, tool: str) -> list[str]:
    """The files that hold a tool's scripts."""
    if tool not in code.manifests:
        named = (paths for name, paths in code.by_name.items() if tool_of(name) == tool)
        code.manifests[tool] = sorted(path for paths in named for path in paths if is_code(path))
    return code.manifests[tool]


def defines_script(code: Codebase, manifest: str, name: str) -> bool:
    """Whether a manifest has a script, or a pattern such as `test-%` that stands for it."""
    scripts = (s.name for s in code.names(manifest).symbols if s.kind == "script")
    patterns = (re.sub(r"%|\$[({][^)}]*[)}]|\{[^}]*\}", "*", script) for script in scripts)
    name = name.partition("::")[0]  # Of just's `ui::test`, only the module is known here.
    names = {name, name.partition("/")[0]}  # `make lint/test` is short for two commands.
    return any(fnmatchcase(n, pattern) for pattern in patterns if pattern.strip("*") for n in names)


def takes_any_script(code: Codebase, manifest: str) -> bool:
    """Whether a Makefile, or a file that it includes, has a rule for every target. So may a file
    that it must include and that is not in the repository, as one from a package is not."""
    text = code.text(manifest)
    included = [join(parent(manifest), p) for p in re.findall(r"(?m)^include +([^\s$*]+)$", text)]
    makefiles = [path for path in included if not re.search(r"env\b", basename(path))]
    texts = (text, *map(code.text, makefiles))
    is_unseen = any(not code.view.snapshot.exists(normalise(path) or "?") for path in makefiles)
    return is_unseen or any(re.search(r"(?m)^(?:%|\.DEFAULT) *:", each) for each in texts)


def runs_here(code: Codebase, passage: Passage, mention: Mention, manifest: str) -> bool:
    """Whether a reader who follows a passage would be using this manifest."""
    entered = re.findall(_ENTERS, passage.text)
    # After `git clone` and `cd kiln`, the reader stands at the root of this repository.
    is_elsewhere = any(not _is_our_clone(code, passage, folder) for folder in entered)
    return not (mention.origin or is_elsewhere) and is_under(passage.path, parent(manifest))


def _is_our_clone(code: Codebase, passage: Passage, folder: str) -> bool:
    return "/" not in folder and " clone " in passage.text and code.is_own_program(folder)


def is_usual(script: str) -> bool:
    """Whether most projects have a script of this name, so that a page may mean its reader's."""
    return script in _USUAL


def script_noun(tool: str) -> str:
    """What a tool's users call one of its scripts."""
    nouns = {"npm": "script", "just": "recipe", "tox": "environment", "nox": "session"}
    return "task" if tool == "task" else f"{tool} {nouns.get(tool, 'target')}"
