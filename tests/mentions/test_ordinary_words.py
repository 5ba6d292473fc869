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
