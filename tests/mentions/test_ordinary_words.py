"""Subcommands, methods and keys whose name is a word that the code also has in other senses."""

import pytest

from tests.mentions.scenes import errors, judged

CLICK = '''\
@cli.command(name="list")
def list_loads(): ...


def shared(function):
    return click.option("--no-headers")(function)


@cli.command()
def dump(): ...


@cli.command()
def load():
    click.echo("""Loaded.
    To undo it: kiln dump""")
'''
CLAP = '#[derive(Subcommand)]\nenum Command {\n    Dump,\n    Load,\n}\nconst A: &str = "dump";\n'


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (
            {"kiln/cli.py": CLICK},
            {"kiln/cli.py": ("@cli.command()\ndef dump(): ...", "")},
            ["dump"],
        ),
        ({"main.rs": CLAP}, {"main.rs": ("    Dump,\n", "")}, ["dump"]),
        (
            {"main.rs": CLAP},
            {"main.rs": ("    Dump,\n", '    #[command(name = "dump")]\nD,\n')},
            [],
        ),
    ],
)
def test_a_subcommand_that_no_string_named_is_not_kept_by_an_old_one(repo, before, after, expected):
    assert errors(repo, "Run `kiln dump`.", before, after) == expected


def test_a_flag_below_a_decorated_function_is_not_that_subcommands(repo):
    after = {"kiln/cli.py": ("--no-headers", "--bare")}
    (found,) = judged(repo, "Run `kiln load --no-headers`.", {"kiln/cli.py": CLICK}, after)
    assert "the flag `--no-headers` from" in found["message"]


DATABASE = """\
Row = namedtuple("Row", "id")


class Database:
    def execute(self, sql, retries=1):
        return self.conn.execute(sql, retries) or self.log("execute")

    def transform(self, keep_table=False):
        return [self.conn for _ in range(keep_table)]
"""
PYTHON = {"kiln/db.py": DATABASE, "kiln/cli.py": "def transform(path): ...\n"}
OPENED = "```py\nfrom kiln.db import Database\n\ndb = Database()\n```\n\n"


@pytest.mark.parametrize(
    ("rename", "page"),
    [
        (("execute", "run"), "`db.{}()` wraps `.execute()`, so prefer it to `db.conn.execute()`."),
        (("transform", "reshape"), "`db.{0}(keep_table=True)`\n\n`open()[0].{0}()`"),
    ],
)
def test_only_the_projects_own_method_is_reported_and_rewritten(repo, rename, page):
    old, new = rename
    after = {"kiln/db.py": (f"def {old}", f"def {new}")}
    assert errors(repo, OPENED + page.format(old), PYTHON, after) == [old]
    repo.run("fix")
    assert repo.read("docs/guide.md") == OPENED + page.format(new)


def test_a_field_of_go_without_a_tag_is_a_key_in_lower_case(repo):
    fields = "".join(f"\t{name} string\n" for name in ("Version", "Output", "Dotenv"))
    before = {"a.go": f"package a\n\ntype File struct {{\n{fields}}}\n"}
    page = "```yaml\nversion: 3\noutput: a\ndotenv: .env\n```\n"
    assert errors(repo, page, before, {"a.go": ("Dotenv", "EnvFiles")}) == ["dotenv"]


def test_a_page_of_design_names_the_repositorys_files(repo):
    before, after = {"src/lab.rs": "fn a() {}\n"}, {"src/lab.rs": None}
    assert errors(repo, "`lab.rs` runs the tests.", before, after, "DESIGN.md") == ["lab.rs"]


URFAVE = """\
var commands = []*cli.Command{
	{
		Name:  "load",
		Usage: "Load it",
	},
	{
		Name:  "dump",
		Usage: "Dump it",
	},
}
"""
KINGPIN = 'import "github.com/alecthomas/kingpin"\nvar a = app.Command("dump", "Dump it")\n'
OCLIF = "export default class Dump extends BaseCommand {}\n"
NAMED = '#[derive(Parser)]\nenum Command {\n    Load,\n    #[clap(name = "dump")]\n    Dump,\n}\n'
KEYWORD = '@cli.command(help="Dump it", name="dump")\ndef dump(): ...\n'
OTHERS = {"other.py": 'modes = ["dump"]\n'}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("main.go", URFAVE),
        ("main.go", KINGPIN),
        ("main.go", 'type CLI struct {\n\tDump dumpCmd `cmd:"" group:"Data"`\n}\n'),
        ("main.rs", "#[derive(Debug, StructOpt)]\nenum Command {\n    Dump,\n}\n"),
        ("main.rs", NAMED),
        ("main.rs", 'fn a() { Args::augment(clap::Command::new("dump")) }\n'),
        ("a.ts", "export default {\n  command: 'dump <file>',\n  describe: 'It',\n  handler,\n}\n"),
        ("a.js", "exports.command = 'dump'\nexports.desc = 'It'\nexports.handler = a\n"),
        ("a.ts", "export default defineCommand({\n  meta: {\n    name: 'dump',\n  },\n})\n"),
        ("kiln/cli.py", KEYWORD),
        ("kiln/cli.py", "app.command()(dump)\n"),
    ],
)
def test_each_library_declares_a_subcommand_in_its_own_way(repo, path, code):
    after = {path: code.replace("dump", "save").replace("Dump", "Save")}
    assert errors(repo, "Run `kiln dump`.", {path: code, **OTHERS}, after) == ["dump"]


def test_oclif_names_a_subcommand_after_its_file(repo):
    before = {"src/commands/dump.ts": OCLIF, **OTHERS}
    assert errors(repo, "Run `kiln dump`.", before, {"src/commands/dump.ts": None}) == ["dump"]


@pytest.mark.parametrize(
    ("path", "code", "edit"),
    [
        ("main.rs", NAMED, ("    Dump,", "    Save,")),
        ("kiln/cli.py", KEYWORD, ("def dump", "def save")),
        ("main.go", KINGPIN + 'var b = exec.Command("git", "a")\n', ('"git"', '"hg"')),
    ],
)
def test_a_subcommand_that_is_given_a_name_outlives_that_of_its_code(repo, path, code, edit):
    assert (
        errors(repo, "Run `kiln dump` or `kiln git`.", {path: code, "a.py": "'git'"}, {path: edit})
        == []
    )


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("kiln/cli.py", 'add(parser, "--quiet", "-q", help="Say less")\n'),
        ("a.ts", "const flags = {\n  quiet: Flags.boolean({ char: 'q' }),\n}\n"),
        ("a.ts", "class A extends Command {\n  q = Option.Boolean('-q,--quiet')\n}\n"),
        ("a.go", 'import "github.com/spf13/cobra"\nconst (\n\tsilentFlag = "quiet"\n)\n'),
    ],
)
def test_further_ways_to_declare_a_flag(repo, path, code):
    before = {path: code, "other.py": 'levels = ["quiet"]\n'}
    assert errors(repo, "Run `kiln --quiet`.", before, {path: ("quiet", "hush")}) == ["--quiet"]


TABLE = {"kiln/cli.py": 'ACTIONS = {\n    "dump": a,\n    "load": b,\n}\n'}


@pytest.mark.parametrize(
    ("line", "others", "expected"),
    [
        ("kiln dump", {}, ["dump"]),
        ("kiln --load --dump", {}, ["--dump"]),
        ("git dump", {}, []),
        ("kiln dump", OTHERS, []),
        ("kiln dump", {"kiln/commands.py": "def dump(): ...\n"}, []),
    ],
)
def test_a_word_that_the_code_no_longer_quotes_anywhere(repo, line, others, expected):
    after = {"kiln/cli.py": ('    "dump": a,\n', "")}
    assert errors(repo, f"Run `kiln load` or `{line}`.", {**TABLE, **others}, after) == expected


SIGNING = "pub struct Signing {\n    pub algorithm: A,\n    pub pubkey: B,\n    pub file: C,\n}\n"
LISTED = {"src/a.rs": SIGNING, "src/b.rs": "pub struct Log {\n    pub file: C,\n}\n"}
WITHOUT_FILE = {"src/a.rs": ("    pub file: C,\n", "")}


@pytest.mark.parametrize("entry", ["- `{}`: a key\n", "### {}\n\nA key.\n\n", "| {} | A key |\n"])
@pytest.mark.parametrize(
    ("others", "twin", "expected"),
    [
        ("algorithm pubkey", {}, ["file"]),
        ("algorithm pubkey level colour", {}, []),
        ("algorithm pubkey", {"src/c.rs": SIGNING.replace("Signing", "Raw")}, []),
        ("algorithm pubkey", {"src/c.rs": 'const A: B = ["file", "pubkey"];\n'}, []),
        ("algorithm pubkey", {"a.js": "defaults(options, {file: 1, pubkey: 2})\n"}, []),
    ],
)
def test_a_member_is_known_by_the_entries_around_it(repo, entry, others, twin, expected):
    page = "".join(entry.format(name) for name in (*others.split(), "file"))
    page = "| Key | Meaning |\n|---|---|\n" * ("|" in entry) + page
    assert errors(repo, page, {**LISTED, **twin}, WITHOUT_FILE) == expected
