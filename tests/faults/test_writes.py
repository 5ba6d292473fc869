"""Every command that writes is killed at each of its writes, and meets a full disk at each."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from itertools import chain, count

import pytest

from tests.faults.faulty import KILLED
from tests.learnings.builders import learning
from tests.support import ROOT, Repo

pytest.importorskip("resource")

CODE = "MAX_HEAT = 1300\n\n\ndef fire(load):\n    return min(load.heat, MAX_HEAT)\n"
PURPOSE = """
    description: Fires pots.
    components:
      kiln: {description: The kiln}
      oven: {description: The oven}
    aspects:
      max-heat:
        description: No firing passes the limit.
        anchors: ['src/kiln/fire.py:4-5']
"""
WIKI = ".moorline/wiki"
FILES = {
    "src/kiln/fire.py": CODE,
    "src/kiln/.purpose": PURPOSE,
    "docs/firing.md": "# Firing\n\n`fire` in `src/kiln/fire.py` keeps to `MAX_HEAT`.\n",
    "docs/adr/0001-gas.md": "# 1. Gas\n\n## Status\n\nAccepted\n\n## Decision\n\nWe burn gas.\n",
    "docs/adr/0002-wood.md": "# 2. Wood\n\n## Status\n\nAccepted\n\n## Decision\n\nWe burn wood.\n",
    ".moorline/intake/insights-backlog.md": "# Insights\n\n---\n\n### 2026-03-01 — pots — lids\n\n"
    "- Lids warp.\n\n### 2026-03-02 — pots — rims\n\n- Rims chip.\n",
    ".moorline/intake/ideas/timer.md": "---\nid: timer\ntitle: A timer\n---\nAdd a timer.\n",
    ".moorline/agents/potter.md": "---\nname: potter\ndescription: Throws pots.\n---\nThrow.\n",
    f"{WIKI}/index.md": "# Pages\n\n* [Clay](clay.md)\n* [Glaze](glaze.md)\n",
    f"{WIKI}/clay.md": "---\ntype: Note\ntitle: Clay\n---\nIt takes a [glaze](glaze.md).\n",
    f"{WIKI}/glaze.md": "---\ntype: Note\ntitle: Glaze\n---\nIt goes on [clay](clay.md).\n",
    **learning("cooling"),
    **learning("venting", "Vents stay open."),
}
BUNDLE = {"in/a.md": "---\ntype: Note\n---\nThe other page is [b](/b.md).\n", "in/b.md": "# B\n"}
SHIFTED = {"src/kiln/fire.py": "import os\n\n" + CODE}
DRIFTED = {"src/kiln/fire.py": CODE.replace("min", "max")}
NEW_PAGE = {f"{WIKI}/slip.md": "---\ntype: Note\n---\nThin clay.\n", "docs/adr/0002-wood.md": None}

# The command, after what comes before it: other commands, and files that are written.
CASES = [
    ["new learning Glazing --applies-to src --supersedes cooling"],
    ["new insight Handles"],
    ["new idea Shelves"],
    ["new lore Repair"],
    ["new decision Electric"],
    ["new aspect Limit --anchor src/kiln/fire.py#MAX_HEAT"],
    ["new page Slip"],
    ["new agent glazer"],
    ["new lesson Firing"],
    ["new quiz Firing"],
    ["promote 2026-03-01-pots-lids 2026-03-02-pots-rims --to approach"],
    ["promote 2026-03-01-pots-lids --to learning --applies-to src"],
    ["promote cooling --to decision"],
    ["promote timer --to roadmap"],
    ["mark cooling superseded --by venting"],
    ["mark cooling archived", "mark cooling active"],
    ["mark 2026-03-01-pots-lids archived"],
    ["mark 1 superseded --by 2"],
    ["mark kiln superseded --by oven"],
    ["mark page:clay archived"],
    ["mark potter benched"],
    ["anchors accept --all", SHIFTED | learning("cooling", integrity=None), "fix"],
    [BUNDLE, "wiki import in", "fix"],
    ["audit --done"],
    [BUNDLE, "wiki import in"],
    [BUNDLE, "wiki import in", {"in/b.md": "# B\n\nChanged.\n"}, "wiki import in"],
    ["wiki export out"],
    ["wiki export out", NEW_PAGE, "wiki export out"],
    ["anchors accept --all"],
    ["anchors accept --all", SHIFTED, "anchors accept --moved"],
    ["anchors accept --all", DRIFTED, "anchors accept max-heat --reason holds"],
    ["anchors add docs/firing.md src/kiln/fire.py#fire"],
    ["suggest --take"],
    ["impact declare low 'only words change'"],
    [{".git/hooks/pre-commit": "#!/usr/bin/env python3\nprint()\n"}, "init --agents claude"],
    [{".claude/settings.json": '{"model": "mine"}\n'}, "init --agents claude", "init --remove"],
    ["build --out out"],
]


class Bench:
    """One repository, which can be put back as it was, and the command line."""

    def __init__(self, repo, server):
        self.repo, self._server = repo, server

    def run(self, command, fault="", at=0):
        """The exit status, the output, and whether the command got as far as the fault."""
        request = [str(self.repo.path), shlex.split(command), fault, at]
        print(json.dumps(request), file=self._server.stdin, flush=True)
        status, text, was_hit = json.loads(self._server.stdout.readline())
        assert "Traceback" not in text, text
        return status, text, was_hit

    def succeed(self, command):
        status, text, _ = self.run(command)
        assert status == 0, text

    def put_back(self, saved):
        shutil.rmtree(self.repo.path)
        shutil.copytree(saved, self.repo.path)

    def files(self):
        """What a user would find, without times of day and temporary files."""
        paths = (str(file.relative_to(self.repo.path)) for file in self.repo.path.rglob("*"))
        unseen = r"^\.git/(?!hooks/|moorline/.*declar)|\.moorline-(?:\w+\.tmp|staging)"
        return {
            path: re.sub(rb"T\d\d:\d\d:\d\d", b"", (self.repo.path / path).read_bytes())
            for path in paths
            if not re.search(unseen, path) and (self.repo.path / path).is_file()
        }

    def assert_nothing_is_torn(self, before, wanted):
        files = self.files()
        for path in before.keys() & wanted.keys():
            assert files.get(path), f"{path} is lost"
        for path in before.keys() - wanted.keys() - files.keys():
            new = wanted.keys() - before.keys()
            assert path.startswith("out/") or not new or new & files.keys(), f"{path} is lost"
        status, text, _ = self.run("check --all --format json")
        assert status in (0, 1), text
        for finding in json.loads(text)["findings"]:
            assert ".moorline-" not in finding["path"], finding
            assert finding["severity"] != "error" or not finding["rule"].endswith("-invalid")


@pytest.fixture(scope="module")
def server():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    argv = [sys.executable, "-m", "tests.faults.faulty"]
    with subprocess.Popen(argv, cwd=ROOT, text=True, **pipes) as process:
        yield process


def _places(command):
    """Every write. Of the many alike that make a bundle or a site, the first few and a sample."""
    step = {"wiki export out": 2, "build --out out": 5}.get(command)
    return chain(range(1, 4), (4 * step**power for power in count())) if step else count(1)


@pytest.mark.parametrize("fault", ["kill", "full disk"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[-1]}{' again' * (len(case) > 1)}")
def test_running_it_again_finishes_the_job(case, fault, server, tmp_path):
    *steps, command = case
    if command.startswith("build"):
        pytest.importorskip("mkdocs")
    bench = Bench(Repo.create(tmp_path.resolve() / "repo", FILES), server)
    for sample in bench.repo.path.glob(".git/hooks/*"):
        sample.unlink()
    for step in steps:
        bench.repo.write(step) if isinstance(step, dict) else bench.succeed(step)
    bench.succeed("list")
    saved, before = shutil.copytree(bench.repo.path, tmp_path / "saved"), bench.files()
    bench.succeed(command)
    wanted = bench.files()
    assert wanted != before

    left = []
    for at in _places(command):
        bench.put_back(saved)
        status, text, was_hit = bench.run(command, fault, at)
        if not was_hit:
            break
        assert status in (0, KILLED if fault == "kill" else 2), text
        if status and (files := bench.files()) != wanted:
            if fault == "kill" or files not in (before, *left):  # A kill leaves temporary files.
                bench.assert_nothing_is_torn(before, wanted)
            left.append(files)
            bench.succeed(command)
        assert bench.files() == wanted, f"after a {fault} at write {at}"
    assert left


def test_what_was_edited_after_a_kill_is_not_put_back(server, tmp_path):
    bench = Bench(Repo.create(tmp_path.resolve() / "repo", FILES), server)
    assert bench.run("promote learning:cooling --to rule", "kill", 3)[0] == KILLED
    bench.repo.replace(".moorline/rules/cooling.md", "slowly", "very slowly")
    bench.succeed("promote learning:cooling --to rule")
    assert "very slowly" in bench.repo.read(".moorline/rules/cooling.md")
