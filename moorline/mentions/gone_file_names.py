"""Files of the user's that the code no longer looks for, such as `kiln.toml` or `.kilnrc`.

The repository need not have such a file. Only a name with the project's own in it is followed,
since any other may be read by a library.
"""

import re
from collections.abc import Iterator
from functools import partial

from moorline.graph.prose.pages import Pages
from moorline.mentions.edits import Edits, is_source
from moorline.mentions.gate import NAME_OF_A_FILE
from moorline.mentions.records import Gone, Successor
from moorline.mentions.survival import is_helper
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import ADDRESS


def lost_file_names(edits: Edits, pages: Pages, path: str) -> Iterator[Gone]:
    """The mentions of a file whose name one source file was the last to quote."""
    if not is_source(path) or is_helper(edits.after, path):
        return
    old, new = (set(re.findall(NAME_OF_A_FILE, text)) for text in edits.differing_text(path))
    for name in sorted(old - new):
        holders = list(pages.holding([name]))
        if not (holders and _was_the_users(edits, path, name)) or _may_still_be_read(edits, name):
            continue
        heir = Successor(*(new - old)) if len(new - old) == 1 else None
        for page in holders:
            for mention in claims_in(pages, page, Mention("name", name, 0), partial(_in, name)):
                yield Gone(page, mention, f"the file name `{name}`", path, heir)


def _in(name: str, text: str) -> Iterator[int]:
    """The offsets of a file's name, in any folder but outside addresses and links."""
    pattern = rf"{ADDRESS}|\]\([^()]*\)|(?<![\w.-])({re.escape(name)})(?![\w-]|\.\w)"
    return (found.start() for found in re.finditer(pattern, text) if found[1])


def _was_the_users(edits: Edits, path: str, name: str) -> bool:
    """Whether it is named after the project, and was neither a module nor only in a comment."""
    code, word = edits.before, name.lstrip(".").partition(".")[0]
    is_ours = code.is_named_after_it(_parts(name)[0])
    is_a_module = any(map(is_source, code.by_name.get(name, ()))) and "config" not in name
    return is_ours and word in code.names(path).quoted and not is_a_module


def _may_still_be_read(edits: Edits, name: str) -> bool:
    """Whether code or a file still has the name, or the change may put it together, or has a new
    library find it."""
    stem, ending = _parts(name)
    part = rf"(?:{re.escape(stem)}|{ending})\b"
    for sides in (edits.differing_text(path) for path in edits.paths if is_source(path)):
        old, new = (len(re.findall(part, re.sub(NAME_OF_A_FILE, "", text))) for text in sides)
        if new > old:
            return True
    is_quoted = any(edits.after.holding([name], rf"{re.escape(name)}[\"'`]"))
    return is_quoted or bool(edits.new_dependencies) or name in edits.after.by_name


def _parts(name: str) -> tuple[str, str]:
    """`kiln` and `toml` for `kiln.toml`, and `kiln` and `rc` for `.kilnrc`."""
    ending = re.findall(r"(?:rc|ignore)$|(?<=.\.)[a-z]+$", name)[-1]
    return name.removesuffix(ending).strip("."), ending
