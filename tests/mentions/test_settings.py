"""Keys and variables that a page spells differently from the code, or that a script reads."""

import pytest

from tests.mentions.scenes import errors, judged

STRUCT = "package main\ntype Config struct {{\n\tDoor bool\n\tTopHeat int {}\n}}\n"


@pytest.mark.parametrize(
    ("tag", "page", "gone"),
    [
        ('`split_words:"true"`', "Set `TOP_HEAT`.", ["TOP_HEAT"]),
        ('`split_words:"true" envconfig:"PEAK"`', "Set `TOP_HEAT`.", []),
        ("", "```toml\n[oven]\ndoor = true\ntopHeat = 3\n```\n", ["topHeat"]),
        ('`json:"topHeat"`', "Set `logging.topHeat`.", ["topHeat"]),
        ('`config:"oven.topHeat"`', "Set `app.oven.topHeat`.", ["topHeat"]),
        ('`config:"oven.topHeat"`', "Set `app.stove.topHeat`.", []),
    ],
)
def test_a_field_of_go_is_a_setting_in_several_spellings(repo, tag, page, gone):
    after = {"a.go": (f"\tTopHeat int {tag}\n", "")}
    assert errors(repo, page, {"a.go": STRUCT.format(tag)}, after) == gone


def test_a_key_outlives_the_name_of_its_field(repo):
    before, after = {"a.go": STRUCT.format('`toml:"topHeat"`')}, {"a.go": ("TopHeat", "Peak")}
    assert errors(repo, "```toml\n[oven]\ntopHeat = 3\n```\n", before, after) == []


def test_a_flag_of_go_whose_value_is_thrown_away_still_works(repo):
    code = 'package main\nfunc f() { flags.BoolVar(&air, "vent", false, "Let air in") }\n'
    after = {"a.go": ("&air", "new(bool)")}
    before = {"a.go": code + 'func g() { use("vent") }\n'}
    assert errors(repo, "`kiln --vent`", before, after) == []
    repo.commit().write({"a.go": "package main\n"})
    assert len(repo.findings(rule="mention-gone")) == 1


@pytest.mark.parametrize("page", ["Set `KILN_FLAGS`.", '```ini\n# KILN_FLAGS="-v"\n```\n'])
@pytest.mark.parametrize(("setup", "gone"), [("", ["KILN_FLAGS"]), ("KILN_FLAGS=-q\n", [])])
def test_a_variable_that_a_script_only_reads_is_a_setting(repo, page, setup, gone):
    before = {"src/fire.sh": f"{setup}burn $KILN_FLAGS now\n"}
    assert errors(repo, page, before, {"src/fire.sh": "burn now\n"}) == gone


@pytest.mark.parametrize(
    ("page", "name", "severity"),
    [
        ("Sizes are in `cl100k_base` tokens.", "docs/guide.md", "warning"),
        ("`count.py` uses `cl100k_base`.", "docs/guide.md", "error"),
        ("Sizes are in `cl100k_base` tokens.", "CONTRIBUTING.md", "error"),
    ],
)
def test_a_string_in_a_build_script_is_rarely_what_users_read_about(repo, page, name, severity):
    before = {"scripts/count.py": 'size = encoding("cl100k_base")\n'}
    (found,) = judged(repo, page, before, {"scripts/count.py": "size = 1\n"}, name)
    assert found["severity"] == severity


@pytest.mark.parametrize(
    ("name", "gone"),
    [("examples/shop/README.md", ["KILN_ENGINE", "open_shop"]), ("examples/farm/README.md", [])],
)
def test_the_readme_of_an_example_is_held_to_that_example(repo, name, gone):
    code = 'import os\ndef open_shop():\n    return os.environ["KILN_ENGINE"]\n'
    before, after = {"examples/shop/app.py": code}, {"examples/shop/app.py": "x = 1\n"}
    assert sorted(errors(repo, "`open_shop` reads `KILN_ENGINE`.", before, after, name)) == gone


def test_a_key_stays_in_the_struct_that_embeds_the_one_that_lost_it(repo):
    shelves = '\tShelves int `yaml:"shelves"`\n'
    fields = '\tDoor int `yaml:"door"`\n\tFan int `yaml:"fan"`\n'
    code = "package main\ntype Root struct {{\n\t*Config\n{}}}\ntype Config struct {{\n{}}}\n"
    before, after = (code.format(shelves, own) for own in (fields + shelves, fields))
    page = "```yaml\ndoor: 1\nfan: 2\nshelves: 3\n```\n"
    assert errors(repo, page, {"a.go": before}, {"a.go": after}) == []


def test_a_variable_that_envconfig_now_reads_still_works(repo):
    before = {"a.go": 'package main\nvar heat = os.Getenv("TOP_HEAT")\n'}
    after = {"a.go": STRUCT.format('`split_words:"true"`')}
    assert errors(repo, "Set `TOP_HEAT`.", before, after) == []


@pytest.mark.parametrize(("needs", "severity"), [('giallo = "1"', "warning"), ("# no", "error")])
def test_a_new_dependency_may_parse_what_a_lost_type_did(repo, needs, severity):
    code = 'pub struct Fence {\n    pub hide_lines: u8,\n}\nfn f() { take("hide_lines"); }\n'
    before = {"Cargo.toml": '[package]\nname = "kiln"\n[dependencies]\n#\n', "src/fence.rs": code}
    after = {"Cargo.toml": ("#", needs), "src/fence.rs": None}
    after["src/lib.rs"] = "pub use giallo::Fence;\n"
    (found,) = judged(repo, "- `hide_lines` hides them.\n", before, after)
    assert found["severity"] == severity


def test_a_variable_of_another_program_that_a_script_stops_reading_is_only_a_warning(repo):
    before, after = {"install.sh": "echo $JAVA_HOME\n./gradlew\n"}, {"install.sh": "./gradlew\n"}
    found = judged(repo, "Set `JAVA_HOME` for Gradle.", before, after)
    assert [finding["severity"] for finding in found] == ["warning"]


@pytest.mark.parametrize(
    ("page", "new"), [("door: true\ntopHeat: 3", "TOPHeat"), ("kind: Pod\ntopHeat: 3", "Peak")]
)
def test_a_key_is_no_field_of_go_in_another_case_or_another_programs_file(repo, page, new):
    before, after = {"a.go": STRUCT.format("")}, {"a.go": ("TopHeat", new)}
    assert errors(repo, f"```yaml\n{page}\n```\n", before, after) == []


@pytest.mark.parametrize(
    ("name", "code", "is_wrong"),
    [
        ("KILN_DB_PASS", "", True),
        ("MYSQL_PASS", "", False),
        ("KILN_DB_PASS", 'value = os.environ["KILN_" + key]\n', False),
        ("KILN_DB_PASS", "main(auto_envvar_prefix=NAME)\n", False),
    ],
)
def test_a_variable_named_after_the_project_counts_in_any_file(repo, name, code, is_wrong):
    before = {"Makefile": f"test:\n\trun $({name})\n", "kiln/a.py": code}
    found = judged(repo, f"Set `{name}`.\n", before, {"Makefile": "test:\n"})
    assert [f["severity"] for f in found] == ["error"] * is_wrong


@pytest.mark.parametrize(("new", "is_rename"), [("GLAZE_KEY", False), ("KILN_KEY", True)])
def test_another_programs_variable_is_no_new_name(repo, new, is_rename):
    before = {"kiln/a.py": 'import os\nkey = os.environ["CLAY_KEY"]\n'}
    (found,) = judged(repo, "Set `CLAY_KEY`.\n", before, {"kiln/a.py": ("CLAY_KEY", new)})
    assert ("renamed" in found["message"]) == is_rename


def test_a_variable_that_a_page_reads_is_the_readers(repo):
    before = {"Dockerfile": "RUN pip install kiln==${KILN_VERSION}\n"}
    page = "```sh\nexport KILN_VERSION=1.2\ntar xf kiln-$KILN_VERSION.tgz\n```\n"
    assert judged(repo, page, before, {"Dockerfile": "RUN pip install .\n"}) == []


@pytest.mark.parametrize(("name", "is_ours"), [("KILN_DOOR", True), ("USE_TZ", False)])
def test_a_setting_of_djangos_counts_if_it_is_named_after_the_project(repo, name, is_ours):
    before = {"kiln/a.py": f"from django.conf import settings\ndoor = settings.{name}\n"}
    assert errors(repo, f"Set `{name}`.", before, {"kiln/a.py": "door = 1\n"}) == [name] * is_ours


def test_a_variable_of_dockers_is_the_platforms(repo):
    before = {"kiln/a.py": 'import os\ncerts = os.getenv("DOCKER_CERT_PATH")\n'}
    assert judged(repo, "Mount `DOCKER_CERT_PATH`.", before, {"kiln/a.py": "certs = 1\n"}) == []
