"""What the pages here lose when another repository's recorded commit is moved."""

from collections.abc import Iterator

from moorline.core.model import Finding
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.mentions.edits import edits_of
from moorline.mentions.findings import of_gone, of_incomplete, of_outdated
from moorline.mentions.gone import gone_in
from moorline.mentions.incomplete import incomplete_in
from moorline.mentions.outdated import outdated_in
from moorline.mentions.records import Gone
from moorline.repo.change import Change
from moorline.store.knowledge import Knowledge
from moorline.store.repositories import views_of


def findings_across(base: Knowledge, head: Knowledge) -> Iterator[Finding]:
    """The other repository's change is judged as one here would be, against the pages here."""
    before, pages = views_of(base), Pages(head)
    for folder, after in views_of(head).items():
        if folder in before and before[folder].snapshot.tree != after.snapshot.tree:
            change = Change(before[folder].snapshot, after.snapshot)
            edits = edits_of(change, before[folder], after)
            lost = (g for g in gone_in(edits, pages, is_elsewhere=True) if _is_theirs(head, g))
            found = (
                *of_gone((_placed(folder, gone) for gone in lost), pages),
                *of_outdated(outdated_in(edits, pages), pages),
                *of_incomplete(incomplete_in(edits, pages)),
            )
            cause = f"the new commit of {folder[:-1]}"
            yield from (f._replace(message=f.message.replace("this change", cause)) for f in found)


def _is_theirs(head: Knowledge, gone: Gone) -> bool:
    """A link never leaves its repository, and a path that leads somewhere here means that."""
    kind = gone.mention.kind
    return kind != "link" and not (
        kind == "path" and locate(head.snapshot, gone.mention, gone.page)
    )


def _placed(folder: str, gone: Gone) -> Gone:
    """`moorline fix` does not follow a rename in another repository, so it is only suggested."""
    successor = gone.successor and gone.successor._replace(is_certain=False)
    return gone._replace(source=gone.source and folder + gone.source, successor=successor)
