"""A change removes something that a page mentions, or something that only looks like it."""

import re

import pytest

from tests.mentions.scenes import judged, names

OVEN = """\
import os
from requests import HTTPAdapter

MAX_HEAT = 1300


class Oven:
    def __init__(self, size, warm_up=True):
        self.size = size
        self.door_state = os.environ.get("KILN_DOOR")

    def close(self):
        return HTTPAdapter(pool_maxsize=self.size)

    def fire(self, hours, cone=6):
        return hours * cone


class Shelf:
    def close(self):
        return None

    def stack(self, cone=1):
        return cone


def mix_glaze(parts):
    total = sum(parts)
    return [part / total for part in parts]
"""
CLI = """\
import argparse
import subprocess

parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
fire = commands.add_parser("fire")
fire.add_argument("--dry-run", action="store_true")
fire.add_argument("--force")
cool = commands.add_parser("cool")
cool.add_argument("--force", help="Open the door.")
subprocess.run(["git", "commit", "--no-verify"])
"""
PYTHON = {
    "kiln/oven.py": OVEN,
    "kiln/cli.py": CLI,
    "kiln/__init__.py": "from kiln.oven import Oven, Shelf, mix_glaze\n",
}
RENAME = {"kiln/oven.py": ("mix_glaze", "blend_glaze"), "kiln/__init__.py": ("mix_", "blend_")}
NO_CLOSE = {
    "kiln/oven.py": ("def close(self):\n        return H", "def _shut(self):\n        return H")
}
NO_CONE = {
    "kiln/oven.py": ("hours, cone=6):\n        return hours * cone", "hours):\n        return 1")
}
NO_DRY_RUN = {"kiln/cli.py": ('fire.add_argument("--dry-run", action="store_true")\n', "")}
NO_FORCE = {"kiln/cli.py": ('fire.add_argument("--force")\n', "")}
NO_ADAPTER = {
    "kiln/oven.py": OVEN.replace("from requests import HTTPAdapter", "").replace(
        "HTTPAdapter(pool_maxsize=self.size)", "1"
    )
}
GO_VALUE = 'package main\n\nfunc files() string { return "git_staged" }\n'


def fenced(code, language="python"):
    return f"```{language}\n{code}\n```\n"


@pytest.mark.parametrize(
    ("page", "after", "name"),
    [
        ("Call `mix_glaze()` first.", RENAME, "mix_glaze"),
        ("## mix_glaze\n", RENAME, "mix_glaze"),
        ("See `kiln.oven.mix_glaze`.", RENAME, "mix_glaze"),
        (fenced("from kiln import mix_glaze"), RENAME, "mix_glaze"),
        ("!!! note\n\n    Call `mix_glaze`.\n", RENAME, "mix_glaze"),
        ("`mix_glaze` is deprecated and will be removed in 2.0.", RENAME, "mix_glaze"),
        # The callers have not been renamed yet.
        ("Call `mix_glaze`.", {"kiln/oven.py": RENAME["kiln/oven.py"]}, "mix_glaze"),
        (fenced("from kiln import Shelf"), {"kiln/__init__.py": ("Shelf, ", "")}, "Shelf"),
        ("Up to `MAX_HEAT`.", {"kiln/oven.py": ("MAX_HEAT = 1300", "")}, "MAX_HEAT"),
        ("Call `Oven.close()`.", NO_CLOSE, "close"),
        ("## `Oven`\n\n* `.close()` shuts it.\n", NO_CLOSE, "close"),
        (fenced("big = kiln.Oven(3)\nbig.close()"), NO_CLOSE, "close"),
        (fenced("oven.fire(2, cone=4)"), NO_CONE, "cone"),
        (fenced("Oven(3, warm_up=False)"), {"kiln/oven.py": (", warm_up=True", "")}, "warm_up"),
        ("Read `door_state`.", {"kiln/oven.py": ("self.door_state = ", "")}, "door_state"),
        (
            fenced("KILN_DOOR=1 kiln", "sh"),
            {"kiln/oven.py": ("KILN_DOOR", "DOOR_AJAR")},
            "KILN_DOOR",
        ),
        ("Pass `--dry-run`.", NO_DRY_RUN, "--dry-run"),
        (fenced("$ kiln fire \\\n    --dry-run", "console"), NO_DRY_RUN, "--dry-run"),
        ("Run `kiln fire --force`.", NO_FORCE, "--force"),
        ("Run `uv run kiln cool`.", {"kiln/cli.py": ('"cool"', '"vent"')}, "cool"),
    ],
)
def test_a_mention_of_what_is_gone_is_an_error(repo, page, after, name):
    found = judged(repo, page, PYTHON, after)
    assert [(f["rule"], f["severity"]) for f in found] == [("mention-gone", "error")]
    assert names(found) == [name]
    assert name in page.split("\n")[found[0]["line"] - 1]


MOVED = {"kiln/oven.py": ("def mix_glaze", "def _unused"), "kiln/glaze.py": "def mix_glaze(p): ..."}


@pytest.mark.parametrize(
    ("page", "after"),
    [
        ("It mounts an `HTTPAdapter` with `pool_maxsize`.", NO_ADAPTER),
        ("See [this](https://example.org/mix_glaze) or https://example.org/#mix_glaze.", RENAME),
        (fenced("def mix_glaze(x):\n    return x\n\nmix_glaze(1)"), RENAME),
        (fenced("from pottery import mix_glaze\nmix_glaze(1)"), RENAME),
        ("Compare `requests.mix_glaze`.", RENAME),
        ("Call `mix_glaze`.", MOVED),
        ("Call `mix_glaze`.", {"kiln/oven.py": OVEN.replace("mix_", "") + "mix_glaze = glaze\n"}),
        ("`mix_glaze` was renamed in 2.0.\n\n" + fenced("mix_glaze(1)"), RENAME),
        ("These were removed:\n\n- `mix_glaze`\n", RENAME),
        ("# Kiln\n\n## Upgrading\n\n### Glazes\n\nStop using `mix_glaze`.", RENAME),
        ("<!-- moorline: ignore mix_glaze -->\n\nCall `kiln.mix_glaze`.", RENAME),
        ("Call `mix_glaze`. <!-- moorline: ignore-page -->", RENAME),
        ("<!-- Call `mix_glaze`. -->", RENAME),
        ("Call `mix_glaze`.", {**RENAME, ".moorline/config.yaml": "mentions: {ignore: [mix_*]}"}),
        ("Call `mix_glaze`.", {**RENAME, ".moorline/config.yaml": "mentions: {exclude: [docs/]}"}),
        ("Call `Shelf.close()`, or `close` the file with `file.close()`.", NO_CLOSE),
        (fenced("shelf.stack(cone=4)") + "Choose a `cone`.", NO_CONE),
        ("Run `rsync --dry-run`, since `--dry-run` is safe.", NO_DRY_RUN),
        ("Run `kiln cool --force`. `--force` opens the door.", NO_FORCE),
        ("It passes `--no-verify`.", {"kiln/cli.py": (', "--no-verify"', "")}),
        ("Call `Oven.close()`.", {"kiln/oven.py": ("class Oven:", "class Oven(:")}),
    ],
)
def test_what_only_looks_stale_is_no_finding(repo, page, after):
    assert judged(repo, page, PYTHON, after) == []


def test_a_member_that_moves_to_a_base_class_lives_on(repo):
    before = {"kiln/a.py": "class Oven:\n    def close(self): ...\n"}
    after = {"kiln/a.py": "class Box:\n    def close(self): ...\n\n\nclass Oven(Box): ...\n"}
    assert judged(repo, "Call `Oven.close()`.", before, after) == []


@pytest.mark.parametrize(
    "name",
    [
        *("CHANGELOG.md", "docs/release-notes/2.md", "docs/migration-guide.md", "docs/v1/api.md"),
        *("website/versioned_docs/version-1.0/api.md", "docs/adr/0001-glaze.md", "HISTORY.rst"),
        *("test/snapshots/glaze.js.md", "docs/release-0-7-0/api.md", "docs/deprecated/a.md"),
        *(".moorline/lore/glaze.md", "node_modules/x/README.md", ".changeset/brave-pots.md"),
    ],
)
def test_history_and_other_peoples_pages_are_left_alone(repo, name):
    assert judged(repo, "Call ``mix_glaze``.", PYTHON, RENAME, name) == []


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("AGENTS.md", "Use `mix_glaze`."),
        (".cursor/rules/glaze.mdc", "---\nglobs: *.py\n---\nUse `mix_glaze`."),
        (".claude/skills/glaze/SKILL.md", "---\nname: glaze\n---\nUse `mix_glaze`."),
        ("docs/a.mdx", "import A from './a'\n\n<A>\n  Use `mix_glaze`.\n</A>\n"),
        ("docs/a.rst", "Glaze\n=====\n\n.. note::\n\n   Use :func:`~kiln.mix_glaze`.\n"),
        ("docs/b.rst", "Glaze\n=====\n\n.. autofunction:: mix_glaze\n"),
        ("docs/c.rst", "Like so::\n\n    import kiln\n    kiln.mix_glaze([1])\n"),
        ("kiln/.purpose", "description: >-\n  Glazes are made by `mix_glaze`.\n"),
    ],
)
def test_every_kind_of_page_is_read(repo, name, page):
    (found,) = judged(repo, page, PYTHON, RENAME, name)
    assert found["path"] == name
    assert "mix_glaze" in page.split("\n")[found["line"] - 1]


GO = 'package main\n\nfunc main() {\n\tcmd.Flags().BoolVarP(&v, "dry-run", "n", false, "No")\n}\n'
RUST = "#[derive(Parser)]\nstruct Cli {\n    #[arg(short, long)]\n    dry_run: bool,\n}\n"
SCRIPTS = '{"scripts": {"lint:fix": "eslint --fix", "test": "vitest"}}'


@pytest.mark.parametrize(
    ("path", "code", "old", "page", "name"),
    [
        ("a.ts", "export function fireKiln() {}\n", "fireKiln", "`fireKiln()`", "fireKiln"),
        (
            "a.ts",
            "export interface O {\n  maxHeat?: number\n}\n",
            "maxHeat",
            "`maxHeat`",
            "maxHeat",
        ),
        ("a.js", "if (process.env.KILN_HOT) go()\n", "KILN_HOT", "`KILN_HOT=1`", "KILN_HOT"),
        ("a.js", "program.option('-n, --dry-run', 'No')\n", "dry-run", "`--dry-run`", "--dry-run"),
        (
            "a.go",
            "package a\n\nfunc (o *Oven) Fire() {}\ntype Oven struct{}\n",
            "Fire",
            "`Oven.Fire`",
            "Fire",
        ),
        ("a.go", GO, "dry-run", "`kiln --dry-run`", "--dry-run"),
        (
            "a.go",
            'package a\n\ntype C struct {\n\tH int `yaml:"max_heat"`\n}\n',
            "max_heat",
            "```yaml\nmax_heat: 3\n```",
            "max_heat",
        ),
        ("a.rs", RUST, "dry_run", "`--dry-run`", "--dry-run"),
        (
            "a.rs",
            "pub struct C {\n    pub max_heat: u8,\n}\n",
            "max_heat",
            "```toml\nmax-heat = 3\n```",
            "max-heat",
        ),
        (
            "a.rs",
            "pub struct Oven;\nimpl Oven {\n    pub fn fire(&self) {}\n}\n",
            "fire",
            "`Oven::fire`",
            "fire",
        ),
        (
            "A.java",
            "public class A {\n  public void fireKiln() {}\n}\n",
            "fireKiln",
            "`fireKiln`",
            "fireKiln",
        ),
        ("a.py", 'CODES = {"E101": "hot"}\n', "E101", "| E101 | Too hot |", "E101"),
        ("config/app.yaml", "oven:\n  max_heat: 3\n", "max_heat", "`oven.max_heat`", "max_heat"),
        ("package.json", SCRIPTS, "lint:fix", "`npm run lint:fix`", "lint:fix"),
        ("package.json", SCRIPTS, "lint:fix", "`pnpm lint:fix`", "lint:fix"),
        ("Makefile", "docs:\n\tmkdocs build\n", "docs:", "`make docs`", "docs"),
        ("justfile", "bisque arg:\n  echo\n", "bisque", "`just bisque`", "bisque"),
        ("tox.ini", "[testenv:typing]\ncommands = mypy\n", "typing", "`tox -e typing`", "typing"),
    ],
)
def test_other_languages_and_tools(repo, path, code, old, page, name):
    new = "Other:" if old.endswith(":") else "Other"
    assert names(judged(repo, page, {path: code}, {path: (old, new)})) == [name]


def test_a_variable_that_is_now_built_from_a_prefix_lives_on(repo):
    before = {"a.go": 'package a\n\nvar d = os.Getenv("KILN_TEMP_DIR")\n'}
    after = {"a.go": 'package a\n\nvar d = fromEnv("TEMP_DIR")\n'}
    assert judged(repo, "Set `KILN_TEMP_DIR`.", before, after) == []


FILES = {"scripts/fire.sh": "echo fire\n", "docs/setup.md": "# Setup\n\n## First steps\n\nGo.\n"}


@pytest.mark.parametrize(
    ("name", "page", "after", "gone"),
    [
        (
            "README.md",
            fenced("./scripts/fire.sh", "sh"),
            {"scripts/fire.sh": None},
            "./scripts/fire.sh",
        ),
        ("AGENTS.md", "Scripts are in `scripts/`.", {"scripts/fire.sh": None}, "scripts/"),
        (
            "AGENTS.md",
            "```\nkiln/\n└── scripts/\n    └── fire.sh\n```",
            {"scripts/fire.sh": None, "scripts/a": "a"},
            "kiln/scripts/fire.sh",
        ),
        (
            ".cursor/rules/a.mdc",
            "---\nglobs: scripts/*.sh\n---\n",
            {"scripts/fire.sh": None},
            "scripts/*.sh",
        ),
        ("docs/a.md", "[Setup](setup.md)", {"docs/setup.md": None}, "setup.md"),
        ("docs/a.md", "[Setup](/setup)", {"docs/setup.md": None}, "/setup"),
        ("docs/a.rst", "See :doc:`setup`.", {"docs/setup.md": None}, "setup"),
        (
            "docs/a.md",
            "[Go](setup.md#first-steps)",
            {"docs/setup.md": ("First", "Next")},
            "setup.md#first-steps",
        ),
    ],
)
def test_paths_and_links(repo, name, page, after, gone):
    assert names(judged(repo, page, FILES, after, name)) == [gone]


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        ("Put this in your `setup.py`.", {"setup.py": "x = 1\n"}, {"setup.py": None}),
        ("It writes `out/a.js`.", {"out/a.js": "a\n"}, {"out/a.js": None, ".gitignore": "out/\n"}),
        ("[A](/adapters)", {"src/adapters/a.ts": "a\n"}, {"src/adapters/a.ts": None}),
        ("[A](/a)", {"docs/a.md": "A\n"}, {"docs/a.md": None, "docs/a/_index.md": "B\n"}),
        ("[A](/a)", {"docs/a.md": "A\n"}, {"docs/a.md": None, "docs/_redirects": "/a /b\n"}),
        ("[A](a)", {"docs/a.md": "A\n"}, {"docs/a.md": None, "docs/a.mdx": "A\n"}),
        (
            "Run `npm run build` in your app.",
            {"package.json": '{"scripts": {"build": "x"}}'},
            {"package.json": "{}"},
        ),
    ],
)
def test_the_readers_own_files_and_generated_ones_are_no_finding(repo, page, before, after):
    assert judged(repo, page, before, after) == []


def test_a_finding_names_the_successor_and_every_place(repo):
    before = {**PYTHON, "README.md": "# Kiln\n\n`mix_glaze`\n"}
    found = judged(repo, "`mix_glaze`\n\nAgain `mix_glaze`.", before, RENAME)
    assert [(f["path"], f["line"]) for f in found] == [("README.md", 3), ("docs/guide.md", 1)]
    assert (
        "renamed the function `mix_glaze` to `blend_glaze` in kiln/oven.py" in found[0]["message"]
    )
    assert found[0]["detail"] == "Mentioned at README.md:3, docs/guide.md:1, docs/guide.md:3"
    assert repo.stage().findings("--staged", rule="mention-") == found
    assert repo.commit().findings("--base", "HEAD^", rule="mention-") == found
    assert repo.write({"kiln/oven.py": OVEN[:200]}).findings(rule="mention-") == []


def test_the_text_shows_each_place_once_and_one_names_places_together(repo):
    page = "`mix_glaze`\n\n`MAX_HEAT`\n"
    after = {"kiln/oven.py": OVEN.replace("mix_", "").replace("MAX_", "")}
    judged(repo, page, {**PYTHON, "README.md": page}, after)
    places = re.findall(r"\S+\.md:\d", repo.run("check").out)
    assert places == ["README.md:1", "docs/guide.md:1", "README.md:3", "docs/guide.md:3"]


@pytest.mark.parametrize(
    ("page", "path", "old", "new"),
    [
        ("Pass `--shelf`.", "kiln/cli.py", 'shelf = Switch(["-s", "--shelf"])\n', "shelf = 1\n"),
        (fenced("files: git_staged", "yaml"), "run.go", GO_VALUE, GO_VALUE.replace("git_", "")),
        (
            "Pass `--hot`.",
            "kiln/cli.py",
            '@click.option("heat", "--hot")\ndef f(): ...\n',
            "x = 1\n",
        ),
        ("Pass `--fast`.", "kiln/cli.py", 'import sys\nsys.argv.remove("--fast")\n', "x = 1\n"),
        ("Set `TC_HOST`.", "a.py", 'tc_host = os.getenv("TC_HOST")\n', "tc_host = 1\n"),
        ("Pass `quietFlush`.", "kiln.js", "function f(opts) { return opts.quietFlush }\n", "\n"),
        (
            "Set `KILN_EXCLUDE`.",
            "kiln/env.py",
            'import os\nos.getenv("KILN_EXCLUDE")\n',
            "class Hook:\n    exclude = ()\n",
        ),
    ],
)
def test_a_setting_is_followed_however_the_code_reads_it(repo, page, path, old, new):
    assert len(judged(repo, page, {path: old}, {path: new})) == 1


@pytest.mark.parametrize(
    ("others", "is_checked"),
    [
        (["docs/v9/api.md", "docs/index.md", "docs/SECURITY.md"], True),
        (["docs/v11/api.md"], False),
        ([f"docs/guide/{name}.md" for name in "abcd"], False),
    ],
)
def test_a_manual_that_is_filed_under_the_highest_version_is_todays(repo, others, is_checked):
    pages = dict.fromkeys([*others, *(f"docs/v10/{name}.md" for name in "abcdefghi")], "Kilns.\n")
    found = judged(repo, "Call `mix_glaze`.", PYTHON | pages, RENAME, "docs/v10/api.md")
    assert bool(found) == is_checked
