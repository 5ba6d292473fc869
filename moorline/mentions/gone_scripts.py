"""Whether a command line runs a script or a target that a change removed."""

import re

from moorline.core.paths import parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import is_readme
from moorline.graph.prose.scripts import (
    defines_script,
    is_usual,
    manifests,
    runs_here,
    takes_any_script,
)
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage


def script_certainty(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> int:
    """How surely a command line runs a script or a target that is lost."""
    if mention.owner != loss.symbol.owner:
        return 0
    if mention.owner == "npm" and loss.now.is_dependency(mention.name):
        return 0
    is_bare = mention.owner == "npm" and not mention.is_call
    if is_bare and mention.name in loss.now.package.programs:
        return 0  # `yarn kiln` also runs a program of that name.
    if mention.owner == "tox" and re.fullmatch(r"(?:py(?:py)?)?[\d.]*", mention.name):
        return 0  # tox has an environment for each version of Python.
    is_here = runs_here(loss.now, passage, mention, loss.path)
    goes_there = re.search(
        rf"(?:(?:-C|cd) +|`)(?:\./)?{re.escape(parent(loss.path))}/?[\s`]", passage.text
    )
    if is_aside(loss.path) and not (is_here or (goes_there and for_contributors)):
        return 0
    if not for_contributors and loss.now.is_own_program(mention.owner):
        return 0  # The manual of `just` itself runs recipes that it makes up.
    if is_usual(mention.name) and not (is_here and (for_contributors or is_readme(passage.path))):
        return 0
    left = [
        m for m in manifests(loss.now, mention.owner) if defines_script(loss.now, m, mention.name)
    ]
    gained = (new.name for _, new in loss.edits.gained_by(loss.path) if new.kind == "script")
    beside = (m for m in manifests(loss.now, mention.owner) if parent(m) == parent(loss.path))
    if any(takes_any_script(loss.now, m) for m in beside) or any(
        name.startswith("$") for name in gained
    ):
        return 0  # A variable that cannot be read may hold it.
    if is_here and mention.owner == "npm":
        left = [manifest for manifest in left if runs_here(loss.now, passage, mention, manifest)]
    return 0 if left else 3
