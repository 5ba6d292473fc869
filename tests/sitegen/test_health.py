"""The site says what `check --all` and `audit` say."""

import re

from moorline.opening import project_at
from moorline.sitegen.build import build_site
from tests.sitegen.browser import broken_links
from tests.sitegen.support import SMALL, build, text_of, wiki_page


def test_a_slip_in_a_purpose_is_named_by_the_build_and_on_the_site(repo):
    repo.commit({**SMALL, "kiln/.purpose": "description: Heats.\naspects: [\n"})
    with project_at(str(repo.path)) as project:
        notes = build_site(project).notes
    assert any(note.startswith("Broken file: kiln/.purpose:") for note in notes)
    assert re.search(
        "with mistakes: 1.* kiln/.purpose:", text_of(repo.path / "site/attention.html")
    )
    assert 'data-tone="bad" href="attention.html"' in (repo.path / "site/index.html").read_text()


def test_the_build_names_a_broken_link_in_any_kind_of_entry_once(repo):
    sound = "[a](/kiln/heat.py#L1) [b](/out/a.txt) [c](https://example.org) `[d](code.md)` [e](/)"
    files = {
        ".gitignore": "out/\n",
        ".purpose": "description: See [a](a.md).\nrules: ['Read [b](b.md).']\n",
        "docs/adr/0001-a.md": f"# Gas\n\nStatus: accepted\n\n## Decision\n\n![c](c.png) {sound}\n",
        ".moorline/courses/one.md": "---\nid: one\ntitle: One\n---\nSee [d](d.md#top).\n",
    }
    repo.commit(SMALL | files).run("new", "learning", "Cones", "--body", "See [e](e.md).")
    with project_at(str(repo.path)) as project:
        notes = [note for note in build_site(project).notes if note.startswith("Broken link")]
    named = sorted(re.search(r"the link to ([\w.]+)", note)[1] for note in notes)
    assert named == ["a.md", "b.md", "c.png", "d.md", "e.md"]


def test_every_finding_and_audit_item_is_listed_and_every_figure_leads_to_its_items(repo):
    stale = wiki_page("Cones", "[Gone](gone.md)", "stale_after: 2020-01-01T00:00:00Z\n")
    repo.commit({**SMALL, "loose/tool.py": "A = 1\n", ".moorline/wiki/old.md": stale})
    site = build(repo.path)
    found = [*repo.json("check", "--all")["findings"], *repo.json("audit")["items"]]
    page = text_of(site / "attention.html").lower()
    assert f"1 folder without a purpose, {len(found) - 1} more" in text_of(site / "index.html")
    assert len(found) >= 4
    assert [f for f in found if f["message"].replace("`", "").lower() not in page] == []
    assert f"Needs attention{len(found)}" in text_of(site / "index.html")
    links = re.findall(
        r'data-tone="\w+" href="attention.html#?([^"]*)', (site / "index.html").read_text()
    )
    assert links == ["ml-uncovered", "ml-unpinned", "ml-outdated", ""]
    assert broken_links(site) == []


def test_a_drifted_rule_shows_its_diff_unless_the_old_file_held_a_secret(repo):
    assert repo.commit(SMALL).run("anchors", "accept", "--all").code == 0
    site = build(repo.commit().commit({"kiln/heat.py": "MAX_HEAT = 1400\n"}).path)
    assert "-MAX_HEAT = 1300 +MAX_HEAT = 1400" in text_of(site / "aspects/max-heat.html")
    assert text_of(site / "attention.html").count("heat.py#MAX_HEAT") == 1
    token = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
    repo.commit({"kiln/heat.py": f'MAX_HEAT = "{token}"\n'})
    assert repo.run("anchors", "accept", "~max-heat", "--reason", "It is a key now").code == 0
    build(repo.commit().commit({"kiln/heat.py": "MAX_HEAT = 9\n"}).path)
    for page in ("aspects/max-heat.html", "attention.html"):
        assert "ghp_" not in (site / page).read_text()
