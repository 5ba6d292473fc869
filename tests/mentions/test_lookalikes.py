"""Words that only look like what a change removed, and the changes that do break such a page."""

import pytest

from tests.mentions.scenes import GO, NPM, block, errors

PREFIXED = {"kiln/env.py": 'name = "KILN_" + key\n'}
VARIABLE = "Set `KILN_OVEN_USE_GAS_FLAME` to use gas flame."
READS = 'heat = config.get("oven.use-gas-flame")\n'
CLIENT = (
    "package {0}\n\ntype {1} struct{{}}\n\nfunc (c *{1}) LoadInfo(id string) int {{ return 1 }}\n"
)
UPSTREAM = 'package api\n\ntype Upstream struct {\n\tName string `json:"service_name"`\n}\n'
FLAGS = """\
package main

import "github.com/spf13/pflag"

func add(fs *pflag.FlagSet) {
\tfs.StringVar(&door, "door", "", "The door.")
\tfs.StringVar(&format, "logging-format", "text", "The format.")
}
"""
DROPPED = '\tfs.StringVar(&format, "logging-format", "text", "The format.")\n'
HANDED = FLAGS.replace(DROPPED, "\tlogs.AddFlags(fs)\n").replace(
    "\n\nfunc", '\nimport "k8s.io/component-base/logs"\n\nfunc'
)
SERVER = "export class Server {\n  public kilnApp = 1\n}\n"
VALUES = "serviceAccount:\n  automount: true\n"
CHART = {"charts/kiln/Chart.yaml": "name: kiln\n", "charts/kiln/values.yaml": VALUES}
TABLE = "| Key | Default |\n|---|---|\n| `serviceAccount.automount` | `true` |\n"
GLAZE = "export function mixGlaze() {}\n"
ROWS = (
    "const FLAGS = {\n  slow: {\n    description: 'Fire slowly',\n    type: 'boolean',\n  },\n};\n"
)
YARGS = "import yargs from 'yargs';\nyargs().options(FLAGS).option('host', {});\n"
METRIC = {"kiln/metrics.py": 'fired = Counter("kiln_loads_total", "Loads.")\n'}
VENT = 'package cmd\n\nvar flag = &cli.BoolFlag{\n\tName: "no-vent",\n}\n'
COOLING = "class Cooling:\n    def run(self):\n        return 1\n"
NAMED = 'import "github.com/spf13/cobra"\n\nconst (\n' + "".join(
    f'\tflag{name.title()} = "{name}"\n' for name in ("vent", "door", "cone", "soak")
)
NAMED += ")\n"
HARMLESS = {
    "a table of flags in a file of its own": (
        "Run `kiln --slow`.",
        {**NPM, "lib/cli.js": YARGS + ROWS},
        {"lib/cli.js": YARGS, "lib/flags.js": "export " + ROWS},
    ),
    "a flag whose constant moves to a file of its own": (
        "Run `kiln --vent`.",
        {**GO, "cmd/root.go": NAMED},
        {
            "cmd/root.go": ('\tflagVent = "vent"\n', ""),
            "cmd/names.go": 'const (\n\tflagVent = "vent"\n)\n',
        },
    ),
    "a key in an example of code, with a word that was a choice": (
        block("js", "const todo = {\n  status: 'pending',\n}"),
        {**NPM, "src/a.ts": "type Load = {\n  status: 'pending' | 'fired' | 'cracked'\n}\n"},
        {"src/a.ts": ("'pending' | ", "")},
    ),
    "types in a folder that is named after a dependency": (
        "It throws `ScriptTimeoutError`.",
        {
            "package.json": '{"name": "kiln", "dependencies": {"web-driver": "1"}}',
            "lib/web-driver/index.d.ts": "export class ScriptTimeoutError {}\n",
        },
        {"lib/web-driver/index.d.ts": None},
    ),
    "a method that React asks for": (
        "It starts in `componentWillMount()`.",
        {**NPM, "src/a.js": "export class Form {\n  componentWillMount() {}\n}\n"},
        {"src/a.js": ("component", "UNSAFE_component")},
    ),
    "a method that is called as a lost function of Go's was": (
        "Call `data.Identifier()`.",
        {**GO, "pkg/util/a.go": "package util\n\nfunc Identifier() {}\n"},
        {"pkg/util/a.go": "package util\n"},
    ),
    "a crate that now has a repository of its own": (
        "It reads a `GlazeRecipe`.",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n[dependencies]\nglazes = "1"\n',
            "glazes/Cargo.toml": '[package]\nname = "glazes"\n',
            "glazes/src/lib.rs": "pub struct GlazeRecipe;\n",
        },
        {"glazes/Cargo.toml": None, "glazes/src/lib.rs": None},
    ),
    "a string in a folder of examples": (
        block("python", "Client('session_name')"),
        {"kiln_examples/a.py": "session_name = 'a'\n"},
        {"kiln_examples/a.py": "\n"},
    ),
    "a page of codes for what is deprecated": (
        "`mixGlaze` is deprecated.",
        {**NPM, "src/a.js": GLAZE},
        {"src/a.js": "\n"},
        "docs/deprecation-codes.md",
    ),
    "a flag with an inverse": (
        "Run `kiln --no-vent`.",
        {**GO, "cmd/a.go": VENT},
        {"cmd/a.go": VENT.replace("BoolFlag", "BoolWithInverseFlag").replace("no-", "")},
    ),
    "a metric whose prefix is now a namespace": (
        "`kiln_loads_total` counts the loads.",
        METRIC,
        {"kiln/metrics.py": 'fired = Counter("loads_total", "Loads.", namespace="kiln")\n'},
    ),
    "a key of a workflow": (
        "```yml\non: push\njobs:\n  test:\n    strategy:\n      fail-fast: false\n```\n",
        {**NPM, "src/a.ts": SERVER.replace("kilnApp", "failFast")},
        {"src/a.ts": ("failFast", "bail")},
    ),
    "a test runner's report": (
        "## With `mixGlaze()`\n",
        {**NPM, "src/a.js": GLAZE},
        {"src/a.js": ("mixGlaze", "blendGlaze")},
        "test/firing/snapshots/fire.js.md",
    ),
    "a function in a stack trace of Node's": (
        "```js\nError: cracked\n    at mixGlaze (/app/kiln/a.js:6:1)\n```\n",
        {**NPM, "src/a.js": GLAZE},
        {"src/a.js": ("mixGlaze", "blendGlaze")},
    ),
    "a module in a line of a log": (
        "It prints::\n\n  [2020-01-02 10:11:12,062] [7] [kiln.cooling.Cooling] [INFO] run('a')\n",
        {"kiln/cooling.py": COOLING},
        {"kiln/cooling.py": None, "kiln/_cooling.py": COOLING},
        "docs/guide.rst",
    ),
    "a key that other code still reads": (
        VARIABLE,
        {**PREFIXED, "kiln/a.py": READS, "kiln/b.py": READS},
        {"kiln/a.py": "\n"},
    ),
    "a variable that is called as a private type is": (
        '```go\ninfo := client.LoadInfo("a")\n```\n',
        {**GO, "a/a.go": CLIENT.format("a", "client"), "b/b.go": CLIENT.format("b", "Client")},
        {"a/a.go": ("LoadInfo", "loadInfo")},
    ),
    "a variable of nginx": (
        "```yaml\nsnippet: |\n  proxy_set_header to $service_name.local;\n```\n",
        {**GO, "api/a.go": UPSTREAM},
        {"api/a.go": ("service_name", "serviceName")},
    ),
    "a type of JavaScript's own": (
        'Use `Symbol("door")`.',
        {**NPM, "src/globals.d.ts": "interface Symbol {\n  toString(): string\n}\n"},
        {"src/globals.d.ts": None},
    ),
    "the reader's entry point": (
        "Wrap our application in `src/index.js`.",
        {**NPM, "src/index.js": GLAZE},
        {"src/index.js": None, "src/index.ts": GLAZE},
    ),
    "a header of HTTP": (
        "It sends `Access-Control-Allow-Origin`.",
        {**NPM, "lib/a.js": "res.setHeader('Access-Control-Allow-Origin', '*')\n"},
        {"lib/a.js": "\n"},
    ),
    "what an example exports": (
        "```js\nexports.kilnApp = (req, res) => {}\n```\n",
        {**NPM, "src/a.ts": SERVER},
        {"src/a.ts": ("kilnApp", "door")},
    ),
    "a flag that a library now adds": (
        "Run `kiln --logging-format json`.",
        {**GO, "main.go": FLAGS},
        {"main.go": HANDED},
    ),
    "another chart's values": (
        TABLE,
        {**CHART, "examples/chat/Chart.yaml": "name: chat\n", "examples/chat/values.yaml": VALUES},
        {"charts/kiln/values.yaml": ("true", "false")},
        "examples/chat/README.md",
    ),
    "a library that only the bundle had": (
        "Pass `mixGlaze()`.",
        {**NPM, "dist/kiln.js": GLAZE},
        {"dist/kiln.js": None},
    ),
}
BROKEN = {
    "a function in a folder that only starts as one of tests does": (
        "mixGlaze",
        "Call `mixGlaze()`.",
        {**NPM, "src/test-driver/a.js": GLAZE},
        {"src/test-driver/a.js": "\n"},
    ),
    "a function, while its crate passes on all of its own module": (
        "mix_glaze",
        "Call `mix_glaze()`.",
        {"src/lib.rs": "pub fn mix_glaze() {}\n", "src/ovens.rs": "pub fn fire() {}\n"},
        {"src/lib.rs": "pub use ovens::*;\n"},
    ),
    "a flag between two quoted values": (
        "--logging-format",
        block("sh", 'kiln --door="a" fire --logging-format="json"'),
        {**GO, "main.go": FLAGS},
        {"main.go": (DROPPED, "")},
    ),
    "a flag among the options of a directive": (
        "--logging-format",
        ".. kiln-opt::\n    :switch: --logging-format\n\n    The format.\n",
        {**GO, "main.go": FLAGS},
        {"main.go": (DROPPED, "")},
        "docs/a.rst",
    ),
    "a key that is cut into a table and a key": (
        "oven_heat",
        "- `oven_heat`: how hot\n",
        {"kiln/a.py": 'heat = settings["oven_heat"]\n'},
        {"kiln/a.py": 'heat = settings["oven"]["heat"]\n'},
    ),
    "a metric that loses its prefix": (
        "kiln_loads_total",
        "`kiln_loads_total` counts the loads.",
        METRIC,
        {"kiln/metrics.py": ("kiln_", "")},
    ),
    "the last reader of a key": (
        "KILN_OVEN_USE_GAS_FLAME",
        VARIABLE,
        {**PREFIXED, "kiln/a.py": READS},
        {"kiln/a.py": "\n"},
    ),
    "the only type with the method": (
        "LoadInfo",
        '```go\ninfo := client.LoadInfo("a")\n```\n',
        {**GO, "a/a.go": CLIENT.format("a", "client")},
        {"a/a.go": ("LoadInfo", "Info")},
    ),
    "the entry point in a page for contributors": (
        "src/index.js",
        *HARMLESS["the reader's entry point"],
        "CONTRIBUTING.md",
    ),
    "a flag that nothing adds": (
        "--logging-format",
        "Run `kiln --logging-format json`.",
        {**GO, "main.go": FLAGS},
        {"main.go": (DROPPED, "")},
    ),
    "the chart's own README": (
        "automount",
        TABLE,
        CHART,
        {"charts/kiln/values.yaml": ("true", "false")},
        "charts/kiln/README.md",
    ),
    "a bundle that is built again only for a release": (
        "mixGlaze",
        "Call `mixGlaze()`.",
        {**NPM, "src/a.js": GLAZE, "dist/kiln.js": GLAZE},
        {"src/a.js": ("mixGlaze", "blendGlaze")},
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_a_lookalike_is_no_error(repo, case):
    assert errors(repo, *HARMLESS[case]) == []


@pytest.mark.parametrize("case", BROKEN)
def test_the_thing_itself_is_an_error(repo, case):
    name, *scene = BROKEN[case]
    assert errors(repo, *scene) == [name]


def test_sources_in_a_folder_called_dist(repo):
    code = "export function normalCdf(x) {\n  return erf(x) / 2\n}\n"
    after = {"lib/normal.js": None, "lib/dist/normal.js": code}
    assert errors(repo, "Call `normalCdf(0)`.", {**NPM, "lib/normal.js": code}, after) == []


def test_a_key_of_conf_that_is_now_passed_on_whole(repo):
    code = (
        "import Pool from 'tinypool'\n"
        "export const run = conf => new Pool({maxThreads: conf.maxThreads});\n"
    )
    before = {
        "package.json": '{"name": "kiln", "dependencies": {"tinypool": "1"}}',
        "lib/a.js": code,
    }
    assert (
        errors(
            repo,
            "- `maxThreads`: how many.\n",
            before,
            {"lib/a.js": ("{maxThreads: conf.maxThreads}", "conf")},
        )
        == []
    )


def test_a_quoted_script_of_another_folder(repo):
    before = {
        "package.json": '{"name": "kiln", "scripts": {\n"dev": "node a.js",\n"test": "tap"\n}}\n'
    }
    page = block("sh", 'npx concurrently "npm run dev --prefix ../my-app" "npm test"')
    assert (
        errors(repo, page, before, {"package.json": ('"dev": "node a.js",\n', "")}, "README.md")
        == []
    )


def test_a_program_that_pnpm_runs_is_no_script_although_it_is_given_the_word_run(repo):
    manifest = '{"name": "kiln", "scripts": {"a": "b"}, "devDependencies": {"vitest": "1"}}'
    repo.commit(
        {"package.json": manifest, "AGENTS.md": "Try `pnpm vitest run` and `pnpm run b`.\n"}
    )
    (found,) = repo.findings("--all", rule="mention-")
    assert "`b`" in found["message"]


def test_a_module_that_a_build_writes_is_not_missing(repo):
    page = block("python", "from kiln import cones\nfrom kiln import shelves")
    files = {"kiln/__init__.py": "", ".gitignore": "/kiln/cones/\n", "docs/a.md": page}
    (found,) = repo.commit(files).findings("--all", rule="mention-")
    assert "`shelves`" in found["message"]
