"""Checks a learning against other files, and looks for secrets in every knowledge file."""

from collections.abc import Iterator

from moorline.core.model import ERROR, Document, Entry, Finding, problem
from moorline.kinds.common.leaks import holds_secret, secret_findings
from moorline.kinds.learnings.fields import learning_fields
from moorline.kinds.learnings.status import learning_named
from moorline.store.knowledge import Knowledge
from moorline.text.decoding import decode


def check_document(knowledge: Knowledge, document: Document) -> Iterator[Finding]:
    """Report secrets in any document, and duplicate ids or a wrong `supersedes` in a learning."""
    if document.reader != "pin":  # Moorline writes pins itself, and they are full of hashes.
        yield from _secrets(knowledge, document.path)
    if document.reader == "learning":
        for entry in document.entries:
            yield from _twins(knowledge, entry, document.data["lines"]["id"])
            yield from _supersedes(knowledge, entry, document.data["lines"]["supersedes"])


def _secrets(knowledge: Knowledge, path: str) -> Iterator[Finding]:
    blob = knowledge.snapshot.blob(path)
    if blob and holds_secret(knowledge, blob):
        yield from secret_findings(path, decode(knowledge.snapshot.content(blob)))


def _twins(knowledge: Knowledge, entry: Entry, line: int) -> Iterator[Finding]:
    for twin in knowledge.declarations(entry.id):
        if twin.path != entry.path and entry.status != "archived":
            message = f"the id `{entry.name}` is not unique: {twin.path} has it too"
            fix = f"Give one of them another id, such as `{entry.name}-2`."
            yield Finding("learning-invalid", ERROR, entry.path, line, message, fix, "", "id")
            return


def _supersedes(knowledge: Knowledge, entry: Entry, line: int) -> Iterator[Finding]:
    if entry.status == "archived":
        return
    for name in learning_fields(entry)["supersedes"]:
        older = learning_named(knowledge, name)
        if older is None:
            message = f"`supersedes` names `{name}`, and no learning has that id"
            fix = "Correct the id. A superseded learning is archived, never deleted."
        elif older.id == entry.id:
            message, fix = "the learning supersedes itself", "Take its own id out of `supersedes`."
        elif _leads_to(knowledge, older, entry):
            message = f"`supersedes` goes round in a circle through `{name}`"
            fix = "Keep `supersedes` on the newer learning only."
        else:
            continue
        found = problem("learning-invalid", entry.path, line, message, fix, entry=entry.id)
        yield found._replace(subject="supersedes " + name)


def _leads_to(knowledge: Knowledge, start: Entry, goal: Entry) -> bool:
    seen, pending = {start.id}, [start]
    while pending:
        for name in learning_fields(pending.pop())["supersedes"]:
            older = learning_named(knowledge, name)
            if older and older.id not in seen:
                seen.add(older.id)
                pending.append(older)
    return goal.id in seen
