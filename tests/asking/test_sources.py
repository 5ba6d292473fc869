"""A saved answer, while the wiki page that it quotes is accepted or superseded."""

import pytest

from tests.asking.loom import submitted


@pytest.fixture
def lunch(repo):
    """An accepted answer whose source was still in review when it was saved."""
    repo.commit({"lunch.txt": "Lunch is at noon.\n"}).run("wiki", "ingest", "lunch.txt")
    quotation = ".moorline/wiki/review/lunch.md", "Lunch is at noon."
    submitted(repo, "At noon. [1]", quotation, question="When is lunch?", saves=True)
    for command in ("mark page:lunch active", "mark page:when-is-lunch active", "fix"):
        repo.run(*command.split())
    return repo


def test_an_answer_stays_fresh_when_its_source_is_accepted(lunch):
    passages = lunch.json("ask", "when is lunch?")["passages"]
    assert {p["path"].rpartition("/")[2]: p["stale"] for p in passages} == {
        "lunch.md": False,
        "when-is-lunch.md": False,
    }


def test_the_audit_lists_an_answer_whose_source_was_superseded(lunch):
    def stale():
        return [i["id"] for i in lunch.json("audit")["items"] if i["topic"] == "stale-page"]

    assert stale() == []
    lunch.run("new", "page", "Meals", "--body", "Lunch is at one.")
    lunch.run("mark", "page:lunch", "superseded", "--by", "page:meals")
    assert stale() == ["page:when-is-lunch"]


def test_an_answer_is_no_longer_exported_as_verified_once_its_source_is_superseded(lunch, tmp_path):
    def exported():
        lunch.run("wiki", "export", tmp_path / "bundle")
        return next((tmp_path / "bundle").rglob("when-is-lunch.md")).read_text()

    assert "process:moorline-anchors" in exported()
    lunch.run("new", "page", "Meals", "--body", "Lunch is at one.")
    lunch.run("mark", "page:lunch", "superseded", "--by", "page:meals")
    assert "process:moorline-anchors" not in exported()
