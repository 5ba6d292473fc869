"""Reads the text files and READMEs that a site takes from the repository itself."""

from moorline.core.paths import join
from moorline.repo.snapshot import Snapshot
from moorline.text.decoding import decode_or_empty
from moorline.text.frontmatter import split_body
from moorline.text.markdown import without_private_comments
from moorline.text.secrets import redact


def read_text(snapshot: Snapshot, path: str) -> str:
    """A file's text, or "" for one that is absent, too large or not text."""
    return decode_or_empty(snapshot.read(path))


def read_readme(snapshot: Snapshot, path: str) -> str:
    """A README without its secrets, `%%comments%%` and frontmatter."""
    return redact(without_private_comments(split_body(read_text(snapshot, path))[1]))


def readme_in(snapshot: Snapshot, folder: str) -> str:
    """The path of a folder's Markdown README, or ""."""
    names = snapshot.listdir(folder)
    found = (name for name in names if name.lower() in ("readme.md", "readme.markdown"))
    return next((join(folder, name) for name in found if not names[name]), "")
