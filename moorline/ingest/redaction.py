"""Takes the secrets out of converted Markdown, in which a backslash may stand inside a key."""

import re
from bisect import bisect_left

from moorline.text.escapes import ESCAPE, unescaped
from moorline.text.secrets import find_secrets, redact


def redact_markdown(markdown: str) -> tuple[str, int]:
    """The text without its secrets, and their number. It is read as shown, and as written."""
    shown = unescaped(markdown)
    secrets = find_secrets(shown)
    escaped = [found.start() - n for n, found in enumerate(re.finditer(ESCAPE, markdown))]
    parts: list[str] = []
    at = 0
    for secret in secrets:
        start, end = (place + bisect_left(escaped, place) for place in (secret.start, secret.end))
        parts += markdown[at:start], f"[REDACTED:{secret.category}]"
        at = end
    text = "".join(parts) + markdown[at:]
    more = len(find_secrets(text)) if escaped else 0
    return redact(text) if more else text, len(secrets) + more
