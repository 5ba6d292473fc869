"""A change alters a value that a page states, or adds to a set that a page lists."""

import pytest

from tests.mentions.scenes import judged, names

CODE = """\
import click

MAX_HEAT = 1_300
DEFAULT_HOURS = 8
DEFAULT_LOAD = Load(most_pots=40)


def fire(cone=6, vent=True, hours=DEFAULT_HOURS): ...


def cool(cone=6): ...


@click.option("--speed", default="slow")
def main(speed): ...
"""
HEAT, CONE, VENT = ("1_300", "1_400"), ("fire(cone=6", "fire(cone=7"), ("vent=True", "vent=False")


def changed(repo, page, edit, code=CODE, path="kiln/a.py"):
    return judged(repo, page, {path: code}, {path: edit})


@pytest.mark.parametrize(
    ("page", "edit", "line"),
    [
        ("`MAX_HEAT` is 1,300 degrees.", HEAT, 1),
        ("`MAX_HEAT` is \n1300. ", HEAT, 2),
        ("It stops at\n1300 (`MAX_HEAT`).", HEAT, 2),
        ("## `fire`\n\n- `cone`: the cone.\n  Defaults to 6.", CONE, 4),
        ("## `fire(cone=6)`", CONE, 1),
        ("Set `vent` to `False` to close it. The default is `True`.", VENT, 1),
        ("## `vent`\n\nOpens it.\n\n**Default:** `true`", VENT, 5),
        ("| Flag | Default |\n|---|---|\n| `--speed` | `slow` |", ("slow", "fast"), 3),
        ("- `most_pots`, per shelf. (Default 40)", ("=40", "=50"), 1),
        ("`hours` defaults to 8.", ("= 8", "= 9"), 1),
    ],
)
def test_a_stated_value_that_changes_is_an_error(repo, page, edit, line):
    found = changed(repo, page, edit)
    assert [(f["rule"], f["severity"], f["line"]) for f in found] == [
        ("mention-outdated", "error", line)
    ]


@pytest.mark.parametrize(
    ("page", "edit"),
    [
        ("`MAX_HEAT` is the limit. We fired 1300 pots.", HEAT),
        ("`MAX_HEAT` went from 1300 to 1400.", HEAT),
        ("`MAX_HEAT` is 1300.", ("1_300", "1300.0")),
        ("```python\nfire(cone=6)\n```\n\nTry `cone=6`.", CONE),
        ("## `cool`\n\n- `cone`: defaults to 6.", CONE),
        ("Set `vent` to `True` to open it.", VENT),
    ],
)
def test_a_value_that_is_only_nearby_is_no_finding(repo, page, edit):
    assert changed(repo, page, edit) == []


CODES = 'class Code(Enum):\n    HOT = "E101"\n    COLD = "E102"\n    AJAR = "E103"\n'
FLAGS = "".join(f'p.add_argument("--{name}")\n' for name in ("hot", "cold", "ajar"))
COMMANDS = FLAGS.replace('argument("--', 'parser("')


@pytest.mark.parametrize(
    ("code", "more", "entry", "new"),
    [
        (CODES, '    WET = "E104"\n', "- `{1}`: bad.\n", "E104"),
        (CODES, '    WET = "E104"\n', "### {0}_\n".replace("{0}_", "`{0}`"), "WET"),
        (FLAGS, 'p.add_argument("--wet")\n', "- `--{2}`: so.\n", "--wet"),
        (COMMANDS, 'p.add_parser("wet")\n', "- `kiln {2}`: so.\n", "wet"),
    ],
)
@pytest.mark.parametrize("listed", [3, 2])
def test_a_new_sibling_is_missing_only_from_a_full_list(repo, code, more, entry, new, listed):
    rows = [("HOT", "E101", "hot"), ("COLD", "E102", "cold"), ("AJAR", "E103", "ajar")]
    page = "".join(entry.format(*row) for row in rows[:listed])
    found = changed(repo, page, code + more, code)
    assert names(found) == [new] * (listed == 3)
    assert all((f["rule"], f["severity"]) == ("mention-incomplete", "warning") for f in found)


@pytest.mark.parametrize(("other", "count"), [("7", 1), ("3", 0), ("5", 1), ("None", 1)])
def test_a_default_may_be_that_of_a_namesake(repo, other, count):
    code = "def fire(max_tries={}): ...\n"
    before = {"kiln/a.py": code.format(3), "kiln/b.py": code.format(other)}
    found = judged(repo, "`max_tries` defaults to 3.", before, {"kiln/a.py": ("3", "5")})
    assert len(found) == count


def test_a_release_leaves_no_page_behind_that_shows_a_version(repo):
    before, after = {"kiln/a.py": 'VERSION = "1.2.0"\n'}, {"kiln/a.py": ("1.2", "1.3")}
    assert judged(repo, 'Set `VERSION` to "1.2.0".', before, after) == []


@pytest.mark.parametrize(("path", "count"), [(".lintrc.mjs", 0), ("lint.mjs", 1)])
def test_a_tools_settings_are_not_the_projects_defaults(repo, path, count):
    before = {path: 'export const cacheStrategy = "metadata"\n'}
    page = "`cacheStrategy` defaults to `metadata`."
    assert len(judged(repo, page, before, {path: ("metadata", "content")})) == count


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("By default, `use_examples` is set to `False`.", 1),
        ("If `use_examples = False`, none is used by default.", 0),
    ],
)
def test_a_default_is_told_from_a_condition(repo, page, count):
    before = {"kiln/a.py": "class Factory:\n    use_examples: bool = False\n"}
    assert len(judged(repo, page, before, {"kiln/a.py": ("False", "True")})) == count


ENUM = "struct Cli {\n    #[arg(long, default_value_t = When::OnDemand)]\n    vent: When,\n}\n"
GO = 'package main\nvar DefaultDir = "pots"\nvar dir = flag.String("dir", DefaultDir, "Where")\n'


@pytest.mark.parametrize("is_stated", [True, False])
@pytest.mark.parametrize(
    ("path", "code", "edit", "page"),
    [
        ("a.ts", "const defaults = {\n  limit: 2,\n}\n", ("2", "3"), "Default:\n- `limit`: `2`"),
        ("a.ts", "f(options.timeout ?? 10_000)", ("10", "30"), "## timeout\n\nDefault: `10000`"),
        ("kiln/a.py", "f(kwargs.get('hours', 8))", ("8", "9"), "`hours` defaults to 8."),
        ("src/a.rs", ENUM, ("OnDemand", "Never"), "```\n  --vent  [default: on-demand]\n```"),
        ("a.go", GO, ("pots", "jars"), '```\n  -dir string\n    Where (default "pots")\n```'),
    ],
)
def test_a_default_is_followed_in_each_language(repo, path, code, edit, page, is_stated):
    page = page if is_stated else page.replace("efault", "emand")
    assert [f["rule"] for f in changed(repo, page, edit, code, path)] == [
        "mention-outdated"
    ] * is_stated


TABLE = 'class Config:\n    default_config = {\n        "vent": True,\n    }\n'
LIMITS = "DEFAULT_LOAD = Load(most_pots=40, most_jars=20)\n"
OBJECT = "const defaults = {\n  topHeat: 5,\n}\n"


@pytest.mark.parametrize(
    ("path", "code", "edit", "page", "found"),
    [
        ("kiln/a.py", TABLE, ("True", "False"), "## `oven.vent`\n\nDefault: `true`", 1),
        (
            "kiln/a.py",
            LIMITS,
            ("0", "1"),
            "- `most_pots` (default 40)\n- `most_jars` (default 20)",
            2,
        ),
        ("a.js", "const HOT = 9\n" + OBJECT, ("5", "HOT"), "`topHeat` defaults to 5.", 1),
        ("a.js", "const HOT = 5\n" + OBJECT, (": 5", ": HOT"), "`topHeat` defaults to 5.", 0),
        ("a.js", OBJECT, ("5,\n}", "null,\n}\nf(topHeat ?? 5)"), "`topHeat` defaults to 5.", 0),
        (
            "kiln/a.py",
            "HOT = 9\ndef fire(heat=HOT):\n    pass\n",
            ("HOT):\n    pass", "None):\n    heat = heat or HOT"),
            "`heat` defaults to 9.",
            0,
        ),
        ("src/a.rs", ENUM, ("OnDemand", "default()"), "`--vent` defaults to on-demand.", 0),
    ],
)
def test_only_a_value_that_really_changed_is_outdated(repo, path, code, edit, page, found):
    assert len(changed(repo, page, edit, code, path)) == found


@pytest.mark.parametrize(
    ("name", "page", "line"),
    [
        ("a.md", "| Name | Default |\n|-|-|\n| `cone` of `fire` | `6`" + " " * 30 + "|", 3),
        ("a.md", "## fire\n\n- `cone`: which one.\n\n  Defaults to 6.\n- `vent`", 5),
        ("a.md", "## fire\n\n- `cone`: which one.\n- `other`\n\n  Defaults to 6.", None),
        ("a.rst", "fire\n====\n\n.. data:: cone\n\n   Which.\n\n   Default: ``6``\n", 8),
        ("a.rst", "fire\n====\n\n.. data:: cone\n.. data:: other\n\n   Default: ``6``\n", None),
    ],
)
def test_a_default_may_stand_far_from_its_name(repo, name, page, line):
    found = judged(repo, page, {"kiln/a.py": CODE}, {"kiln/a.py": CONE}, name)
    assert [finding["line"] for finding in found] == [line] * bool(line)
