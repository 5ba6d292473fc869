import json
import sys

import pytest

from scripts.import_direction import violations
from tests.support import Repo, execute

HEAVY = {"yaml", "jsonschema", "git", "rich", "pathspec", "markdown_it", "rapidfuzz", "mkdocs"}
PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from moorline.cli import main
main()
"""


@pytest.mark.parametrize(
    ("path", "code", "allowed"),
    [
        ("moorline/a.py", "from moorline.hooks import agent", False),
        ("moorline/a.py", "def f():\n    from . import sitegen", False),
        ("hooks/a.py", "import moorline.sitegen.export", False),
        ("sitegen/b/a.py", "from ...hooks import agent", False),
        ("hooks/b/a.py", "from .. import agent\nfrom moorline import git", True),
    ],
)
def test_the_import_direction_check(tmp_path, path, code, allowed):
    Repo(tmp_path).write({path: code})
    assert (list(violations(tmp_path)) == []) is allowed


@pytest.mark.parametrize(
    ("command", "more"), [("check --staged", set()), ("hook post-edit", {"click", "subprocess"})]
)
def test_a_warm_hook_loads_no_heavy_library(repo, command, more):
    repo.commit({"a/.purpose": "description: Bakes bread\n", ".moorline/config.yaml": "version: 1"})
    repo.commit({"a/m.py": "x = None\n"})
    edit = {"tool_name": "Edit", "tool_input": {"file_path": "a/m.py"}, "cwd": str(repo.path)}
    payload = json.dumps({"session_id": "s", "hook_event_name": "PostToolUse", **edit})
    for number in range(3):
        repo.stage({"a/m.py": f"x = {number}\n"})
        result = execute([sys.executable, "-c", PROGRAM, *command.split()], repo.path, payload)
    loaded = set(result.err.split())
    assert "moorline.knowledge" in loaded
    assert loaded & (HEAVY | more) == set()


def test_the_module_form_does_not_import_the_repository_s_code(repo):
    repo.write({"click/__init__.py": "raise SystemExit('their click')"})
    assert execute([sys.executable, "-m", "moorline", "check", "--all"], repo.path).code == 0
