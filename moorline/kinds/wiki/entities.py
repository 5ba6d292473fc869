"""Entity pages: a page for each name that live pages list in `entity_refs`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from moorline.core.model import Entry, Repair
from moorline.core.paths import join
from moorline.kinds.wiki.bundles import Bundle
from moorline.kinds.wiki.concept import TYPES
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.freshness import is_live
from moorline.kinds.wiki.moving import free_path
from moorline.kinds.wiki.profile import fitted
from moorline.kinds.wiki.reader import id_at
from moorline.repo.files import create_file, edit_file
from moorline.store.project import Project
from moorline.text.frontmatter import render_page
from moorline.text.instants import format_time
from moorline.text.links import markdown_link, relative_link
from moorline.text.secrets import redact
from moorline.text.wikilinks import name_key

_WRITER = "process:moorline-entities"


def write_entity_pages(project: Project, bundle: Bundle) -> Iterator[Repair]:
    """Write a page for each entity that has none, and list the pages that name it there.

    Pages in review are passed over: an entity page is published, and would give their titles away.
    """
    knowledge = bundle.knowledge
    for key, (name, pages) in _entities(bundle).items():
        existing = knowledge.lookup_entries(f"alias:page:[[{key}]]")
        if not existing:
            path = free_path(knowledge, join(bundle.root, f"entities/{key}.md"))
            text = fitted(_entity_page(name), knowledge.config)
            create_file(project.root, path, _with_links(path, pages, text))
            yield Repair(path, f"wrote the page for the entity {name}")
        for entity in filter(_is_written_here, existing):
            linked = {edge.target for edge in entity.edges}
            new = [page for page in pages if id_at(page.path, bundle.root) not in linked]
            if new and entity.path in bundle.pages:
                edit_file(project.root, entity.path, partial(_with_links, entity.path, new))
                yield Repair(entity.path, "listed the pages that name it")


def _entities(bundle: Bundle) -> dict[str, tuple[str, list[Entry]]]:
    """Each entity's first spelling and the pages that name it, by its slug."""
    found: dict[str, tuple[str, list[Entry]]] = {}
    for page in filter(is_live, bundle.pages.values()):
        names = {name_key(name): name for name in map(redact, page_fields(page)["entity_refs"])}
        for key, name in names.items():
            if 0 < len(key.encode()) <= 200:  # Longer would not do as a file's name.
                found.setdefault(key, (name, []))[1].append(page)
    return found


def _is_written_here(page: Entry) -> bool:
    return is_live(page) and page_fields(page)["generated"]["by"] == _WRITER


def _entity_page(name: str) -> str:
    meta = {
        "type": TYPES["entity"],
        "title": name,
        "description": f"The pages that are about {name}.",
        "generated": {"by": _WRITER, "at": format_time(datetime.now(UTC))},
    }
    return render_page(meta, "## Named in")


def _with_links(path: str, pages: list[Entry], text: str) -> str:
    text = text.rstrip("\n")
    gap = "\n" if text.rpartition("\n")[2].startswith("- ") else "\n\n"
    links = (markdown_link(page.title, relative_link(path, page.path)) for page in pages)
    return text + gap + "".join(f"- {link}\n" for link in links)
