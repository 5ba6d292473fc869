"""The ways in which real projects set a default, and in which their pages give it."""

import pytest

from tests.mentions.scenes import errors, judged

TABLE = "| Option | Default | Description |\n|---|---|---|\n| {} | {} | So. |\n"
LOADS = ("30", "60")
CONFIG = "class Config:\n    max_loads = 30\n"
SERDE = """\
pub struct Config {
    #[serde(default = "some_default")]
    pub max_loads: u32,
}

fn some_default() -> u32 {
    30
}
"""
CLAP = 'struct Args {\n    #[arg(long, default_value = "30", env = "MOST")]\n    most: u32,\n}\n'
DOCOPT = '"""\nOptions:\n  -m --max-loads=N  How many, in all\n        [default: 30]\n"""\n'


def go(text):
    return f"package kiln\n\n{text}\n"


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [
        ("a.go", go('var n = app.Flag("max-loads", "So.").Default("30").Int()'), "--max-loads"),
        ("a.go", go("var ConfigDefault = Config{\n\tMaxLoads: 30,\n}"), "MaxLoads"),
        ("a.go", go("func New() *Config {\n\treturn &Config{MaxLoads: 30}\n}"), "max_loads"),
        ("a.go", go('func init() {\n\tviper.SetDefault("max_loads", 30)\n}'), "max_loads"),
        ("a.go", go("const DefaultMaxLoads = int64(30)"), "max-loads"),
        ("a.go", go("const DefaultMaxLoads = 30"), "KILN_MAX_LOADS"),
        ("a.go", go('type C struct {\n\tMost int `yaml:"loads" default:"30"`\n}'), "loads"),
        ("a.go", go("func f(c *C) {\n\tif c.Loads <= 0 {\n\t\tc.Loads = 30\n\t}\n}"), "loads"),
        ("src/a.rs", SERDE, "max_loads"),
        ("src/a.rs", "fn f(c: C) -> u32 {\n    c.loads.unwrap_or(30)\n}\n", "loads"),
        ("src/a.rs", CLAP, "MOST"),
        ("a.ts", "const s = z.object({\n  loads: z.number().default(30),\n})\n", "loads"),
        ("a.js", "y.options({\n  loads: {\n    alias: 'l',\n    default: 30\n  }\n})\n", "--loads"),
        ("a.js", "const n = Number(process.env.KILN_LOADS ?? 30)\n", "KILN_LOADS"),
        ("kiln/a.py", "class S(BaseModel):\n    loads: int = Field(30, ge=1)\n", "loads"),
        ("kiln/a.py", 'n = getattr(settings, "KILN_LOADS", 30)\n', "KILN_LOADS"),
        ("kiln/a.py", DOCOPT, "--max-loads"),
    ],
)
def test_a_default_is_read_however_the_code_sets_it(repo, path, code, name):
    assert errors(repo, TABLE.format(f"`{name}`", 30), {path: code}, {path: LOADS}) == [name]


def test_a_flag_takes_its_default_from_another_package(repo):
    flag = go('var f = &cli.IntFlag{Name: "loads", Value: server.MostAtOnce}')
    before = {"server/a.go": go("const MostAtOnce = 30"), "main.go": flag}
    page = TABLE.format("`--loads`", 30)
    assert errors(repo, page, before, {"server/a.go": LOADS}) == ["--loads"]


RULED = "K\n=\n\n========= ==== =======\nName      Use  Default\n========= ==== =======\n"
GRID = "+-----------+---------+\n| Name      | Default |\n+===========+=========+\n"
LISTED = ".. list-table::\n\n   * - Name\n     - Default\n   * - ``max_loads``\n     - {}\n"


@pytest.mark.parametrize(("stated", "is_old"), [("30", True), ("300", False), ("60", False)])
@pytest.mark.parametrize(
    ("name", "page", "line"),
    [
        ("a.md", TABLE.format("MaxLoads", "`{}`"), 3),
        ("a.md", "name | default | use\n-|-|-\nmax-loads | {} | 30 or 60\n", 3),
        ("a.md", "| Name | Default |\n|-|-|\n| [options.maxLoads] | <code>{}</code> |\n", 3),
        ("a.md", "## Max Loads\n\n- `fast`: 30 of them\n- `slow`: one\n\nDefault: **{}**\n", 6),
        ("a.md", "**maxLoads**: number\n\nHow many. Defaults to {}.\n\n**other**\n", 3),
        ("a.md", "* max_loads: how many at once (default {})\n* other: (default 30)\n", 1),
        ("a.md", "```\n  -m, --max-loads <N>\n      How many\n      [default: {}]\n```\n", 4),
        ("a.md", "```toml\n# How many.\n# Default: {}\nmax_loads = 5\n```\n", 3),
        ("a.md", "The default settings are:\n\n```yaml\nfan: 30\nmax_loads: {}\n```\n", 5),
        ("a.md", "### maxLoads\n\n_**default value**_:\n```js\n{}\n```\n", 5),
        ("a.rst", RULED + "max_loads Many {}\n========= ==== =======\n", 7),
        ("a.rst", GRID + "| max_loads | {:7} |\n+-----------+---------+\n", 4),
        ("a.rst", LISTED, 6),
        ("a.rst", "max_loads\n    How many.\n\n    Default: ``{}``\n\nother\n    Default: 30\n", 4),
        ("a.rst", "kiln.max-loads\n--------------\nType\n    ``int``\nDefault\n    ``{}``\n", 6),
    ],
)
def test_a_default_is_read_however_a_page_gives_it(repo, name, page, line, stated, is_old):
    found = judged(repo, page.format(stated), {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS}, name)
    assert [finding["line"] for finding in found] == [line] * is_old


@pytest.mark.parametrize(
    ("old", "new", "stated", "is_outdated"),
    [
        ("30 * time.Second", "time.Minute", "30s", True),
        ("5 * time.Minute", "time.Hour", "`5m0s`", True),
        ("1 * time.Minute", "5 * time.Minute", "`1 * time.Minute`", True),
        ("timedelta(hours=2)", "timedelta(hours=1)", "120 minutes", True),
        ("30_000", "2 * 30_000", "30 seconds", True),
        ("524288", "1 << 20", "512 KiB", True),
        ("None", "timedelta(hours=1)", "`None`", True),
        ("0o600", "0o660", "0o600", True),
        ("[500, 429]", "[500]", "`[500, 429]`", True),
        ("False", "True", "disabled", True),
        ("30", "60", "30 (v1), 60 (v2)", False),
        ("'3.10'", "'3.11'", "3.1", False),
        ("60 * time.Second", "time.Minute", "60s", False),
        ("60", "60_000", "60 seconds", False),
        ("30 * time.Minute", "time.Hour", "30s", False),
        ("4096", "0x1000", "4096", False),
        ("100", "1e2", "100", False),
        ("True", "1", "`True`", False),
        ("'dist'", "'./dist'", "`dist`", False),
        ("[1, 2]", "(2, 1)", "`[1, 2]`", False),
        ("'json'", "Format.JSON", "`json`", False),
        ("30", "computed()", "30", False),
        ("True", "field(default=True)", "`True`", False),
        ("Field(default=30, le=30)", "Field(default=30, le=60)", "30", False),
    ],
)
def test_values_are_compared_by_what_they_come_to(repo, old, new, stated, is_outdated):
    before, after = ({"kiln/a.py": CONFIG.replace("30", value)} for value in (old, new))
    found = errors(repo, TABLE.format("`max_loads`", stated), before, after)
    assert found == ["max_loads"] * is_outdated


@pytest.mark.parametrize(
    ("code", "page"),
    [
        ("def _indent(text, depth=30): ...\n", "- `depth`: how far (default: 30)"),
        ("def indent(text, depth=30): ...\n", "- `--depth`: how far (default: 30)"),
        ("def ping():\n    send(timeout=30)\n", "- `timeout`: seconds. Defaults to 30."),
        ("# MAX_LOADS = 30\n", "`MAX_LOADS` is 30."),
        ("MAX_LOADS = 30\n", '```python\nsettings.set("MAX_LOADS", 30)\n```\n'),
        ("MAX_LOADS = 30\n", "Set `MAX_LOADS` back to 30 for a small kiln."),
        (CONFIG, "For a small kiln:\n\n```yaml\nmax_loads: 30\n```\n"),
        (CONFIG, "It has a `default` too:\n\n```yaml\nmax_loads: 30\n```\n"),
        (CONFIG, "Defaults:\n\n```yaml\nmax_loads: 30 # default: one for each core\n```\n"),
        ("START = 30\n", "`START` is 30-based."),
        (CONFIG, "## max_loads\n\nIt is at most twice `heat`, and `heat` defaults to 30."),
        (CONFIG, TABLE.format("`heat`", "30").replace("So.", "See `max_loads`.")),
        (CONFIG, "<!-- moorline: ignore MaxLoads -->\n\n" + TABLE.format("MaxLoads", 30)),
        (CONFIG, "# Changelog\n\n" + TABLE.format("MaxLoads", 30)),
    ],
)
def test_a_value_that_the_page_does_not_mean_is_no_finding(repo, code, page):
    assert judged(repo, page, {"kiln/a.py": code}, {"kiln/a.py": LOADS}) == []


@pytest.mark.parametrize("later", ["10 * 60", "USUAL_AGE", "int(age or 0)"])
def test_a_default_that_is_now_set_further_down_is_the_same(repo, later):
    before = {"kiln/a.py": "def keep(age=600):\n    pass\n"}
    after = f"USUAL_AGE = 600\ndef keep(age=None):\n    if age is None:\n        age = {later}\n"
    assert judged(repo, "`age` defaults to 600.", before, {"kiln/a.py": after}) == []


@pytest.mark.parametrize(("page", "found"), [("docs/fan.md", ["Wait"]), ("docs/door.md", [])])
@pytest.mark.parametrize("door", ["30", "usual()"])
def test_a_page_is_held_to_the_package_that_it_is_named_after(repo, page, found, door):
    code = go("var ConfigDefault = Config{{\n\tWait: {},\n}}")
    before = {"parts/fan.go": code.format(30), "parts/door.go": code.format(door)}
    assert errors(repo, TABLE.format("Wait", 30), before, {"parts/fan.go": LOADS}, page) == found


def test_a_nested_key_is_told_by_its_parent(repo):
    code = 'viper.SetDefault("fan.wait", 30)\nviper.SetDefault("door.wait", 30)'
    page = "Defaults:\n\n```yaml\nfan:\n  wait: 30\ndoor:\n  wait: 30\n```\n"
    found = judged(repo, page, {"a.go": go(code)}, {"a.go": ('door.wait", 30', 'door.wait", 60')})
    assert [finding["line"] for finding in found] == [7]


def test_the_aliases_of_a_flag_get_one_finding(repo):
    before = {"kiln/a.py": 'p.add_argument("--loads", "--ld", default=30)\n'}
    page = "- `--loads`, `--ld`: how many (default: 30)"
    assert errors(repo, page, before, {"kiln/a.py": LOADS}) == ["--loads"]


def test_a_finding_quotes_the_value_as_the_page_has_it(repo):
    before = {"kiln/a.py": "MAX_AGE = 60 * 1000\n"}
    [found] = judged(repo, "`MAX_AGE` is 1 minute.", before, {"kiln/a.py": ("60", "90")})
    assert found["message"].startswith("`MAX_AGE` is given as 1 minute, but this change made it 90")


@pytest.mark.parametrize(
    "page",
    [
        "`max_loads` (default 60) and `max_idle` (default 30) limit it.",
        "- `max_loads`: 30 or 60 (default)",
        "- `max_loads`: default 60 (previous default: 30)",
        "To override the defaults:\n\n```yaml\nmax_loads: 30\n```\n",
    ],
)
def test_a_page_that_was_updated_may_still_have_the_old_value(repo, page):
    assert judged(repo, page, {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS}) == []


@pytest.mark.parametrize(
    ("page", "is_stated"),
    [
        ("`MAX_TRIES` needs Python 3.", False),
        ("Step 3: edit `MAX_TRIES`.", False),
        ("`MAX_TRIES` limits them to 3.", True),
        ("It tries 3 times (`MAX_TRIES`).", True),
    ],
)
def test_a_small_number_must_be_tied_to_its_constant(repo, page, is_stated):
    found = errors(repo, page, {"kiln/a.py": "MAX_TRIES = 3\n"}, {"kiln/a.py": ("3", "5")})
    assert found == ["MAX_TRIES"] * is_stated


@pytest.mark.parametrize(("said", "count"), [("enabled", 1), ("not enabled", 0)])
def test_a_switch_that_is_denied(repo, said, count):
    before, after = {"kiln/a.py": "class A:\n    cache = True\n"}, {"kiln/a.py": ("True", "False")}
    assert len(judged(repo, f"- `cache`: {said} by default.", before, after)) == count


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("kiln/health.py", "DEFAULT_MAX_LOADS = 30\n"),
        ("kiln/health.py", 'def ping(given):\n    return given.get("max_loads", 30)\n'),
        ("config/production.yaml", "max_loads: 30\n"),
    ],
)
def test_a_helpers_value_does_not_outrank_the_public_one(repo, path, code):
    before = {"kiln/a.py": CONFIG, path: code}
    assert judged(repo, TABLE.format("`max_loads`", 30), before, {path: LOADS}) == []


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("kiln/a.py", "def start():\n    make_engine(max_loads=30)\n"),
        ("kiln/config.py", "def report():\n    max_loads = 30\n"),
        ("kiln/a.py", "print(given.max_loads or 30)\n"),
        ("a.go", go("func debug() {\n\tNew(Config{\n\t\tMaxLoads: 30,\n\t})\n}")),
    ],
)
def test_a_value_that_is_set_in_passing_only_warns(repo, path, code):
    [found] = judged(repo, TABLE.format("`max_loads`", 30), {path: code}, {path: LOADS})
    assert found["severity"] == "warning" and "only in passing" in found["message"]


TYPER = "import typer\n@app.command()\ndef fire(loads: int = {}): ...\n"


@pytest.mark.parametrize(
    ("path", "code", "edit", "name", "old"),
    [
        ("kiln/a.py", TYPER.format(30), LOADS, "--loads", 30),
        ("kiln/a.py", TYPER.format('typer.Option(30, "--loads")'), LOADS, "--loads", 30),
        ("kiln/a.py", "def f(loads=30): ...\n", "async def f(loads=60): ...\n", "loads", 30),
        ("kiln/a.py", 'n = env.int("KILN_LOADS", default=30)\n', LOADS, "KILN_LOADS", 30),
        ("config/default.yaml", "log_level: info\n", ("info", "warn"), "log_level", "info"),
        ("a.go", go('const DefaultLevel Level = "info"'), ("info", "warn"), "level", "info"),
        ("a.ts", 'class A {\n  m: "a" | "b" = "a"\n}\n', ('= "a"', '= "b"'), "m", "a"),
        ("a.js", "function f(o) {\n  const { loads = 30 } = o\n}\n", LOADS, "loads", 30),
        ("a.js", "n = parseInt(process.env.LOADS, 10) || 30\n", LOADS, "LOADS", 30),
        ("src/a.rs", "fn new() -> A {\n    Self { loads: 30 }\n}\n", LOADS, "loads", 30),
    ],
)
def test_further_ways_to_alter_a_default(repo, path, code, edit, name, old):
    assert errors(repo, TABLE.format(f"`{name}`", old), {path: code}, {path: edit}) == [name]


@pytest.mark.parametrize(
    "page",
    [
        "| Name | Default (ms) |\n|-|-|\n| `max_loads` | 30 |",
        "| Type | Name | Default |\n|-|-|-|\n| `a|b` | `max_loads` | 30 |",
        "| Name | Default | Use |\n|-|-|-|\n| `max_loads` | - | Defaults to 30. |",
        "## The `max_loads` option\n\n| Type | Default |\n|-|-|\n| int | 30 |",
    ],
)
def test_further_tables(repo, page):
    assert errors(repo, page, {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS}) == ["max_loads"]


def test_a_key_may_end_in_a_dot(repo):
    before = {"a.js": 'export default {\n  "Loading...": "Laden...",\n}\n'}
    assert judged(repo, "Loading is slow.", before, {"a.js": ("Laden", "Warten")}) == []


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.js", "this[kLoads] = loads != null ? loads : 30\n"),
        ("a.js", "const n = typeof o.loads === 'undefined' ? 30 : o.loads\n"),
        ("a.js", "class Kiln {\n  #loads = 30\n}\n"),
        (
            "a.js",
            "function normalise(opts) {\n  opts = Object.assign({\n    loads: 30\n  }, opts)\n}",
        ),
        ("a.ts", "const defaultParts: Options['_parts'] = {\n  loads: 30,\n}\n"),
        ("kiln/a.py", "def f(loads=None):\n    n = 30 if loads is None else loads\n"),
        ("kiln/a.py", "def f(loads=None):\n    n = loads if loads is not None else 30\n"),
    ],
)
def test_a_default_that_is_chosen_where_it_is_used(repo, path, code):
    assert errors(repo, TABLE.format("`loads`", 30), {path: code}, {path: LOADS}) == ["loads"]


@pytest.mark.parametrize(
    "page",
    [
        "`max_loads` (`30`)\n: How many.",
        "max_loads (=30)\n  How many.",
        "```ts\ninterface Options {\n  maxLoads?: number = 30\n}\n```\n",
        "```yaml\nmax_loads: 30\n```\n\nThe default values are shown above.",
        "\tmax_loads  int  (default 30)\n\tmax_idle   int  (default 60)\n",
        "## `static` maxLoads\n\nHow many. The default is 30.",
        "`max_loads` says how many, with the default being 30.",
    ],
)
def test_further_wordings(repo, page):
    assert len(errors(repo, page, {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS})) == 1


@pytest.mark.parametrize(("others", "count"), [((1, 2, 3, 4, 5), 1), ((1, 2, 7, 8, 9), 0)])
def test_an_example_that_copies_the_defaults_states_them(repo, others, count):
    def keys(values):
        return "".join(f"  heat{at}: {value},\n" for at, value in enumerate(values))

    code = f"const defaults = {{\n{keys(range(1, 6))}  loads: 30,\n}}\n"
    page = f"Pass any of these:\n\n```js\nfire({{\n{keys(others)}  loads: 30,\n}})\n```\n"
    assert errors(repo, page, {"a.js": code}, {"a.js": LOADS}) == ["loads"] * count


@pytest.mark.parametrize(("old", "new"), [("gas", "gas|wood"), ("gas|wood", "gas")])
@pytest.mark.parametrize("is_updated", [True, False])
def test_one_value_may_be_part_of_the_other(repo, old, new, is_updated):
    page = f'The defaults are:\n\n```yaml\nfuels: "{new if is_updated else old}"\n```\n'
    before, after = ({"kiln/a.py": f'DEFAULT_FUELS = "{value}"\n'} for value in (old, new))
    assert errors(repo, page, before, after) == ["fuels"] * (not is_updated)


def test_a_type_of_the_platform_outlives_its_declaration(repo):
    before = {"externals.d.ts": "export interface AbortSignal {\n  aborted: boolean\n}\n"}
    assert errors(repo, "Pass an `AbortSignal`.", before, {"externals.d.ts": None}) == []


def test_a_heading_and_a_key_for_one_setting_get_one_finding(repo):
    page = "## Max Loads\n\n**Default:** `30` for `max_loads`\n"
    assert len(errors(repo, page, {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS})) == 1


def test_a_bundlers_settings_are_not_the_products(repo):
    before = {"rollup.config.js": "export default minify({\n  options: { maxLoads: 30 },\n})\n"}
    assert judged(repo, "`maxLoads` defaults to 30.", before, {"rollup.config.js": LOADS}) == []


def test_a_section_about_a_function_does_not_mean_the_flag_that_feeds_it(repo):
    before = {
        "kiln/db.py": "def analyze(column, common_limit=10): ...\n",
        "kiln/cli.py": 'p.add_argument("--common-limit", default=10)\n',
    }
    page = "# Columns\n\nCall `analyze()` with:\n\n- `common_limit`: how many. Defaults to 10.\n"
    assert errors(repo, page, before, {"kiln/db.py": ("10", "25")}) == ["common_limit"]


def test_an_older_version_of_something_else_excuses_nothing(repo):
    page = "## `max_loads`\n\nDefault: `30`\n\n`max_loads` may use an older version of zlib."
    assert errors(repo, page, {"kiln/a.py": CONFIG}, {"kiln/a.py": LOADS}) == ["max_loads"]
