"""Ways in which real manuals write a name, and in which real projects give one up."""

import pytest

from moorline.code.names.manifests import package_in
from moorline.text.passages import read_page
from tests.mentions.scenes import errors, judged
from tests.mentions.test_gone import PYTHON

FLAGS = {"kiln/cli.py": "parser.add_argument('--dry-run')\nheat = os.getenv('KILN_MAX_HEAT')\n"}
OVEN = {"kiln/oven.py": "class Oven:\n    def peak_heat(self): ...\n    def close(self): ...\n"}


def lines_with(name, path, page):
    passages = read_page(path, page.encode()).passages
    return [m.line for passage in passages for m in passage.mentions if m.name == name]


@pytest.mark.parametrize(
    ("path", "page", "line"),
    [
        ("a.rst", "Options:\n\n-h, --help   Show this.\n--dry-run    Fire nothing.\n", 4),
        ("a.rst", "Run::\n\n    kiln\n\n.. note:: Try it\n   with ``--dry-run``.\n", 6),
        ("a.rst", "Run::\n\n    kiln\n\n.. note::\n\n    Try it with ``--dry-run``.\n", 7),
        ("a.md", "!!! note\n    Mind the door.\n\n    Try it (with `--dry-run`).\n", 4),
        ("a.md", '=== "Unix"\n    ```sh\n    ls\n\n    kiln --dry-run\n    ```\n\nDone.\n', 5),
        (
            "a.rst",
            "Flags:\n\n+---+---+\n| a | b |\n+---+---+\n| ``--dry-run`` | c |\n+---+---+\n",
            6,
        ),
        ("a.md", "    --heat N   Heat(s)\n    --cool N   Cool\n    --dry-run  Fire nothing\n", 3),
        ("a.md", "```\n--dry_run value, --dry-run value   Fire nothing\n```\n", 2),
        ("a.md", "```dockerfile\nFROM python\nRUN kiln --dry-run\n```\n", 3),
        ("a.md", "```pytest\n$ kiln --dry-run\n2 passed\n```\n", 2),
        ("a.md", "```yaml\nrun: |\n  kiln fire \\\n    --dry-run\n```\n", 4),
    ],
)
def test_a_flag_is_found_on_its_line(repo, path, page, line):
    [finding] = judged(repo, page, FLAGS, {"kiln/cli.py": ("--dry-run", "--pretend")}, path)
    assert (finding["severity"], finding["line"]) == ("error", line)


@pytest.mark.parametrize(
    "row",
    [
        "KILN_MAX_HEAT    The limit",
        "Environment Variable: KILN_MAX_HEAT",
        "--heat int   The limit (default: $KILN_MAX_HEAT)",
    ],
)
def test_a_variable_is_found_in_a_text_of_help(repo, row):
    after = {"kiln/cli.py": ("MAX_HEAT", "LIMIT")}
    assert errors(repo, f"```console\n{row}\n```\n", FLAGS, after) == ["KILN_MAX_HEAT"]


@pytest.mark.parametrize(
    "example",
    [
        "top = oven.peak_heat()\n\n>>> top\n900",
        'print(f"It reached {oven.peak_heat()}")',
        "console.log(`It reached ${oven.peak_heat()}`)",
    ],
)
def test_a_member_is_found_above_a_session_and_in_a_formatted_string(repo, example):
    after = {"kiln/oven.py": ("peak_heat", "top_heat")}
    assert errors(repo, f"```python\n{example}\n```\n", OVEN, after) == ["peak_heat"]


@pytest.mark.parametrize("string", ['"{oven.peak_heat}"', 'f"{{oven.peak_heat}}"'])
def test_braces_in_another_string_are_text(string):
    assert lines_with("peak_heat", "a.md", f"```python\nprint({string})\n```\n") == []


def test_a_call_out_that_an_example_quotes_stays_an_example():
    page = "```markdown\n!!! note\n    Call `peak_heat`.\n```\n\nOr `peak_heat`.\n"
    assert lines_with("peak_heat", "a.md", page) == [6]


@pytest.mark.parametrize("space", ["", " "])
def test_a_chain_of_calls_in_go_goes_on_after_a_dot(repo, space):
    before = {"oven.go": "package kiln\nfunc (o *Oven) PeakHeat() {}\nfunc (o *Oven) JSON() {}\n"}
    page = f"```go\no.Open().{space}\n\tJSON().PeakHeat()\n```\n"
    assert errors(repo, page, before, {"oven.go": ("PeakHeat", "TopHeat")}) == ["PeakHeat"]


def test_a_flag_for_go_may_have_capitals(repo):
    before = {"main.go": 'package main\nvar dry = flag.Bool("skipGlaze", false, "Skip it")\n'}
    after = {"main.go": "package main\n"}
    assert errors(repo, "Pass `-skipGlaze`.", before, after) == ["-skipGlaze"]


@pytest.mark.parametrize(
    ("kept", "gone"), [("", ["--install-hook"]), ("is_old = '--install-hook' in sys.argv\n", [])]
)
def test_a_flag_that_becomes_a_subcommand_is_gone(repo, kept, gone):
    before = {"kiln/cli.py": "@click.command()\n@click.option('--install-hook')\ndef cli(): ...\n"}
    command = "@cli.command('install-hook')\ndef install_hook(): ...\n"
    assert errors(repo, "`kiln --install-hook`", before, {"kiln/cli.py": command + kept}) == gone


@pytest.mark.parametrize(
    ("rows", "gone"), [("IntOption PathOption StrOption", ["PathOption"]), ("PathOption", [])]
)
def test_a_class_of_two_words_counts_in_a_list_of_its_like(repo, rows, gone):
    before = {"kiln/a.py": "class IntOption: ...\nclass StrOption: ...\nclass PathOption: ...\n"}
    page = "Class | Use\n--|--\n" + "".join(f"{row} | Some\n" for row in rows.split())
    assert errors(repo, page, before, {"kiln/a.py": ("class PathOption: ...\n", "")}) == gone


@pytest.mark.parametrize(("recipe", "gone"), [("gox $(GOX_TARGETS)", ["GOX_TARGETS"]), ("gox", [])])
def test_a_makefile_offers_the_variables_that_it_reads(repo, recipe, gone):
    before = {"Makefile": f"GOX_TARGETS ?= linux\nall:\n\t{recipe}\n"}
    after = {"Makefile": "all:\n\tgox\n"}
    assert errors(repo, "Set `GOX_TARGETS`.", before, after, "CONTRIBUTING.md") == gone


def test_the_variable_of_a_flag_does_not_go_to_a_new_dependency(repo):
    flag = "@click.option('--assets', envvar='SERVER_ASSETS')\ndef cli(): ...\n"
    after = {
        "kiln/cli.py": "import httpx\n",
        "pyproject.toml": '[project]\nname = "kiln"\ndependencies = ["requests>=2", "httpx>=1"]\n',
    }
    assert errors(repo, "Set `SERVER_ASSETS`.", {"kiln/cli.py": flag}, after) == ["SERVER_ASSETS"]


def test_a_package_that_is_renamed_with_its_folder_is_gone(repo):
    manifest = '[package]\nname = "{}"\nversion = "1.0.0"\nedition = "2021"\nlicense = "MIT"\n'
    before = {"kiln_derive/Cargo.toml": manifest.format("kiln_derive")}
    after = {"kiln_derive/Cargo.toml": None, "derive/Cargo.toml": manifest.format("oven_derive")}
    assert errors(repo, "```rust\nuse kiln_derive::Glaze;\n```\n", before, after) == ["kiln_derive"]


@pytest.mark.parametrize("note", ["changelog/0.8/issue-12", "releasenotes/notes/a.yaml"])
def test_an_entry_of_the_changelog_keeps_no_name_alive(repo, note):
    before = {**FLAGS, note: "Added KILN_MAX_HEAT.\n"}
    after = {"kiln/cli.py": ("heat = os.getenv('KILN_MAX_HEAT')\n", "")}
    assert errors(repo, "Set `KILN_MAX_HEAT`.", before, after) == ["KILN_MAX_HEAT"]


def test_a_dependency_needs_no_version():
    text = '[project]\nname = "kiln"\nkeywords = ["clay"]\ndependencies = ["boto3"]\n'
    assert package_in("pyproject.toml", text).dependencies == ("boto3",)


def test_a_function_in_a_language_of_the_projects_own_is_followed(repo):
    before = {"modules/lists.kiln": "fn sort_loads<D>(xs: List<D>) = sort(xs)\n"}
    after = {"modules/lists.kiln": ("sort_loads", "order")}
    assert errors(repo, "### `sort_loads`", before, after) == ["sort_loads"]


GRID = "+---+---+\n"
LONG_EXAMPLE = "Intro.\n\n.. code-block:: sh\n\n" + "   ls\n" * 250 + "\n"


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("--dry-run-all   Fire none.\n--dry-run       Fire nothing.\n", [2]),
        ("Use --dry-run.\n\n-n, --dry-run\n    Fire nothing.\n", [1, 3]),
        (LONG_EXAMPLE + "--dry-run   Fire nothing.\n", [256]),
        (LONG_EXAMPLE + f"{GRID}| ``--dry-run`` | a |\n{GRID}", [257]),
        (f"{GRID}| ``--dry-run`` | a |\n" * 2 + GRID, [2, 4]),
        (f"{GRID}| ``--dry-run`` | a |\n{GRID}\n" * 2, [2, 6]),
        (
            ".. code-block :: sh\n\n    kiln --dry-run\n" + "    ls\n" * 6 + "\n.. note:: Hot.\n",
            [3],
        ),
    ],
    ids=["prefix", "sentence", "far option", "far row", "twin rows", "twin tables", "space"],
)
def test_each_place_in_restructuredtext_has_its_own_line(page, lines):
    assert lines_with("--dry-run", "a.rst", page) == lines


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("a.rst", "--dry-run   Removed in 2.0.\n"),
        ("a.rst", "These were removed:\n\n--wet-run   Fire.\n--dry-run   Fire nothing.\n"),
        ("a.rst", ".. warning:: ``--dry-run`` was\n             removed.\n\n   Do without.\n"),
        ("a.rst", f"{GRID}| ``--dry-run`` | It was |\n|   | removed. |\n{GRID}"),
        ("a.md", "`--dry-run`\n:   Fires nothing.\n    Removed in 2.0.\n"),
        ("a.md", "Trials\n:   In the end we removed\n    `--dry-run`.\n\n    Do without.\n"),
        ("a.md", '!!! note "`--dry-run`"\n    This was removed.\n'),
        ("a.md", "!!! note\n    `--dry-run` was\nremoved.\n"),
        ("a.md", '!!! note "Removed in 2.0"\n    Trials.\n\n    They took `--dry-run`.\n'),
        ("a.md", '!!! note "Removed in 2.0"\n\tTrials.\n\n\t```sh\n\tkiln --dry-run\n\t```\n'),
    ],
)
def test_a_name_stays_with_the_words_that_say_it_is_gone(repo, path, page):
    assert errors(repo, page, FLAGS, {"kiln/cli.py": ("--dry-run", "--pretend")}, path) == []


def test_the_output_of_go_test_opens_no_tab():
    page = "<pre>\n=== RUN   TestOven\n    - hot\n# kiln/oven\n</pre>\n"
    assert [passage.heading for passage in read_page("a.md", page.encode()).passages] == [""]


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("a.rst", "--slow   Slows it.\n--fast\n    Skips ``mix_glaze``.\n"),
        ("a.rst", ".. note:: It runs\n          ``mix_glaze``.\n\n   Or ``mix_glaze()``.\n"),
        ("a.md", '=== "A"\r\n\t```py\r\n\ta = 1\r\n\r\n\tmix_glaze()\r\n\t```'),
        ("a.md", '```py\nprint(f"Got {kiln.mix_glaze()}")\n```\n'),
    ],
)
def test_fix_rewrites_a_name_in_these_forms(repo, path, page):
    judged(repo, page.encode(), PYTHON, {"kiln/oven.py": ("mix_glaze", "blend_glaze")}, path)
    repo.run("fix")
    assert (repo.path / path).read_bytes().decode() == page.replace("mix_glaze", "blend_glaze")


@pytest.mark.parametrize(
    ("row", "fixed"),
    [
        ("| ``mix_glaze`` | Mixes it well |", "| ``mix_clay``  | Mixes it well |"),
        ("| It mixes | ``mix_glaze`` |", "| It mixes | ``mix_clay``  |"),
    ],
)
def test_a_row_that_is_too_long_is_rewritten_within_its_own_cells(repo, row, fixed):
    table = "+-------+-------+\n{}\n+-------+-------+\n"
    judged(repo, table.format(row), PYTHON, {"kiln/oven.py": ("mix_glaze", "mix_clay")}, "a.rst")
    repo.run("fix")
    assert repo.read("a.rst") == table.format(fixed)


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("python", "$ kiln --dry-run\n>>> oven.peak_heat()"),
        ("python", "$ kiln --dry-run\nfrom kiln import peak_heat"),
        ("yaml", "$ kiln --dry-run\npeak_heat: 900"),
    ],
)
def test_code_below_a_command_is_still_code(language, example):
    page = f"```{language}\n{example}\n```\n"
    assert lines_with("--dry-run", "a.md", page) == [2]
    assert set(lines_with("peak_heat", "a.md", page)) == {3}


@pytest.mark.parametrize(
    "page",
    [
        "```dockerfile\nRUN --network=none make\n```\n",
        "```dockerfile\nRUN --mount=type=ssh \\\n  --network=none \\\n  make\n```\n",
        "```yaml\nscript:\n  - docker run \\\n    kiln \\\n    --network none\n```\n",
    ],
)
def test_a_flag_of_docker_is_not_the_projects(repo, page):
    before = {"kiln/cli.py": "parser.add_argument('--network')\n"}
    assert errors(repo, page, before, {"kiln/cli.py": "\n"}) == []


def test_the_full_stop_of_a_comment_makes_no_member_of_the_next_call():
    page = "```python\nif hot:\n    # Mix it (slowly).\n    mix_glaze()\n```\n"
    mention = read_page("a.md", page.encode()).passages[0].mentions[-1]
    assert (mention.name, mention.owner, mention.line) == ("mix_glaze", "", 4)


@pytest.mark.parametrize(
    "long",
    [
        ":" + " " * 200_000 + "a\n",
        ("```python\n" + "".join(f"A_{n} = 1\n" for n in range(4000)) + "```\n") * 5,
        '```python\nf"{' + "a." * 20_000 + 'a}"\n```\n',
        ("```\n--" + "a" * 45_000 + "\n```\n") * 60,
    ],
    ids=["definition", "constants", "chain", "help"],
)
def test_long_input_does_not_stall_the_reading_of_a_page(long):
    assert lines_with("peak_heat", "a.md", f"`peak_heat`\n\n{long}") == [1]


def test_a_rename_is_certain_though_a_message_keeps_the_old_name(repo):
    code = (
        'def mix_glaze(pot):\n    if not pot:\n        raise ValueError("Give mix_glaze a pot")\n'
    )
    after = {"kiln/a.py": ("def mix_glaze", "def blend_glaze")}
    [finding] = judged(repo, "Call `mix_glaze`.", {"kiln/a.py": code}, after)
    assert "renamed the function `mix_glaze` to `blend_glaze`" in finding["message"]
