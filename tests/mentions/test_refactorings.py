"""Changes that look like a removal, and leave the page right."""

import pytest

from tests.mentions.scenes import errors

HARMLESS = {
    "a level's name": (
        "Run `kiln --verbose`.",
        {
            "kiln/cli.py": "def main(args):\n"
            "    opts = parse(args)\n"
            '    level = "verbose"\n'
            "    return opts.verbose\n"
        },
        {"kiln/cli.py": ('"verbose"', '"debug"')},
        "docs/guide.md",
    ),
    "a flag that minimist takes undeclared": (
        "Run `kiln --verbose`.",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "cli.js": "const argv = require('minimist')(process.argv.slice(2), {\n"
            "  boolean: [\n"
            "    'verbose',\n"
            "  ],\n"
            "})\n"
            "if (argv.verbose) log()\n",
        },
        {
            "cli.js": "const argv = require('minimist')(process.argv.slice(2))\n"
            "if (argv.verbose) log()\n"
        },
        "docs/guide.md",
    ),
    "a default argument": (
        "Run `kiln pyproject` or `kiln src`.",
        {
            "kiln/cli.py": "import sys\n"
            "def main():\n"
            '    root = "src"\n'
            "    lint(sys.argv[1:] or [root])\n"
        },
        {"kiln/cli.py": ('"src"', '"."')},
        "docs/guide.md",
    ),
    "a folder to skip": (
        "```sh\nkiln tests\n```\n",
        {
            "kiln/cli.py": "import sys\n"
            "SKIP = [\n"
            '    "tests",\n'
            '    "venv",\n'
            "]\n"
            "def main():\n"
            "    lint(sys.argv[1:])\n"
        },
        {"kiln/cli.py": ('    "tests",\n', "")},
        "docs/guide.md",
    ),
    "a table as keywords": (
        "Run `kiln dump`.",
        {"kiln/cli.py": 'ACTIONS = {\n    "dump": a,\n    "load": b,\n}\n'},
        {"kiln/cli.py": "ACTIONS = dict(\n    dump=a,\n    load=b,\n)\n"},
        "docs/guide.md",
    ),
    "a table as entry points": (
        "Run `kiln dump`.",
        {"kiln/cli.py": 'ACTIONS = {\n    "dump": "a:b",\n    "load": "a:c",\n}\n'},
        {
            "kiln/cli.py": 'ACTIONS = entry_points(group="kiln.commands")\n',
            "pyproject.toml": "[project]\n"
            'name = "kiln"\n'
            "[project.scripts]\n"
            'kiln = "kiln.cli:main"\n'
            '[project.entry-points."kiln.commands"]\n'
            'dump = "a:b"\n'
            'load = "a:c"\n',
        },
        "docs/guide.md",
    ),
    "a table as methods": (
        "Run `kiln dump`.",
        {
            "kiln/cli.py": "class C:\n"
            "    def do_dump(self): ...\n"
            "    def run(self, n):\n"
            "        t = {\n"
            '            "dump": self.do_dump,\n'
            "        }\n"
            "        t[n]()\n"
        },
        {
            "kiln/cli.py": "class C:\n"
            "    def do_dump(self): ...\n"
            "    def run(self, n):\n"
            '        getattr(self, "do_" + n)()\n'
        },
        "docs/guide.md",
    ),
    "a keyword for a library": (
        "# Options\n"
        "\n"
        "Passed on to requests:\n"
        "\n"
        "- `allow_redirects`: a\n"
        "- `cert_file`: a\n"
        "- `max_retries`: a\n"
        "- `pool_size`: a\n",
        {
            "kiln/a.py": "import requests\n"
            "def get(u, **kw):\n"
            "    return requests.get(u, allow_redirects=True, cert_file=1, "
            "max_retries=2,\n"
            "        pool_size=10, **kw)\n"
        },
        {"kiln/a.py": ("pool_size=10, ", "")},
        "docs/guide.md",
    ),
    "options taken all at once": (
        "# Options\n\n- `max_heat`: a\n- `min_heat`: a\n- `hold_time`: a\n- `cool_rate`: a\n",
        {
            "kiln/a.py": "def f(o):\n"
            "    return dict(a=o.max_heat, b=o.min_heat, "
            "c=o.hold_time,\n"
            "       d=o.cool_rate)\n"
        },
        {"kiln/a.py": "def f(o):\n    return vars(o)\n"},
        "docs/guide.md",
    ),
    "the syntax of an include": (
        'To show a file of your project, write `--8<-- "setup.py"`.\n',
        {"setup.py": "x=1\n"},
        {"setup.py": None},
        "docs/guide.md",
    ),
    "a file as a block's title": (
        "Create this file in your app:\n"
        "\n"
        '```js file="src/index.js"\n'
        'import kiln from "kiln"\n'
        "```\n",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "src/index.js": "export default 1\n",
        },
        {"src/index.js": None, "src/index.ts": "export default 1\n"},
        "docs/guide.md",
    ),
    "a path as a block's title": (
        "Add this to your project:\n\n```js file=eslint.config.js\nexport default []\n```\n",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "eslint.config.js": "export default []\n",
        },
        {"eslint.config.js": None, "eslint.config.mjs": "export default []\n"},
        "docs/guide.md",
    ),
    "an included region": (
        "<!--@include: ./part.md#usage-->\n",
        {"docs/part.md": "## Usage\n\n<!-- #region usage -->\nhi\n<!-- #endregion usage -->\n"},
        {"docs/part.md": ("## Usage", "## How to")},
        "docs/guide.md",
    ),
    "another base for snippets": (
        '--8<-- "examples/fire.py"\n',
        {"examples/fire.py": "print(1)\n", "mkdocs.yml": "base_path: [.]\n"},
        {
            "examples/fire.py": None,
            "snippets/examples/fire.py": "print(1)\n",
            "mkdocs.yml": "base_path: [snippets]\n",
        },
        "docs/guide.md",
    ),
    "a link's label with a dot": (
        "See [the docs][kiln.io].\n\n[kiln.io]: https://kiln.io\n",
        {"kiln/io.py": "def a(): ...\n"},
        {"kiln/io.py": None, "kiln/files.py": "def a(): ...\n"},
        "docs/guide.md",
    ),
    "the reader's type": (
        "Define your model:\n\n```go\ntype User struct {\n\tID int\n\tName string\n}\n```\n",
        {
            "go.mod": "module github.com/a/kiln\n",
            "internal/auth/user.go": "package auth\n"
            "\n"
            "type User struct {\n"
            "\tID int\n"
            "\tName string\n"
            "\tToken string\n"
            "}\n",
        },
        {"internal/auth/user.go": ("User", "Account")},
        "docs/guide.md",
    ),
    "a field of the reader's type": (
        "Define your model:\n\n```go\ntype Config struct {\n\tHost string\n\tPort int\n}\n```\n",
        {
            "go.mod": "module github.com/a/kiln\n",
            "internal/srv/c.go": "package srv\n"
            "\n"
            "type Config struct {\n"
            "\tHost string\n"
            "\tPort int\n"
            "\tToken string\n"
            "}\n",
        },
        {"internal/srv/c.go": ("\tHost string\n\tPort int\n", "\tAddr string\n")},
        "docs/guide.md",
    ),
    "a field that is now inherited": (
        "```ts\ninterface Options {\n  top: number\n  low: number\n  hold: boolean\n}\n```\n",
        {
            "package.json": '{"name":"kiln","dependencies":{"got":"1"}}',
            "a.ts": "export interface Options {\n"
            "  top: number\n"
            "  low: number\n"
            "  hold: boolean\n"
            "}\n",
        },
        {
            "a.ts": "import type {Base} from 'got'\n"
            "export interface Options extends Base {\n"
            "  top: number\n"
            "  low: number\n"
            "}\n"
        },
        "docs/guide.md",
    ),
    "a star import": (
        "Run `uvicorn` with `kiln/app.py:create_app`.",
        {"kiln/app.py": "def create_app(): ...\n"},
        {"kiln/app.py": "from .factory import *\n", "kiln/factory.py": "def create_app(): ...\n"},
        "docs/guide.md",
    ),
    "a star export": (
        "See `src/index.ts#fire`.",
        {"src/index.ts": "export function fire() {}\n"},
        {"src/index.ts": "export * from './oven'\n", "src/oven.ts": "export function fire() {}\n"},
        "docs/guide.md",
    ),
    "a test in a base class": (
        "`pytest tests/test_a.py::TestOven::test_fire`",
        {"tests/test_a.py": "class TestOven:\n    def test_fire(self): ...\n"},
        {
            "tests/test_a.py": "from .base import Base\nclass TestOven(Base):\n    pass\n",
            "tests/base.py": "class Base:\n    def test_fire(self): ...\n",
        },
        "docs/guide.md",
    ),
    "the reader's app.py": (
        "```sh\nkiln run app.py:main\n```\n",
        {"kiln/app.py": "def main():\n    x = 1\n    y = x + 2\n    return y\n"},
        {"kiln/app.py": ("main", "start")},
        "docs/guide.md",
    ),
    "help for a registered function": (
        "Run `kiln dump`.",
        {
            "kiln/cli.py": "import typer\nfrom .a import dump\napp.command()(dump)\n",
            "kiln/a.py": "def dump(): ...\n",
        },
        {"kiln/cli.py": "import typer\nfrom . import a\napp.command()(a.dump)\n"},
        "docs/guide.md",
    ),
    "a registered function's module": (
        "Run `kiln dump`.",
        {
            "kiln/cli.py": "import typer\nfrom .a import dump\napp.command()(dump)\n",
            "kiln/a.py": "def dump(): ...\n",
        },
        {"kiln/cli.py": ("command()", 'command(help="Dump it")')},
        "docs/guide.md",
    ),
    "a named export for oclif": (
        "Run `kiln dump`.",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "src/commands/dump.ts": "export default class Dump extends Command {}\n",
        },
        {"src/commands/dump.ts": "export class Dump extends Command {}\n"},
        "docs/guide.md",
    ),
    "another base for oclif": (
        "Run `kiln dump`.",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "src/commands/dump.ts": "export default class Dump extends Command {}\n",
        },
        {"src/commands/dump.ts": "export default class Dump extends Base {}\n"},
        "docs/guide.md",
    ),
    "a key for citty": (
        "Run `kiln dump`.",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "src/a.ts": "export default defineCommand({\n"
            "  meta: {\n"
            "    name: 'dump',\n"
            "    description: 'x',\n"
            "  },\n"
            "})\n",
            "src/main.ts": "runMain(defineCommand({subCommands: {dump: () => import('./a')}}))\n",
        },
        {"src/a.ts": ("    name: 'dump',\n", "")},
        "docs/guide.md",
    ),
    "a flattened field": (
        "- `host`: a\n- `port`: b\n- `timeout`: c\n",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n',
            "src/a.rs": "pub struct Conf {\n"
            "    pub host: A,\n"
            "    pub port: A,\n"
            "    pub timeout: A,\n"
            "}\n",
            "src/b.rs": "pub struct Limits {\n    pub timeout: A,\n}\n",
        },
        {"src/a.rs": ("    pub timeout: A", "    #[serde(flatten)]\n    pub limits: Limits")},
        "docs/guide.md",
    ),
    "options that are passed on": (
        "Options that are passed to `redis.Redis`:\n\n- `host`: a\n- `port`: b\n- `timeout`: c\n",
        {
            "kiln/a.py": "class Conn:\n    host: str\n    port: int\n    timeout: int\n",
            "kiln/b.py": "def wait(timeout): ...\n",
        },
        {"kiln/a.py": ("    timeout: int\n", "")},
        "docs/guide.md",
    ),
    "a key of Docker Compose": (
        "Run it with Compose:\n"
        "\n"
        "```yaml\n"
        "services:\n"
        "  kiln:\n"
        "    image: kiln\n"
        "    ports: [80]\n"
        "    volumes: [a]\n"
        "```\n",
        {
            "go.mod": "module github.com/a/kiln\n",
            "a.go": "package a\n"
            "\n"
            "type Container struct {\n"
            "\tImage string\n"
            "\tPorts string\n"
            "\tVolumes string\n"
            "}\n",
        },
        {"a.go": ("Volumes", "Mounts")},
        "docs/guide.md",
    ),
    "properties as one object": (
        "```jsx\nimport { Shelf } from 'kiln'\n<Shelf width={1} depth=\"a\" />\n```\n",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "a.jsx": "export function Shelf({ width, depth }) { return depth }\n",
        },
        {"a.jsx": "export function Shelf(props) { return props.depth }\n"},
        "docs/guide.md",
    ),
    "another layout of Cargo.toml": (
        "```sh\ncargo run --example glaze\n```\n",
        {
            "Cargo.toml": "[package]\n"
            'name = "kiln"\n'
            "[[example]]\n"
            'name = "glaze"\n'
            'path = "demo/a.rs"\n'
        },
        {
            "Cargo.toml": "[package]\n"
            'name = "kiln"\n'
            "[[example]]\n"
            '  name = "glaze"\n'
            '  path = "demo/a.rs"\n'
        },
        "docs/guide.md",
    ),
    "a comment in Cargo.toml": (
        "```sh\ncargo run --example glaze\n```\n",
        {
            "Cargo.toml": "[package]\n"
            'name = "kiln"\n'
            "[[example]]\n"
            'name = "glaze"\n'
            'path = "demo/a.rs"\n'
        },
        {"Cargo.toml": ("[[example]]", "[[example]] # needs gas")},
        "docs/guide.md",
    ),
    "another package's feature": (
        "```sh\ncd examples/web\ncargo run --features gas\n```\n",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n[features]\ngas = []\nwood = []\n',
            "examples/web/Cargo.toml": '[package]\nname = "web"\n[features]\ngas = []\n',
        },
        {"Cargo.toml": ("gas = []\n", "")},
        "README.md",
    ),
    "the reader's program": (
        "In your own project, create `src/bin/server.rs` and run:\n"
        "\n"
        "```sh\n"
        "cargo run --bin server\n"
        "```\n",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n',
            "examples/demo/Cargo.toml": '[package]\nname = "demo"\n',
            "examples/demo/src/bin/server.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        {
            "examples/demo/src/bin/server.rs": None,
            "examples/demo/src/bin/backend.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        "docs/guide.md",
    ),
    "the reader's cmd/server": (
        "```sh\nkiln new myapp\ncd myapp\ngo run ./cmd/server\n```\n",
        {"go.mod": "module github.com/a/kiln\n", "cmd/server/main.go": "package main\n"},
        {"cmd/server/main.go": None, "cmd/kilnd/main.go": "package main\n"},
        "docs/guide.md",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_nothing_is_blocked(repo, case):
    assert errors(repo, *HARMLESS[case]) == []
