"""Finds nodes by their kinds. The parser's own search is far quicker than a walk in Python."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_is_known: dict[tuple[str, str], bool] = {}


def kind_rules(root: SgNode, language: str, kinds: Iterable[str]) -> list[Any]:
    """A rule of ast-grep's for each of some kinds. A grammar refuses the kinds that it lacks."""
    rules = []
    for kind in kinds:
        if (language, kind) not in _is_known:
            try:
                root.matches(kind=kind)
                _is_known[language, kind] = True
            except RuntimeError:
                _is_known[language, kind] = False
        rules += [{"kind": kind}] if _is_known[language, kind] else []
    return rules
