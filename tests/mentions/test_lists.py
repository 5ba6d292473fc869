"""A page that lists a set in full is told of a new member, once, at the list."""

import pytest

from tests.mentions.scenes import judged, names

WORDS = "heat vent fuel cone soak ramp cool load door lamp draft damper flue shelf".split()
FIELDS = ["TopHeat", "LowHeat", "SoakTime"]
CONFIG = "package kiln\n\ntype Config struct {\n%s}\n"


def flags(words):
    return "".join(f'p.add_argument("--{word}")\n' for word in words)


def items(words, form="- `--{}`: so.\n"):
    return "".join(map(form.format, words))


def fields(words):
    return CONFIG % items(words, "\t{} int\n")


def warned(repo, page, path, before, after, name="docs/guide.md"):
    return judged(repo, page, {path: before}, {path: after}, name, rule="mention-incomplete")


def flag_added(repo, page, words=WORDS[:3], new='"--wet"', name="docs/guide.md"):
    code = flags(words)
    return warned(repo, page, "kiln/cli.py", code, f"{code}p.add_argument({new})\n", name)


@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("| Field | Use |\n|---|---|\n", "| {} | So. |\n"),
        ("| Use | Field |\n|---|---|\n", "| So. | <b>{}</b> |\n"),
        ("", "* **{}** - so.\n"),
        ("", "### config.{}\n"),
    ],
)
def test_entries_need_no_backticks(repo, head, entry):
    page = head + items(FIELDS, entry)
    (found,) = warned(repo, page, "a.go", fields(FIELDS), fields([*FIELDS, "FanSpeed"]))
    assert (names([found]), found["line"]) == (["FanSpeed"], page.count("\n"))


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("```\n  -t, --heat <N>  So\n      --vent      So\n  -f, --fuel      So\n```\n", 1),
        ("It takes `--heat` (in degrees), `--vent` and `--fuel`.", 1),
        ("```sh\nkiln \\\n  --heat 900 \\\n  --vent \\\n  --fuel gas\n```\n", 0),
        ("Some common options:\n\n" + items(WORDS[:3]), 0),
        (items(WORDS[:3]) + "\nWith --wet it waits.", 0),
        (items(WORDS[:3]) + "\nDo not load wet clay.", 1),
        (items(WORDS[:3]) + "\n<!-- moorline: ignore --wet -->", 0),
        ("## Changelog\n\n" + items(WORDS[:3]), 0),
    ],
)
def test_what_counts_as_a_list_that_lacks_a_flag(repo, page, count):
    assert names(flag_added(repo, page)) == ["--wet"] * count


@pytest.mark.parametrize(
    ("size", "listed", "told"),
    [(8, 8, "all 8"), (8, 7, ""), (9, 8, "8 of the 9"), (10, 8, ""), (14, 12, "12 of the 14")],
)
def test_only_a_long_list_may_lack_some_old_members(repo, size, listed, told):
    found = flag_added(repo, items(WORDS[:listed]), WORDS[:size])
    assert [f"lists {told} others" in f["message"] for f in found] == [True] * bool(told)


@pytest.mark.parametrize(
    "unlisted",
    [
        'p.add_argument("--trace", help=argparse.SUPPRESS)\n',
        'p.add_argument("--old", help="Deprecated.")\n',
        'p.add_argument("--version")\n',
    ],
)
def test_a_full_list_need_not_have_what_is_not_offered(repo, unlisted):
    code = flags(WORDS[:3]) + unlisted
    found = warned(repo, items(WORDS[:3]), "kiln/cli.py", code, code + flags(["wet"]))
    assert names(found) == ["--wet"]


@pytest.mark.parametrize(
    "line",
    [
        "\tfanSpeed int\n",
        '\tFanSpeed int `json:"-"`\n',
        "\t// For internal use.\n\tFanSpeed int\n",
        "\tExperimentalFan int\n",
    ],
)
def test_a_new_member_that_is_not_for_users_is_not_missed(repo, line):
    page = items(FIELDS, "- `{}`\n")
    assert warned(repo, page, "a.go", fields(FIELDS), ("}", line + "}")) == []


def test_the_aliases_of_a_flag_give_one_warning(repo):
    found = flag_added(repo, items(WORDS[:3]), new='"--wet-clay", "--wet_clay", "--damp"')
    assert names(found) == ["--wet-clay"]


def test_a_field_is_named_by_the_key_that_the_page_would_give(repo):
    def code(words):
        return CONFIG % items(words, '\tKiln{0} int `yaml:"{0}"`\n')

    page = items(WORDS[:3], "- `{}`\n")
    assert names(warned(repo, page, "a.go", code(WORDS[:3]), code(WORDS[:4]))) == ["cone"]


def test_the_warning_stands_in_the_section_of_its_neighbour(repo):
    page = f"## Firing\n{items(WORDS[:3])}## Rest\n{items(WORDS[3:7])}## Tips\n- `--heat`: more.\n"
    edit = (flags(["vent"]), flags(["vent", "wet"]))
    (found,) = warned(repo, page, "kiln/cli.py", flags(WORDS[:7]), edit)
    assert found["line"] == 4


@pytest.mark.parametrize(("title", "count"), [("kiln fire", 1), ("kiln glaze", 0)])
def test_a_longer_list_is_a_subcommands_only_under_its_name(repo, title, count):
    code = 'p = commands.add_parser("fire")\n' + flags(WORDS[:3])
    page = f"## {title}\n\n{items(WORDS[:7])}"
    assert len(warned(repo, page, "kiln/cli.py", code, code + flags(["wet"]))) == count


def test_a_list_belongs_to_the_type_that_fits_it_best(repo):
    gas = fields([*FIELDS, "GasFlow"]).replace("package kiln", "").replace("Config", "Gas")
    page = items([*FIELDS, "GasFlow"], "- `{}`\n")
    assert warned(repo, page, "a.go", fields(FIELDS) + gas, fields([*FIELDS, "Volts"]) + gas) == []


def test_a_short_sample_is_no_list(repo):
    page = "```yaml\n" + items(FIELDS, "{}: 1\n") + "```\n"
    assert warned(repo, page, "a.go", fields(FIELDS), fields([*FIELDS, "FanSpeed"])) == []


def test_a_field_is_found_when_a_formatter_aligns_the_others_anew(repo):
    after = fields([*(f"{field}    " for field in FIELDS), "CoolingSpeed"])
    found = warned(repo, items(FIELDS, "- `{}`\n"), "a.go", fields(FIELDS), after)
    assert names(found) == ["CoolingSpeed"]


def test_each_group_has_subcommands_of_its_own(repo):
    def group(name, words):
        return items(words, f'@{name}.command(name="{{0}}")\ndef {name}_{{0}}(): ...\n')

    code = group("pots", ["add", "show", "drop"]) + group("glazes", ["mix", "sort", "test"])
    page = "```\nCommands:\n  add   So\n  show  So\n  drop  So\n```\n"
    after = code + group("pots", ["sort"]) + group("glazes", ["buy"])
    assert names(warned(repo, page, "kiln/cli.py", code, after)) == ["sort"]


@pytest.mark.parametrize(
    ("code", "entry"),
    [
        ("def on_{}(kiln): ...\n", "## on_{}(kiln)\n"),
        ("{}_signal = object()\n", "- `{}_signal`\n"),
    ],
)
@pytest.mark.parametrize(("now", "count"), [(WORDS[:5], 1), (WORDS[1:5], 0)])
def test_functions_and_constants_are_sets_and_a_rename_adds_nothing(repo, code, entry, now, count):
    page, before = items(WORDS[:4], entry), items(WORDS[:4], code)
    assert len(warned(repo, page, "kiln/hooks.py", before, items(now, code))) == count


def test_a_translation_is_left_to_follow_its_original(repo):
    assert flag_added(repo, items(WORDS[:3]), name="README.ja.md") == []


@pytest.mark.parametrize(
    ("other", "edited", "pages"),
    [
        (WORDS, False, ["docs/all.md"]),
        (WORDS, True, []),
        (WORDS[:2], True, ["docs/guide.md"]),
    ],
)
def test_a_list_with_gaps_is_a_selection_beside_a_fuller_one(repo, other, edited, pages):
    before = {"kiln/cli.py": flags(WORDS), "docs/all.md": items(other)}
    after = {"kiln/cli.py": flags([*WORDS, "wet"])}
    after |= {"docs/all.md": items([*other, "wet"])} if edited else {}
    found = judged(repo, items(WORDS[:-1]), before, after, rule="mention-incomplete")
    assert [finding["path"] for finding in found] == pages


def test_the_readme_of_another_package_lists_that_packages_flags(repo):
    repo.commit({"web/package.json": '{"name": "kiln-web"}'})
    assert flag_added(repo, items(WORDS[:3]), name="web/README.md") == []


def test_a_plain_title_names_no_field(repo):
    code = "class Rule:\n" + items(WORDS[:3], "    {}: int\n")
    page = items(map(str.title, WORDS[:3]), "## {}\n")
    assert warned(repo, page, "kiln/a.py", code, code + "    matcher: int\n") == []


@pytest.mark.parametrize(("unlisted", "count"), [(12, 1), (13, 0)])
def test_a_list_that_fell_far_behind_is_not_full(repo, unlisted, count):
    words = [f"{word}-{side}" for word in WORDS for side in WORDS[:6]]
    assert len(flag_added(repo, items(words[unlisted:]), words)) == count


def test_a_list_of_subcommands_is_no_list_of_the_functions_behind_them(repo):
    steps = ("fire", "cool", "vent")
    code = "".join(f"def {step}_up(load):\n    pass\n" for step in steps)
    page = "".join(f"## {step}-up\n\nSo.\n\n" for step in steps)
    after = {"kiln/cli.py": code + "def some_helper(load):\n    pass\n"}
    assert judged(repo, page, {"kiln/cli.py": code}, after) == []


@pytest.mark.parametrize(("listed", "count"), [(14, 1), (13, 0)])
def test_a_list_of_functions_must_have_them_all(repo, listed, count):
    code, page = items(WORDS, "def set_{}(to):\n    pass\n"), items(WORDS[:listed], "- `set_{}`\n")
    assert (
        len(warned(repo, page, "kiln/a.py", code, code + "def set_fan(to):\n    pass\n")) == count
    )


def test_the_field_behind_a_flag_is_no_key_of_the_settings(repo):
    before, after = (
        "struct Args {\n" + items(words, "    #[arg(long)]\n    top_{}: u8,\n") + "}\n"
        for words in (WORDS[:4], WORDS[:5])
    )
    assert warned(repo, items(WORDS[:4], "- `top_{}`: so.\n"), "src/a.rs", before, after) == []


@pytest.mark.parametrize(("size", "count"), [(400, 1), (401, 0)])
def test_a_set_of_more_than_400_is_data(repo, size, count):
    words = [f"step{at}" for at in range(size)]
    assert (
        len(warned(repo, items(words), "kiln/a.py", flags(words), flags([*words, "fan"]))) == count
    )
