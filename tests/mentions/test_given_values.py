"""What a reader gives to the program: a choice, a key, a file of settings or an import path."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors, judged

VARIANTS = (
    '#[serde(rename_all = "snake_case")]\n'
    "pub enum Finish {\n    #[default]\n    Matte,\n    HighGloss,\n    Celadon,\n}\n"
)
FINISH = {**CARGO, "src/job.rs": VARIANTS}
NO_CELADON = {"src/job.rs": ("    Celadon,\n", "")}
MATCH = (
    'fn finish(s: &str) -> u8 {\n    match s {\n"matte" => 1,\n"gloss" => 2,\n"celadon" => 3,\n}}\n'
)
LISTED = "The finishes are:\n\n- `matte`\n- `high_gloss`\n- `celadon`\n"
SOAK = {
    **GO,
    "config.go": 'package kiln\n\ntype Firing struct {\n\tSoak bool `yaml:"soak"`\n}\n',
    "menu.js": 'export default [{ path: "/settings/soak/" }]\n',
}
HOLD = {"config.go": SOAK["config.go"].replace("soak", "hold").replace("Soak", "Hold")}
ITS_ENTRY = "# `soak`\n\n" + block("yml", "bisque:\n  soak: true")
READS = {**NPM, "lib/config.js": "export const find = dir => load(join(dir, 'kiln.toml'));\n"}
SETTINGS = "Settings are read from `~/.config/kiln.toml`."
COOLING = {**GO, "pkg/cooling/params.go": "package cooling\n\ntype Params struct{}\n"}
ANNEAL = {"pkg/cooling/params.go": None, "pkg/anneal/a.go": "package anneal\n"}
TOOL = {**GO, "cmd/weigh/main.go": "package main\n\nfunc main() {}\n", "a.go": "package kiln\n"}
NO_TOOL = {"cmd/weigh/main.go": None}
ARGS = (
    "struct Args {\n    #[clap(short = 'g', long, value_name = \"glaze\")]\n    glaze: String,\n}\n"
)
BROKEN = {
    "a variant as a key's value": (
        "celadon",
        block("toml", 'finish = "celadon"'),
        FINISH,
        NO_CELADON,
    ),
    "a variant in a list": ("celadon", LISTED, FINISH, NO_CELADON),
    "a string as a flag's value": (
        "celadon",
        "Run `kiln --finish celadon`.",
        {**CARGO, "src/lib.rs": MATCH},
        {"src/lib.rs": ("celadon", "jade")},
    ),
    "a key below its own heading": ("soak", ITS_ENTRY, SOAK, HOLD),
    "a key that the code only reads": (
        "burnerArguments",
        block("json", '{\n  "burnerArguments": []\n}'),
        {**NPM, "lib/cli.js": "export const run = conf => start(conf.burnerArguments);\n"},
        {"lib/cli.js": ("burnerArguments", "flameArgs")},
    ),
    "the file of settings": ("kiln.toml", SETTINGS, READS, {"lib/config.js": ("kiln.", "pots.")}),
    "an import path in a sentence": (
        "cooling",
        "Import `example.com/kiln/pkg/cooling`.",
        COOLING,
        ANNEAL,
    ),
    "a program that Go installs": (
        "weigh",
        block("sh", "go install example.com/kiln/cmd/weigh@latest"),
        TOOL,
        NO_TOOL,
    ),
    "a flag whose value keeps its name": (
        "--glaze",
        "Run `kiln --glaze matte`.",
        {**CARGO, "src/main.rs": ARGS},
        {"src/main.rs": ("long,", 'long = "finish",')},
    ),
    "a short flag that a comment still has": (
        "-g",
        "Run `kiln -g matte`.",
        {**CARGO, "src/main.rs": ARGS + "/// It spares writing `-g`.\nfn guess() {}\n"},
        {"src/main.rs": ("short = 'g', ", "")},
    ),
}
HARMLESS = {
    "the value of another key": (block("toml", 'colour = "celadon"'), FINISH, NO_CELADON),
    "a variant that no library reads": (
        LISTED,
        {**CARGO, "src/job.rs": VARIANTS.partition("\n")[2]},
        NO_CELADON,
    ),
    "a value that the code only set": (
        block("yaml", "name: celadon"),
        {**NPM, "lib/a.js": "run({\n  name: 'celadon',\n  kind: 'bowl',\n  clay: 'red',\n})\n"},
        {"lib/a.js": ("celadon", "jade")},
    ),
    "the value of the platform's variable": (
        block("sh", "NODE_ENV=production"),
        {**NPM, "lib/a.js": "if (env.NODE_ENV === 'production') run('fast', 'quiet')\n"},
        {"lib/a.js": "run('fast', 'quiet')\n"},
    ),
    "a key that another type still has": (
        ITS_ENTRY,
        {**SOAK, "group.go": SOAK["config.go"].replace("Firing", "Group")},
        HOLD,
    ),
    "a file name that is now put together": (
        SETTINGS,
        READS,
        {"lib/config.js": ("'kiln.toml'", "`${name}.toml`")},
    ),
    "a file name that other code has": (
        SETTINGS,
        {**READS, "lib/names.js": "export const FILE = 'kiln.toml'\n"},
        {"lib/config.js": ("'kiln.toml'", "FILE")},
    ),
    "a file name that ends in a hyphen": (
        "It writes `report-.json`.",
        {**NPM, "lib/config.js": "save('report-.json')\n"},
        {"lib/config.js": "save()\n"},
    ),
    "another program's file": (
        "It reads `ruff.toml`.",
        {**NPM, "lib/config.js": "load('ruff.toml')\n"},
        {"lib/config.js": "load()\n"},
    ),
    "a program of an earlier release": (
        block("sh", "go install example.com/kiln/cmd/weigh@v1.2.0"),
        TOOL,
        NO_TOOL,
    ),
    "another module's package": ("Import `example.com/forge/pkg/cooling`.", COOLING, ANNEAL),
}
DOOR = {**NPM, "lib/door.js": "export const open = opts => swing(opts.doorMode || 'both');\n"}
LEFT = {"lib/door.js": ("both", "left")}
LOG = {"kiln/log.py": "def keep(max_log_bytes=2048): ...\n"}
DOUBLED = {"kiln/log.py": ("2048", "4096")}
OUTDATED = {
    "a marked choice below an item": (
        "* `doorMode`: how it opens.\n  * `left`: one way.\n  * `both` (default): two ways.\n",
        *(DOOR, LEFT),
    ),
    "a marked choice below a heading": (
        "## `doorMode`\n\n- `both` (default)\n- `left`\n",
        DOOR,
        LEFT,
    ),
    "a marked choice below a sentence": ("Set `doorMode` to:\n\n- `both` (default)\n", DOOR, LEFT),
    "a sentence before the name": (
        "By default the limit is 2 KiB. This can be changed with `max_log_bytes`.\n",
        *(LOG, DOUBLED),
    ),
    "the name in plain words": ("The default max log bytes is 2048.\n", LOG, DOUBLED),
    "a signature in a span": ("Signature: `log.keep(max_log_bytes=2048)`\n", LOG, DOUBLED),
    "a folder with a slash": (
        "# `shelf_dir`\n\n**Default: `.shelves/`**\n",
        {**GO, "config.go": 'package kiln\n\nconst DefaultShelfDir = ".shelves"\n'},
        {"config.go": (".shelves", ".racks")},
    ),
    "the variant that Rust marks": (
        '- `finish`: the surface. Defaults to `"matte"`.\n',
        FINISH,
        {"src/job.rs": ("    #[default]\n    Matte,\n", "    Matte,\n    #[default]\n")},
    ),
}
CURRENT = {
    "a marked choice of the next item": (
        "* `doorMode`: how it opens.\n* `lid`: how it shuts.\n  * `both` (default)\n",
        *(DOOR, LEFT),
    ),
    "a sentence about something else": (
        "By default a page has 2 KiB. Logs are cut at `max_log_bytes`.\n",
        *(LOG, DOUBLED),
    ),
}


@pytest.mark.parametrize("case", BROKEN)
def test_what_the_program_no_longer_takes_is_an_error(repo, case):
    name, *scene = BROKEN[case]
    assert errors(repo, *scene) == [name]


@pytest.mark.parametrize("case", HARMLESS)
def test_what_it_may_still_take_is_no_error(repo, case):
    assert errors(repo, *HARMLESS[case]) == []


@pytest.mark.parametrize("case", [*OUTDATED, *CURRENT])
def test_a_default_is_outdated_only_where_the_page_gives_it_to_that_name(repo, case):
    found = judged(repo, *{**OUTDATED, **CURRENT}[case])
    assert [(f["rule"], f["severity"]) for f in found] == [("mention-outdated", "error")] * (
        case in OUTDATED
    )


@pytest.mark.parametrize(("variant", "written"), [("SaltFired", "salt_fired"), ("Raku", "raku")])
def test_a_missing_variant_is_spelled_as_the_page_must_write_it(repo, variant, written):
    after = {"src/job.rs": ("    Celadon,\n", f"    Celadon,\n    {variant},\n")}
    (found,) = judged(repo, LISTED, FINISH, after)
    assert found["message"].startswith(f"`{written}` is missing")


def test_a_finding_names_the_products_definition_and_not_a_tests_namesake(repo):
    before = {
        **NPM,
        "lib/cli.js": "export const run = conf => start(conf.stopEarly);\n",
        "test-tap/report.js": "export function stopEarly(reporter) {\n  return run(reporter);\n}\n",
    }
    after = dict.fromkeys(("lib/cli.js", "test-tap/report.js"), ("stopEarly", "bail"))
    (found,) = judged(repo, "- `stopEarly`: stop at a crack\n", before, after, "CONTRIBUTING.md")
    assert "from lib/cli.js" in found["message"]


def test_a_changed_fallback_is_no_lost_choice(repo):
    code = 'def load(cfg):\n    user = cfg.get("user", "admin")\n    return user, cfg.get("port")\n'
    page = block("yaml", "user: admin\nport: 80")
    assert errors(repo, page, {"kiln/a.py": code}, {"kiln/a.py": ("admin", "root")}) == []


def test_a_changed_default_of_a_go_flag_is_no_lost_choice(repo):
    code = (
        'package main\n\nimport "flag"\n\nvar host = flag.String("host", "localhost", "Where")\n'
        'var port = flag.Int("port", 80, "The port")\n'
    )
    page = block("sh", "kiln --host localhost --port 9000")
    assert errors(repo, page, {**GO, "main.go": code}, {"main.go": ("localhost", "0.0.0.0")}) == []


def test_the_value_of_another_programs_flag_is_no_lost_choice(repo):
    code = 'def main(p):\n    p.add_argument("--color", choices=["auto", "always", "never"])\n'
    page = block("sh", "git diff --color=always | kiln")
    assert errors(repo, page, {"kiln/cli.py": code}, {"kiln/cli.py": ('"always", ', "")}) == []


@pytest.mark.parametrize(
    ("name", "made"), [(".kilnrc", "`.${NAME}rc`"), (".kilnignore", "`.${NAME}ignore`")]
)
def test_a_dotfile_that_is_now_put_together(repo, name, made):
    code = (
        f"import {{NAME}} from './name.js'\nexport const find = dir => load(join(dir, '{name}'));\n"
    )
    before = {**NPM, "lib/config.js": code, "lib/name.js": "export const NAME = 'kiln'\n"}
    assert (
        errors(
            repo,
            f"Settings are read from `{name}`.",
            before,
            {"lib/config.js": (f"'{name}'", made)},
        )
        == []
    )


def test_a_file_name_that_rust_puts_together(repo):
    code = 'const APP: &str = "kiln";\nfn find(dir: &Path) {\n    dir.join("kiln.toml")\n}\n'
    after = {"src/lib.rs": ('"kiln.toml")', 'APP).with_extension("toml")')}
    assert (
        errors(repo, "Settings are read from `kiln.toml`.", {**CARGO, "src/lib.rs": code}, after)
        == []
    )


def test_a_path_to_a_file_that_the_repository_still_has(repo):
    before = {
        "kiln/a.py": 'def check(data):\n    return validate(data, "kiln.schema.json")\n',
        "schema/kiln.schema.json": "{}\n",
    }
    page = "Point your editor at `schema/kiln.schema.json`."
    assert errors(repo, page, before, {"kiln/a.py": ('"kiln.schema.json"', "Settings")}) == []


def test_a_marked_choice_does_not_hide_the_stated_default(repo):
    page = (
        "## `max_log_bytes`\n\nDefault: `2048`\n\n"
        "A full log is treated as `on_full` says:\n\n- `rotate` (default)\n- `drop`\n"
    )
    assert errors(repo, page, LOG, DOUBLED) == ["max_log_bytes"]


def test_a_marked_choice_belongs_to_the_nearest_setting(repo):
    code = 'def run(color_mode="auto", pager_mode="auto"): ...\n'
    page = "Whatever `color_mode` is, `pager_mode` may be:\n\n- `auto` (default)\n- `never`\n"
    assert (
        errors(
            repo,
            page,
            {"kiln/a.py": code},
            {"kiln/a.py": ('color_mode="auto"', 'color_mode="always"')},
        )
        == []
    )


def test_a_marked_choice_of_a_nested_option(repo):
    code = "def run(use_cache=True, cache_compress=True): ...\n"
    page = (
        "## `use_cache`\n\nIt has these options:\n\n- `cache_compress`\n"
        "  - `True` (default)\n  - `False`\n"
    )
    assert (
        errors(
            repo, page, {"kiln/a.py": code}, {"kiln/a.py": ("use_cache=True", "use_cache=False")}
        )
        == []
    )


def test_another_programs_default_in_plain_words(repo):
    page = (
        "# Behind nginx\n\nRaise nginx's `proxy_read_timeout`. The default timeout is 60 seconds.\n"
    )
    assert (
        errors(
            repo,
            page,
            {"kiln/a.py": "def fetch(url, timeout=60): ...\n"},
            {"kiln/a.py": ("60", "90")},
        )
        == []
    )
