"""Ordinary ways to lay out code and docs, which must neither hide a break nor look like one."""

from tests.mentions.scenes import CARGO, GO, block, errors, judged

NPM = {"package.json": '{"name": "kiln", "main": "lib/kiln.js", "bin": {"kiln": "lib/cli.js"}}'}
TABLE = 'data = [\n    {"name": "--slow-cool", "help": "Cool over night."},\n]\n'
SECTION = 'package {}\n\ntype Config struct {{\n\tProbeURL string `yaml:"probe-url"`\n}}\n'
SECTIONS = {**GO, **{f"{n}/{n}.go": SECTION.format(n) for n in ("gas", "wood")}}
GAS_URL = {"gas/gas.go": ('ProbeURL string `yaml:"probe-url"`', 'URL string `yaml:"url"`')}
HEAD = "import argparse\nfrom decli import cli\n"
MAIN = "\ndef main():\n    return cli(data).parse_args()\n"
CLI = {"kiln/cli.py": HEAD + TABLE + MAIN}
GLAZE = "class Glaze:\n    def mix_batch(self, grams):\n        return grams * 2\n"
BLENDED = {"kiln/glaze.py": ("mix_batch", "blend_batch")}
SETTINGS = """\
#[derive(Deserialize)]
pub struct Settings {
    pub slow_cool: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            slow_cool: true,
        }
    }
}
"""


def test_a_module_whose_name_ends_in_spec_is_no_test(repo):
    after = {"kiln/cli.py": (TABLE, "from kiln.cli_spec import data\n"), "kiln/cli_spec.py": TABLE}
    assert errors(repo, block("sh", "kiln fire --slow-cool"), CLI, after) == []


def test_a_raw_identifier_of_rusts_still_gives_its_flag(repo):
    old = '#[arg(long = "type")]\n    typ: String,'
    code = f"#[derive(Parser)]\nstruct Cli {{\n    {old}\n}}\n"
    after = {"src/main.rs": (old, "#[arg(long)]\n    r#type: String,")}
    page = block("sh", "kiln --type bisque")
    assert errors(repo, page, {**CARGO, "src/main.rs": code}, after) == []


def test_a_default_of_none_may_rest_on_a_fallback_that_was_there_already(repo):
    before = {
        "kiln/defaults.py": 'DEFAULT_SETTINGS = {\n    "heat_source": "kiln",\n}\n',
        "kiln/sources/__init__.py": 'DEFAULT_SOURCE = "kiln"\n\ndef source(config):\n'
        '    return config.settings["heat_source"] or DEFAULT_SOURCE\n',
    }
    after = {"kiln/defaults.py": ('"kiln"', "None")}
    assert errors(repo, "`heat_source` defaults to `kiln`.\n", before, after) == []


HOOKS = "".join(
    f"exports.{n} = function (...args) {{\n  return current.{n}(...args);\n}};\n"
    for n in ("warm", "cool")
)
LIBRARY = {**NPM, "lib/kiln.js": "exports.version = 1;\n" + HOOKS}
IMPORT = block("js", 'import { warm } from "kiln";')


def test_exports_that_a_loop_assigns_are_still_there(repo):
    loop = (
        'for (const name of ["warm", "cool"]) {\n'
        "  exports[name] = (...args) => current[name](...args);\n}\n"
    )
    assert errors(repo, IMPORT, LIBRARY, {"lib/kiln.js": (HOOKS, loop)}) == []


def test_exports_that_object_assign_takes_from_a_new_file_are_still_there(repo):
    after = {
        "lib/kiln.js": (HOOKS, 'Object.assign(exports, require("./hooks.js"));\n'),
        "lib/hooks.js": "module.exports = {\n  warm(...a) {},\n  cool(...a) {},\n};\n",
    }
    assert errors(repo, IMPORT, LIBRARY, after) == []


def test_fix_keeps_a_link_relative_to_the_sites_root(repo):
    text = "# Firing\n\nLoad the shelves, shut the door and wait.\n"
    before = {"website/.vitepress/config.mts": "export default {}\n", "website/guide/fire.md": text}
    after = {"website/guide/fire.md": None, "website/manual/fire.md": text}
    assert judged(repo, "See [firing](/guide/fire.html).\n", before, after, "website/index.md")
    repo.run("fix")
    assert repo.read("website/index.md") == "See [firing](/manual/fire.html).\n"


def test_fix_names_the_examples_that_define_the_old_name_for_themselves(repo):
    code = 'const plugins = [\n  {\n    exportName: "kilnHooks",\n    order: 1,\n  },\n];\n'
    code += 'function a(m) {\n  return m["kilnHooks"];\n}\n'
    code += 'function b(m) {\n  return "kilnHooks" in m;\n}\n'
    page = "A plugin exports a `kilnHooks` property.\n\n"
    page += block("js", "exports.kilnHooks = {};") + block("js", "export const kilnHooks = {};")
    judged(repo, page, {**NPM, "lib/load.js": code}, {"lib/load.js": ("kilnHooks", "kilnSteps")})
    assert "look at lines 1, 7, where `kilnHooks`" in repo.run("fix").out


def test_the_manual_of_a_changelog_feature_is_not_history(repo):
    page = "# Customizing the changelog template\n\nCall `Glaze.mix_batch()`.\n"
    name = "docs/customization/changelog_template.md"
    assert errors(repo, page, {"kiln/glaze.py": GLAZE}, BLENDED, name)


def test_the_page_of_a_changelog_command_is_not_history(repo):
    page = "## About\n\n" + block("sh", "kiln changelog --slow-cool")
    after = {"kiln/cli.py": ("--slow-cool", "--anneal")}
    assert errors(repo, page, CLI, after, "docs/commands/changelog.md")


def test_a_section_about_a_changelog_generator_is_not_history(repo):
    page = "# Plugins\n\n## Custom changelog generator\n\nCall `Glaze.mix_batch()`.\n"
    assert errors(repo, page, {"kiln/glaze.py": GLAZE}, BLENDED)


def test_the_id_of_a_workflows_step_keeps_no_flag_alive(repo):
    flow = "jobs:\n  try:\n    steps:\n      - id: slow-cool\n        run: echo\n"
    before = {**CLI, ".github/workflows/try.yml": flow}
    after = {"kiln/cli.py": ("--slow-cool", "--anneal")}
    assert errors(repo, block("sh", "kiln fire --slow-cool"), before, after)


def test_a_default_that_go_fills_in_for_a_zero_is_followed(repo):
    code = (
        'package kiln\n\ntype Alarm struct {\n\tCrackLimit int `yaml:"crack-limit"`\n}\n\n'
        "func (a *Alarm) SetDefaults() {\n\tif a.CrackLimit <= 0 {\n\t\ta.CrackLimit = 3\n\t}\n}\n"
    )
    page = "| Parameter | Default |\n|---|---|\n| `alarms[].crack-limit` | `3` |\n"
    assert errors(repo, page, {**GO, "alarm.go": code}, {"alarm.go": ("= 3", "= 5")})


def test_a_default_in_a_block_below_its_label_is_followed(repo):
    page = "## `slow_cool`\n- **Type :** `Boolean`\n- **Default :**\n"
    page += block("toml", "slow_cool = true")
    before = {**CARGO, "src/settings.rs": SETTINGS}
    assert errors(repo, page, before, {"src/settings.rs": ("true", "false")})


def test_a_dotted_key_is_gone_although_a_parameter_has_its_last_word(repo):
    before = {
        **GO,
        "config.go": 'package kiln\n\ntype Config struct {\n\tOven *oven.Config `yaml:"oven"`\n}\n',
        "oven/config.go": 'package oven\n\ntype Config struct {\n\tVenting bool `yaml:"venting"`\n'
        '\tPath string `yaml:"path"`\n}\n',
        "fan/fan.go": "package fan\n\nfunc New(venting bool) bool {\n\treturn venting\n}\n",
    }
    page = "| Parameter | Default |\n|---|---|\n| `oven.venting` | `false` |\n"
    after = {"oven/config.go": ('Venting bool `yaml:"venting"`', 'Vent bool `yaml:"vent"`')}
    assert errors(repo, page, before, after)


def test_a_dotted_key_is_gone_although_another_section_has_it(repo):
    page = "| Parameter | Default |\n|---|---|\n| `ovens.gas.probe-url` | none |\n"
    assert errors(repo, page, SECTIONS, GAS_URL)


def test_a_dotted_key_of_another_section_stays(repo):
    assert errors(repo, "Set `ovens.wood.probe-url`.", SECTIONS, GAS_URL) == []
