"""`moorline resolve` during and after a rebase or a cherry-pick, where git runs no hook."""

import subprocess

import pytest

from tests.anchors.conftest import OVEN, Anchored
from tests.resolve.conftest import ANSWERS, GUIDE, HELPERS, with_hooks
from tests.support import assert_valid


@pytest.fixture
def rebased(tmp_path):
    """A branch that passed until it was rebased onto a rule and a page about its code."""
    repo = Anchored.create(tmp_path / "repo")
    repo.commit({"oven.py": OVEN, "helpers.py": HELPERS, ".purpose": "description: Baking.\n"})
    repo.git("checkout", "-qb", "hotter")
    repo.replace("oven.py", "> LIMIT", "> LIMIT + 50")
    repo.replace("helpers.py", "preheat_oven", "warm_up_oven").commit().git(
        "checkout", "-q", "main"
    )
    repo.pin({"README.md": GUIDE}, "oven.py#Oven.heat", more="    severity: high\n")
    repo.git("rebase", "-q", "main", "hotter")
    return with_hooks(repo)


def test_after_a_rebase_it_settles_the_branch(rebased):
    assert rebased.run("check", "--base", "main").code == 1
    unanswered = rebased.run("resolve")
    assert unanswered.code == 1 and "anchor-drifted" in unanswered.out
    assert "git commit -a --allow-empty" in rebased.run("resolve", *ANSWERS).out
    assert rebased.try_commit("-am", "Follow the new rule").code == 0
    assert rebased.findings("--base", "main") == []
    assert "Nothing stands in the way of this branch" in rebased.run("resolve").out


def test_a_branch_that_lacks_only_its_statement_gets_one(rebased):
    rebased.run("fix")
    rebased.run("anchors", "accept", "max-heat", *ANSWERS[:2])
    rebased.git("commit", "--no-verify", "-am", "Pin")
    assert "impact-missing" in rebased.run("resolve").out
    assert rebased.run("resolve", *ANSWERS).code == 0
    assert rebased.try_commit("--allow-empty", "-m", "State the impact").code == 0
    assert rebased.findings("--base", "main") == []


def test_drift_that_the_trunk_has_too_is_not_the_branchs(rebased):
    rebased.git("branch", "-f", "main")
    before = rebased.commit({"NEWS": "Hotter.\n"}).pins()
    assert (rebased.run("resolve", *ANSWERS).code, rebased.pins()) == (0, before)


@pytest.mark.parametrize("staged", [["helpers.py"], []])
def test_new_work_does_not_vouch_for_the_rest_of_the_branch(rebased, staged):
    before = rebased.pins()
    assert rebased.run("resolve").code == 1
    rebased.replace("helpers.py", "return 0", "return 1").git("add", *staged)
    assert (rebased.run("resolve", *ANSWERS).code, rebased.pins()) == (0, before)


def test_a_new_file_that_is_not_added_yet_does_not_vouch_for_the_branch(rebased):
    before = rebased.write({"fan.py": "SPEED = 1\n"}).pins()
    assert (rebased.run("resolve", *ANSWERS).code, rebased.pins()) == (0, before)


def test_staging_the_code_that_a_finding_points_at_is_new_work(rebased):
    before = rebased.pins()
    assert rebased.run("resolve").code == 1
    rebased.replace("oven.py", "degrees = 20", "degrees = 21").git("add", "oven.py")
    rebased.run("resolve", *ANSWERS)
    assert rebased.pins() == before


def test_new_work_is_told_what_the_branch_still_lacks(rebased):
    rebased.replace("helpers.py", "return 0", "return 1")
    told = rebased.run("resolve", *ANSWERS)
    assert told.code == 0 and "anchor-drifted" in told.out and "Commit or stash" in told.out
    found = rebased.json("resolve")
    assert_valid(found, "output/resolve")
    assert rebased.try_commit("-am", "Rest longer").code == 0
    in_ci = {f["rule"] for f in rebased.findings("--base", "main") if f["severity"] == "error"}
    assert {f["rule"] for f in found["branch"]} == in_ci
    assert rebased.run("resolve", *ANSWERS).code == 0
    assert rebased.try_commit("-am", "Follow the new rule").code == 0
    assert rebased.findings("--base", "main") == []


def test_a_sound_branch_draws_no_warning(oven):
    oven.git("checkout", "-qb", "hotter")
    oven.git("commit", "--allow-empty", "-qm", "Start")
    assert oven.try_commit("-am", "Hotter").code == 1
    assert oven.json("resolve", *ANSWERS)["branch"] == []
    assert oven.try_commit("-am", "Hotter").code == 0
    assert oven.replace("helpers.py", "return 0", "return 1").json("resolve")["branch"] == []


def stopped_on_conflict(oven, command, message):
    """Replay a commit onto other code under the same rule, and settle git's conflict by hand."""
    oven.git("checkout", "-qb", "hotter")
    oven.run("anchors", "accept", "max-heat", *ANSWERS[:2])
    oven.git("commit", "--no-verify", "-qam", message)
    oven.git("checkout", "-q", "main")
    oven.replace("oven.py", "> LIMIT", "> LIMIT + 20").git("commit", "--no-verify", "-qam", "Warm")
    replay = ("rebase", "main", "hotter") if command == "rebase" else (command, "hotter")
    assert subprocess.run(["git", *replay], cwd=oven.path, capture_output=True).returncode
    oven.write({"oven.py": OVEN.replace("> LIMIT", "> LIMIT + 70")}).git("add", "-u")
    return oven


@pytest.mark.parametrize("command", ["rebase", "cherry-pick"])
def test_a_replayed_commit_keeps_its_own_statement(oven, command):
    stated = "Hotter\n\nImpact: high - more margin\nAffects: ~max-heat\nAlternatives: a new sensor"
    done = stopped_on_conflict(oven, command, stated).run("resolve", *ANSWERS)
    assert done.code == 0 and "--continue" in done.out and "Declared" not in done.out
    oven.git("-c", "core.editor=true", command, "--continue")
    assert oven.findings("--base", "HEAD~") == []


def test_no_statement_is_declared_that_a_replayed_commit_would_not_carry(oven):
    stopped_on_conflict(oven, "cherry-pick", "Hotter")
    done = oven.run("resolve", *ANSWERS)
    assert done.code == 1 and "commit message" in done.out and "Declared" not in done.out
    assert "--alternatives" not in oven.run("resolve").out
