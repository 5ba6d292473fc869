"""Findings as workflow commands, which GitHub shows beside the code."""

from collections.abc import Sequence

from moorline.core.model import ERROR, WARNING, Finding
from moorline.core.terminal import clean, say
from moorline.text.report import say_findings, summary

_PER_LEVEL = 10
"""GitHub shows this many annotations of each level in a step, and silently drops the rest."""
_MAX_CHARACTERS = 4000


def annotate(findings: Sequence[Finding]) -> None:
    """Annotate new findings before old ones. Those that do not fit are printed in the log."""
    rest: list[Finding] = []
    for severity in (ERROR, WARNING):
        alike = sorted((f for f in findings if f.severity == severity), key=lambda f: f.old)
        rest += alike[_PER_LEVEL:]
        for finding in alike[:_PER_LEVEL]:
            # The diff comes last, so that shortening a long text never removes the fix.
            text = "\n".join(filter(None, (finding.message, f"Fix: {finding.fix}", finding.detail)))
            command(severity, text, file=finding.path, line=str(finding.line), title=finding.rule)
    say_findings(rest, changed=())
    say(summary(findings))


def command(name: str, text: str, **properties: str) -> None:
    """Print one workflow command. Its text and properties stay text."""
    listed = ",".join(
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    print(f"::{name} {listed}".rstrip() + "::" + _escaped(text[:_MAX_CHARACTERS]))


def _escaped(text: str) -> str:
    lines = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return clean(lines).replace("\u2028", " ").replace("\u2029", " ")
