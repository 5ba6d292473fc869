"""Recognises a model's attempt to call a tool. It was given none, so that is no answer."""

import re

from moorline.text.unsafe import find_unsafe

_NAME = r"(?:tool|function)[_ -]?(?:calls?|use|code)"
_FORMS = (
    rf"(?:```|~~~)\s*{_NAME}\b",
    rf"[\"']{_NAME}[\"']\s*:\s*[\[{{]",
    rf"[{{,]\s*\"type\"\s*:\s*\"{_NAME}\"",
    r"\"name\"\s*:\s*\"[^\"]*\"\s*,\s*\"(?:arguments|parameters)\"\s*:",
    r"<[|｜](?:tool|python_tag)|\bto=functions\.",
)
"""A doc may show these in an example, so `find_unsafe` lets them pass. A reply has no examples."""
_CODE_SPAN = r"(?<!`)`[^`\n]+`(?!`)"


def has_tool_call(text: str) -> bool:
    """Whether a text holds a call. One in a code span is only spoken of."""
    text = re.sub(_CODE_SPAN, "", text)
    is_written_out = any(re.search(form, text, re.IGNORECASE) for form in _FORMS)
    return is_written_out or any(case.kind == "tool-call" for case in find_unsafe(text))
