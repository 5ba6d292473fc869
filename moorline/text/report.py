"""Findings and entries as text and as JSON."""

from collections.abc import Collection, Sequence
from typing import Any

from moorline.core.model import ERROR, Entry, Finding
from moorline.core.terminal import runnable, say
from moorline.text.strings import counted

_OLD_SHOWN = 5
_GROUPED = "mention-gone"
"""Its findings are printed together by name, so their detail, a list of those places, is not."""


def finding_json(finding: Finding) -> dict[str, Any]:
    """A finding as every JSON output has it."""
    keys = ("rule", "severity", "path", "line", "message", "fix", "entry", "detail", "old")
    return {key: getattr(finding, key) for key in keys} | {"fix": runnable(finding.fix)}


def entry_json(entry: Entry) -> dict[str, Any]:
    """An entry as every JSON output has it."""
    keys = ("id", "kind", "title", "description", "path", "line", "status", "tags")
    return {key: getattr(entry, key) for key in keys}


def say_findings(findings: Sequence[Finding], changed: Collection[str] | None = None) -> None:
    """Print findings. For a change, only the first few old warnings in other files are shown."""
    old = [f for f in findings if f.old and f.severity != ERROR and changed is not None]
    changed = changed or ()
    debt = [f for f in old if f.path not in changed]
    # Every commit to an undescribed folder repeats this warning, so one stands for them all.
    undescribed = [f for f in old if f.rule == "purpose-missing" and f.path in changed]
    hidden = {*debt[_OLD_SHOWN:], *undescribed[1:]}
    for finding in _by_name(findings):
        if finding in hidden:
            continue
        say(f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}", finding.severity)
        say(_indented(finding.message, 2))
        is_old_warning = finding.old and finding.severity != ERROR
        if finding.detail and not is_old_warning and finding.rule != _GROUPED:
            say(_indented(finding.detail, 4), "faint")
        say(_indented("fix: " + runnable(finding.fix), 2) + "\n")
    if hidden:
        more = counted(len(hidden), "more older warning")
        say(runnable(f"{more}: `moorline check --all` lists them."), "faint")


def _by_name(findings: Sequence[Finding]) -> list[Finding]:
    """The findings in their order, except that all mentions of one name follow the first."""
    groups: dict[object, list[Finding]] = {}
    for at, finding in enumerate(findings):
        key = (finding.severity, finding.subject) if finding.rule == _GROUPED else at
        groups.setdefault(key, []).append(finding)
    return [finding for group in groups.values() for finding in group]


def summary(findings: Sequence[Finding]) -> str:
    """The count of errors and warnings, in words."""
    errors = sum(finding.severity == ERROR for finding in findings)
    if not findings:
        return "No findings."
    return f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."


def _indented(text: str, width: int) -> str:
    return "\n".join(" " * width + line for line in text.rstrip("\n").split("\n"))
