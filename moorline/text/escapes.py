"""The backslashes with which Markdown keeps a sign from being read as markup."""

import re

ESCAPE = r"\\(?P<escaped>[!-/:-@\[-`{-~])"


def unescaped(markdown: str) -> str:
    """A text without those backslashes."""
    return re.sub(ESCAPE, r"\g<escaped>", markdown)
