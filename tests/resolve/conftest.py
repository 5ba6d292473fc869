"""A repository with a rule, a page and git hooks, and an edit that they refuse."""

import pytest

from tests.anchors.conftest import OVEN, Anchored

ANSWERS = ("--reason", "The sensor reads high", "--alternatives", "a new sensor; too slow")
CHECK = "moorline check --staged"
GUIDE = "# Guide\n\nThis shows how to bake.\n\nCall `preheat_oven()` first.\n"
HELPERS = (
    "def preheat_oven(degrees):\n    return min(degrees + 10, 99)\n\n\ndef rest():\n    return 0\n"
)


@pytest.fixture
def oven(tmp_path):
    repo = Anchored.create(tmp_path / "repo")
    files = {"oven.py": OVEN, "helpers.py": HELPERS, "README.md": GUIDE}
    repo.pin(files, "oven.py:10-11", more="    severity: high\n")
    return with_hooks(repo).replace("oven.py", "> LIMIT", "> LIMIT + 50")


def with_hooks(repo):
    for name, more in (("pre-commit", ""), ("commit-msg", ' --message-file "$1"')):
        hook = repo.path / ".git/hooks" / name
        hook.write_text(f"#!/bin/sh\n{CHECK}{more}\n")
        hook.chmod(0o755)
    return repo
