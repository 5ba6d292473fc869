import re
import sys

import pytest

import moorline
from tests.support import ROOT, execute

DOC = (ROOT / "docs/python.md").read_text()
PURPOSE = """
    description: Bakes bread.
    components:
      oven: {description: Heats loaves, file: m.py}
    aspects:
      hot: {description: Stays under the limit, anchors: [m.py], applies-to: [#oven]}
"""


@pytest.fixture
def repository(repo):
    return moorline.load(repo.commit({"a/.purpose": PURPOSE, "a/m.py": "x = 1\n"}).path / "a")


def test_the_page_lists_exactly_the_public_names():
    names, members = (re.findall(r"(?m)^\| `(\w+)", part) for part in DOC.split("| Member of"))
    assert sorted(names) == moorline.__all__
    assert all(getattr(moorline, name) for name in names)
    assert set(members) == {"root", *(name for name in vars(moorline.Repository) if name[0] != "_")}


def test_the_page_s_example_runs(repository):
    result = execute(
        [sys.executable, "-c", re.search(r"(?s)```python\n(.*?)```", DOC)[1]], repository.root
    )
    assert "anchor-unpinned" in result.out
    assert "~hot {'#oven': 0.5" in result.out


def test_it_agrees_with_the_command_line_and_sees_later_edits(repo, repository):
    repo.write({"b/new.py": "y = 2\n"})
    assert [(f.rule, f.severity) for f in repository.check()] == repo.verdicts() != []
    assert repository.entry("oven") in repository.context("a/m.py")
    assert repository.search("loaves") == repository.entries("component")
    with pytest.raises(moorline.MoorlineError, match="Did you mean"):
        repository.entry("ovens")


def test_it_builds_the_site(repository, tmp_path):
    assert repository.build(tmp_path / "out") == str(tmp_path / "out")
    assert "Bakes bread" in "".join(page.read_text() for page in tmp_path.glob("out/**/*.html"))
