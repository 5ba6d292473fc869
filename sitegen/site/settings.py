"""Reads what a site takes from the repository itself: its READMEs and its default title."""

import re

from moorline.core.paths import join
from moorline.kinds.purposes.fields import purpose_fields
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode_or_empty
from moorline.text.frontmatter import split_body
from moorline.text.markdown import first_heading, first_paragraph, without_private_comments
from moorline.text.secrets import redact

_NAMES = {
    "package.json": r'"name"\s*:\s*"([^"]+)"',
    "pyproject.toml": r"""(?m)^name\s*=\s*["']([^"']+)""",
    "Cargo.toml": r'(?m)^name\s*=\s*"([^"]+)"',
    "go.mod": r"(?m)^module\s+\S*?([^\s/]+)(?:/v\d+)?\s*$",
}
_DESCRIPTION = r'(?m)^ {0,4}"?description"? *[=:] *"([^"\\\n]+)"'
_AFTER_INTRODUCTION = r"(?im)^##+ \W*(?:licen[cs]|contribut|sponsor|acknowledg|install|copyright)"
_LONGEST_TITLE = 48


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


def introduction(snapshot: Snapshot, readme: str) -> str:
    """The paragraph in which a README says what its folder is, or ""."""
    return first_paragraph(re.split(_AFTER_INTRODUCTION, read_readme(snapshot, readme))[0])


def own_description(snapshot: Snapshot) -> str:
    """What the manifest at the root says that the project is, or ""."""
    found = (re.search(_DESCRIPTION, read_text(snapshot, file)) for file in _NAMES)
    return redact(next((each[1] for each in found if each), ""))


def own_title(knowledge: Knowledge) -> str:
    """The name that a project gives itself, for a site with no configured title."""
    # Never the folder's name: two clones of one commit must give the same site.
    snapshot = knowledge.snapshot
    root = knowledge.entry("purpose:.")
    if root and purpose_fields(root)["name"]:
        return purpose_fields(root)["name"]
    heading = first_heading(read_readme(snapshot, readme_in(snapshot, "")))
    heading = re.sub(r"\[?!\[.*|<[^<>]*>|[*`]", "", heading).strip()
    if 0 < len(heading) <= _LONGEST_TITLE and "](" not in heading:
        return heading
    names = (re.search(name, read_text(snapshot, file)) for file, name in _NAMES.items())
    return next((found[1] for found in names if found), "Project knowledge")
