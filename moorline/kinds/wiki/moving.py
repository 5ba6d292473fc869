"""Moving a page, with every link to it and from it."""

from contextlib import suppress
from functools import partial

from moorline.core.errors import FormatError
from moorline.core.model import Entry, Repair
from moorline.core.paths import basename, join, parent
from moorline.kinds.learnings.repair import keeping_hash
from moorline.kinds.wiki.concept import INDEX, locate_field
from moorline.kinds.wiki.ledger import note_move
from moorline.kinds.wiki.reader import id_at, in_bundle
from moorline.kinds.wiki.relink import relink
from moorline.repo.files import edit_file, move_file
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.links import Link, markdown_link, relative_link, resolve, split_target
from moorline.text.yamledit import set_meta


def move_page(
    project: Project, knowledge: Knowledge, entry: Entry, root: str, wanted: str
) -> tuple[str, list[Repair]]:
    """Move a page to `wanted`, numbered if that is taken. Return its new path and the changes."""
    old, new = entry.path, free_path(knowledge, wanted)
    note_move(project.root, old)
    done = [Repair(new, f"moved from {old}"), *move_with_links(project, knowledge, old, new, root)]
    if entry.id == id_at(old, root) and (entry.anchors or _is_named(knowledge, entry)):
        # Pins and lists of ids refer to the page by its id, so keep the old id.
        edit_file(project.root, new, lambda text: set_meta(text, "id", entry.name))
    return new, done


def move_with_links(
    project: Project, knowledge: Knowledge, old: str, new: str, root: str = ""
) -> list[Repair]:
    """Move a Markdown file and update the links to it. `root` is its bundle, if it has one."""
    repoint, name = partial(_repoint, knowledge, old, new), basename(old)
    holders = list(knowledge.snapshot.grep(name, relative_link("", name)))
    move_file(project.root, old, new)
    edit_file(project.root, new, partial(repoint, old, root))
    done = []
    for path in holders:
        place = knowledge.places.of(path)
        # The old folder's index drops its line for the page, so that link is not updated.
        is_listing = place and place.reader == "wiki" and path == join(parent(old), INDEX)
        if place and path.endswith(".md") and path != old and not is_listing:
            edit = partial(repoint, path, place.root if place.reader == "wiki" else "")
            if place.reader == "learning":
                edit = partial(keeping_hash, edit)
            with suppress(FormatError):  # A file that cannot be read has no links to mend.
                if edit_file(project.root, path, edit):
                    done.append(Repair(path, f"its links to {name} follow the move"))
    return done


def free_path(knowledge: Knowledge, wanted: str) -> str:
    """A page's path, numbered if it is taken, in any letter case."""
    taken = {name.casefold() for name in knowledge.snapshot.listdir(parent(wanted))}
    path, number = wanted, 1
    while basename(path).casefold() in {*taken, "index.md", "log.md"}:
        number += 1
        path = f"{wanted.removesuffix('.md')}-{number}.md"
    return path


def _is_named(knowledge: Knowledge, entry: Entry) -> bool:
    edges = (edge for source in knowledge.lookup_entries("to:" + entry.id) for edge in source.edges)
    return any(edge.target == entry.id and edge.origin != "link" for edge in edges)


def _repoint(knowledge: Knowledge, old: str, new: str, holder: str, root: str, text: str) -> str:
    """The text of the file that was at `holder`, with its links adjusted for a move."""

    def destination(written: str, target: str | None) -> str | None:
        is_rooted = written.startswith("/")
        if target is None or not (target == old or (holder == old and not is_rooted)):
            return None
        target, source = (new if path == old else path for path in (target, holder))
        path, suffix = split_target(written)
        if is_rooted:
            return "/" + relative_link("", in_bundle(target, root)) + suffix
        return relative_link(source, target) + ("/" if path.endswith("/") else "") + suffix

    def in_body(link: Link) -> str | None:
        target = None if link.style == "wiki" else resolve(link.target, holder, root)
        return destination(link.target, target)

    def in_field(written: str) -> str | None:
        target = locate_field(written, holder, root, knowledge.snapshot.exists)
        is_beside = target == resolve(written, holder, root)
        return destination(written, target) if target == old or is_beside else None

    # A saved answer gives the path of each source as the words of its link.
    link = relative_link(new if holder == old else holder, new)
    return relink(text, in_body, in_field).replace(
        markdown_link(old, link), markdown_link(new, link)
    )
