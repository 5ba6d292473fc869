"""The call-outs of other site generators, as GitHub's alerts."""

from textwrap import indent

_ALERTS = {
    **dict.fromkeys(("tip", "hint", "success"), "TIP"),
    **dict.fromkeys(("warning", "warn", "attention", "deprecated"), "WARNING"),
    **dict.fromkeys(("caution", "danger", "error", "bug"), "CAUTION"),
    "important": "IMPORTANT",
}
KINDS = (*_ALERTS, "note", "info", "details", "seealso", "admonition")
PRE = r"<pre\b(?s:(?!<pre\b).)*?</pre>"
CODE_SPAN = rf"``.+?``|`[^`\n]+`|{PRE}"
FENCE = rf"(?P<fence>^ *(?P<ticks>```+|~~~+)(?s:.*?)^ *(?P=ticks)|{PRE})"
"""An example. A pattern that rewrites a page matches it first, only to pass over it."""


def callout(kind: str | None, title: str | None, markdown: str) -> str:
    """A call-out as an alert. A tab, which has no kind, becomes its title and its text."""
    text = (f"**{title}**\n\n" if title else "") + markdown
    return quoted(f"[!{_ALERTS.get(kind.lower(), 'NOTE')}]\n{text}") if kind else text


def quoted(markdown: str) -> str:
    """Some blocks as one quotation."""
    return indent(markdown, "> ", lambda _: True)
