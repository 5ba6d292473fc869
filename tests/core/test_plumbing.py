"""Decoding, dates, the write lock and the declared dependencies."""

import ast
import codecs
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import packages_distributions

import pytest

from moorline.core.errors import FormatError, MoorlineError
from moorline.repo import history
from moorline.repo.files import edit_file, write_file
from moorline.repo.git import discover
from moorline.repo.lock import locked
from moorline.text.dates import parse_date
from moorline.text.decoding import decode, decode_exactly
from tests.support import ROOT, SCRIPTS

SAVED_AS = [
    (b"", "utf-8"),
    (b"", "cp1252"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF8, "cp1252"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
]


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
@pytest.mark.parametrize(
    "text",
    ["a: b\n", "# é\n", "---\nidé\n", "id: Ünï – “q”\n", "# coding: latin-1\n€ ±§ {}\n" * 400],
)
def test_text_reads_the_same_however_it_was_saved(text, mark, encoding):
    data = mark + text.encode(encoding)
    saved = decode_exactly(data)
    assert (decode(data), saved.encode(saved.text)) == (text, data)


def test_an_edit_writes_in_the_file_s_own_encoding_or_not_at_all(tmp_path):
    file = tmp_path / "a.md"
    file.write_bytes(b"Caf\xe9 \x81\n")
    edit_file(str(tmp_path), "a.md", lambda text: text + "Thé\n")
    with pytest.raises(MoorlineError, match=r"a\.md.*cp1252"):
        edit_file(str(tmp_path), "a.md", lambda text: text + "茶\n")
    assert file.read_bytes() == b"Caf\xe9 \x81\nTh\xe9\n"
    assert decode(file.read_bytes()) == "Café \ufffd\nThé\n"


def test_a_stray_zero_byte_does_not_change_the_encoding():
    for encoding in ("utf-8", "cp1252"):
        assert decode("Café au lait\0 and more\n".encode(encoding)) == "Café au lait\0 and more\n"


def test_utf_16_that_is_cut_short_is_named():
    with pytest.raises(FormatError, match="cut short"):
        decode("description: Bakes bread\n".encode("utf-16")[:-1])


@pytest.mark.parametrize(
    "written",
    [
        *("2026-09-13", "2026/9/13", "2026.09.13", "20260913", "13/09/2026", "9-13-2026"),
        *("2026-09-13T23:30:00-08:00", "2026-09-13 (revised 2027-01-01)", "13.9.2026 10:00"),
        *("Sept 13, 2026", "13th of SEPTEMBER 2026", "Sunday, 13 Sep. 2026", "13-Sep-2026"),
        *("Accepted on 13 September 2026", "13 septembre 2026", "2026 Sep 13", "13Sep2026"),
        *("13. September 2026", "**September 13, 2026**", "13/Sep/2026", "Sep. 13th, 2026."),
        *('"13 Sep 2026"', "September 13, 2026?"),
    ],
)
def test_a_date_reads_as_people_type_it(written):
    assert parse_date(written) == "2026-09-13"


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        *((text, "not a date") for text in ("maybe 3 2026", "May 2026", "3 May", "1.2.3", "soon")),
        *((text, "not a day") for text in ("2026-02-30", "2026-13-02", "30 February 2026")),
        ("01/02/2024", "ambiguous"),
        ("9" * 400, "not a"),
    ],
)
def test_what_is_no_certain_date_says_why(written, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_date(written)


def test_five_anchors_added_at_once_are_all_kept(repo):
    names = [f"step{number}" for number in range(5)]
    code = "".join(f"def {name}():\n    return '{name}'\n\n\n" for name in names)
    repo.commit({"a.py": code, "guide.md": "# Guide\n\nThe five steps.\n"})
    command = [SCRIPTS / "moorline", "anchors", "add", "guide.md"]
    running = [subprocess.Popen([*command, f"a.py#{name}"], cwd=repo.path) for name in names]
    assert [process.wait() for process in running] == [0] * 5
    found = {row["anchor"]: row["status"] for row in repo.json("anchors", "status")["anchors"]}
    assert found == {f"a.py#{name}": "ok" for name in names}
    assert "lock" not in repo.git("status", "--porcelain", "--ignored", "-uall")


def test_edits_lock_without_being_asked_to_and_the_lock_nests(tmp_path):
    root = str(tmp_path)
    with locked(root), locked(root):
        write_file(root, "count", "0")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: edit_file(root, "count", lambda n: str(int(n) + 1)), range(40)))
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("count", "40")]


def test_every_imported_package_is_public_and_declared():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [names for extra, names in project["optional-dependencies"].items() if extra != "dev"]
    declared = {plain(name) for names in (project["dependencies"], *extras) for name in names}
    imported = set()
    for folder in ("moorline", "hooks", "sitegen"):
        for file in (ROOT / folder).rglob("*.py"):
            source = file.read_text(encoding="utf-8")
            imported.update(re.findall(r'(?:__import__|import_module)\("(\w+)', source))
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    imported.update(alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    imported.add(node.module.partition(".")[0])
    assert [name for name in imported if re.match("_[a-z]", name)] == []
    providers = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"moorline"}
    assert "yaml" in outside
    assert [n for n in outside if declared.isdisjoint(map(plain, providers.get(n, [n])))] == []


def test_history_answers_with_and_without_gitpython(repo):
    repo.commit({"a b.py": "def kiln(): ...\n"}, "Add the kiln\n\nIt fires pots.")
    repo.commit({"c.py": "x = 1\n"}, "Add c")
    repo.commit({"a b.py": None}, "Remove the kiln")
    git = discover(str(repo.path))
    removed, added = history.commits(git, naming="def kiln")
    assert (removed.changes, added.changes) == ({"a b.py": "D"}, {"a b.py": "A"})
    assert added.message == "Add the kiln\n\nIt fires pots.\n"
    assert history.commits(git, ["a b.py"], 1) == [removed]
    assert history.last_commit(git, "a b.py").id == history.reflog(git, 1)[0].commit == removed.id
    assert history.last_commit(git, until="1990-01-01") is None
    assert history.last_commit(git, until="0001-01-01") is None
    assert history.last_commit(git, until="9999-12-31") == history.last_commit(git)
    assert len(history.summaries(git, ["HEAD", "^" + added.id])) == 2
