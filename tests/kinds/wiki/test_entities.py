"""`entity_refs` are edges, and `fix` gives each entity a page."""

import moorline
from tests.support import Repo

WIKI = ".moorline/wiki"


def page(title, names="[]"):
    return f"---\ntype: Note\ntitle: {title}\nentity_refs: {names}\n---\nWords.\n"


def test_a_name_is_an_edge_to_the_page_with_that_title(tmp_path):
    files = {
        f"{WIKI}/fees.md": page("Fees", "[HARBOUR trust]"),
        f"{WIKI}/a.md": page("Harbour Trust"),
    }
    repo = Repo.create(tmp_path, files)
    assert "page:fees" in moorline.load(repo.path).ripple("page:a")
    repo.run("fix")
    assert not (repo.path / WIKI / "entities").exists()


def test_fix_writes_an_entity_page_once_and_only_adds_to_it(tmp_path):
    entity = f"{WIKI}/entities/port-ellen.md"
    repo = Repo.create(tmp_path, {f"{WIKI}/fees.md": page("Fees", "[Port Ellen, '?']")})
    repo.run("fix")
    repo.replace(entity, "## Named in", "It is on Islay.\n\n## Named in")
    repo.write({f"{WIKI}/tides.md": page("Tides", "port-ellen")})
    repo.write({f"{WIKI}/review/plans.md": page("Plans", "[Port Ellen, New Quay]")})
    repo.run("fix")
    assert repo.read(entity).endswith(
        "It is on Islay.\n\n## Named in\n\n- [Fees](../fees.md)\n- [Tides](../tides.md)\n"
    )
    assert {file.stem for file in (repo.path / entity).parent.iterdir()} == {"index", "port-ellen"}
    assert repo.json("fix")["changes"] == []
    assert repo.findings("--all") == []


def test_three_languages_that_differ_by_a_sign_are_three_entities(tmp_path):
    files = {f"{WIKI}/a.md": page("Old", "[C++]"), f"{WIKI}/b.md": page("New", "['C#', C]")}
    repo = Repo.create(tmp_path, files)
    repo.run("fix")
    assert repo.read(f"{WIKI}/entities/c-plus-plus.md").endswith(
        "## Named in\n\n- [Old](../a.md)\n"
    )
    for name in ("c", "c-sharp"):
        assert repo.read(f"{WIKI}/entities/{name}.md").endswith("in\n\n- [New](../b.md)\n")


def test_a_wikilink_finds_a_page_whose_name_ends_in_a_sign(tmp_path):
    files = {f"{WIKI}/a.md": page("A") + "See [[C#]].\n", f"{WIKI}/sharp.md": page("'C#'")}
    repo = Repo.create(tmp_path, files)
    repo.run("fix")
    assert "](sharp.md)" in repo.read(f"{WIKI}/a.md")
