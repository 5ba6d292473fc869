"""The less usual forms in which code declares a name, and in which a page writes one."""

import pytest

from tests.mentions import scenes
from tests.mentions.scenes import judged, names

PREFIXED = 'ours = [v for v in os.environ if v.startswith("KILN_")]\ndoor = 1\n'
HELP = "```help-message\nUsage: kiln\n  --top-heat  Heat\n  --hours  Time\n  --vent  Air\n```\n"
TRAIT = "pub trait Glaze {\n    fn melting_point(&self) -> u32;\n    fn colour(&self);\n}\n"
CLASS = "export class Glaze {\n  meltingPoint() {}\n  colour() {}\n}\n"
FIRE = "def add_load(top_heat=1, hours=2): ...\ndef load(**more): add_load(**more)\n"
LIMITER = "class Limiter:\n    def set_total(self): ...\n    def wait(self): ...\n"


def errors(repo, page, path, code, edit, name="docs/guide.md"):
    return scenes.errors(repo, page, {path: code}, {path: edit}, name)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.js", "program.addOption(new Option('--vent', 'Let air in'))\n"),
        ("kiln/a.py", 'ARGUMENTS = [{"name": ["--vent", "-v"], "help": "Let air in"}]\n'),
        ("kiln/a.py", 'class Vent(Setting):\n    cli = ["--vent"]\n'),
        ("a.rs", 'struct Cli {\n    #[structopt(long = "--vent")]\n    air: bool,\n}\n'),
    ],
)
@pytest.mark.parametrize(("page", "gone"), [("Pass `--vent`.", ["--vent"]), ("`du --vent`", [])])
def test_a_flag_is_known_however_it_is_declared(repo, path, code, page, gone):
    assert errors(repo, page, path, code, ("--vent", "--fan")) == gone


@pytest.mark.parametrize(
    ("path", "code", "old", "gone"),
    [
        ("kiln/a.py", "parser.add_argument('{}')\n", "--dryrun", ["--dryrun"]),
        ("kiln/a.py", "parser.add_argument('{}')\n", "--dry_run", ["--dry_run"]),
        ("a.js", "cli.option('{}')\n", "--dryrun", ["--dryrun"]),
        ("a.js", "cli.option('{}')\n", "--dryRun", []),
    ],
)
def test_a_flag_that_only_gains_a_hyphen_is_gone(repo, path, code, old, gone):
    assert errors(repo, f"Pass `{old}`.", path, code.format(old), (old, "--dry-run")) == gone


@pytest.mark.parametrize(
    ("new", "gone"),
    [
        ("1", ["KILN_DOOR"]),
        ('os.getenv("KILN_DOOR_OPEN")', ["KILN_DOOR"]),
        ('setting("DOOR")', []),
        ('setting("door")', []),
    ],
)
def test_a_prefix_that_was_always_there_does_not_keep_a_variable_alive(repo, new, gone):
    old = 'os.getenv("KILN_DOOR")'
    assert (
        errors(repo, "Set `KILN_DOOR`.", "kiln/a.py", f"{PREFIXED}x = {old}\n", (old, new)) == gone
    )


@pytest.mark.parametrize(("keys", "gone"), [("hours", ["topHeat"]), ("...rest", [])])
def test_javascript_offers_an_option_by_taking_it_from_its_options(repo, keys, gone):
    code = f"export function fire(options) {{\n  const {{ topHeat = 1, {keys} }} = options\n}}\n"
    assert errors(repo, "- `topHeat`: how hot", "a.js", code, ("topHeat = 1, ", "")) == gone


@pytest.mark.parametrize("name", ["macOS", "iPhone", "gRPC", "OAuth2"])
def test_the_name_of_a_product_in_a_sentence_does_not_block(repo, name):
    code = f"export const {name} = 1\n"
    assert errors(repo, f"It works with {name}.", "a.js", code, (name, "other")) == []


def test_fix_rewrites_a_name_in_a_sentence(repo):
    code = "export function mixGlaze(a, b) {\n  return a + b * 2\n}\n"
    assert errors(repo, "It calls mixGlaze first.\n", "a.js", code, ("mix", "blend"))
    repo.run("fix")
    assert (repo.path / "docs/guide.md").read_text() == "It calls blendGlaze first.\n"


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("Dockerfile", "RUN pip install \\\n    --dry-run \\\n    clay\n"),
        ("kiln/a.py", "def _clean(path, dry_run=False): ...\n"),
        ("kiln/a.py", 'cli = ["--dry-run", "origin"]\n'),
    ],
)
def test_a_list_of_another_programs_flags_does_not_block(repo, path, code):
    assert errors(repo, "Options of git:\n\n- `--dry-run`: tries", path, code, "x = 1\n") == []


@pytest.mark.parametrize(
    ("page", "gone"),
    [
        ("It calls mixGlaze first.", ["mixGlaze"]),
        ("| [options.mixGlaze] | A function |", ["mixGlaze"]),
        ("```js\n// Or call mixGlaze here.\nfire()\n```\n", ["mixGlaze"]),
        ("```js\n// kiln.PowerShell(1)\n```\n", ["PowerShell"]),
        ("It is like lodash.mixGlaze.", []),
        ("Install Microsoft.PowerShell.", []),
        ("It also runs in PowerShell.", []),
        ("The function mixGlaze was removed.", []),
    ],
)
def test_a_name_counts_in_a_sentence_and_in_an_examples_comment(repo, page, gone):
    code = "export function mixGlaze() {}\nexport function PowerShell() {}\n"
    assert errors(repo, page, "a.js", code, "export const x = 1\n") == gone


@pytest.mark.parametrize(
    ("page", "gone"),
    [
        (HELP, ["--top-heat"]),
        ("`bun scripts/fire.ts --top-heat`", ["--top-heat"]),
        ("`bun install --top-heat`", []),
        ("# 2.0.0 API Reference\n\nPass `--top-heat`.\n", ["--top-heat"]),
        ("# 2.0.0 (May 2024)\n\nPass `--top-heat`.\n", []),
    ],
)
def test_a_flag_is_found_where_pages_put_it(repo, page, gone):
    code = "cli.option('--top-heat')\ncli.option('--hours')\n"
    edit = ("cli.option('--top-heat')\n", "")
    assert errors(repo, page, "scripts/fire.ts", code, edit) == gone


@pytest.mark.parametrize(
    ("path", "code", "name", "example"),
    [
        ("a.rs", TRAIT, "melting_point", "impl {} for Ash {{\n    fn melting_point(&self) {{\n"),
        ("a.js", CLASS, "meltingPoint", "class Ash extends {} {{\n  meltingPoint() {{\n"),
    ],
)
@pytest.mark.parametrize("base", ["Glaze", "Paint"])
def test_an_example_implements_a_member_that_is_gone(repo, path, code, name, example, base):
    page = f"```{path[2:]}\n{example.format(base)}```\n"
    assert errors(repo, page, path, code, (name, "softens")) == [name] * (base == "Glaze")


@pytest.mark.parametrize(("called", "gone"), [("load", ["top_heat"]), ("bake", [])])
def test_a_keyword_may_reach_its_function_through_another(repo, called, gone):
    page = f"```python\n{called}(top_heat=3)\n```\n"
    assert errors(repo, page, "kiln/a.py", FIRE, ("top_heat=1, ", "")) == gone


@pytest.mark.parametrize(("start", "gone"), [("~.abc", ["set_total"]), ("abc", [])])
def test_a_relative_sphinx_reference_is_never_to_the_standard_library(repo, start, gone):
    page, edit = f"Call :meth:`{start}.Limiter.set_total`.", ("set_total", "resize")
    assert errors(repo, page, "kiln/abc.py", LIMITER, edit, "docs/a.rst") == gone


@pytest.mark.parametrize(("name", "count"), [("kiln/gas/README.md", 1), ("docs/a.md", 0)])
def test_a_readme_inside_a_package_speaks_of_the_modules_beside_it(repo, name, count):
    before = {"kiln/gas/a.py": "from . import gas_valve\n", "kiln/gas/gas_valve.py": "x = 1\n"}
    after = {"kiln/gas/a.py": "y = 2\n", "kiln/gas/gas_valve.py": None}
    assert len(judged(repo, "It all happens in `gas_valve`.", before, after, name)) == count


@pytest.mark.parametrize(("setting", "gone"), [("allowNegative", []), ("strict", ["--no-vent"])])
def test_a_parser_may_add_the_negation_of_a_flag(repo, setting, gone):
    new = f"parse({{ flag: 'vent', {setting}: true }})\n"
    found = judged(
        repo, "Pass `--no-vent`.", {"a.js": "cli.option('--no-vent')\n"}, {"a.js": "", "b.js": new}
    )
    assert names(found) == gone


@pytest.mark.parametrize(("shared", "gone"), [("Heat", []), ("Depth", ["Heat"])])
def test_a_go_type_has_the_fields_of_the_type_that_it_is_defined_by(repo, shared, gone):
    old = "package kiln\n\ntype Oven struct {\n\tHeat int\n}\n"
    new = f"package kiln\n\ntype Box struct {{\n\t{shared} int\n}}\n\ntype Oven Box\n"
    assert errors(repo, "```go\nOven{Heat: 1}\n```\n", "a.go", old, new) == gone


def test_a_private_name_in_a_traceback_does_not_block(repo):
    page = '```text\n  File "a.py", line 4, in _mix_glaze\n```\n'
    assert errors(repo, page, "kiln/a.py", "def _mix_glaze(): ...\n", "x = 1\n") == []


@pytest.mark.parametrize(
    ("listed", "gone"),
    [
        ("T = \\\n\tcheck \\\n\tdocs", []),
        ("T ?= py3.12 docs # All", []),
        ("T = check\nT += docs", []),
        ("T = $(shell ls tasks)", []),
        ("T = check lint # Not docs", ["docs"]),
    ],
)
def test_a_makefile_may_list_its_targets_in_a_variable(repo, listed, gone):
    new = f"{listed}\n\n$(T):\n\t@run $@\n"
    assert errors(repo, "`make docs`", "Makefile", "docs:\n", new, "CONTRIBUTING.md") == gone


def test_a_sentence_may_open_with_the_removal(repo):
    page = "With the removal of `mix_glaze`, nothing is mixed."
    assert errors(repo, page, "kiln/a.py", "def mix_glaze(): ...\n", "x = 1\n") == []


def test_a_library_may_take_a_variable_over_under_the_prefix_that_it_had(repo):
    code = 'class S(BaseSettings, env_prefix="KILN_"):\n    door: int\nx = getenv("KILN_DOOR")\n'
    edit = ('getenv("KILN_DOOR")', "S().door")
    assert errors(repo, "Set `KILN_DOOR`.", "kiln/a.py", code, edit) == []


def test_the_body_of_a_directive_that_runs_an_example_is_code(repo):
    page = ".. click:example::\n\n    kiln.fire(1)\n"
    before = {"kiln/__init__.py": "def fire(load): ...\n"}
    found = judged(repo, page, before, {"kiln/__init__.py": "A = 1\n"}, "docs/a.rst")
    assert [(f["line"], f["severity"]) for f in found] == [(3, "error")]


@pytest.mark.parametrize(
    ("old", "new", "note", "gone"),
    [
        ("RetryFailedJob", "Retry", "", ["RetryFailedJob"]),
        ("RabbitMQ", "Broker", "", []),
        ("WindowsPowerShell", "WindowsPowerShellBackend", "", []),
        ("WindowsPowerShell", "Console", "PROGRAM = 'windowspowershell'\n", []),
    ],
)
def test_a_class_in_a_sentence_counts_unless_it_is_named_after_a_product(
    repo, old, new, note, gone
):
    code = f"{note}class {old}:\n    def run(self, a, b):\n        return a + b\n"
    assert errors(repo, f"Jobs may use {old} too.", "kiln/a.py", code, (old, new)) == gone


def test_a_function_of_javascript_may_set_a_field_of_its_object(repo):
    code = "class Oven {}\nfunction setUp(load) {\n  this.firstLoad = load;\n}\n"
    edit = "  this.firstLoad = load;\n", ""
    assert errors(repo, "Read `oven.firstLoad`.", "a.js", code, edit) == ["firstLoad"]
