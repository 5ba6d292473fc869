"""Making a page and changing its state, for `moorline new` and `moorline mark`."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

from moorline.core.errors import MoorlineError
from moorline.core.model import Entry, Repair
from moorline.core.paths import ancestors, join, parent
from moorline.kinds.common.writing import Draft, written_entry
from moorline.kinds.wiki.bundles import bundles
from moorline.kinds.wiki.concept import EVIDENCE, INDEX, parse_concept
from moorline.kinds.wiki.entities import write_entity_pages
from moorline.kinds.wiki.fields import page_fields
from moorline.kinds.wiki.freshness import REVIEW_BELOW
from moorline.kinds.wiki.moving import free_path, move_page
from moorline.kinds.wiki.profile import fitted
from moorline.kinds.wiki.reader import (
    ARCHIVE,
    REVIEW,
    USUAL_BUNDLES,
    id_at,
    in_bundle,
    state_folder,
)
from moorline.kinds.wiki.supersede import with_successor, without_successor
from moorline.kinds.wiki.upgrade import stamp_description
from moorline.kinds.wiki.upkeep import Editor, sync_indexes
from moorline.repo.files import create_file, edit_file
from moorline.repo.git import run_git
from moorline.store.knowledge import Knowledge
from moorline.store.project import Project
from moorline.text.frontmatter import render_page
from moorline.text.instants import format_time
from moorline.text.strings import one_line
from moorline.text.wikilinks import slug
from moorline.text.yamledit import append_meta, remove_meta, set_meta

STATES = ("active", "verified", "disputed", "superseded", "archived")


def new_page(project: Project, knowledge: Knowledge, draft: Draft) -> Entry:
    """Write a draft page in the bundle that is in use."""
    symbols = [knowledge.find(typed).id for typed in draft.symbol]
    keys = {"type": draft.type, "tags": list(draft.tag), "symbols": symbols}
    in_use = [bundle.root for bundle in bundles(knowledge) if bundle.pages]
    root = next((usual for usual in USUAL_BUNDLES if usual in in_use), USUAL_BUNDLES[0])
    path = free_path(knowledge, join(root, f"{slug(draft.title)[:80] or 'page'}.md"))
    meta: dict[str, Any] = {"type": "Document", "title": one_line(draft.title), "status": "draft"}
    meta |= {key: value for key, value in keys.items() if value}
    text = stamp_description(render_page(meta, draft.body.strip()))
    create_file(project.root, path, fitted(text, knowledge.config))
    _relist(project, root, [path])
    return written_entry(project, path)


def mark_page(
    project: Project,
    knowledge: Knowledge,
    entry: Entry,
    state: str,
    by: Entry | None = None,
    reason: str = "",
) -> list[Repair]:
    """Put a page in one of `STATES`. `by` supersedes it, and `reason` is why it is disputed."""
    if state not in STATES:
        raise MoorlineError(f"a wiki page cannot be {state}; say one of {', '.join(STATES)}")
    root, now = _bundle_of(knowledge, entry), datetime.now(UTC)
    if state == "superseded":
        return _supersede(project, entry, by, root)
    event = {"by": "", "at": format_time(now)}
    stored = page_fields(entry)["confidence"]
    is_doubted = entry.status != "stable" and stored is not None and stored < REVIEW_BELOW
    if state == "verified" or (state == "active" and (is_doubted or entry.status == REVIEW)):
        event["by"] = _person(project)
    changed = edit_file(project.root, entry.path, partial(_with_state, entry, state, event, reason))
    done = [Repair(entry.path, f"marked {state}")] if changed else []
    wanted = _home(knowledge, entry, root, state)
    if wanted != entry.path:
        path, moves = move_page(project, knowledge, entry, root, wanted)
        name = written_entry(project, path).id
        renamed = f"; it is now called {name}" if name != entry.id else ""
        done = [*(Repair(path, repair.message + renamed) for repair in done), *moves]
        done += _relist(project, root, [entry.path, path])
    if entry.status == REVIEW and page_fields(entry)["entity_refs"]:
        for bundle in (each for each in bundles(project.knowledge()) if each.root == root):
            written = list(write_entity_pages(project, bundle))
            done += [*written, *_relist(project, root, [repair.path for repair in written])]
    return done


def reinstate(project: Project, knowledge: Knowledge, rejected: Entry) -> Iterator[Repair]:
    """Bring back the accepted answer that a draft superseded, itself or through other drafts."""
    root = _bundle_of(knowledge, rejected)
    successors = {rejected.id, id_at(rejected.path, root)}
    waiting = [page for page in knowledge.entries("page") if page_fields(page)["superseded_by"]]
    while found := [page for page in waiting if page_fields(page)["superseded_by"] in successors]:
        waiting = [page for page in waiting if page not in found]
        for page in found:
            if page.status == "archived":
                successors |= {page.id, id_at(page.path, root)}
            elif page.status != REVIEW:
                edit_file(project.root, page.path, _in_force_again)
                yield Repair(page.path, f"{page.id} is the answer again")


def _bundle_of(knowledge: Knowledge, page: Entry) -> str:
    document = knowledge.document(page.path)
    return str(document.data["bundle"]) if document else ""


def _in_force_again(text: str) -> str:
    return set_meta(without_successor(text), "status", "stable")


def _with_state(entry: Entry, state: str, event: dict[str, str], reason: str, text: str) -> str:
    if state == "archived":
        return set_meta(text, "status", "deprecated")
    if state == "disputed":
        text = set_meta(remove_meta(text, "accepted"), "status", "draft")
        return set_meta(text, EVIDENCE, reason) if reason else text
    if entry.status == REVIEW and parse_concept(text).meta.text(EVIDENCE):
        text = remove_meta(text, EVIDENCE)  # Its dispute is settled.
    status = parse_concept(text).meta.word("status")
    if status == "draft" or (state == "active" and status not in ("", "stable")):
        text = set_meta(text, "status", "stable")
    if state == "verified":
        return append_meta(text, "verified", [event])
    if page_fields(entry)["superseded_by"]:
        text = without_successor(text)
    return set_meta(text, "accepted", event) if event["by"] else text


def _home(knowledge: Knowledge, entry: Entry, root: str, state: str) -> str:
    """The path for a page in a state. Its subfolders are kept under `review` and `archive`."""
    folder = state_folder(entry.path, root, page_fields(entry)["confidence"] is not None)
    base = parent(folder) if folder else root
    below = in_bundle(entry.path, folder or root)
    if state in ("archived", "disputed"):
        return join(join(base, ARCHIVE if state == "archived" else REVIEW), below)
    if not folder or (state == "verified" and entry.status != REVIEW):
        return entry.path
    # LLM-Wiki's accepted pages live in `sources`.
    sources = join(base, "sources")
    is_source = "/" not in below and knowledge.snapshot.is_folder(sources)
    return join(sources if is_source else base, below)


def _supersede(project: Project, old: Entry, new: Entry | None, root: str) -> list[Repair]:
    if new is None or new.kind != "page" or new.path == old.path:
        raise MoorlineError(f"name the other wiki page that supersedes {old.id} with --by")
    if page_fields(new)["superseded_by"] == id_at(old.path, root):
        raise MoorlineError(f"{new.id} is itself superseded by {old.id}; mark it active first")
    changed = edit_file(project.root, old.path, partial(with_successor, old, new))
    return [Repair(old.path, f"deprecated, with a pointer to {new.id}")] if changed else []


def _relist(project: Project, root: str, paths: list[str]) -> list[Repair]:
    """Update the indexes above some paths, in a bundle that keeps any."""
    folders = {folder for path in paths for folder in ancestors(path)}
    editor = Editor(project)
    for bundle in bundles(project.knowledge()):
        if bundle.root == root and any(join(folder, INDEX) in bundle.files for folder in folders):
            sync_indexes(editor, bundle, folders)
    return editor.finish()


def _person(project: Project) -> str:
    for setting in ("user.email", "user.name"):
        if name := os.fsdecode(run_git(project.root, "config", setting).stdout).split():
            return "human:" + "-".join(name)
    raise MoorlineError("git does not know who you are; run `git config user.email ADDRESS` first")
