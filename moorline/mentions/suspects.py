"""The mentions in a snapshot that the code does not account for. History decides about them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.owners import owner_parts, type_written
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.graph.prose.scripts import defines_script, manifests
from moorline.text.prose.records import Mention, Passage

_COMMON = 4
"""A word in this many files is in use, without a look at whether they hold it in comments."""


def suspects(
    pages: Pages, paths: Iterable[str], code: Codebase
) -> Iterator[tuple[Passage, Mention]]:
    """The mentions in some pages that might be of something that is gone. Few of them are."""
    known: dict[tuple[str, str, str], bool] = {}
    for page in paths:
        claims = list(pages.claims(page))
        is_of_offshoot = any(_is_offshoot(code, name) for name in {m.origin for _, m in claims})
        for passage, mention in claims:
            if mention.kind in ("path", "link"):
                is_served = mention.kind == "link" and mention.name.endswith(".html")
                is_suspect = not (is_served or locate(code.view.snapshot, mention, page))
            elif mention.form == "override" or (is_of_offshoot and not mention.owner):
                is_suspect = False
            else:
                owner = type_written(passage, mention) if mention.kind != "key" else ""
                key = mention.kind, mention.name, mention.owner or owner
                if key not in known:
                    known[key] = _is_suspect(code, mention, owner)
                is_suspect = known[key]
            if is_suspect:
                yield passage, mention


def _is_offshoot(code: Codebase, module: str) -> bool:
    """Whether an import is of a package that was split off this one, as `kiln-devtools` was."""
    names = (name for name in code.package.names if module.startswith((f"{name}-", f"{name}_")))
    return bool(module) and any(names) and not code.is_own_module(module)


def _is_suspect(code: Codebase, mention: Mention, owner: str) -> bool:
    name = mention.name
    if mention.kind == "script":
        found = manifests(code, mention.owner)
        return not any(defines_script(code, manifest, name) for manifest in found)
    if mention.kind in ("flag", "command"):
        program, word = code.as_run(mention.owner)[0], name.lstrip("-")
        if program and not code.is_own_program(program):
            return False
        paths = code.holding([word], rf"[\"'`-]{re.escape(word)}\b")
        return not any(s.name == name for path in paths for s in code.names(path).symbols)
    if mention.kind == "label" or len(name) < 3:
        return False
    if not _is_used(code, name):
        return True
    if mention.kind == "argument" and owner:
        paths = code.holding([owner], rf"\b(?:def|class|function) {re.escape(owner)}\b")
        symbols = [s for p in paths for s in code.names(p).symbols if owner in s.owner.split(".")]
        return bool(symbols) and not any(s.name == name and s.kind == "parameter" for s in symbols)
    if owner[:1].isupper():
        lineage = code.lineage(owner)
        return bool(lineage.names) and name not in lineage.members
    files = code.python_files(".".join(owner_parts(mention))) if mention.owner else []
    return bool(files) and not any(name in code.names(path).words for path in files)


def _is_used(code: Codebase, word: str) -> bool:
    if word not in code.used:
        is_common = len(list(islice(code.files_with([word]), _COMMON))) == _COMMON
        code.used[word] = (is_common and word.isalpha()) or any(code.using(word))
    return code.used[word]
