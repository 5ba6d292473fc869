"""A package or a program gets another name, and `fix` follows it."""

import pytest

from tests.mentions.scenes import MANIFESTS, errors, judged

OVEN = "def fire(load):\n    return load\n"
PACKAGE = {"kiln/__init__.py": "from .oven import fire\n", "kiln/oven.py": OVEN}
MOVED = {**dict.fromkeys(PACKAGE), **{p.replace("kiln", "forge"): t for p, t in PACKAGE.items()}}
GO = {"go.mod": "module example.org/kiln\n", "cmd/bake/main.go": "package main\nfunc main() {}\n"}
COOK = {"cmd/bake/main.go": None, "cmd/cook/main.go": GO["cmd/bake/main.go"]}
CARGO = {"Cargo.toml": '[package]\nname = "hot-kiln"\n', "src/lib.rs": "pub fn fire() {}\n"}
NPM = {"package.json": '{"name": "@art/oven", "bin": {"oven": "cli.js"}}'}
NPM_KILN = {"package.json": '{"name": "kiln"}', "pyproject.toml": ""}
HTTP = {"http/__init__.py": OVEN}
SCRIPT = {"pyproject.toml": ('kiln = "', 'forge = "')}


def example(code):
    return f"```\n{code}\n```\n"


@pytest.mark.parametrize(
    ("before", "after", "page", "fixed"),
    [
        (PACKAGE, MOVED, example("from kiln import fire"), example("from forge import fire")),
        (PACKAGE, MOVED, "A kiln: {func}`kiln.oven.fire`", "A kiln: {func}`forge.oven.fire`"),
        (
            PACKAGE,
            MOVED,
            example('import kiln\nkiln.fire("kiln.toml", "kiln")  # See kiln.dev'),
            example('import forge\nforge.fire("kiln.toml", "kiln")  # See kiln.dev'),
        ),
        (MANIFESTS, SCRIPT, "Run `kiln -v`; kiln will heat.", "Run `forge -v`; kiln will heat."),
        (MANIFESTS, SCRIPT, example("$ kiln fire kiln.txt"), example("$ forge fire kiln.txt")),
        (
            GO,
            {"go.mod": ("kiln", "kiln/v2")},
            example('import "example.org/kiln/heat"'),
            example('import "example.org/kiln/v2/heat"'),
        ),
        (
            GO,
            COOK,
            example("go install example.org/kiln/cmd/bake@latest\nbake --hot"),
            example("go install example.org/kiln/cmd/cook@latest\nbake --hot"),
        ),
        (
            CARGO,
            {"Cargo.toml": ("hot", "warm")},
            example("use hot_kiln::fire;"),
            example("use warm_kiln::fire;"),
        ),
        (
            NPM,
            {"package.json": ("@art", "@clay")},
            example("import oven from '@art/oven/hot'"),
            example("import oven from '@clay/oven/hot'"),
        ),
    ],
)
def test_imports_and_command_lines_follow_the_new_name(repo, before, after, page, fixed):
    assert errors(repo, page, before, after)
    repo.run("fix")
    assert repo.read("docs/guide.md") == fixed
    assert repo.findings(rule="mention-") == []


@pytest.mark.parametrize(
    ("before", "after", "page"),
    [
        (MANIFESTS, SCRIPT, "Run `python -m kiln fire`, or `pip install kiln`."),
        (MANIFESTS, SCRIPT, "<!-- moorline: ignore kiln -->\n\nRun `kiln fire`."),
        (MANIFESTS, SCRIPT, "It was renamed, so `kiln fire` is now `forge fire`."),
        (MANIFESTS, {"pyproject.toml": ('kiln = "kiln.cli:main"', "")}, "Run `kiln fire`."),
        (PACKAGE, {**MOVED, "kiln/__init__.py": "from forge import *"}, example("import kiln")),
        (PACKAGE, MOVED, "<!-- moorline: ignore-page -->\n" + example("import kiln")),
        (NPM_KILN, {"package.json": ("kiln", "web")}, example("from kiln import fire")),
        (HTTP, {**dict.fromkeys(HTTP), "web/__init__.py": OVEN}, example("import http.server")),
        (GO, {"go.mod": ("kiln", "kiln/v2")}, example('import "example.org/kiln/v2"')),
        (NPM, {"package.json": ("@art", "@clay")}, example("import a from '@art/oven-mitt'")),
    ],
)
def test_a_name_that_still_works_or_is_excused_passes(repo, before, after, page):
    assert judged(repo, page, before, after) == []


@pytest.mark.parametrize(
    ("page", "gone"), [(".. automodule:: kiln.fire\n", ["fire"]), (":func:`kiln.fire`\n", [])]
)
def test_a_module_is_told_from_the_function_of_its_name(repo, page, gone):
    before = {"kiln/__init__.py": "from .fire import fire\n", "kiln/fire.py": OVEN}
    after = {"kiln/__init__.py": (".fire", ".heat"), "kiln/fire.py": None, "kiln/heat.py": OVEN}
    assert errors(repo, page, before, after, "docs/api.rst") == gone


EXPORTS = '{"name": "kiln", "exports": {".": "./a.js", "./glazes": "./b.js"}}'


@pytest.mark.parametrize(
    ("edit", "gone"),
    [
        (("./glazes", "./colours"), ["kiln/glazes"]),
        (("./glazes", "./*"), []),
        (("exports", "imports"), []),
        (("./b.js", "./c.js"), []),
        (f'{{"name": "kiln", "exports": "./a.ts", "publishConfig": {EXPORTS}}}', []),
    ],
)
def test_a_path_that_leaves_exports_cannot_be_imported(repo, edit, gone):
    page = "```js\nimport mix from 'kiln/glazes'\nimport 'kiln/glazes-old'\n```\n"
    assert errors(repo, page, {"package.json": EXPORTS}, {"package.json": edit}) == gone


def test_a_folder_may_have_the_name_of_a_lost_export(repo):
    before = {"package.json": EXPORTS, "kiln/glazes/a.js": "\n"}
    assert errors(repo, "See `kiln/glazes`.", before, {"package.json": ("./glazes", "./b")}) == []


EXTRAS = '[project]\nname = "kiln"\n[project.optional-dependencies]\ngas_fired = ["a"]\nb = ["b"]\n'


@pytest.mark.parametrize(
    ("page", "name", "is_wrong"),
    [
        ("`pip install 'Kiln[b,gas-fired]'`", "README.md", True),
        ("`pip install -e .[gas-fired]`", "CONTRIBUTING.md", True),
        ("`pip install -e .[gas-fired]`", "docs/guide.md", False),
        ("`pip install my-kiln[gas-fired]`", "README.md", False),
        ("`kiln[gas-fired]` was removed.", "README.md", False),
        ("`kiln[gas-fired]`\n\nPython 2 is no longer supported.", "README.md", True),
        ("Use `kiln[gas]` and not `kiln[gas-fired]`.", "README.md", False),
        ("`pip install kiln[gas-fired]==1.4`", "README.md", False),
        ("<!-- pip install kiln[gas-fired] -->", "README.md", False),
        ("```diff\n-pip install kiln[gas-fired]\n```", "README.md", False),
        ("`print(kiln[gas-fired])`", "README.md", False),
    ],
)
def test_an_extra_that_is_gone_cannot_be_installed(repo, page, name, is_wrong):
    before, after = {"pyproject.toml": EXTRAS}, {"pyproject.toml": ("gas_fired", "gas")}
    assert errors(repo, page, before, after, name) == ["gas-fired"] * is_wrong


@pytest.mark.parametrize(
    "after",
    [("gas_fired", "gas-fired"), '[project]\nname = "kiln"\ndynamic = ["optional-dependencies"]\n'],
)
def test_an_extra_may_be_declared_another_way(repo, after):
    page = "`pip install kiln[gas_fired]`"
    assert errors(repo, page, {"pyproject.toml": EXTRAS}, {"pyproject.toml": after}) == []


@pytest.mark.parametrize(
    ("page", "new", "is_wrong"),
    [
        ('```toml\nkiln = { version = "1", features = [\n  "gas",\n] }\n```', "", True),
        ("`cargo install kiln --features wood,gas`", "", True),
        ('```toml\n[dependencies.kiln]\nfeatures = ["gas"]\n```', "", True),
        ("`cargo install kiln && cargo install oven -F gas`", "", False),
        ("`cargo add kiln -F gas`", "[dependencies.gas]\nfeatures = []\noptional = true", False),
        ('`oven = { features = ["gas"] }`', "", False),
        ("`cargo add kiln -F gas`", "[dependencies]\ngas = { optional = true }", False),
    ],
)
def test_a_feature_that_is_gone_cannot_be_enabled(repo, page, new, is_wrong):
    before = {"Cargo.toml": '[package]\nname = "kiln"\n[features]\nwood = []\ngas = []\n'}
    assert errors(repo, page, before, {"Cargo.toml": ("gas = []", new)}) == ["gas"] * is_wrong
