"""`moorline wiki ingest` in a real repository."""

import hashlib
import sys

import pytest

import moorline
from moorline.kinds.wiki.concept import parse_concept
from tests.ingest.documents import docx, paragraph, pdf, text
from tests.models.scripted import Raw, scripted
from tests.support import Repo, assert_valid

WIKI = ".moorline/wiki"
PAGE = f"{WIKI}/review/fees.md"
TOKEN = "ghp_" + "a1B2c3D4e5" * 4
FEES = "Harbour Trust charges 12 euros a day for a berth in Port Ellen.\n"
REPLY = {
    "summary": "Harbour Trust charges 12 euros for a berth.",
    "entities": ["Harbour Trust", "Port Ellen"],
    "confidence": 90,
}


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo", {"README.md": "Hello\n"})


@pytest.fixture
def ingest(repo, tmp_path):
    """Save documents outside the repository, and take them in."""

    def run(documents, *options, env=None):
        Repo(tmp_path).write(documents)
        files = [tmp_path / name for name in documents]
        found = repo.run("wiki", "ingest", *files, *options, "--format", "json", env=env).json
        assert_valid(found, "output/wiki-ingest")
        return found["files"]

    return run


def meta(repo, path=PAGE):
    return parse_concept(repo.read(path)).meta


def every_byte(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_the_original_is_kept_and_its_page_waits_in_review(repo, ingest):
    original = pdf(text(50, 700, FEES))
    (done,) = ingest({"Fees #1.PDF": original})
    assert (done["outcome"], done["id"]) == ("created", "page:fees-1")
    assert (repo.path / WIKI / "raw/fees-1.pdf").read_bytes() == original
    assert meta(repo, done["page"])["original"]["sha256"] == hashlib.sha256(original).hexdigest()
    page = moorline.load(repo.path).entry("page:fees-1")
    assert (page.status, page.body.strip()) == ("review", FEES.strip())
    assert repo.stage().findings("--staged") == []


def test_running_it_again_changes_nothing_even_after_the_page_was_accepted(repo, ingest):
    ingest({"fees.txt": FEES})
    repo.run("mark", "page:fees", "active")
    repo.commit()
    again = ingest({"fees.txt": FEES, "copy.txt": FEES})
    assert [(done["outcome"], done["page"]) for done in again] == [
        ("unchanged", f"{WIKI}/fees.md")
    ] * 2
    assert repo.git("status", "--porcelain") == ""
    assert meta(repo, f"{WIKI}/fees.md")["resource"] == "raw/fees.txt"


def test_a_replaced_original_is_drift_until_it_is_ingested(repo, ingest):
    ingest({"fees.pdf": pdf(text(50, 700, FEES))})
    repo.commit().stage({f"{WIKI}/raw/fees.pdf": pdf(text(50, 700, FEES.replace("12", "15")))})
    assert repo.verdicts("--staged") == [("anchor-drifted", "error")]
    (done,) = moorline.load(repo.path).ingest(f"{WIKI}/raw/fees.pdf")
    assert done["outcome"] == "updated"
    assert "15 euros" in repo.read(PAGE)
    assert repo.stage().findings("--staged") == []


def test_a_new_version_keeps_the_old_original(repo, ingest):
    ingest({"fees.txt": FEES})
    repo.commit()
    (done,) = ingest({"fees.txt": FEES.replace("12", "15")})
    assert (done["outcome"], done["original"]) == ("updated", f"{WIKI}/raw/fees-2.txt")
    assert repo.read(f"{WIKI}/raw/fees.txt") == FEES
    assert repo.stage().findings("--staged") == []


def test_a_page_that_someone_edited_is_never_written_anew(repo, ingest):
    ingest({"fees.txt": FEES})
    edited = repo.replace(PAGE, "a day", "a day (ask first)").read(PAGE)
    (done,) = ingest({"fees.txt": FEES.replace("12", "15")})
    assert (done["outcome"], done["id"]) == ("created", "page:fees-2")
    assert "mark page:fees archived" in done["notes"][0]
    assert repo.read(PAGE) == edited


def test_documents_of_one_name_get_a_page_each(ingest):
    found = ingest({"a/index.md": "One\n", "b/index.md": "Two\n", "料金.txt": "Three\n"})
    assert [done["id"] for done in found] == ["page:index-2", "page:index-3", "page:料金"]


@pytest.mark.parametrize(
    ("name", "content", "redacted"),
    [
        ("fees.docx", docx(paragraph("Use ", TOKEN[:9], TOKEN[9:])), 1),
        ("fees.docx", docx(paragraph(FEES), comment=paragraph(TOKEN[:9], TOKEN[9:])), 0),
        ("fees.pdf", pdf(text(50, 700, f"Use {TOKEN}")), 1),
        ("fees.html", f"<script>key = '{TOKEN}'</script><p>Hello", 0),
        ("fees.md", f"---\ndescription: Use {TOKEN}\n---\nHello\n", 0),
    ],
    ids=range(5),
)
def test_no_secret_reaches_the_repository(repo, ingest, name, content, redacted):
    (done,) = ingest({name: content})
    assert (done["outcome"], done["original"], done["redacted"]) == ("created", "", redacted)
    assert not (repo.path / WIKI / "raw").exists()
    assert TOKEN[9:].encode() not in every_byte(repo.path / ".moorline")
    assert ingest({name: content})[0]["outcome"] == "unchanged"


def test_a_bad_file_does_not_stop_the_others(repo):
    repo.write({"in/broken.pdf": b"%PDF-", "in/empty.txt": b"", "in/fees.txt": FEES})
    with open(repo.path / "in/huge.pdf", "wb") as file:
        file.truncate(51 << 20)
    names = ("broken.pdf", "empty.txt", "huge.pdf", "absent.txt", ".", "fees.txt")
    result = repo.run("wiki", "ingest", *names, cwd="in")
    assert result.code == 1
    for reason in ("is damaged", "is empty", "limit of 50 MiB", "no such file", "is a folder"):
        assert reason in result.out
    assert "a web address" in repo.run("wiki", "ingest", "https://example.org/fees.pdf").out
    assert "[6/6] fees.txt" in result.err
    assert "6 files: 1 created, 5 failed." in result.out
    assert {path.name for path in (repo.path / WIKI / "raw").iterdir()} == {
        "fees.txt",
        ".gitattributes",
    }


def test_without_the_extra_it_says_how_to_install_it(ingest, monkeypatch):
    monkeypatch.setitem(sys.modules, "mammoth", None)
    word, plain = ingest({"a.docx": docx(paragraph("Words")), "b.txt": "Words\n"})
    assert "needs the `ingest` extra" in word["error"]
    assert plain["outcome"] == "created"


def test_git_keeps_the_line_endings_of_an_original(repo, ingest):
    repo.git("config", "core.autocrlf", "input")
    ingest({"fees.csv": b"a,b\r\n1,2\r\n"})
    assert repo.commit().git("cat-file", "-s", f"HEAD:{WIKI}/raw/fees.csv") == "10"
    assert repo.findings("--all") == []


def test_an_original_that_git_ignores_is_not_anchored(repo, ingest):
    repo.write({".gitignore": "*.csv\n"})
    assert "Git ignores" in ingest({"fees.csv": "a,b\n1,2\n"})[0]["notes"][0]
    assert repo.findings("--all") == []


def test_an_original_is_published_only_with_its_page(repo, ingest, tmp_path):
    ingest({"fees.txt": FEES})
    repo.commit().run("wiki", "export", tmp_path / "before")
    assert b"euros" not in every_byte(tmp_path / "before")
    repo.run("mark", "page:fees", "active")
    repo.commit().run("wiki", "export", tmp_path / "after")
    assert (tmp_path / "after/wiki/raw/fees.txt").read_text() == FEES


def test_the_site_does_not_show_what_the_reviewer_took_out(repo, ingest):
    ingest({"fees.txt": f"{FEES}\nSmugglers pay double.\n"})
    repo.replace(PAGE, "Smugglers pay double.", "").run("mark", "page:fees", "active")
    assert repo.run("build").code == 0
    page = repo.read("site/wiki/fees.html")
    assert "12 euros" in page and "Smugglers" not in page


def test_a_provider_adds_a_summary_and_its_entities_get_pages_on_acceptance(repo, ingest):
    with scripted(REPLY) as server:
        ingest({"fees.txt": FEES}, env=server.env)
        assert server.requests == []  # Nothing is sent unless the user asks.
        outcomes = [ingest({"fees.txt": FEES}, "--summarise", env=server.env) for _ in range(2)]
    assert [done["outcome"] for (done,) in outcomes] == ["updated", "unchanged"]
    assert len(server.requests) == 1
    assert (meta(repo).text("confidence"), meta(repo)["description"]) == ("0.9", REPLY["summary"])
    repo.run("fix")
    assert not (repo.path / WIKI / "entities").exists()
    repo.run("mark", "page:fees", "active")
    assert "- [fees](../fees.md)" in repo.read(f"{WIKI}/entities/port-ellen.md")
    assert repo.findings("--all") == []


@pytest.mark.parametrize(
    ("change", "confidence"),
    [
        ({"entities": ["Harbour Trust", "Port Royal", "Ell", "Royal Navy"]}, "0.25"),
        ({"summary": "Harbour Trust charges 20 euros for a berth."}, "0.3"),
        ({"summary": "Penguins migrate past the harbour."}, "0.25"),
    ],
)
def test_the_confidence_falls_to_what_the_document_bears_out(repo, ingest, change, confidence):
    with scripted(REPLY | change) as server:
        ingest({"fees.txt": FEES}, "--summarise", env=server.env)
    assert meta(repo).text("confidence") == confidence
    assert set(meta(repo)["entity_refs"]) <= set(REPLY["entities"])


@pytest.mark.parametrize("step", [Raw(500), "Sorry.", REPLY | {"summary": " "}])
def test_a_provider_that_fails_costs_only_the_summary(repo, ingest, step):
    with scripted(step) as server:
        (done,) = ingest({"fees.txt": FEES + TOKEN}, "--summarise", env=server.env)
    assert done["outcome"] == "created"
    assert "It has no summary" in done["notes"][0]
    assert TOKEN not in str(server.requests)
    assert "confidence" not in meta(repo)


@pytest.mark.parametrize("name", ["fees.txt", "fees.html"])
def test_an_escape_hides_no_secret_and_makes_none(repo, ingest, name):
    (done,) = ingest({name: "Run 2*3 with DB_PASSWORD=_k9*Xq2~vT7m_ on *.log\n"})
    assert (done["original"], done["redacted"]) == ("", 1)
    assert repo.read(PAGE).endswith("Run 2\\*3 with DB_PASSWORD=[REDACTED:password] on \\*.log\n")
    masks = "password: ********\n\napi_key = __YOUR_API_KEY__\n\npassword: `$DB_PASSWORD`\n"
    (done,) = ingest({"masks-" + name: masks})
    assert done["redacted"] == 0 and "REDACTED" not in repo.read(done["page"])


def test_a_page_that_was_converted_in_another_way_is_unchanged(repo, ingest, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("moorline.ingest.formats.plain.as_prose", str)
        ingest({"fees.txt": "It is 2*3*4.\n"})
    assert ingest({"fees.txt": "It is 2*3*4.\n"})[0]["outcome"] == "unchanged"
    assert repo.read(PAGE).endswith("It is 2*3*4.\n")


def test_a_title_has_no_escapes(repo, ingest):
    ingest({"fees.html": "<h1>__init__.py</h1>"})
    assert meta(repo)["title"] == "__init__.py"


def test_a_tracked_file_is_watched_as_well_as_its_copy(repo):
    repo.commit({"in/fees.csv": "berth,euros\nsmall,12\n"}).run("wiki", "ingest", "in/fees.csv")
    assert repo.commit().findings("--all") == []
    repo.replace("in/fees.csv", "12", "15")
    assert repo.stage().verdicts("--staged") == [("anchor-drifted", "error")]
    assert repo.json("ask", "berth euros")["passages"][0]["stale"]
    repo.run("wiki", "ingest", "in/fees.csv")
    assert "15" in repo.read(PAGE) and repo.stage().findings("--staged") == []


def test_a_file_that_git_does_not_track_may_be_deleted_afterwards(repo):
    repo.write({"fees.txt": FEES}).run("wiki", "ingest", "fees.txt")
    assert list(meta(repo)["anchors"]) == [f"{WIKI}/raw/fees.txt"]


def test_the_page_of_an_earlier_version_is_stale_until_the_newer_is_rejected(repo, ingest):
    def doubts():
        return {each["entry"]: each["doubts"] for each in repo.json("ask", "berth")["passages"]}

    ingest({"fees.txt": FEES})
    repo.run("mark", "page:fees", "active")
    for _ in range(2):
        (done,) = ingest({"fees.txt": FEES.replace("12", "15")})
        assert "mark page:fees superseded --by page:fees-2" in done["notes"][0]
    newer = "page:fees-2 has a newer version of its document"
    assert doubts() == {"page:fees-2": [], "page:fees": [newer]}
    repo.run("mark", "page:fees-2", "archived")
    assert doubts()["page:fees"] == []


def test_a_deleted_original_is_put_back(repo, ingest):
    ingest({"fees.txt": FEES})
    repo.commit().write({f"{WIKI}/raw/fees.txt": None})
    assert ingest({"fees.txt": FEES})[0]["outcome"] == "updated"
    assert repo.git("status", "--porcelain") == ""


def test_it_says_why_an_accepted_page_gets_no_summary(repo, ingest):
    ingest({"fees.txt": FEES})
    repo.run("mark", "page:fees", "active")
    with scripted(REPLY) as server:
        (done,) = ingest({"fees.txt": FEES}, "--summarise", env=server.env)
    assert done["notes"] == ["It gets no summary, since its page was accepted or edited."]


def test_text_that_cannot_be_windows_1252_is_refused(ingest):
    (done,) = ingest({"names.csv": "名前,住所\n佐藤太郎,東京\n".encode("shift_jis")})
    assert done["outcome"] == "failed" and "Save it as UTF-8" in done["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
@pytest.mark.parametrize("name", ["in/fees\\.txt", " fees.txt", f"{WIKI}/raw/fees\\.txt"])
def test_a_tracked_file_that_no_anchor_can_name_is_watched_by_its_copy(repo, name):
    assert repo.commit({name: FEES}).run("wiki", "ingest", name).code == 0
    assert list(meta(repo)["anchors"]) == [f"{WIKI}/raw/fees.txt"]


def test_running_it_again_keeps_the_pins_of_anchors_that_a_person_added(repo, ingest):
    ingest({"fees.txt": FEES})
    repo.write({"a.txt": "One\n", "b.txt": "Two\n"})
    repo.replace(PAGE, f"- {WIKI}/raw/fees.txt\n", f"- {WIKI}/raw/fees.txt\n- a.txt:1\n")
    assert repo.run("anchors", "accept", "page:fees").code == 0
    repo.replace(PAGE, "- a.txt:1\n", "- a.txt:1\n- b.txt\n").commit()
    ingest({"fees.txt": FEES})
    assert repo.git("status", "--porcelain") == ""


def test_a_tracked_file_with_a_secret_in_its_path_is_not_named(repo):
    name = f"{TOKEN}/fees.txt"
    assert repo.commit({name: FEES}).run("wiki", "ingest", name).code == 0
    assert TOKEN.encode() not in every_byte(repo.path / ".moorline")
