"""A name leaves one owner while another owner, of the same name or the same program, keeps it."""

import pytest

from tests.mentions.scenes import errors, judged

CONFIG = "package {}\n\ntype Config struct {{\n\tWait int\n\tSpeed int\n}}\n"
PACKAGES = {f"parts/{name}/config.go": CONFIG.format(name) for name in ("fan", "door")}
TABLE = "## Config\n\n| Property | Description |\n|-|-|\n| Wait | How long. |\n"


@pytest.mark.parametrize(
    ("name", "page", "is_gone"),
    [
        ("README.md", "```go\nfan.New(fan.Config{\n\tWait: 30,\n})\n```\n", True),
        ("README.md", "```go\ndoor.New(door.Config{\n\tWait: 30,\n})\n```\n", False),
        ("README.md", "Set `Config.Wait`.", False),
        ("docs/fan.md", TABLE, True),
        ("docs/door.md", TABLE, False),
        ("docs/fan.md", "Set `door.Config.Wait` too.", False),
    ],
)
def test_a_field_leaves_the_type_of_one_package(repo, name, page, is_gone):
    after = {"parts/fan/config.go": ("Wait", "Pause")}
    assert errors(repo, page, PACKAGES, after, name) == ["Wait"] * is_gone


def test_a_field_that_its_type_now_embeds_is_not_gone(repo):
    after = {"parts/fan/config.go": ("Wait int", "door.Timing")}
    assert errors(repo, "`fan.Config.Wait`", PACKAGES, after) == []


@pytest.mark.parametrize("cell", ["MaxLoads", '<a id="loads">MaxLoads</a>'])
@pytest.mark.parametrize(("column", "is_gone"), [("Property", True), ("Vendor", False)])
def test_a_table_of_options_needs_no_backticks(repo, cell, column, is_gone):
    before = {"a.go": CONFIG.format("kiln").replace("Wait", "MaxLoads")}
    page = f"| {column} | Description |\n|-|-|\n| {cell} | So. |\n"
    assert errors(repo, page, before, {"a.go": ("MaxLoads", "Most")}) == ["MaxLoads"] * is_gone


CLICK = "".join(
    f'@cli.group()\ndef {group}(): ...\n@{group}.command(name="path")\ndef {group}_path(): ...\n'
    for group in ("keys", "logs")
)
COBRA = 'package cmd\n\nvar c = &cobra.Command{\n\tUse: "path",\n}\n'
CLAP = "".join(
    f"#[derive(Subcommand)]\nenum {group}Command {{\n    Path,\n    Clear,\n}}\n"
    for group in ("Keys", "Logs")
)


@pytest.mark.parametrize(("group", "is_gone"), [("keys", True), ("logs", False)])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"kiln/cli.py": CLICK}, {"kiln/cli.py": CLICK.replace('"path"', '"place"', 1)}),
        ({"src/cli.rs": CLAP}, {"src/cli.rs": CLAP.replace("    Path,\n", "", 1)}),
        ({"cmd/keys.go": COBRA, "cmd/logs.go": COBRA}, {"cmd/keys.go": ("path", "place")}),
    ],
    ids=["click", "clap", "cobra"],
)
def test_a_subcommand_leaves_one_group(repo, before, after, group, is_gone):
    assert errors(repo, f"Run `kiln {group} path`.", before, after) == ["path"] * is_gone


def test_a_group_may_get_another_variable(repo):
    after = {"kiln/cli.py": ("@keys.", "@key_group.")}
    assert judged(repo, "Run `kiln keys path`.", {"kiln/cli.py": CLICK}, after) == []


@pytest.mark.parametrize(
    ("new", "is_gone"),
    [("kiln/management/commands/cool.py", True), ("fan/commands/vent.py", False)],
)
def test_a_subcommand_that_is_named_after_its_file(repo, new, is_gone):
    old, code = "kiln/management/commands/vent.py", "class Command(BaseCommand):\n    help = 'So'\n"
    found = errors(repo, "Run `python manage.py vent`.", {old: code}, {old: None, new: code})
    assert found == ["vent"] * is_gone


def test_a_nested_key_may_start_like_a_standard_module(repo):
    before = {"kiln/a.py": 'CONFIG = {"array": {"max_pots": 3}}\n'}
    found = errors(repo, "Set `array.max_pots`.", before, {"kiln/a.py": ("max_pots", "most")})
    assert found == ["max_pots"]


def test_a_page_that_moves_is_told_that_its_link_changed(repo):
    page = "See [the fan](fan.md).\n"
    repo.commit({"docs/door.md": page, "docs/fan.md": "A fan.\n"})
    [found] = repo.write({"docs/door.md": None, "docs/door/index.md": page}).findings(
        rule="mention-"
    )
    assert found["message"].endswith("renamed the link fan.md to `../fan.md`")


def test_a_method_may_move_to_another_file_of_its_type(repo):
    method = "impl Client {\n    pub fn wait(&self) {}\n}\n"
    before = {"src/client.rs": "pub struct Client {}\n" + method}
    after = {"src/client.rs": (method, ""), "src/timing.rs": method}
    assert judged(repo, "Call `Client::wait()`.", before, after, "docs/client.md") == []


def test_a_label_in_a_table_is_no_component(repo):
    before = {"src/a.tsx": "export function Theme() {\n  return <b />\n}\n"}
    page = "| Setting | Description |\n|-|-|\n| Theme | Dark or light. |\n"
    assert judged(repo, page, before, {"src/a.tsx": ("Theme", "ThemePicker")}) == []


def test_a_command_of_djangos_outlives_its_override(repo):
    path = "kiln/management/commands/migrate.py"
    before = {path: "class Command(Migrate): ...\n"}
    assert judged(repo, "Run `python manage.py migrate`.", before, {path: None}) == []


def test_a_member_of_a_standard_module_is_no_key(repo):
    before = {"kiln/a.py": 'FACTS = {"cpu_count": 2}\n'}
    assert judged(repo, "See `os.cpu_count`.", before, {"kiln/a.py": ("cpu_count", "n")}) == []


SETS_DEFAULTS = (
    "function {}(options) {{\n  options = defaults(options, {{\n    shebang: {},\n  }})\n}}\n"
)
ENTRIES = "".join(
    f"## {section} options\n\n- `shebang` (default `true`) keeps a shebang\n\n"
    for section in ("Parse", "Format")
)


def test_of_two_entries_of_one_name_only_that_of_the_changed_part_is_outdated(repo):
    before = {
        "lib/parse.js": SETS_DEFAULTS.format("parse", "true"),
        "lib/output.js": SETS_DEFAULTS.format("stream", "true"),
    }
    found = judged(repo, ENTRIES, before, {"lib/parse.js": ("true", "false")})
    assert [f["line"] for f in found] == [3]


def test_a_page_that_is_named_after_a_plugin_means_that_plugins_value(repo):
    before = {
        "kiln/models.py": "def shorten(text, count=1): ...\n",
        "plugins/genre/__init__.py": 'def start(it):\n    it.add({"count": 1})\n',
    }
    page, after = "- `count`: How many. Default: 1\n", {"kiln/models.py": ("1", "2")}
    assert errors(repo, page, before, after, "docs/genre.md") == []


def test_a_folder_does_not_follow_one_stock_file(repo):
    stock = '{"compilerOptions": {"strict": true}}\n'
    before = {f"js/cli/{name}.ts": f"export const {name} = 1\n" for name in "abc"}
    before["js/cli/tsconfig.json"] = stock
    after = {**dict.fromkeys(before), "editors/code/tsconfig.json": stock}
    (found,) = judged(repo, "[The program](../js/cli)", before, after)
    assert found["message"].endswith("this change removed js/cli")


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        (
            "Like `smtpd <https://docs.python.org/3/library/smtpd.html>`__, it takes mail.",
            {"pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nsmtpd = "a:b"\n'},
            {"pyproject.toml": ("smtpd", "kilnd")},
        ),
        (
            "Files in ``rootDir`` are copied.",
            {"a/build.config.ts": "export default {\n  rootDir: 'a',\n  clean: true,\n}\n"},
            {"a/build.config.ts": ("  rootDir: 'a',\n", "")},
        ),
    ],
)
def test_a_links_text_and_a_build_tools_setting_are_not_the_projects(repo, page, before, after):
    assert judged(repo, page, before, after, "README.rst") == []


@pytest.mark.parametrize("key", ["(KILN_MAX", "[KILN_MAX", "*KILN_MAX", "K{2}+*_MAX", "\\\\K_MAX"])
def test_a_key_may_be_any_string(repo, key):
    before = {"a.js": f"export const table = {{\n  '{key}': 1,\n  b: 'KILN K',\n}}\n"}
    after = {"a.js": "export const table = {\n  b: 'KILN K',\n}\n"}
    assert errors(repo, "A `table` has no `KILN_MAX` and no `K_MAX`.", before, after) == []


SCALAR = "import { Scalar } from 'graphql'\nexport const Day = new Scalar<Date>({\n"
ROUTE = "export class Route {\n  constructor(o) {\n    this.method = o.method\n  }\n}\n"


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        (
            "```ts\nconst Id = make({\n  serialize(a): string {\n  },\n})\n```",
            {"a.ts": SCALAR + "  serialize(a) {},\n})\n"},
            {"a.ts": None},
        ),
        (
            "```js\nmock.route({ method: 'POST' })\n```",
            {"a.js": ROUTE, "b.js": "const a = config.method\n"},
            {"a.js": ("this.method = o.method", "this.config = o")},
        ),
        (
            "The plugin adds `additionalProperties: false` by default to your schemas.",
            {"build/a.js": "const optionsSchema = {\n  additionalProperties: false,\n}\n"},
            {"build/a.js": ("false", "true")},
        ),
        (
            'It prints:\n\n    [[inputs]]\n      name = "a"\n      default = false\n',
            {"a.go": "package a\n\nfunc defaults() S {\n\treturn S{\n\t\tInputs: false,\n\t}\n}\n"},
            {"a.go": ("false", "true")},
        ),
    ],
)
def test_a_key_of_some_other_object_is_no_error(repo, page, before, after):
    assert errors(repo, page, before, after) == []
