from datetime import UTC, date, datetime

import pytest

from moorline.core.errors import MoorlineError
from moorline.kinds.common.writing import Draft
from moorline.kinds.wiki.manage import mark_page
from moorline.kinds.wiki.upgrade import upgrade
from moorline.kinds.wiki.upkeep import repairs
from moorline.lifecycle.capture import capture
from moorline.lifecycle.wiki_audit import audit_items
from moorline.store.usage import record_access
from tests.kinds.wiki.support import (
    WIKI,
    in_wiki,
    meta_of,
    outside_verdict,
    page,
    parts,
    targets,
    tree,
)
from tests.learnings.builders import learning

TODAY = datetime.now(UTC).date()


def fix(repo):
    with repo.project() as project:
        return repairs(project)


def mark(repo, name, state, by=None):
    with repo.project() as project:
        knowledge = project.knowledge()
        return mark_page(project, knowledge, knowledge.find(name), state, by and knowledge.find(by))


def audit(repo, today=TODAY):
    with repo.project() as project:
        return sorted((i.topic, i.id) for i in audit_items(project, project.knowledge(), today))


def text(repo, name):
    return repo.read(f"{WIKI}/{name}")


def test_fix_stamps_and_upgrades_and_keeps_every_other_byte(repo):
    old = (
        "---\r\nkind: source  # kept\r\ntimestamp: 2026-01-02T03:04:05\r\nconfidence: 0.80\r\n"
        "stale_after: 2027-01-01\r\n---\r\n# Kiln\r\n\r\nShort.\r\n\r\n"
        "A [[Dry Dock|dock]] holds boats, e.g. ours. More. `[[dock]]` [[Nothing]]\r\n"
    )
    repo.write(in_wiki({"sources/kiln.md": old.encode(), "dock.md": page(title="Dry dock")}))
    fix(repo)
    assert (repo.path / WIKI / "sources/kiln.md").read_bytes().decode() == (
        "---\r\nkind: source  # kept\r\nconfidence: 0.80\r\nstale_after: 2027-01-01T00:00:00Z\r\n"
        "type: Source Document\r\ndescription: A dock holds boats, e.g. ours.\r\n"
        "generated:\r\n  by: process:unrecorded\r\n  at: '2026-01-02T03:04:05Z'\r\n"
        "---\r\n# Kiln\r\n\r\nShort.\r\n\r\n"
        "A [dock](../dock.md) holds boats, e.g. ours. More. `[[dock]]` [[Nothing]]\r\n"
    )
    assert fix(repo) == []
    assert fix(repo.commit()) == []


def test_citations_become_sources_unless_words_would_be_lost():
    body = (
        "Fact [1], `a[1]`.\n\n# Citations\n[1] [One](https://a.invalid)\n- Two: https://b.invalid\n"
    )
    meta, new = parts(upgrade(page(body + "\n# After\nKept.").decode())[0])
    assert meta["sources"] == [
        {"id": "citation-1", "resource": "https://a.invalid", "title": "One"},
        {"resource": "https://b.invalid", "title": "Two"},
    ]
    assert new == "\nFact [^citation-1], `a[1]`.\n\n# After\nKept.\n\n[^citation-1]: One\n"
    prose = page("# Citations\nWe cite in house style.").decode()
    assert upgrade(prose) == (prose, [])


def test_indexes_follow_the_pages_and_keep_what_people_wrote(repo):
    index = (
        "---\nokf_version: '0.1'\n---\n# Start here\nWelcome.\n\n- [Old](b.md) - old\n- [X](x.md)\n"
    )
    files = {"b.md": page(title="B", description="New."), "a.md": page(), "sub/c.md": page()}
    fix(repo.write(in_wiki(files | {"index.md": index})))
    assert text(repo, "index.md") == (
        "---\nokf_version: '0.2'\n---\n# Start here\nWelcome.\n\n- [Old](b.md) - old\n"
        "- [a](a.md)\n- [X](x.md)\n\n# Subdirectories\n\n- [sub](sub/index.md)\n"
    )
    assert text(repo, "sub/index.md") == "# Pages\n\n* [c](c.md)\n"


def test_the_log_gains_history_and_keeps_its_own_entries(repo):
    repo.stage(in_wiki({"a.md": page(), "log.md": "# Log\n\n## 2025-01-01\n* By hand.\n"}))
    repo.try_commit("-m", "Add", env={"GIT_COMMITTER_DATE": "2026-03-01T23:30:00-05:00"})
    fix(repo.write(in_wiki({"a.md": page("More.")})))
    assert text(repo, "log.md") == (
        f"# Log\n\n## {TODAY}\n\n* **Update**: [a](a.md)\n\n"
        "## 2026-03-02\n\n* **Creation**: [a](a.md)\n\n## 2025-01-01\n* By hand.\n"
    )


def test_fix_leaves_what_it_cannot_read_and_makes_no_wiki(repo):
    assert fix(repo) == []
    conflict = b"---\ntitle: A\n---\n<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"
    files = {"a.md": conflict, "b.md": b"---\ntags: [a\n---\n", "c.md": "窯の話".encode("sjis")}
    fix(repo.write(in_wiki(files)))
    assert tree(repo.path / WIKI).items() >= files.items()


def test_a_real_old_bundle_passes_the_strict_validator_after_fix(repo, corpus):
    assert repo.run("wiki", "import", corpus / "okf-0.1/ga4", "--into", ".okf").code == 0
    assert outside_verdict(repo.path / ".okf")[1]
    assert repo.run("fix").code == 0
    assert outside_verdict(repo.path / ".okf") == (11, [])


@pytest.fixture
def queue(repo):
    files = {
        "review/new.md": page("[a](../sources/a.md) [o](other.md) ![p](p.png)", confidence=0.4),
        "review/other.md": page("[n](new.md#top)", sources=[{"resource": "new.md"}]),
        "review/p.png": b"\0",
        "sources/a.md": page("[n](/review/new.md) [r][r]\n\n[r]: ../review/new.md"),
    }
    fix(repo.write(in_wiki(files) | {"README.md": f"[n]({WIKI}/review/new.md)\n"}))
    return repo.commit()


@pytest.mark.parametrize(
    ("state", "place", "status"),
    [
        ("active", "sources", "stable"),
        ("verified", "sources", "stable"),
        ("archived", "archive", "archived"),
    ],
)
def test_a_page_leaves_review_and_its_links_follow(queue, state, place, status):
    assert queue.run("mark", "page:review/new", state).code == 0
    files, new = tree(queue.path / WIKI), f"{place}/new.md"
    assert targets(new, files[new]) == {"sources/a.md", "review/other.md", "review/p.png"}
    assert b"(/" + new.encode() in files["sources/a.md"]
    assert parts(files["review/other.md"])[0]["sources"] == [{"resource": f"../{new}"}]
    assert queue.read("README.md") == f"[n]({WIKI}/{new})\n"
    assert new in targets(f"{place}/index.md", files[f"{place}/index.md"])
    assert queue.json("wiki", "validate", WIKI)["findings"] == []
    (shown,) = queue.json("show", f"page:{place}/new")["entries"]
    assert (shown["status"], shown["fields"]["confidence"]) == (status, 0.4)
    assert (shown["fields"]["trust"] == "human-reviewed") == (state == "verified")


def test_a_move_takes_no_other_pages_place(queue):
    mark(queue.write(in_wiki({"sources/New.md": page("Mine.")})), "review/new", "active")
    assert "Mine." in text(queue, "sources/New.md")
    assert "confidence" in text(queue, "sources/new-2.md")


def test_decisions_and_learnings_follow_a_page_that_moves(repo):
    adr = f"# 1. Gas\n\n## Decision\n\nAs [planned](../../{WIKI}/a.md).\n"
    notes = learning("sound", "See [a](../wiki/a.md).") | {"docs/adr/0001-gas.md": adr}
    edited = learning("edited", "See [a](../wiki/a.md).", integrity="sha256:" + "0" * 64)
    mark(repo.commit(notes | edited | in_wiki({"a.md": page()})), "page:a", "archived")
    assert all("wiki/archive/a.md" in repo.read(path) for path in notes | edited)
    assert repo.findings(rule="decision") == []
    assert [f["path"] for f in repo.findings("--all", rule="learning")] == list(edited)


@pytest.mark.parametrize("opening", ["  ```", "  <!--"])
def test_an_index_that_leaves_a_block_open_is_fixed_in_one_go(repo, opening):
    index = f"# Pages\n\n* [A](a.md)\n{opening}\n"
    fix(repo.write(in_wiki({"index.md": index, "a.md": page(), "b.md": page()})))
    assert fix(repo) == []


def test_an_anchored_page_keeps_its_pins_when_it_moves(repo):
    repo.write({"a.py": "x = 1\n"} | in_wiki({"review/a.md": page(anchors=["a.py"])}))
    repo.run("anchors", "accept", "--all")
    mark(repo.commit(), "page:review/a", "active")
    assert (repo.path / WIKI / "a.md").exists()
    assert repo.findings() == []


def test_a_verification_is_added_to_those_there_are(repo):
    earlier = {"by": "process:nightly", "at": "2026-01-01T00:00:00Z"}
    repo.write(in_wiki({"a.md": page(verified=earlier), "b.md": page(verified=[earlier], z=1)}))
    for name in "ab":
        mark(repo, name, "verified")
        first, second = meta_of(repo.path / WIKI / f"{name}.md")["verified"]
        assert (first, second["by"]) == (earlier, "human:test@example.invalid")


def test_a_superseded_page_stays_with_a_pointer_and_its_dates(repo):
    old = page("Words.", generated={"by": "a/1", "at": "2026-01-01T00:00:00Z"})
    repo.write(in_wiki({"old.md": old, "sub/new.md": page(title="New")}))
    assert repo.run("mark", "page:old", "superseded", "--by", "page:sub/new").code == 0
    meta, body = parts(text(repo, "old.md"))
    assert [meta[key] for key in ("status", "superseded_by", "valid_from", "valid_to")] == [
        *("deprecated", "sub/new.md", "2026-01-01", str(TODAY))
    ]
    assert "[New](sub/new.md).\n\nWords." in body
    assert mark(repo, "old", "superseded", "sub/new") == []
    with pytest.raises(MoorlineError, match="itself superseded"):
        mark(repo, "sub/new", "superseded", "old")
    mark(repo, "old", "active")
    assert parts(text(repo, "old.md"))[1] == "\nWords.\n"


def test_fix_deprecates_the_page_that_another_supersedes(repo):
    fix(repo.write(in_wiki({"old.md": page("Words."), "new.md": page(supersedes="old.md")})))
    assert meta_of(repo.path / WIKI / "old.md")["superseded_by"] == "new.md"
    assert fix(repo) == []


def test_a_new_page_passes_the_projects_profile(repo):
    profile = "{mode: strict, kinds: [procedure], domains: [sea], required: [domain, owner]}"
    repo.write({".moorline/config.yaml": f"wiki: {{profile: {profile}}}\n"})
    with repo.project() as project:
        paths = [
            capture(project, "page", Draft(title)).path
            for title in ("Tides: a guide", "Tides, a guide", "Index")
        ]
    assert paths == [
        f"{WIKI}/{name}.md" for name in ("tides-a-guide", "tides-a-guide-2", "index-2")
    ]
    assert repo.findings("--all") == []


def test_audit_finds_the_queue_stale_pages_broken_links_and_orphans(repo):
    written = {"by": "a/1", "at": "2026-01-01T00:00:00Z"}
    files = {
        "hub.md": page(
            "[a](expired.md) [b](faded.md) [c](fresh.md) [[nowhere]] [code](../../a.py)"
        ),
        "expired.md": page("[h](hub.md) [x](gone.md)", stale_after="2026-06-01T00:00:00Z"),
        "faded.md": page(confidence=0.9, generated=written),
        "fresh.md": page(
            confidence=0.9, generated=written, verified={**written, "at": "2026-05-20"}
        ),
        "alone.md": page(),
        "doubt.md": page(confidence=0.5),
        "retired.md": page(status="deprecated"),
        "index.md": "# Pages\n* [Alone](alone.md)\n",
    }
    repo.write(in_wiki(files) | {"a.py": ""})
    assert audit(repo, date(2026, 6, 1)) == [
        *(("broken-link", "page:expired"), ("broken-link", "page:hub"), ("orphan", "page:alone")),
        *(("review", "page:doubt"), ("stale-page", "page:expired"), ("stale-page", "page:faded")),
    ]
    assert "page:doubt" in repo.run("audit").out


def test_reading_a_page_three_times_freshens_it_and_changes_no_file(repo):
    repo.commit(in_wiki({"a.md": page(confidence=0.9, timestamp="2020-01-01")}))
    for _ in range(3):
        assert audit(repo) == [("stale-page", "page:a")]
        with repo.project() as project:
            record_access(project, ["page:a"], "direct")
    assert (audit(repo), repo.git("status", "--porcelain")) == ([], "")


def test_disputing_a_page_keeps_the_reason_and_lists_no_index_that_is_missing(repo):
    wiki, text = ".moorline/wiki", "---\ntype: Note\ntitle: Fees\n---\nWords.\n"
    files = {f"{wiki}/index.md": "# Ours\n", f"{wiki}/a.md": text, f"{wiki}/sub/b.md": text}
    repo.commit(files)
    said = repo.run("mark", "page:a", "disputed", "--reason", "they rose").out
    assert "it is now called page:review/a" in said
    items = {item["topic"]: item["message"] for item in repo.json("audit")["items"]}
    assert "(they rose)" in items["dispute"] and "broken-link" not in items
    repo.run("mark", "page:review/a", "active")
    assert "they rose" not in repo.read(f"{wiki}/a.md")
