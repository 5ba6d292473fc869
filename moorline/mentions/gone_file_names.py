"""Files of the user's that the code no longer looks for, such as `kiln.toml` or `.kilnrc`.

The repository need not have such a file. Only a name with the project's own in it is followed,
since any other may be read by a library.
"""

import re
from collections.abc import Iterator

from moorline.core.paths import basename
from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.gate import NAME_OF_A_FILE
from moorline.mentions.records import Gone, Successor
from moorline.mentions.survival import is_helper

_PUT_TOGETHER = r"""(?:[}"'`*]|%s)\.{ending}\b|["'`/]\.?{stem}\.?(?:["'`{%$]|\.\*)"""


def lost_file_names(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The mentions of a file whose name one source file was the last to quote."""
    if not is_source(path) or is_helper(edits.after, path):
        return
    old, new = (set(re.findall(NAME_OF_A_FILE, text)) for text in edits.differing_text(path))
    for name in sorted(old - new):
        places = [
            (page, mention._replace(name=name))
            for page in pages.holding([name])
            for _, mention in pages.claims(page)
            if mention.kind == "path" and basename(mention.name) == name
        ]
        if places and _was_the_users(edits, path, name) and not _may_still_be_read(edits, name):
            heir = Successor(*(new - old)) if len(new - old) == 1 else None
            yield from (Gone(*place, f"the file name `{name}`", path, heir) for place in places)


def _was_the_users(edits: Edits, path: str, name: str) -> bool:
    """Whether it is named after the project, and was neither a module nor only in a comment."""
    code, stem = edits.before, name.lstrip(".").partition(".")[0]
    is_ours = code.is_named_after_it(re.sub(r"(?:rc|ignore)$", "", stem))
    is_source_file = any(map(is_source, code.by_name.get(name, ()))) and "config" not in name
    return is_ours and stem in code.names(path).quoted and not is_source_file


def _may_still_be_read(edits: Edits, name: str) -> bool:
    """Whether code still has the name, may now put it together, or has a new library find it."""
    stem, _, ending = map(re.escape, name.lstrip(".").rpartition("."))
    parts = _PUT_TOGETHER.replace("{stem}", stem or ending).replace("{ending}", ending)
    sides = (edits.differing_text(path) for path in edits.paths if is_source(path))
    if any(len(re.findall(parts, new)) > len(re.findall(parts, old)) for old, new in sides):
        return True
    quoted = rf"{re.escape(name)}[\"'`]"
    return bool(edits.new_dependencies) or any(edits.after.holding([name], quoted))
