"""Words that only resemble a reason to rewrite a line, or to pass over it."""

import pytest

from tests.mentions.scenes import errors, judged

REWRITTEN = {
    "a feature of the example's name": (
        "```sh\ncargo run --example serde --features serde\n```\n",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n[features]\nserde = []\n',
            "examples/serde.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        {"examples/serde.rs": None, "examples/json.rs": 'fn main() {\n    println!("glaze");\n}\n'},
        "docs/guide.md",
    ),
    "arguments of the example's name": (
        "```sh\ncargo run --example glaze -- glaze.toml --mode glaze\n```\n",
        {
            "Cargo.toml": '[package]\nname = "kiln"\n',
            "examples/glaze.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        {
            "examples/glaze.rs": None,
            "examples/paint.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        "docs/guide.md",
    ),
    "a program of the package's name": (
        "```sh\ncargo run -p kiln --bin kiln -- kiln.toml\n```\n",
        {
            "Cargo.toml": "[workspace]\n",
            "kiln/Cargo.toml": "[package]\n"
            'name = "kiln"\n'
            'version = "1.0.0"\n'
            'edition = "2021"\n'
            "[[bin]]\n"
            'name = "kiln"\n'
            'path = "src/main.rs"\n',
            "kiln/src/main.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        {
            "kiln/Cargo.toml": None,
            "kiln/src/main.rs": None,
            "cli/Cargo.toml": "[package]\n"
            'name = "kiln-cli"\n'
            'version = "1.0.0"\n'
            'edition = "2021"\n'
            "[[bin]]\n"
            'name = "kiln"\n'
            'path = "src/main.rs"\n',
            "cli/src/main.rs": 'fn main() {\n    println!("glaze");\n}\n',
        },
        "docs/guide.md",
    ),
    "an included region": (
        "<!--@include: ./part.md#usage-->\n",
        {"docs/part.md": "## Usage\n\n<!-- #region usage -->\nhi\n<!-- #endregion usage -->\n"},
        {"docs/part.md": ("## Usage", "## How to")},
        "docs/guide.md",
    ),
    "a link's label with a dot": (
        "See [the docs][kiln.io].\n\n[kiln.io]: https://kiln.io\n",
        {"kiln/io.py": "def a(): ...\n"},
        {"kiln/io.py": None, "kiln/files.py": "def a(): ...\n"},
        "docs/guide.md",
    ),
    "a link's label like a member": (
        "See [`Oven.heat()`][Oven.heat].\n\n[Oven.heat]: https://kiln.io/api\n",
        {
            "kiln/oven.py": "class Oven:\n"
            "    def heat(self, a, b):\n"
            "        x = a + b\n"
            "        return x * 2\n"
        },
        {"kiln/oven.py": ("heat", "warm")},
        "docs/guide.md",
    ),
    "a page that moved too": (
        "# X\n\nsome text\n\n```\n{{#include ../src/fire.py}}\n```\n",
        {"src/fire.py": "print(1)\n"},
        {
            "docs/guide.md": None,
            "docs/b/guide.md": "# X\n\nsome text\n\n```\n{{#include ../src/fire.py}}\n```\n",
            "src/fire.py": None,
            "src/light.py": "print(1)\n",
        },
        "docs/guide.md",
    ),
}

STALE = {
    "a method that quotes its name": (
        "Call `db.vacuum()`.",
        {"kiln/a.py": "class Database:\n    def vacuum(self):\n        self.run('vacuum')\n"},
        {"kiln/a.py": "class Database:\n    def compact(self):\n        self.run('vacuum')\n"},
        "docs/guide.md",
    ),
    "a page about an id": (
        "`mix_glaze`",
        {"kiln/a.py": "def mix_glaze(): ...\n", "docs/user.md": "Users\n"},
        {"kiln/a.py": "\n"},
        "docs/user-id.md",
    ),
    "a page about a CA": (
        "`mix_glaze`",
        {"kiln/a.py": "def mix_glaze(): ...\n", "docs/tls.md": "Users\n"},
        {"kiln/a.py": "\n"},
        "docs/tls-ca.md",
    ),
    "support for something else": (
        "Call `mix_glaze` to mix. Note that Node 18 drops support for CentOS 7.",
        {"kiln/a.py": "def mix_glaze(): ...\n"},
        {"kiln/a.py": "\n"},
        "docs/guide.md",
    ),
    "the product's own defaults": (
        "Set `maxHeat`.",
        {
            "package.json": '{"name": "kiln", "bin": {"kiln": "cli.js"}}',
            "lib/default.config.js": "module.exports = {\n  maxHeat: 1,\n  b: 2,\n}\n",
        },
        {"lib/default.config.js": ("  maxHeat: 1,\n", "")},
        "docs/guide.md",
    ),
    "another program's flag": (
        "Run `kiln purge`.",
        {
            "go.mod": "module github.com/a/kiln\n",
            "main.go": "package main\n"
            "func main() {\n"
            "\tswitch a {\n"
            '\tcase "purge":\n'
            "\t\tx()\n"
            '\tcase "ls":\n'
            '\t\trun("apt remove --purge x")\n'
            "\t}\n"
            "}\n",
        },
        {"main.go": ('\tcase "purge":\n\t\tx()\n', "")},
        "docs/guide.md",
    ),
}

KEPT = {
    "a feature of the example's name": "--features serde",
    "arguments of the example's name": "-- glaze.toml --mode glaze",
    "a program of the package's name": "--bin kiln -- kiln.toml",
    "an included region": "-->",
    "a link's label with a dot": "[the docs][kiln.io]",
    "a link's label like a member": "][Oven.heat]",
}


@pytest.mark.parametrize("case", KEPT)
def test_fix_keeps_the_rest_of_the_line(repo, case):
    judged(repo, *REWRITTEN[case])
    repo.run("fix")
    assert KEPT[case] in repo.read("docs/guide.md")


def test_fix_writes_an_include_from_the_new_place_of_its_page(repo):
    judged(repo, *REWRITTEN["a page that moved too"])
    repo.run("fix")
    assert "{{#include ../../src/light.py}}" in repo.read("docs/b/guide.md")


@pytest.mark.parametrize("case", STALE)
def test_a_stale_page_is_still_refused(repo, case):
    assert errors(repo, *STALE[case])


TAGGED = "package a\n\ntype Config struct {\n\tUse bool `TAGS`\n}\n"
CLICK = "".join(f'@click.option("--{name}")\n' for name in ("base-url", "aa", "bb", "cc"))
SCHEMA = "export class Shape<A extends B<C<D>>> {\n  getDefaults() {}\n}\n"


@pytest.mark.parametrize(
    ("page", "before", "after", "expected"),
    [
        (
            "Set `useLoginAsId`.",
            {"a.go": TAGGED.replace("TAGS", 'json:"useLoginAsId"')},
            {"a.go": ("AsId", "AsID")},
            [],
        ),
        (
            "Set `useLoginAsId`.",
            {"a.go": TAGGED.replace("TAGS", 'json:"useLoginAsId" yaml:"useLoginAsId"')},
            {"a.go": ("AsId", "AsID")},
            ["useLoginAsId"],
        ),
        (
            "Set `LOCAL_API_KEY`.",
            {"a.rs": 'fn key() { env::var("LOCAL_API_KEY") }\n'},
            {"a.rs": ('"LOCAL_API_KEY"', 'format!("{client}_API_KEY")')},
            [],
        ),
        (
            "Run `kiln --base-url`.",
            {"kiln/cli.py": CLICK + "def run(**given): ...\n"},
            {"kiln/cli.py": CLICK.replace('"--base-url"', '"--url"') + "def run(base_url): ...\n"},
            ["--base-url"],
        ),
        (
            "Run `go run main.go --dry-run`.",
            {"main.go": 'package main\n\nvar a = flag.Bool("dry-run", false, "Say it")\n'},
            {"main.go": "package main\n"},
            ["--dry-run"],
        ),
        (
            "Call `getDefaults()`.",
            {"a.ts": SCHEMA},
            {"a.ts": "export class Shape<A extends E<F<G>>> {}\n"},
            ["getDefaults"],
        ),
    ],
)
def test_what_keeps_a_name_working_and_what_only_seems_to(repo, page, before, after, expected):
    assert errors(repo, page, before, after) == expected
