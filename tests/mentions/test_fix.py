"""`moorline fix` follows a rename into the docs, and `context` and `ripple` find the passages."""

import pytest

from tests.mentions.scenes import MANIFESTS, judged
from tests.mentions.test_gone import CLI, OVEN, PYTHON, RENAME


@pytest.mark.parametrize(
    ("page", "after", "fixed"),
    [
        (
            "Call `kiln.mix_glaze()`; see https://example.org/mix_glaze and `remix_glaze`.\r\n",
            RENAME,
            "Call `kiln.blend_glaze()`; see https://example.org/mix_glaze and `remix_glaze`.\r\n",
        ),
        (
            "To fire, call `Oven.fire()` and not `Gun.fire()`.\n",
            {"kiln/oven.py": OVEN.replace("def fire", "def burn")},
            "To fire, call `Oven.burn()` and not `Gun.fire()`.\n",
        ),
        (
            "```py\noven.fire(2, cone=cone)\n```\n",
            {"kiln/oven.py": OVEN.replace("cone=6", "heat=6").replace("* cone", "* heat")},
            "```py\noven.fire(2, heat=cone)\n```\n",
        ),
        ("# Guide\r\rCall `mix_glaze()`.\r", RENAME, "# Guide\r\rCall `blend_glaze()`.\r"),
        (
            "See [cli.py](../kiln/cli.py), or [`cli.py`](../kiln/cli.py).\n",
            {"kiln/cli.py": None, "kiln/main.py": CLI},
            "See [main.py](../kiln/main.py), or [`main.py`](../kiln/main.py).\n",
        ),
        ("`kiln fire --dry-run`\n", {"kiln/cli.py": ("dry-run", "dry")}, "`kiln fire --dry`\n"),
        (
            "[The CLI](../kiln/cli.py#L3) is `kiln/cli.py`.\n",
            {"kiln/cli.py": None, "kiln/app/main.py": CLI},
            "[The CLI](../kiln/app/main.py#L3) is `kiln/app/main.py`.\n",
        ),
    ],
)
def test_a_certain_rename_is_rewritten_and_nothing_else(repo, page, after, fixed):
    assert all("moorline fix" in f["fix"] for f in judged(repo, page.encode(), PYTHON, after))
    repo.run("fix")
    assert (repo.path / "docs/guide.md").read_bytes() == fixed.encode()
    assert repo.findings(rule="mention-") == []


def test_the_lines_on_which_an_ordinary_word_was_left_are_named(repo):
    page = "Call `Oven.fire()`.\n\n# Guns\n\nA `Gun.fire()` is loud.\n"
    before = {**PYTHON, "kiln/gun.py": "class Gun:\n    def fire(self): ...\n"}
    judged(repo, page, before, {"kiln/oven.py": OVEN.replace("def fire", "def burn")})
    assert "fire is now burn; look at line 5, where `fire`" in repo.run("fix").out


def test_a_likely_successor_is_named_but_not_written(repo):
    after = {"kiln/oven.py": OVEN.partition("def mix_glaze")[0] + "def mix_glazes(a, b): ...\n"}
    (found,) = judged(repo, "`mix_glaze`\n", PYTHON, after)
    assert "`mix_glazes` may have taken its place" in found["message"]
    repo.run("fix")
    assert repo.read("docs/guide.md") == "`mix_glaze`\n"


def test_only_the_lines_around_a_title_grow_with_it(repo):
    page = "{1}\n{0}\n{1}\n\n>>> for part in parts:\n...     kiln.{0}(part)\n...\n"
    judged(repo, page.format("mix_glaze", "=" * 9), PYTHON, RENAME, "docs/a.rst")
    repo.run("fix")
    assert repo.read("docs/a.rst") == page.format("blend_glaze", "=" * 11)


@pytest.mark.parametrize("default", ["main", "trunk"])
def test_a_rename_that_is_committed_on_a_branch_is_followed(repo, default):
    judged(repo, "mix_glaze\n=========\n", PYTHON, RENAME, "docs/a.rst")
    repo.git("branch", "-M", default)
    repo.git("switch", "-qc", "topic")
    repo.commit().run("fix")
    assert repo.read("docs/a.rst") == "blend_glaze\n===========\n"


@pytest.mark.parametrize("command", ["context", "ripple"])
@pytest.mark.parametrize(
    ("place", "headings"),
    [("kiln/oven.py", ["Layout", "Glazes", "Doors"]), ("kiln/oven.py#Oven.close", ["Doors"])],
)
def test_the_passages_that_mention_some_code_are_named(repo, command, place, headings):
    page = (
        "# Layout\n`kiln/oven.py`\n# Glazes\n`mix_glaze`\n# Doors\n`Oven.close()`\n"
        "# Files\n`file.close()`\n"
    )
    repo.commit({**MANIFESTS, **PYTHON, "README.md": page, "CHANGELOG.md": page})
    passages = repo.json(command, place)["passages"]
    assert [(p["path"], p["heading"]) for p in passages] == [("README.md", h) for h in headings]
    assert "README.md:6 (Doors)" in repo.run(command, place).out


def test_context_finds_every_doc_and_the_nearest_purposes_among_many(repo):
    purpose = "description: Calls `mix_glaze` for each batch of pots.\n"
    files = {f"a{number}/.purpose": purpose for number in range(30)}
    files |= {f"docs/{number}.md": "Call `mix_glaze()`.\n" for number in range(30)}
    repo.commit(files | {"z/.purpose": purpose, "z/kiln.py": "def mix_glaze():\n    pass\n"})
    paths = [passage["path"] for passage in repo.json("context", "z/kiln.py")["passages"]]
    assert "z/.purpose" in paths
    assert sum(path.startswith("docs/") for path in paths) == 30
    assert sum(path.endswith(".purpose") for path in paths) == 20


@pytest.mark.parametrize(
    ("new", "is_certain"), [("policy: bool = False", True), ("policy: Rule = None", False)]
)
def test_a_field_of_another_type_is_no_certain_rename(repo, new, is_certain):
    code = "class Oven:\n    def __init__(\n        self,\n        {},\n    ):\n"
    code += "        self.{name} = {name}\n        check(self.{name})\n"
    before = {"kiln/a.py": code.format("use_fan: bool = False", name="use_fan")}
    (found,) = judged(
        repo, "`Oven.use_fan`", before, {"kiln/a.py": code.format(new, name="policy")}
    )
    assert ("moorline fix" in found["fix"]) == is_certain


def test_a_repair_also_rewrites_the_text_of_a_link(repo):
    code = "class Oven:\n    def fire_up(self, heat, hours):\n        return heat * hours + 1\n"
    page = ":meth:`fire_up <kiln.Oven.fire_up>` and [`fire_up`][kiln.Oven.fire_up]\n"
    judged(repo, page, {"kiln/a.py": code}, {"kiln/a.py": ("fire_up", "light")}, "a.rst")
    repo.run("fix")
    assert repo.read("a.rst") == page.replace("fire_up", "light")


OPTIONS = {
    "package.json": '{"name": "kiln"}',
    "a.ts": "export interface Options {\n  limit: number\n}\n"
    "export function fire(o: Options) {\n  log(o.limit)\n  return o.limit\n}\n",
}
ERROR = {"kiln/a.py": "class HTTPError(Exception):\n    pass\n\nA = HTTPError\nB = HTTPError\n"}
GO_FLAG = {"a.go": 'package main\nvar air = flag.Bool("vent-open", false, "opens the air-door")\n'}
CLAP = {"src/a.rs": "struct Cli {\n    #[arg(long)]\n    top_heat: bool,\n}\n"}


@pytest.mark.parametrize(
    ("before", "old", "new", "page"),
    [
        (OPTIONS, "limit", "most", "## @\n\nType: `number`\n\nNo limit: `@`, `fire({@: 0})`.\n"),
        (
            OPTIONS,
            "limit",
            "most",
            "`Options.@`, `options.@`, `os.path.limit`\n\n## @\n\n`options.@`\n",
        ),
        (ERROR, "HTTPError", "KilnError", "## @\n\nSee [it](#§).\n"),
        (ERROR, "HTTPError", "KilnError", "## kiln.@(code)\n\nSee [it](#kiln§code).\n"),
        (ERROR, "HTTPError", "KilnError", "Write `raise\n@` or `pass`.\n\n```sql\n-- @\n```\n"),
        (GO_FLAG, "vent-open", "air-door", "Run `kiln -@`.\n"),
        (CLAP, "top_heat", "max_heat", "`kiln --~ -X ls --top-heat`\n"),
        (CLAP, "top_heat", "max_heat", '```sh\nalias k="kiln --~"\n```\n'),
        (CLAP, "top_heat", "max_heat", "```\n$ kiln --~ | tree\n└── a\n```\n"),
    ],
)
def test_one_run_leaves_no_page_half_renamed(repo, before, old, new, page):
    """In the page, @ is the name, § the name in lower case, and ~ the name with hyphens."""

    def having(name):
        spelled = page.replace("@", name).replace("§", name.lower())
        return spelled.replace("~", name.replace("_", "-"))

    judged(repo, having(old), before, {list(before)[-1]: (old, new)})
    repo.run("fix")
    assert repo.read("docs/guide.md") == having(new)
    assert repo.findings(rule="mention-") == []


@pytest.mark.parametrize(
    ("before", "edit", "page", "fixed"),
    [
        (
            {"Makefile": "test:\n\tgo test -race -count 1 ./...\n\nall: test\n"},
            {"Makefile": "check:\n\tgo test -race -count 1 ./...\n\nall: check\n"},
            "Run `go test ./...` or `make test`.",
            "Run `go test ./...` or `make check`.",
        ),
        (
            {"docs/a.md": "# Top heat\n"},
            {"docs/a.md": "# Peak\n"},
            '[It]({{< relref "docs/a#top-heat" >}})',
            '[It]({{< relref "docs/a#peak" >}})',
        ),
        (
            {"kiln/a.py": "class Oven:\n    vent: bool\n", "kiln/b.py": "A = oven.vent\n"},
            {"kiln/a.py": ("vent", "air"), "kiln/b.py": ("vent", "air")},
            "`Oven.vent` is not `duct.vent`.\n\n`duct.vent`",
            "`Oven.air` is not `duct.vent`.\n\n`duct.vent`",
        ),
    ],
)
def test_only_the_projects_own_use_of_a_word_is_rewritten(repo, before, edit, page, fixed):
    judged(repo, page, before, edit, "CONTRIBUTING.md")
    repo.run("fix")
    assert repo.read("CONTRIBUTING.md") == fixed


def test_a_field_that_is_only_copied_like_the_lost_one_is_no_successor(repo):
    code = "pub struct Oven {{\n    pub {0}: bool,\n}}\nfn a() {{\n    copy!(\n{0}\n);\n{1}}}\n"
    before = {"src/a.rs": code.format("top_heat", "    log(top_heat);\n    fire(top_heat);\n")}
    (found,) = judged(repo, "`Oven::top_heat`", before, {"src/a.rs": code.format("is_quiet", "")})
    assert "removed the field" in found["message"]


def test_a_link_is_not_led_to_another_section_in_the_same_place(repo):
    page = "[How](#uninstall)\n\n## Uninstall\n\nDelete the folder.\n"
    repo.commit({"a.md": page}).write({"a.md": "[How](#uninstall)\n\n## Licence\n\nIt is MIT.\n"})
    repo.run("fix")
    assert repo.read("a.md").startswith("[How](#uninstall)")


@pytest.mark.parametrize(
    ("old", "other"),
    [("max_tries", "```py\nAdapter(max_tries=3)\n```"), ("limit", "Put a `limit` in your SQL.")],
)
def test_the_same_word_in_a_section_about_something_else_stays(repo, old, other):
    code = f"def fire({old}=1):\n    log({old})\n    return {old}\n"
    page = f"`fire({old}=2)`\n\n## Databases\n\n{other}\n"
    judged(repo, page, {"kiln/a.py": code}, {"kiln/a.py": (old, "most")})
    repo.run("fix")
    assert repo.read("docs/guide.md") == page.replace(old, "most", 1)


@pytest.mark.parametrize(
    "table",
    [
        "+-----------------+---+\n| {} | b |\n+-----------------+---+\n",
        "=============== =\n{} b\n=============== =\n",
        "===============  =\na                a\n\n{}  b\n===============  =\n",
    ],
)
@pytest.mark.parametrize("new", ["mix", "blend_glaze", "blend_all_glazes"])
def test_a_table_of_restructured_text_keeps_its_columns(repo, table, new):
    def having(name):
        return table.format(f"``{name}``".ljust(15))

    judged(repo, having("mix_glaze"), PYTHON, {"kiln/oven.py": ("mix_glaze", new)}, "docs/a.rst")
    repo.run("fix")
    assert repo.read("docs/a.rst") == having(new if len(new) <= 11 else "mix_glaze")


def test_a_key_is_renamed_in_the_section_of_its_table_and_in_no_other(repo):
    code = (
        "pub struct {}Config {{\n    pub min_time: u8,\n    pub style: u8,\n    pub mark: u8,\n}}\n"
    )
    section = "## {0}\n\n### Options\n\n- `{1}`\n\n### Example\n\n```toml\n[{0}]\n{1} = 1\n"
    section += "style = 1\nmark = 1\n```\n"
    before = {f"src/{name}.rs": code.format(name.title()) for name in ("oven", "fan")}
    page = section.format("oven", "min_time") + section.format("fan", "min_time")
    judged(repo, page, before, {"src/oven.rs": ("min_time", "min_times")})
    repo.run("fix")
    assert repo.read("docs/guide.md") == page.replace("min_time", "min_times", 2)


@pytest.mark.parametrize(
    ("page", "fixed"),
    [
        ("[It](#mix_glaze)\n\n## `mix_glaze`\n", "[It](#mix_a_glaze)\n\n## `mix_a_glaze`\n"),
        (
            '[It](#mix_glaze)\n\n## <a id="mix_glaze"></a>`mix_glaze`\n',
            '[It](#mix_glaze)\n\n## <a id="mix_glaze"></a>`mix_a_glaze`\n',
        ),
    ],
)
def test_a_link_follows_its_heading_and_an_id_stays(repo, page, fixed):
    judged(repo, page, PYTHON, {"kiln/oven.py": ("mix_glaze", "mix_a_glaze")})
    repo.run("fix")
    assert repo.read("docs/guide.md") == fixed
    assert repo.findings(rule="mention-") == []


@pytest.mark.parametrize(("opening", "path"), [("!!! note", "main"), ("Write:", "cli")])
def test_a_link_in_an_indented_call_out_is_followed(repo, opening, path):
    page = opening + "\n\n    See [it](../kiln/{}.py).\n"
    judged(repo, page.format("cli"), PYTHON, {"kiln/cli.py": None, "kiln/main.py": CLI})
    repo.run("fix")
    assert repo.read("docs/guide.md") == page.format(path)


ARGPARSE = "def main(p):\n    p.add_argument(\n        '--{}',\n        help='{}',\n    )\n"
BARE = "def main(p):\n    p.add_argument('--{}', action='store_true')\n{:.0}"
SWITCH = (
    "struct Cli {{\n    /// {1}\n    #[arg(long, default_value_t = false)]\n    {0}: bool,\n}}\n"
)


@pytest.mark.parametrize(
    ("path", "code", "flag", "text", "fixed"),
    [
        ("kiln/cli.py", BARE, "force", "", "include"),
        ("kiln/cli.py", BARE, "include-all", "", "include-all"),
        ("kiln/cli.py", ARGPARSE, "with", "Take these in too", "with"),
        ("src/cli.rs", SWITCH, "force", "Overwrite the log", "include"),
        ("src/cli.rs", SWITCH, "exclude", "Leave some out", "include"),
        ("src/cli.rs", SWITCH, "also", "Take these in too", "also"),
    ],
)
def test_a_flag_in_the_place_of_another_needs_its_help_or_name(repo, path, code, flag, text, fixed):
    before, after = code.format("include", "Take these in too"), code.format(flag, text)
    assert judged(repo, "`kiln --include`\n", {path: before}, {path: after})
    repo.run("fix")
    assert repo.read("docs/guide.md") == f"`kiln --{fixed}`\n"
