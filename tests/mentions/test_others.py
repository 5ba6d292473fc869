"""Names and paths that leave the code, while the page means a dependency's or its reader's."""

import pytest

from tests.mentions.scenes import judged

CARGO = '[package]\nname = "pots"\n\n[dependencies]\nbat = "1"\n'
COLOUR = 'pub fn colour() -> bool {\n    std::env::var("CLICOLOR_FORCE").is_ok()\n}\n'
TLS = "const options = { connect: { rejectUnauthorized: false } }\nconnect(options)\n"
FIXTURE = "import pytest\n\n\n@pytest.fixture\ndef kiln_client():\n    return 1\n"
PRIVATE = "struct Painter {\n    bg_color: u8,\n    size: u8,\n}\n"
LOG = '[log]\nheader = "a"\nbody = "b"\ntrim = true\n'
SETTINGS = 'class {}(BaseSettings):\n    model_config = dict(env_prefix="{}")\n    {}: int = 1\n'
TYPES = "export function mixGlaze(): void\nexport default function pots(): void\n"

# Each scene: the page, the files before and after, and what alters the scene so that the page is
# wrong after all.
SCENES = {
    "a variable that a new dependency reads": (
        "Set `CLICOLOR_FORCE`.",
        {"Cargo.toml": CARGO, "src/lib.rs": COLOUR},
        {
            "Cargo.toml": CARGO + 'anstream = "1"\n',
            "src/lib.rs": "pub fn colour() -> bool {\n    anstream::colour()\n}\n",
        },
        ({}, {"src/lib.rs": "pub fn colour() -> bool {\n    true\n}\n"}),
    ),
    "a variable that is named after a dependency": (
        "Set `BAT_PAGER`.",
        {"Cargo.toml": CARGO, "src/lib.rs": COLOUR.replace("CLICOLOR_FORCE", "BAT_PAGER")},
        {"src/lib.rs": "pub fn colour() -> bool {\n    true\n}\n"},
        ({"Cargo.toml": CARGO.replace("bat", "cat")}, {}),
    ),
    "a subclass with the name of its base": (
        "Run `extract_messages`.",
        {"kiln/i18n.py": "import babel\nclass extract_messages(babel.extract_messages): ...\n"},
        {"kiln/i18n.py": None},
        ({"kiln/i18n.py": "import babel\nclass extract_messages(babel.Command): ...\n"}, {}),
    ),
    "a key that the tests still pass on": (
        "Set `rejectUnauthorized`.",
        {"repro.mjs": TLS, "test/tls.js": TLS},
        {"repro.mjs": None},
        ({"test/tls.js": "connect()\n"}, {}),
    ),
    "a fixture that a plugin now gives to the tests": (
        "Ask for `kiln_client`.",
        {"kiln/plugin.py": FIXTURE, "tests/test_a.py": "def test_a(kiln_client): ...\n"},
        {"kiln/plugin.py": None},
        ({"tests/test_a.py": "def test_a(): ...\n"}, {}),
    ),
    "a key that only the shipped settings lose": (
        '```toml\n[log]\nheader = "a"\nbody = "b"\ntrim = true\n```\n',
        {"config/kiln.toml": LOG, "kiln/log.py": "def write(log):\n    return log.header\n"},
        {"config/kiln.toml": ('header = "a"\n', "")},
        ({}, {"kiln/log.py": "def write(log):\n    return log.body\n"}),
    ),
    "a heading that the page now includes": (
        "See [it](commands.md#install).",
        {"docs/commands.md": "# Commands\n\n## Install\n"},
        {"docs/commands.md": "# Commands\n\n{{#include install.md}}\n"},
        ({}, {"docs/commands.md": "# Commands\n"}),
    ),
    "a subcommand that a constant now names": (
        "Run `kiln list`.",
        {"cmd/a.go": 'package cmd\n\nvar c = &cobra.Command{Use: "list"}\n'},
        {
            "cmd/a.go": "package cmd\n\nvar c = &cobra.Command{Use: cmdList}\n",
            "cmd/names.go": 'package cmd\n\nconst cmdList = "list"\n',
        },
        ({}, {"cmd/names.go": 'package cmd\n\nconst cmdList = "show"\n'}),
    ),
    "a setting that moved behind a class with another prefix": (
        "Set `KILN_HEAT`.",
        {"kiln/a.py": SETTINGS.format("Oven", "KILN_", "heat")},
        {
            "kiln/a.py": None,
            "kiln/b.py": SETTINGS.format("A", "A_", "x") + SETTINGS.format("B", "KILN_", "heat"),
        },
        ({}, {"kiln/b.py": SETTINGS.format("B", "POT_", "top")}),
    ),
    "a private field": (
        '```toml\nbg_color = "red"\n```\n',
        {"src/lib.rs": PRIVATE},
        {"src/lib.rs": ("    bg_color: u8,\n", "")},
        ({"src/lib.rs": "#[derive(Deserialize)]\n" + PRIVATE}, {}),
    ),
    "an export that is passed on from a place that cannot be followed": (
        "```js\nimport { mixGlaze } from 'pots'\n```\n",
        {"package.json": '{"name": "pots", "types": "index.d.ts"}', "index.d.ts": TYPES},
        {
            "index.d.ts": "export { mixGlaze } from './index.cjs'\n",
            "index.d.cts": "declare namespace pots { function mixGlaze(): void }\nexport = pots\n",
        },
        ({}, {"index.d.ts": "export const pour = 1\n", "index.d.cts": "export {}\n"}),
    ),
}


@pytest.mark.parametrize("is_altered", [False, True])
@pytest.mark.parametrize("scene", SCENES)
def test_a_name_that_still_works_is_no_finding(repo, scene, is_altered):
    page, before, after, alteration = SCENES[scene]
    if is_altered:
        before, after = before | alteration[0], after | alteration[1]
    assert len(judged(repo, page, before, after)) == is_altered


@pytest.mark.parametrize(
    ("page", "path", "is_found"),
    [
        ("Deploy it with `netlify.toml`.", "netlify.toml", False),
        ("Start from `kiln.example.toml`.", "kiln.example.toml", True),
        ("You can add a `site/public/_redirects` file.", "site/public/_redirects", False),
        ("We redirect in `site/public/_redirects`.", "site/public/_redirects", True),
        ("Open your `pots/views.py`.", "pots/views.py", False),
        ("Test `app/main.py`.", ".github/actions/preview/app/main.py", False),
        ("Test `app/main.py`.", "kiln/app/main.py", True),
    ],
)
def test_a_page_for_users_may_mean_its_readers_file(repo, page, path, is_found):
    assert len(judged(repo, page, {path: "x = 1\n"}, {path: None})) == is_found


@pytest.mark.parametrize(("module", "is_found"), [("tough", False), ("kiln", True)])
def test_a_class_is_not_ours_in_a_module_that_we_never_had(repo, module, is_found):
    before = {"kiln/jar.py": "class CookieJar: ...\nclass Lid: ...\n"}
    after = {"kiln/jar.py": "class Lid: ...\n"}
    assert len(judged(repo, f"Give a `{module}.CookieJar`.", before, after)) == is_found


def test_tox_keeps_an_environment_for_each_python(repo):
    before = {"tox.ini": "[testenv:py311]\ncommands = a\n[testenv:lint]\ncommands = b\n"}
    found = judged(repo, "`tox -e py311,lint`", before, {"tox.ini": "[tox]\n"}, "CONTRIBUTING.md")
    assert [finding["message"].split("`")[1] for finding in found] == ["lint"]


def test_a_member_that_moved_to_a_subclass_may_still_be_reached(repo):
    before = {"kiln/a.py": "class Context:\n    heat = 1\n    size = 2\n"}
    after = {"kiln/a.py": "class Context:\n    size = 2\nclass Hot(Context):\n    heat = 1\n"}
    found = judged(repo, "Read `context.heat`.\n\nIt is `Context.heat`.", before, after)
    assert [finding["line"] for finding in found] == [3]


@pytest.mark.parametrize(("attributes", "count"), [("", 1), ("clay/** linguist-vendored\n", 0)])
def test_the_names_of_a_vendored_copy_were_never_ours(repo, attributes, count):
    before = {"clay/a.py": "def logit_bias(): ...\n", ".gitattributes": attributes}
    assert len(judged(repo, "Send `logit_bias`.", before, {"clay/a.py": None})) == count


@pytest.mark.parametrize(("new", "count"), [("docs/2.deploy/1.azure.md", 0), ("docs/azure.md", 1)])
def test_a_page_keeps_its_address_when_it_gains_a_number(repo, new, count):
    after = {"docs/deploy/azure.md": None, new: "# Azure\n"}
    page = "See [Azure](/deploy/azure)."
    assert len(judged(repo, page, {"docs/deploy/azure.md": "# Azure\n"}, after)) == count


@pytest.mark.parametrize(
    ("base", "lines"), [("Schema", [3, 5]), ("Other", []), ("clay.Schema", [])]
)
def test_an_example_that_overrides_a_lost_member_of_our_class_is_wrong(repo, base, lines):
    members = "    error_texts = {}\n\n    def on_bind(self): pass\n"
    page = f"```python\nclass Mine({base}):\n{members}    def my_own(self): pass\n```\n"
    before = {"kiln/a.py": f"class Schema:\n{members}    size = 1\ndef my_own(): ...\n"}
    found = judged(repo, page, before, {"kiln/a.py": "class Schema:\n    size = 1\n"})
    assert sorted(finding["line"] for finding in found) == lines
    assert repo.commit().findings("--all", rule="mention-") == []


@pytest.mark.parametrize(("method", "count"), [("derive_copy", 0), ("derive_eq", 1)])
def test_a_method_that_moved_into_a_macro_lives_on(repo, method, count):
    before = "pub struct Builder;\nimpl Builder {\n    pub fn derive_copy(self) {}\n}\n"
    after = f"pub struct Builder;\noptions! {{\n    methods: {{ pub fn {method}(self) {{}} }}\n}}\n"
    files = {"Cargo.toml": CARGO, "src/lib.rs": before}
    assert len(judged(repo, "Call `Builder::derive_copy`.", files, {"src/lib.rs": after})) == count


@pytest.mark.parametrize(("command", "count"), [("yarn pots", 0), ("npm run pots", 1)])
def test_a_script_may_give_way_to_a_program_of_its_name(repo, command, count):
    manifest = '{"name": "clay", "bin": {"pots": "a.js"}, "scripts": {"pots": "node a.js"}}'
    after = {"package.json": ('"pots": "node a.js"', "")}
    assert len(judged(repo, f"Run `{command}`.", {"package.json": manifest}, after)) == count


USAGE = "const cli = meow(`\n  Usage\n    bump [--update-changelog]\n`)\n"
OLD_CLASS = "function App() {\n  this.jsonSpaces = 2\n}\n"


@pytest.mark.parametrize(
    ("page", "path", "code", "lost", "count"),
    [
        ("`kiln bump --update-changelog`", "cli.js", USAGE, " [--update-changelog]", 1),
        ("`clay bump --update-changelog`", "cli.js", USAGE, " [--update-changelog]", 0),
        ("Set `app.jsonSpaces`.", "app.js", OLD_CLASS, "this.jsonSpaces = 2", 1),
        ("Set `CLAY_SUM`.", "Dockerfile", "FROM a\nARG CLAY_SUM=1\n", "ARG CLAY_SUM=1", 1),
    ],
)
def test_a_name_may_have_no_ordinary_declaration(repo, page, path, code, lost, count):
    assert len(judged(repo, page, {path: code}, {path: (lost, "")})) == count


@pytest.mark.parametrize(("module", "count"), [("http_proxy", 0), ("other", 1)])
def test_a_module_outlives_the_last_comment_that_names_it(repo, module, count):
    before = {"kiln/a.py": "# See http_proxy.\nx = 1\n", f"kiln/{module}.py": ""}
    assert len(judged(repo, "Use `kiln.http_proxy`.", before, {"kiln/a.py": "x = 1\n"})) == count


def test_a_variable_may_hold_a_subclass_that_has_the_member_too(repo):
    heir = "from kiln.a import Converter\nclass Json(Converter):\n    def loads(self): ...\n"
    before = {
        "kiln/a.py": "class Converter:\n    a = 1\n    def loads(self): ...\n",
        "kiln/b.py": heir,
    }
    after = {"kiln/a.py": "class Converter:\n    a = 1\n"}
    found = judged(repo, "`converter.loads()`\n\n`Converter.loads()`", before, after)
    assert [finding["line"] for finding in found] == [3]


def test_a_package_is_not_gone_with_a_folder_of_its_name(repo):
    page = '```go\nimport "example.org/pots"\n\nvar c = pots.Command{}\n```\n\n## PowerShell\n'
    before = {
        "go.mod": "module example.org/pots\n",
        "a.go": "package pots\ntype Command struct{}\n",
    }
    before["pots/b.go"] = "package pots\nvar PowerShell = 1\n"
    assert judged(repo, page, before, {"pots/b.go": None}) == []


@pytest.mark.parametrize(
    ("before", "after", "count"), [("", "(flask.App)", 0), ("(flask.App)",) * 2 + (1,)]
)
def test_a_member_may_come_from_a_new_base_of_a_dependency(repo, before, after, count):
    old = f"import flask\nclass Kiln{before}:\n    a = 1\n    def make_config(self): ...\n"
    new = f"import flask\nclass Kiln{after}:\n    a = 1\n"
    assert len(judged(repo, "`Kiln.make_config`", {"kiln/a.py": old}, {"kiln/a.py": new})) == count


@pytest.mark.parametrize(
    ("new", "count"),
    [("import requests\nrequests.add(run, 'fire')\n", 0), ("x = {'fire': 1}\n", 1)],
)
def test_a_subcommand_may_move_to_an_unknown_library(repo, new, count):
    before = {"kiln/cli.py": "@cli.command('fire')\ndef run(): ...\n", "kiln/b.py": ""}
    after = {"kiln/cli.py": "def run(): ...\n", "kiln/b.py": new}
    assert len(judged(repo, "Run `kiln fire`.", before, after)) == count


@pytest.mark.parametrize(("rest", "count"), [("%:\n\tpython make.py $@\n", 0), ("all:\n", 1)])
def test_a_makefile_may_take_any_target(repo, rest, count):
    found = judged(
        repo, "`make docs`", {"Makefile": "docs:\n"}, {"Makefile": rest}, "CONTRIBUTING.md"
    )
    assert len(found) == count


DERIVED = "use pots_derive::ToShelf;\n#[derive(ToShelf)]\nstruct A;\n"
TRAIT = "```rust\nuse crate::shelf::OnShelf;\nenum ShelfKind {\n}\n```\n"
CRATES = {"Cargo.toml": CARGO, "derive/Cargo.toml": '[package]\nname = "pots-derive"\n'}
EXPORTS = {"package.json": '{"name": "pots", "dependencies": {"body-parser": "1"}}'}


@pytest.mark.parametrize(
    ("name", "page", "others", "path", "code", "count"),
    [
        ("CONTRIBUTING.md", "Derive `ToShelf`.", CRATES, "src/a.rs", DERIVED, 1),
        ("CONTRIBUTING.md", "Derive `ToShelf`.", {"Cargo.toml": CARGO}, "src/a.rs", DERIVED, 0),
        ("docs/a.md", "Derive `ToShelf`.", CRATES, "src/a.rs", DERIVED, 0),
        ("CONTRIBUTING.md", TRAIT, CRATES, "src/a.rs", "trait OnShelf {}\nenum ShelfKind {}\n", 2),
        ("docs/a.md", TRAIT, CRATES, "src/a.rs", "trait OnShelf {}\nenum ShelfKind {}\n", 0),
        ("docs/a.md", "`pots.addShelf()`", EXPORTS, "examples/a.js", "pots.addShelf()\n", 1),
        ("docs/a.md", "`clay.addShelf()`", EXPORTS, "examples/a.js", "clay.addShelf()\n", 0),
        (
            "docs/a.md",
            "```js\nconst pots = require('pots')\nuse(pots.bodyParser)\n```\n",
            EXPORTS,
            "index.js",
            "module.exports = {\n  bodyParser: require('./b'),\n}\n",
            1,
        ),
        (
            "docs/a.md",
            "```\nFIRING_TIME  # seconds\n```\n",
            {},
            "a.py",
            'e = "FIRING_TIME=%d" % t\n',
            1,
        ),
        ("docs/a.md", ":::{include} ../demo/README.md\n:::\n", {}, "demo/README.md", "# A\n", 1),
    ],
)
def test_a_name_is_ours_by_where_the_code_or_the_page_takes_it_from(
    repo, name, page, others, path, code, count
):
    assert len(judged(repo, page, {**others, path: code}, {path: None}, name)) == count


@pytest.mark.parametrize(
    ("twin", "left", "count"), [("Config", "", 0), ("Other", "", 1), ("Other", "\tFan int\n", 0)]
)
def test_a_key_may_be_a_field_or_that_of_a_type_of_the_same_name(repo, twin, left, count):
    code = 'package a\ntype {} struct {{\n\tA int `yaml:"heat"`\n\tB int `yaml:"size"`\n'
    code += '\tC int `yaml:"fan"`\n}}\n'
    before = {"trial/a.go": code.format("Config"), "a/a.go": code.format(twin)}
    after = {"trial/a.go": ('\tC int `yaml:"fan"`\n', left)}
    assert len(judged(repo, "```yaml\nheat: 1\nsize: 2\nfan: 3\n```\n", before, after)) == count


def test_a_note_about_a_rename_does_not_excuse_the_new_name(repo):
    page = "Set `poll_time`, or `wait_time`.\n\n`wait_time` was renamed to `poll_time`.\n"
    before = {"kiln/a.py": "def poll_time(): ...\ndef wait_time(): ...\n"}
    (found,) = judged(repo, page, before, {"kiln/a.py": "x = 1\n"})
    assert (found["line"], found["message"].split("`")[1]) == (1, "poll_time")
    assert "also" not in found["message"]


@pytest.mark.parametrize(
    ("name", "path", "code", "count"),
    [
        ("__use_defaults__", "kiln/a.py", "class Factory:\n    {} = False\n", 1),
        ("__post_init__", "kiln/a.py", "class Factory:\n    def {}(self): ...\n", 0),
        ("$if", "a.ts", "export class Query {{\n  {}(a: boolean) {{ if (a) return }}\n}}\n", 1),
    ],
)
def test_an_unusual_spelling_may_be_the_projects_own(repo, name, path, code, count):
    after = {path: code.format("other")}
    assert len(judged(repo, f"Use `{name}`.", {path: code.format(name)}, after)) == count


@pytest.mark.parametrize(("owner", "is_ours"), [("queue", True), ("http", False)])
def test_pythons_modules_are_only_variables_in_another_language(repo, owner, is_ours):
    code = "export class Tasks {\n  onEmpty() {}\n}\n"
    page = f"Await `{owner}.onEmpty()`.\n"
    repo.commit({"package.json": '{"name": "kiln"}', "index.js": code, "README.md": page})
    found = repo.write({"index.js": "export class Tasks {}\n"}).findings(rule="mention-")
    assert len(found) == is_ours


@pytest.mark.parametrize(("given", "severity"), [("options", "warning"), ("port", "error")])
def test_an_option_may_be_passed_on_with_all_the_others(repo, given, severity):
    code = "const tls = require('tls')\nfunction open(options, port) {{\n  tls.connect({})\n}}\n"
    before = {"a.js": code.format("{ curve: options.ecdhCurve }")}
    (found,) = judged(repo, "- `ecdhCurve`: a curve.\n", before, {"a.js": code.format(given)})
    assert found["severity"] == severity


@pytest.mark.parametrize(("to", "is_ours"), [("npm scripts", False), ("it", True)])
def test_a_flag_that_a_sentence_passes_to_a_known_tool(repo, to, is_ours):
    before = {"a.js": "program.option('--silent', 'Say nothing')\n"}
    found = judged(repo, f"Do not pass `--silent` to {to}.\n", before, {"a.js": "\n"})
    assert len(found) == is_ours


@pytest.mark.parametrize(("user", "is_ours"), [("src/log.js", False), ("test/a.js", True)])
def test_a_dependency_that_only_tests_use_takes_over_no_setting(repo, user, is_ours):
    before = {"package.json": '{"name": "kiln"}', "src/a.js": "show(process.env.LOG_FORMAT)\n"}
    after = {
        "package.json": '{"name": "kiln", "devDependencies": {"pino": "1"}}',
        "src/a.js": None,
        user: "import pino from 'pino'\npino()\n",
    }
    assert len(judged(repo, "Set `LOG_FORMAT`.\n", before, after)) == is_ours


def test_a_constant_is_not_the_dependency_that_it_sounds_like(repo):
    manifest = '{"name": "kiln", "dependencies": {"camelcase": "1"}}'
    before = {"package.json": manifest, "a.js": "export const CAMEL_CASE = 1\n"}
    assert len(judged(repo, "Use `CAMEL_CASE`.\n", before, {"a.js": "\n"})) == 1


@pytest.mark.parametrize(("source", "severity"), [("wrangler", "warning"), ("./own", "error")])
def test_a_copy_of_a_dependencys_types_may_give_way_to_the_original(repo, source, severity):
    before = {
        "package.json": '{"name": "kiln", "dependencies": {"wrangler": "1"}}',
        "src/copy.ts": "export interface Copy {\n  kv_namespaces: string[]\n}\n",
        "src/a.ts": "import type { Copy } from './copy'\nexport type A = Copy\n",
    }
    uses = f"import type {{ Raw }} from '{source}'\nexport type A = Raw\n"
    after = {"src/copy.ts": None, "src/a.ts": uses}
    (found,) = judged(repo, "Set `kv_namespaces`.\n", before, after)
    assert found["severity"] == severity


@pytest.mark.parametrize(("others", "severity"), [("heat door", "error"), ("peer url", "warning")])
def test_an_ordinary_word_in_a_list_of_strangers(repo, others, severity):
    before = {"a.ts": "export interface Oven {\n  vents: 1\n  heat: 1\n  door: 1\n}\n"}
    page = "".join(f"- `{name}`: one.\n" for name in ("vents", *others.split()))
    (found,) = judged(repo, page, before, {"a.ts": ("  vents: 1\n", "")})
    assert found["severity"] == severity


@pytest.mark.parametrize(("file", "severity"), [("kiln-dark", "warning"), ("other", "error")])
def test_a_list_of_names_may_give_way_to_a_folder_of_files(repo, file, severity):
    before = {"kiln/a.py": 'THEMES = ["kiln-dark"]\n', f"kiln/themes/{file}.json": "{}\n"}
    after = {"kiln/a.py": 'THEMES = listdir("themes")\n'}
    (found,) = judged(repo, "Choose `kiln-dark`.\n", before, after)
    assert found["severity"] == severity


@pytest.mark.parametrize(("written", "is_run"), [("[flags] <url>", False), ("flags", True)])
def test_a_placeholder_in_a_line_of_usage_is_no_subcommand(repo, written, is_run):
    before = {"a.go": 'package main\nvar c = &cobra.Command{Use: "flags"}\n'}
    assert len(judged(repo, f"`kiln {written}`", before, {"a.go": "package main\n"})) == is_run
