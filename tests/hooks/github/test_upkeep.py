"""The weekly workflow's script, in fresh clones of a local remote, with a stand-in for `gh`."""

import hashlib
import json
import os
import re
import sys
import time
from pathlib import Path

import pytest
import yaml

from moorline.hooks.github.upkeep import BRANCH
from tests.support import ROOT, Repo, execute

PAGE = ".moorline/wiki/review/fees.md"
TEXT = "---\ntype: Note\ntitle: Fees\n---\nThe fees are set every spring. See [it](@team```.md).\n"


class GitHub:
    """A remote repository with its issues and pull requests."""

    def __init__(self, folder, files):
        self.folder, self.runs = folder, 0
        self.remote = Repo.create(folder / "remote", files)
        self.state = {"issues": [], "pulls": [], "refusals": {}}
        stand_in = Path(__file__).with_name("scripted_gh.py")
        Repo(folder).write({"bin/gh": f'#!/bin/sh\nexec "{sys.executable}" -S "{stand_in}" "$@"\n'})
        (folder / "bin/gh").chmod(0o755)

    def run(self):
        """Run the template's last step, and give what it wrote to GitHub."""
        template = (ROOT / "templates/github/upkeep.yml").read_text().replace("@INSTALL@", "")
        step = yaml.safe_load(template)["jobs"]["upkeep"]["steps"][-1]
        self.runs += 1
        clone, state = self.folder / f"run-{self.runs}", self.folder / "state.json"
        self.remote.git("clone", "-q", ".", clone)
        state.write_text(json.dumps(self.state | {"writes": []}))
        env = dict.fromkeys(step["env"], "token") | {
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "GH_STATE": str(state),
            "GITHUB_REPOSITORY": "team/harbour",
            "GITHUB_REPOSITORY_OWNER": "team",
            "GITHUB_REF_NAME": "main",
        }
        self.result = execute(["bash", "-ec", step["run"]], clone, env=env)
        assert self.result.code == 2 * bool(self.state["refusals"]), self.result.text
        self.state = json.loads(state.read_text())
        return self.state["writes"]


@pytest.fixture
def github(tmp_path):
    return GitHub(tmp_path, {PAGE: TEXT})


def test_it_is_silent_when_there_is_nothing_to_do(tmp_path):
    github = GitHub(tmp_path, {"README.md": "Hello\n"})
    assert (github.run(), github.result.text) == ([], "")
    assert github.remote.git("branch", "--list", BRANCH) == ""


def test_the_issue_follows_an_item_that_gives_way_to_another_in_one_page(github):
    github.run()
    github.remote.commit({PAGE: TEXT.replace("---\nThe", "---\n\nThe")})
    assert "PATCH issues" not in github.run()
    github.remote.commit({PAGE: TEXT.replace("@team", "tides")})
    assert "PATCH issues" in github.run()
    assert "links to tides" in github.state["issues"][0]["body"]


def test_it_keeps_one_issue_and_one_pull_request_and_closes_them(github):
    remote = github.remote
    assert github.run() == ["POST issues", "POST pulls"]
    (issue,), (pull,) = github.state["issues"], github.state["pulls"]
    assert "````text\n" in issue["body"] and "mark page:review/fees active" in issue["body"]
    assert (pull["head"], pull["base"], issue["labels"]) == (BRANCH, "main", ["moorline-audit"])
    assert "description: The fees are set" in remote.git("show", f"{BRANCH}:{PAGE}")

    tip = remote.git("rev-parse", BRANCH)
    remote.commit({"README.md": "Unrelated\n"})
    assert (github.run(), remote.git("rev-parse", BRANCH)) == ([], tip)

    remote.commit({PAGE.replace("fees", "tides"): TEXT})
    assert github.run() == ["PATCH issues", "PATCH pulls"]
    assert remote.git("rev-parse", f"{BRANCH}^") == remote.git("rev-parse", "main")

    remote.git("rm", "-rq", ".moorline")
    remote.commit()
    assert github.run() == ["PATCH issues", "PATCH pulls"]
    assert [item["state"] for item in github.state["issues"] + github.state["pulls"]] == [
        "closed"
    ] * 2


def test_what_a_person_closed_stays_closed_until_there_is_news(github):
    github.run()
    github.state["issues"][0]["state"] = github.state["pulls"][0]["state"] = "closed"
    assert github.run() == []
    github.remote.commit({PAGE.replace("fees", "tides"): TEXT})
    assert github.run() == ["POST issues", "POST pulls"]


def test_what_was_closed_under_an_earlier_release_stays_closed(github):
    github.run()
    hashes = github.remote.git("diff", "--raw", "--no-abbrev", "main", BRANCH)
    mark = f"<!-- moorline {hashlib.sha256(hashes.encode()).hexdigest()[:16]} -->"
    (pull,) = github.state["pulls"]
    pull.update(state="closed", body=re.sub("<!-- moorline .*", mark, pull["body"]))
    assert github.run() == []


def test_a_repair_that_stamps_a_page_with_the_time_is_no_news(tmp_path):
    page = TEXT.replace("title: Fees", "title: Fees\nentity_refs: [Harbour Board]")
    github = GitHub(tmp_path, {".moorline/wiki/fees.md": page})
    assert "POST pulls" in github.run()
    assert "entities/harbour-board.md" in github.state["pulls"][0]["body"]
    time.sleep(1)  # The stamp has whole seconds.
    assert github.run() == []


def test_a_persons_commit_on_the_branch_is_not_overwritten(github):
    remote = github.remote
    github.run()
    remote.git("switch", "-q", BRANCH)
    tip = remote.commit({"NOTES.md": "Mine\n"}).git("rev-parse", "HEAD")
    remote.git("switch", "-q", "main")
    remote.commit({PAGE.replace("fees", "tides"): TEXT})
    assert (github.run(), remote.git("rev-parse", BRANCH)) == (["PATCH issues"], tip)


def test_one_refusal_does_not_stop_the_other_job_and_the_next_run_recovers(github):
    refusal = "GitHub Actions is not permitted to create or approve pull requests. (HTTP 403)"
    github.state["refusals"] = {"POST pulls": refusal}
    assert github.run() == ["POST issues"]
    assert "Settings, Actions, General" in github.result.err
    github.state["refusals"] = {"GET issues": "Issues are disabled for this repo (HTTP 410)"}
    assert github.run() == ["POST pulls"]
