"""A name that one place gives up and another still offers is no error, nor a certain rename."""

import pytest

from tests.mentions.scenes import errors, judged


@pytest.mark.parametrize("holder", ["pf := root.PersistentFlags()", "set := flag.NewFlagSet(a, b)"])
def test_a_set_of_flags_in_go_may_have_any_name(repo, holder):
    line = f'\t{holder.split()[0]}.Bool("dry-run", false, "Only say it")\n'
    before = {
        "main.go": f"package main\n\nfunc main() {{\n\t{holder}\n{line}}}\n",
        "early.go": 'package main\n\nvar isDry = os.Args[1] == "--dry-run"\n',
    }
    assert errors(repo, "Run `kiln --dry-run`.", before, {"early.go": None}) == []


TOP = "export function fire(options: Heat & Timer) {}\n"
SHOW = "program.command('show')\n  .option('-c, --config', 'A file')\n"
TESTS = "#[cfg(test)]\nmod {0}_spec {{\n    fn {0}() {{}}\n}}\n"
HELD = "export interface {} {{\n  hold: 1\n  top: 1\n}}\n"


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        (
            "```js\nimport { fire } from 'kiln'\nfire({ hold: 1 })\n```",
            {"a.ts": TOP + HELD.format("Heat"), "b.ts": HELD.format("Timer")},
            {"a.ts": ("  hold: 1\n", "")},
        ),
        (
            "```js\nimport { fire } from 'kiln'\nfire({ hold: 1 })\n```",
            {"a.ts": TOP + HELD.format("Heat"), "b.ts": "export interface Heat {\n  top: 1\n}\n"},
            {"a.ts": ("Heat", "Fire")},
        ),
        (
            "Run `kiln delete pots`.",
            {
                "keys.go": 'var a = Command{Use: "keys"}\nvar b = Command{Use: "delete"}',
                "verbs.go": 'var verbs = []string{"get", "delete"}\n',
            },
            {"keys.go": ('"delete"', '"remove"')},
        ),
        (
            "Run `kiln --config a.js`.",
            {"cli.js": "meow({flags: {config: {type: 'string'}}})\n"},
            {"cli.js": "yargs.options({config: {description: 'A file'}, a2: {type: 'string'}})\n"},
        ),
        (
            "Run `kiln --color`.",
            {"a.js": "args.includes('--color')\n", "b.js": "const all = [{ long: 'color' }]\n"},
            {"a.js": "\n"},
        ),
        (
            "- `stopEarly`: a callback",
            {"a.js": "function page(f) {\n  const stopEarly = () => {}\n  f(stopEarly)\n}\n"},
            {"a.js": "function page(f) {}\n"},
        ),
        (
            "```js\nclass A {\n  async init(a) {\n  }\n}\n```\n\n```js\nthis.init(1)\n```",
            {"a.js": "export class Plugins {\n  init(all) {\n    return all\n  }\n}\n"},
            {"a.js": ("init", "start")},
        ),
        (
            "```ini\n[log]\nfile_name = a\nmax_bytes = 1\ntime_format = b\n```",
            {
                "kiln/a.py": "class Log:\n    def __init__(self, time_format):\n"
                "        self.file_name = 1\n        self.max_bytes = 1\n"
                "        self.time_format = time_format\n"
            },
            {"kiln/a.py": ("self.time_format", "self._format")},
        ),
        (
            "```yaml\nb:\n  hold: 1\n  top: 1\n  low: 1\n```",
            {
                p: HELD.format(f"I{p[0].upper()}ake").replace("top", "low: 1\n  top")
                for p in ("a.ts", "b.ts")
            },
            {"a.ts": ("  hold: 1\n", "")},
        ),
        (
            "```js\nimport { fire } from 'kiln'\nfire({ hold: true })\n```",
            {"a.js": "export const fire = ({\n  top,\n  hold = true,\n}) => top\n"},
            {"a.js": ("  hold = true", "  // It waits\n  hold = !top")},
        ),
        (
            "```js\nimport { pgp } from '@kiln/pgp'\npgp.verify(a)\n```",
            {"a.js": "export function verify(a) {}\n"},
            {"a.js": "\n"},
        ),
        (
            "### `work(name, handler)`\n\n- `handler`: a function",
            {
                "a.d.ts": "declare class Kiln {\n  work<T>(name: T, handler: Go): void\n}\n",
                "a.js": "class Boss {\n  async work (name, ...args) {\n  }\n}\n",
            },
            {"a.d.ts": None},
        ),
        (
            "As of `v1.7.3-rc`, it fires.",
            {"a.go": 'package a\nvar appVersion = "v1.7.3-rc"\n'},
            {"a.go": ("3-rc", "4")},
        ),
        (
            "`(TODO: add a link)`, `TODO`",
            {"src/a.rs": "pub fn fire() {\n    pub struct TODO;\n}\n"},
            {"src/a.rs": ("    pub struct TODO;\n", "")},
        ),
        (
            "```python\nfrom kiln import cell\ncell(txt=1)\n```",
            {"kiln/__init__.py": "def cell(txt): ...\n"},
            {"kiln/__init__.py": "@support_old_txt_arg\ndef cell(text): ...\n"},
        ),
        (
            "Read `$HEAT_NOW`.",
            {"kiln/a.py": 'env = {"HEAT_NOW": 1}\nrun(env)\n'},
            {"kiln/a.py": 'env = {"heat_now": 1}\nrun({k.upper(): env[k] for k in env})\n'},
        ),
        (
            "```yaml\novens:\n  big:\n    hold: 1\n    top: 1\n    low: 1\n```",
            {f"{n}.ts": HELD.format(n).replace("top", "low: 1\n  top") for n in ("Fan", "Oven")},
            {"Fan.ts": ("  hold: 1\n", "")},
        ),
        (
            "Run `make verify`.",
            {"Makefile": "include a.mk\n", "a.mk": "verify:\n\techo\n"},
            {"Makefile": "include node_modules/make/index.mk\n", "a.mk": None},
        ),
        (
            "Run `make verify`.",
            {"Makefile": "verify:\n\techo\n"},
            {"Makefile": "include Makefile.common\n", "Makefile.common": "%: common-% ;\n"},
        ),
        (
            "Read `last_login`.",
            {"kiln/south_migrations/0001_a.py": "models = {'last_login': 1}\n"},
            {"kiln/south_migrations/0001_a.py": None},
        ),
        (
            "Call `Oven.hold`.",
            {"a.d.ts": HELD.format("Heat") + "export type Oven = {\n  hold: 1\n}\n"},
            {"a.d.ts": ("= {\n  hold: 1\n}", "= {\n  low: 1\n} & Heat")},
        ),
        (
            "Run `kiln fire --config a`.",
            {
                "cli.js": SHOW
                + "program.command('fire')\n  .option('-c, --config [file]', 'A file')\n"
            },
            {
                "cli.js": "const one = { flag: '-c, --config [file]' }\n"
                + SHOW
                + "program.command('fire')\n  .option(one.flag, 'A file')\n"
            },
        ),
        (
            "Give `minItems`.",
            {"a.ts": "export const schema = {\n  type: 'array',\n  minItems: 1,\n}\n"},
            {"a.ts": ("  minItems: 1,\n", "")},
        ),
        (
            "To change the defaults:\n\n```yaml\nhold: 1\ntop: 1\nlow: 1\n```",
            {
                "a.js": "const defaults = {\n  hold: 1,\n  top: 1,\n  low: 1,\n}\n",
                "b.js": "export const wait = ({ hold }) => hold\n",
            },
            {"a.js": ("  hold: 1,\n", "")},
        ),
        (
            "- `hook_fire`: called first",
            {"a.js": "function hook_fire() {}\n", "b.js": "run('fire', p[`hook_${name}`])\n"},
            {"a.js": None},
        ),
        (
            "Call `Oven.hold`.",
            {"a.d.ts": "export type Oven = {\n  hold: 1\n}\n"},
            {"a.d.ts": ("hold: 1", "[K in 'hold']: 1")},
        ),
        (
            "```rust\nassert_hot(1);\n```",
            {"src/a.rs": TESTS.format("a") + TESTS.format("assert_hot")},
            {"src/a.rs": TESTS.format("a")},
        ),
        (
            "- `top_heat`: a column",
            {
                "src/a.rs": "pub fn top_heat() {}\n",
                "src/b.rs": '#[text = ["top_heat"]]\nstruct A;\n',
            },
            {"src/a.rs": None},
        ),
        (
            "```yaml\napiVersion: v1\nprobe:\n  httpGet: a\n```",
            {"a.go": "package a\n\nfunc httpGet() {}\n"},
            {"a.go": "package a\n"},
        ),
        ("Never call `open(a).read(1)`.", {"kiln/a.py": "def read(): ...\n"}, {"kiln/a.py": "\n"}),
        (
            "Save the following to `app/pot.rs`:",
            {"docs/app/pot.rs": "\n"},
            {"docs/app/pot.rs": None},
        ),
        ("```sh\n./bin/kiln run\n```", {"bin/kiln": "\x7fELF\0"}, {"bin/kiln": None}),
        (
            "`JSON_AS_ASCII` defaults to `True`.",
            {"kiln/a.py": 'DEFAULTS = {"JSON_AS_ASCII": True}\n'},
            {"kiln/a.py": 'DEFAULTS = {"JSON_AS_ASCII": None}\nensure_ascii = True\n'},
        ),
    ],
)
def test_what_the_code_still_offers_in_another_place_is_no_error(repo, page, before, after):
    assert errors(repo, page, before, after) == []


def test_a_folder_with_a_setup_script_has_extras_of_its_own(repo):
    manifest = '[project]\nname = "kiln"\n[project.optional-dependencies]\ndev = []\n'
    before = {"pyproject.toml": manifest, "plugin/setup.py": "setup()\n"}
    after = {"pyproject.toml": ("dev", "gas")}
    assert judged(repo, "Run `pip install -e .[dev]`.", before, after, "plugin/README.md") == []


def test_two_flags_are_not_alike_for_their_dashes(repo):
    code = "const a = arg({\n  '--scope': Boolean,\n  '-s': '--scope',\n})\n// --scope is off\n"
    after = code.replace("'--scope'", "'--script-mode'").replace("--scope is", "It is")
    [finding] = judged(repo, "Run `kiln --scope`.", {"bin.js": code}, {"bin.js": after})
    assert "renamed" not in finding["message"]


def test_a_flag_is_not_rewritten_as_its_opposite(repo):
    code = 'parser.add_argument("--status-codes", action="store_true")\n'
    after = {"kiln/cli.py": ("--status", "--no-status")}
    [finding] = judged(repo, "Run `kiln --status-codes`.", {"kiln/cli.py": code}, after)
    assert "`--no-status-codes` may have taken its place" in finding["message"]


def test_one_new_field_is_not_the_new_name_of_two(repo):
    field = "    pub {0}: Row,\n"
    code = "pub struct Header {{\n{0}}}\nfn copy(a: Header) {{\n{1}}}\n"
    use = "    show(a.{0});\n    keep(a.{0});\n    drop(a.{0});\n"
    old, new = (
        code.format(*("".join(map(part.format, names)) for part in (field, use)))
        for names in (["bottom_left", "bottom_center"], ["rows"])
    )
    found = judged(repo, "`bottom_left`, `bottom_center`", {"src/a.rs": old}, {"src/a.rs": new})
    assert len(found) == 2 and not any("renamed" in finding["message"] for finding in found)


def test_a_link_that_shows_its_path_is_one_finding_and_is_mended_whole(repo):
    code = "def fire():\n    return 1\n"
    after = {"kiln/oven.py": None, "kiln/stove.py": code}
    assert (
        len(judged(repo, "[`kiln/oven.py`](../kiln/oven.py)", {"kiln/oven.py": code}, after)) == 1
    )
    repo.run("fix")
    assert "[`kiln/stove.py`](../kiln/stove.py)" in repo.read("docs/guide.md")


def test_a_drawing_of_the_readers_project_names_no_file_of_this_one(repo):
    page = "```\n.\n├── my_module\n└── examples\n    └── intro.txt\n```\n"
    before = {"examples/intro.txt": "a\n", "examples/b.txt": "b\n"}
    assert judged(repo, page, before, {"examples/intro.txt": None}, "README.md") == []
