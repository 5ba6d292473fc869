"""The graph index, `graph.json`, and the page that explores it."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from moorline.code.imports.index import IMPORT_WEIGHT
from moorline.core.model import Entry
from moorline.core.resources import load_schema
from moorline.graph import ripple
from moorline.graph.links import DEPENDENCIES
from moorline.graph.ownership import Ownership
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.strings import shorten

from .context import Site
from .layout import lay_out
from .links import html_path
from .model import ASSETS, Section, SitePage
from .output import digest
from .pictures import label_of
from .prose import renderer_stamp

PATH = "graph/index.md"


def graph_section(site: Site) -> list[Section]:
    """The explorer, where there is a link to explore."""
    if not site.links:
        return []
    html = site.render(
        "graph.html",
        kinds=Counter(entry.kind for entry in site.entries()).most_common(),
        relations=Counter(link.relation for link in site.links).most_common(),
        ripple={"depth": ripple.DEPTH, "most": ripple.MAX_DEPTH, "weight": ripple.MIN_WEIGHT},
    )
    assets = ("graph.css", "graph-data.js", "ripple.js", "graph-canvas.js", "graph.js")
    summary = "See how everything connects, and what a change would reach."
    page = SitePage(PATH, "Graph", html, description=summary, assets=assets, wide=True)
    return [Section("graph", "Graph", summary, [page])]


def start_layout(site: Site) -> Callable[[], list[tuple[int, int]]]:
    """Gives a function that waits for the place of each entry, in the order of their ids."""
    entries = _by_id(site)
    numbers = {entry.id: at for at, entry in enumerate(entries)}
    edges = [(numbers[link.source], numbers[link.target]) for link in site.links]
    return site.jobs.start(_laid_out, [entry.path for entry in entries], edges)


def _laid_out(
    _: Project, knowledge: Knowledge, homes: list[str], edges: list[tuple[int, int]]
) -> list[tuple[int, int]]:
    key = "site-layout:" + digest(renderer_stamp(), ascii((homes, edges)))
    return knowledge.cache.memo(key, lambda: lay_out(homes, edges))


def _by_id(site: Site) -> list[Entry]:
    return sorted(site.entries(), key=lambda entry: entry.id)


def graph_files(
    site: Site, imports: set[tuple[str, str]], places: dict[str, str], points: list[tuple[int, int]]
) -> dict[str, bytes]:
    """The index, its schema, and the index as a script, which a page opened from disk can load."""
    index = json.dumps(_index(site, imports, places, points), separators=(",", ":"))
    return {
        "graph.json": index.encode() + b"\n",
        "graph.schema.json": json.dumps(load_schema("graph"), indent=2).encode() + b"\n",
        ASSETS + "graph-data.js": f"window.moorlineGraph = {index};\n".encode(),
    }


def _index(
    site: Site, imports: set[tuple[str, str]], places: dict[str, str], points: list[tuple[int, int]]
) -> dict[str, Any]:
    entries = _by_id(site)
    ownership = Ownership(site.knowledge)
    files = {path: at for at, path in enumerate(sorted({p for pair in imports for p in pair}))}
    ownership.prepare(files)
    importers: dict[str, list[int]] = {path: [] for path in files}
    for importer, imported in sorted(imports):
        importers[imported].append(files[importer])
    return {
        "version": 1,
        "nodes": [
            {
                "id": entry.id,
                "kind": entry.kind,
                "title": label_of(entry),
                "description": shorten(entry.description, 160),
                "url": quote(html_path(places[site.path_of(entry.id) or "index.md"])),
                "x": x,
                "y": y,
                "files": [files[path] for path in ownership.files_of(entry) if path in files],
            }
            for entry, (x, y) in zip(entries, points, strict=True)
        ],
        "edges": [link._asdict() for link in site.links],
        "files": [
            {
                "path": path,
                "importers": importers[path],
                "entries": [e.id for e in ownership.entries_for(path) if site.entry(e.id)],
            }
            for path in files
        ],
        "ripple": {"import_weight": IMPORT_WEIGHT, "one_way": DEPENDENCIES},
    }
