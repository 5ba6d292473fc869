"""Names that a library derives from a declaration, and the programs that a page may run."""

import pytest

from tests.mentions.scenes import errors

KONG = (
    "package main\ntype CLI struct {\n"
    '\tTopHeat int `help:"Heat" default:"900"`\n'
    '\tAir bool `name:"vent-open" help:"Let air in"`\n'
    "\tFanOn bool `kong:\"short='f',help='Turn the arg on'\"`\n"
    '\tKilnFile string `arg:"" help:"What to load"`\n'
    '\tCoolDown CoolCmd `cmd:"" help:"Cool"`\n}\n'
)
SERDE = '#[derive(Deserialize)]\n#[serde(rename_all = "{}")]\nenum Step {{\n    CoolDown,\n}}\n'
CARGO = {"Cargo.toml": '[package]\nname = "cargo-kiln"\n'}
VENT = "struct Cli {\n    #[arg(long)]\n    vent: bool,\n}\n"


@pytest.mark.parametrize(
    ("old", "page", "gone"),
    [
        ("TopHeat", "`kiln --top-heat 1`", ["--top-heat"]),
        ("vent-open", "`kiln --vent-open`", ["--vent-open"]),
        ("FanOn", "`kiln --fan-on`", ["--fan-on"]),
        ("Air", "`kiln --vent-open`", []),
        ("CoolDown", "`kiln cool-down`", ["cool-down"]),
    ],
)
def test_kong_makes_flags_and_subcommands_of_fields(repo, old, page, gone):
    assert errors(repo, page, {"a.go": KONG}, {"a.go": (old, "Other")}) == gone


@pytest.mark.parametrize(
    ("edit", "gone"),
    [
        (('help:"Heat" ', ""), []),
        (("CoolCmd", "struct {\n\t}"), []),
        (('help:"Heat"', 'name:"peak" help:"Heat"'), ["--top-heat"]),
    ],
)
def test_a_field_for_kong_may_be_written_another_way(repo, edit, gone):
    assert errors(repo, "`kiln cool-down --top-heat 1`", {"a.go": KONG}, {"a.go": edit}) == gone


def test_kingpin_declares_a_flag_without_hyphens(repo):
    code = 'package main\nvar air = app.Flag("vent", "Let air in").Bool()\n'
    assert errors(repo, "`kiln --vent`", {"a.go": code}, {"a.go": ("vent", "fan")}) == ["--vent"]


@pytest.mark.parametrize(
    ("style", "key", "is_gone"),
    [
        ("snake_case", "cool_down", True),
        ("camelCase", "coolDown", True),
        ("SCREAMING_SNAKE_CASE", "COOL_DOWN", True),
        ("snake_case", "coolDown", False),
    ],
)
def test_serde_spells_a_variant_in_its_own_style(repo, style, key, is_gone):
    before, after = {"src/a.rs": SERDE.format(style)}, {"src/a.rs": ("CoolDown", "Rest")}
    assert errors(repo, f"Use `{key}`.", before, after) == [key] * is_gone


@pytest.mark.parametrize(("name", "is_ours"), [("CARGO_KILN_DOOR", True), ("CARGO_HOME", False)])
def test_a_variable_with_the_projects_name_is_not_the_platforms(repo, name, is_ours):
    before = {**CARGO, "src/a.rs": f'fn a() {{ env::var("{name}"); }}\n'}
    after = {"src/a.rs": "fn a() {}\n"}
    assert errors(repo, f"Set `{name}`.", before, after) == [name] * is_ours


@pytest.mark.parametrize(("command", "gone"), [("cargo kiln", ["--vent"]), ("cargo test", [])])
def test_a_program_may_be_run_as_a_subcommand_of_another(repo, command, gone):
    before, after = {**CARGO, "src/a.rs": VENT}, {"src/a.rs": ("vent", "fan")}
    assert errors(repo, f"`{command} --vent`", before, after) == gone


@pytest.mark.parametrize(("call", "gone"), [("addoption", ["--vent"]), ("add_argument", [])])
def test_a_plugin_adds_its_flags_to_pytest(repo, call, gone):
    before, after = {"kiln/a.py": f"parser.{call}('--vent')\n"}, {"kiln/a.py": ("vent", "fan")}
    assert errors(repo, "`pytest --vent`", before, after) == gone


@pytest.mark.parametrize(("folder", "gone"), [("kiln/scripts", ["--vent"]), ("scripts", [])])
def test_a_package_may_keep_its_program_among_scripts(repo, folder, gone):
    path = f"{folder}/cli.py"
    before, after = {path: "parser.add_argument('--vent')\n"}, {path: ("vent", "fan")}
    assert errors(repo, "`kiln --vent`", before, after) == gone


@pytest.mark.parametrize(
    ("action", "gone"), [("'store_true'", ["--no-vent"]), ("BooleanOptionalAction", [])]
)
def test_argparse_negates_a_flag_only_when_it_is_asked_to(repo, action, gone):
    before = {"kiln/a.py": "p.add_argument('--vent')\np.add_argument('--no-vent')\n"}
    after = {"kiln/a.py": f"p.add_argument('--vent', action={action})\n"}
    assert errors(repo, "`kiln --no-vent`", before, after) == gone


@pytest.mark.parametrize(
    ("example", "gone"),
    [
        ('```json\n{\n  "fire": "kiln --vent"\n}\n```', ["--vent"]),
        ("```yaml\n- run: |\n    kiln load --vent\n```", ["--vent"]),
        ('```toml\nfire = "kiln --vent $@"\n```', ["--vent"]),
        ('```toml\nfire = "du --vent"\n```', []),
    ],
)
def test_a_setting_may_hold_a_command_line(repo, example, gone):
    before, after = {"kiln/a.py": "p.add_argument('--vent')\n"}, {"kiln/a.py": ("vent", "fan")}
    assert errors(repo, example, before, after) == gone


def test_a_string_on_a_line_of_its_own_is_no_import(repo):
    before = {"kiln/a.py": 'import os\nx = os.environ.get(\n    "TOP_HEAT"\n)\n'}
    assert errors(repo, "Set `TOP_HEAT`.", before, {"kiln/a.py": "x = 1\n"}) == ["TOP_HEAT"]


@pytest.mark.parametrize(
    ("path", "code", "name", "example"),
    [
        ("a.rs", "pub trait {} {{}}\n", "ToGlaze", "rust\nlet a = 1; // any `{}` will do"),
        ("kiln/a.py", "def {}(): ...\n", "pytest_kiln_tag", "python\ndef {}():\n    return 1"),
        (
            "a.ts",
            "export interface {} {{}}\n",
            "KilnProps",
            "ts\ndeclare module 'kiln' {{\n  interface {} {{\n  }}\n}}",
        ),
    ],
)
def test_an_example_cites_a_name_without_using_it(repo, path, code, name, example):
    page = f"```{example.format(name)}\n```\n"
    assert errors(repo, page, {path: code.format(name)}, {path: (name, "other")}) == [name]


@pytest.mark.parametrize(("package", "gone"), [("pots", ["mixGlaze"]), ("clay", [])])
def test_an_example_imports_from_us_what_the_code_last_used(repo, package, gone):
    before = {"package.json": '{"name": "pots"}', "a.js": "// Like mixGlaze.\nlet a\n"}
    page = f"```js\nimport {{ mixGlaze }} from '{package}'\n```\n"
    assert errors(repo, page, before, {"a.js": "let a\n"}) == gone


@pytest.mark.parametrize(("manifest", "gone"), [({}, ["split_pane"]), ({"package.json": "{}"}, [])])
def test_a_variable_may_have_the_name_of_a_global_of_javascript(repo, manifest, gone):
    before = {
        **manifest,
        "kiln/a.py": "class Window: ...\nclass Pane:\n    def split_pane(self): ...\n",
    }
    after = {"kiln/a.py": ("split_pane", "divide")}
    page = "```python\npane = window.open()\npane.split_pane()\n```\n"
    assert errors(repo, page, before, after) == gone


@pytest.mark.parametrize(("path", "gone"), [("src/config.js", ["topHeat"]), ("src/call.js", [])])
def test_a_script_of_defaults_declares_its_keys(repo, path, gone):
    code = "export default function (own) {\n  return merge({\n    topHeat: 900,\n  }, own)\n}\n"
    after = {path: ("    topHeat: 900,\n", "")}
    assert errors(repo, "## topHeat\n", {path: code}, after) == gone


@pytest.mark.parametrize(("maker", "gone"), [("Current", ["TopHeat"]), ("Other", [])])
def test_a_method_may_be_called_on_what_one_of_our_functions_gives(repo, maker, gone):
    before = {
        "a.go": "package a\ntype Report struct{}\nfunc (r Report) TopHeat() {}\n",
        "b.go": "package a\nfunc Current() report.Any {}\n",
    }
    page = f"```go\n{maker}().TopHeat()\n```\n"
    assert errors(repo, page, before, {"a.go": ("TopHeat", "Peak")}) == gone


@pytest.mark.parametrize(
    ("page", "name"), [("**\\--vent**", "--vent"), ("Call vent\\_air.", "vent_air")]
)
def test_a_name_may_be_escaped_as_converters_do_it(repo, page, name):
    before = {"kiln/a.py": "p.add_argument('--vent')\ndef vent_air(): ...\n"}
    assert errors(repo, page, before, {"kiln/a.py": ("vent", "fan")}) == [name]


@pytest.mark.parametrize(("parser", "gone"), [("meow", ["--env"]), ("other", [])])
def test_a_text_of_usage_declares_flags_for_a_parser_that_takes_any(repo, parser, gone):
    row = "  --env  The preset\n"
    before = {"cli.js": f"import p from '{parser}'\np(`\n{row}`)\n", "b.js": "let env\n"}
    assert errors(repo, f"```\n{row}```\n", before, {"cli.js": (row, "")}) == gone


@pytest.mark.parametrize(
    ("page", "name"),
    [
        (".. method:: Oven.fire(load: dict[str, int], top_heat=1) -> None\n", "top_heat"),
        (".. automodule:: kiln.a\n   :members: Fan, Oven\n", "Oven"),
    ],
)
def test_sphinx_names_parameters_and_members_beside_a_directive(repo, page, name):
    before = {"kiln/a.py": "class Fan: ...\nclass Oven:\n    def fire(s, load, top_heat): ...\n"}
    assert errors(repo, page, before, {"kiln/a.py": (name, "other")}, "docs/a.rst") == [name]


RUST_FIELD = "struct Cli {{\n    {}\n    vent: bool,\n}}\n"
URFAVE = "package main\nvar f = cli.BoolFlag{{\n\tName: {},\n}}\n"
SWITCH = 'package main\nfunc run(c string) {\n\tswitch c {\n\tcase "vent":\n\t\tgo air()\n\t}\n}\n'


@pytest.mark.parametrize(
    ("path", "code", "page", "gone"),
    [
        ("src/a.rs", RUST_FIELD.format("#[argh(switch)]"), "`kiln --vent`", ["--vent"]),
        ("src/a.rs", RUST_FIELD.format("#[argh(positional)]"), "`kiln --vent`", []),
        ("src/a.rs", RUST_FIELD.format("#[options(no_short)]"), "`kiln --vent`", ["--vent"]),
        ("a.go", URFAVE.format('"air, vent"'), "`kiln --vent`", ["--vent"]),
        ("a.go", URFAVE.format('"air", Aliases: []string{"vent"}'), "`kiln --vent`", ["--vent"]),
        ("kiln/a.py", 'Setting("air", ["--vent"], help="Air")', "`kiln --vent`", ["--vent"]),
        ("kiln/a.py", 'run("oven", ["--vent"], check=True)', "Pass `--vent`.", []),
        ("a.go", SWITCH, "`kiln vent`", ["vent"]),
        ("a.go", SWITCH, "`docker vent`", []),
        ("a.js", "f(config.ventOpen)", "Set `ventOpen`.", ["ventOpen"]),
        ("kiln/a.py", "def fire(vent):\n    pass\n", "In `fire()`, set `vent` to 0.", ["vent"]),
    ],
)
def test_further_ways_to_declare_a_name(repo, path, code, page, gone):
    assert errors(repo, page, {path: code}, {path: ("vent", "fan")}) == gone


@pytest.mark.parametrize(("holder", "gone"), [("settings", ["KILN_VENT"]), ("socket", [])])
def test_an_attribute_of_the_settings_is_the_projects_own(repo, holder, gone):
    before = {"kiln/a.py": f'A = getattr({holder}, "KILN_VENT", None)\n'}
    assert errors(repo, "Set `KILN_VENT`.", before, {"kiln/a.py": "A = 1\n"}) == gone


@pytest.mark.parametrize(("path", "gone"), [("a.ts", ["TimeoutError"]), ("kiln/a.py", [])])
def test_an_exception_is_built_in_only_for_python(repo, path, gone):
    code = "export class TimeoutError {}" if path == "a.ts" else "class TimeoutError: ..."
    assert errors(repo, "`TimeoutError`", {path: code}, {path: ("Timeout", "Late")}) == gone


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.go", URFAVE.format('"vent, air"'), URFAVE.format('"air, vent"')),
        (
            "src/a.rs",
            RUST_FIELD.format("#[arg(long)]") + VENT.replace("vent", "fan"),
            RUST_FIELD.format("#[arg(long)]\n#[expect(\na)]") + VENT.replace("vent", "fan"),
        ),
    ],
)
def test_a_flag_outlives_an_edit_to_its_declaration(repo, path, old, new):
    assert errors(repo, "`kiln --vent`", {path: old}, {path: new}) == []


CLEO = (
    'class {0}Command(Base, EnvCommand):\n    name = "{1}"\n    options = [option("dry-run")]\n'
    '    help = """\nThe {1} command.\n"""\n'
)
LOCAL = (
    'package a\nfunc read() {\n\tvar t struct {\n\t\tCacheTime int `yaml:"cache-time"`\n\t}\n}\n'
)


@pytest.mark.parametrize(
    ("edit", "page", "gone"),
    [
        (("dry-run", "pretend"), "## fire\n\n### Options\n\n- `--dry-run`", ["--dry-run"]),
        (("dry-run", "pretend"), "## cool\n\n### Options\n\n- `--dry-run`", []),
        (('"fire"', '"burn"'), "Run `kiln fire`.", ["fire"]),
        (('"fire"', '"burn"\n    aliases = ["fire"]'), "Run `kiln fire`.", []),
    ],
)
def test_one_of_two_commands_changes(repo, edit, page, gone):
    before = {f"kiln/{name}.py": CLEO.format(name.title(), name) for name in ("fire", "cool")}
    assert errors(repo, page, before, {"kiln/fire.py": edit}) == gone


@pytest.mark.parametrize(
    ("path", "code", "edit", "page"),
    [
        ("a.go", LOCAL, ("cache-time", "cache-age"), "Set `cache-time`."),
        ("doc/md.go", "package doc\nfunc GenTree() {}\n", ("Tree", "Dir"), "Call `GenTree`."),
        (
            "kiln/a.py",
            "class Oven:\n    top_heat = 1\n",
            ("top_heat", "a"),
            "`c.Oven.top_heat = 2`",
        ),
        (
            "a.go",
            LOCAL.replace("-t", "T"),
            ('CacheTime int `yaml:"cacheTime"`', "A int"),
            "| A | B |\n|-|-|\n| oven.cacheTime | b |",
        ),
        ("tox.ini", "[testenv:requests]\n", ("requests", "web"), "Run `tox -e requests`."),
    ],
)
def test_names_that_look_like_someone_elses_are_still_followed(repo, path, code, edit, page):
    assert errors(repo, page, {path: code}, {path: edit}, "README.md")


@pytest.mark.parametrize(
    ("name", "page", "gone"),
    [
        ("StatsManager", "AGENTS.md", ["StatsManager"]),
        ("StatsManager", "docs/a.md", []),
        ("PowerShell", "AGENTS.md", []),
    ],
)
def test_an_agent_is_told_of_a_class_in_running_text(repo, name, page, gone):
    before = {"a.ts": f"export class {name} {{}}\n"}
    assert errors(repo, f"It has {name} for that.", before, {"a.ts": "\n"}, page) == gone


def test_a_switch_may_become_a_table(repo):
    before = {"a.js": "switch (word) {\n  case 'vent':\n    air()\n}\n"}
    assert errors(repo, "`kiln vent`", before, {"a.js": "run({ vent: air }[word])\n"}) == []


def test_many_attributes_above_a_type_are_read(repo):
    code = '#[clap(name = "kiln")]\n' + "#[allow(dead_code)]\n" * 40 + VENT
    assert errors(repo, "`kiln --vent`", {"src/a.rs": code}, {"src/a.rs": ("vent", "fan")})


COBRA = (
    'package main\nvar c = &cobra.Command{\n\tUse: "vent [flags]",\n'
    '\tLong: `\nThe "vent" command.`,\n}\n'
    'func a() {\n\tf.BoolVar(&o.A, "all-air", false, "All")\n}\n'
)
CONFTEST = 'def pytest_addoption(parser):\n    parser.addoption("--full-tree")\n'


@pytest.mark.parametrize(
    ("path", "code", "edit", "page", "gone"),
    [
        ("a.go", COBRA, ('"vent [', '"air ['), "`kiln -r /srv/pots vent`", ["vent"]),
        ("a.go", COBRA, ('"vent [', '"air ['), "`kiln --name vent`", []),
        ("a.go", COBRA, ("all-air", "wide"), "`vent --all-air`", ["--all-air"]),
        ("tests/conftest.py", CONFTEST, ("full-", ""), "`pytest --full-tree`", ["--full-tree"]),
        (
            "kiln/a.py",
            "def mix_glaze(): ...",
            ("mix_", ""),
            "It no longer has to `mix_glaze`.",
            ["mix_glaze"],
        ),
    ],
)
def test_a_command_line_may_be_written_in_other_ways(repo, path, code, edit, page, gone):
    assert errors(repo, page, {path: code}, {path: edit}) == gone


def test_a_flag_for_pytest_may_move_among_the_tests(repo):
    after = {"tests/conftest.py": "A = 1\n", "tests/unit/conftest.py": CONFTEST}
    assert errors(repo, "`pytest --full-tree`", {"tests/conftest.py": CONFTEST}, after) == []


USAGE = (
    'static USAGE: &str = "\nUsage:\n    kiln {} [options]\n\nOptions:\n    -v, --vent  Air\n";\n'
)


@pytest.mark.parametrize(("command", "gone"), [("fire", ["--vent"]), ("cool", [])])
def test_docopt_in_rust_declares_flags_in_each_commands_usage(repo, command, gone):
    before = {f"src/{name}.rs": USAGE.format(name) for name in ("fire", "cool")}
    assert (
        errors(repo, f"`kiln {command} --vent`", before, {"src/fire.rs": ("vent", "fan")}) == gone
    )


@pytest.mark.parametrize(
    ("path", "code", "old", "name", "page"),
    [
        ("src/a.css", ":root {\n  --kiln-font: serif;\n}\n", "font", "a.md", "Set `--kiln-font`."),
        ("src/a.rs", "pub enum Step {\n    Cool,\n}\n", "Cool", "a.md", "It gives Step::Cool."),
        ("kiln/__init__.py", "class Oven: ...\n", "Oven", "a.rst", ".. autoapiclass:: kiln.Oven\n"),
    ],
)
def test_a_style_a_path_in_a_sentence_and_a_generated_entry(repo, path, code, old, name, page):
    assert len(errors(repo, page, {path: code}, {path: (old, "Other")}, name)) == 1


def test_a_group_of_a_regular_expression_is_no_subcommand(repo):
    code = "def command(found):\n    return found.group('purge')\n"
    after = {"kiln/a.py": ("group('purge')", "group(1)")}
    assert errors(repo, "`kiln purge`", {"kiln/a.py": code}, after) == []


@pytest.mark.parametrize(("field", "gone"), [("vent", []), ("fan", ["--vent"])])
def test_clap_may_declare_a_flag_for_each_set_of_features(repo, field, gone):
    attributes = (
        '#[cfg_attr(\n feature = "tls",\n arg(long, num_args(0..=1)),\n)]\n'
        '#[cfg_attr(\n not(feature = "tls"),\n arg(long, conflicts_with_all(["a"]), x(y(1)))\n)]\n'
    )
    fan = "    #[arg(long)]\n    door: bool,\n}"
    before = {**CARGO, "src/a.rs": VENT.replace("}", fan)}
    after = {"src/a.rs": ("#[arg(long)]\n    vent", attributes + field)}
    assert errors(repo, "`cargo kiln --vent`", before, after) == gone


def test_a_constant_may_name_a_subcommand_of_clap(repo):
    before = {**CARGO, "src/a.rs": 'fn f() { app.subcommand(SubCommand::with_name("purge")); }\n'}
    after = {"src/a.rs": ('"purge"', "cli::PURGE"), "src/cli.rs": 'const PURGE: &str = "purge";\n'}
    assert errors(repo, "`cargo kiln purge`", before, after) == []


@pytest.mark.parametrize(("owner", "gone"), [("Oven", []), ("Shelf", ["load"])])
def test_a_parameter_leaves_only_the_method_of_its_own_class(repo, owner, gone):
    code = "class Oven:\n    def put(self, pot): ...\nclass Shelf:\n    def put(self, load): ...\n"
    page = f".. py:class:: {owner}\n\n    .. py:method:: put(load)\n"
    before = {"kiln/a.py": code, "kiln/b.py": "load = 1\n"}
    assert errors(repo, page, before, {"kiln/a.py": ("load", "")}, "docs/a.rst") == gone
