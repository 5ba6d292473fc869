"""The `mention-` rules: what a change leaves behind in the docs, and what is dead already."""

from collections.abc import Iterator

from moorline.core.model import Finding
from moorline.graph.prose.pages import Pages
from moorline.mentions.gate import may_concern_pages, only_adds_lines
from moorline.store.run import Run


def check_change(run: Run) -> Iterator[Finding]:
    """The findings of a change. Without one, what can be told from the files alone."""
    if run.base is None or run.change is None:
        from moorline.mentions.standing import standing_findings

        yield from standing_findings(run.head)
        return
    pages = Pages(run.head)
    if not run.change.base.identity or only_adds_lines(run.change, pages):
        return
    is_edit = run.scope.name == "edit"
    if is_edit and not may_concern_pages(run.head, run.change.base, run.change.paths):
        return  # The hook came here for an anchor's sake, and loading the rules would double it.
    from moorline.mentions.edits import edits_of
    from moorline.mentions.findings import of_gone, of_incomplete, of_outdated
    from moorline.mentions.incomplete import incomplete_in
    from moorline.mentions.outdated import outdated_in
    from moorline.mentions.unproven import all_gone_in

    edits = edits_of(run.change, run.base, run.head)
    yield from of_gone(all_gone_in(edits, pages), pages)
    yield from of_outdated(outdated_in(edits, pages), pages)
    yield from of_incomplete(incomplete_in(edits, pages))
