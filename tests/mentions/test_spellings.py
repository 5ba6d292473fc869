"""Less usual ways to write a flag, a choice, a default or a list, in a page or in the code."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors, fixed, judged, names


def test_a_flag_is_rewritten_after_its_short_form_and_a_slash(repo):
    before = {"kiln/cli.py": 'parser.add_argument("-c", "--count", help="Count the loads.")\n'}
    page, after = "* `-c/--count`: How many.\n", {"kiln/cli.py": ("--count", "--tally")}
    assert fixed(repo, page, before, after) == page.replace("count", "tally")


def test_a_flag_that_excludes_may_be_renamed_to_one_that_ignores(repo):
    before = {"kiln/cli.py": 'parser.add_argument("--watch-exclude", help="Leave files out.")\n'}
    after = {"kiln/cli.py": ("exclude", "ignore")}
    assert fixed(repo, "Pass `--watch-exclude`.", before, after) == "Pass `--watch-ignore`."


def test_a_flag_whose_name_a_method_returns(repo):
    method = '    fn name_long(&self) -> &\'static str {\n        "heat"\n    }\n'
    before = {**CARGO, "src/flags.rs": f"impl Flag for Heat {{\n{method}}}\n"}
    after = {"src/flags.rs": ('"heat"', '"peak"')}
    assert errors(repo, block("sh", "kiln --heat 900"), before, after) == ["--heat"]


def test_a_feature_in_single_quotes(repo):
    before = {"Cargo.toml": CARGO["Cargo.toml"] + "[features]\ngas = []\n"}
    page, after = block("sh", "cargo build --features 'gas'"), {"Cargo.toml": ("gas", "propane")}
    assert errors(repo, page, before, after, "README.md") == ["gas"]


@pytest.mark.parametrize(("listed", "is_told"), [("'gas', 'wood'", True), ("'oak', 'ash'", False)])
def test_a_lost_choice_in_a_row_of_quoted_words_warns(repo, listed, is_told):
    before = {"kiln/config.py": 'Fuel = Literal["gas", "wood", "coal"]\n'}
    page = f"Sets the fuel. **Options:** *{listed}, 'coal'.*\n"
    found = judged(repo, page, before, {"kiln/config.py": (', "coal"', "")})
    assert [each["severity"] for each in found] == ["warning"] * is_told


def test_the_edit_hook_hears_of_a_variant_of_an_enum_that_only_its_crate_sees(repo):
    variants = "  Unstable,\n  Fallback,\n  Quiet,\n"
    enum = f'#[strum(serialize_all = "kebab_case")]\npub(crate) enum Setting {{\n{variants}}}\n'
    page = "".join(f"- `{name}`: Sets it.\n" for name in ("unstable", "fallback", "quiet"))
    after = {"src/lib.rs": ("Fallback", "Parent")}
    assert errors(repo, page, {**CARGO, "src/lib.rs": enum}, after) == ["fallback"]


def test_a_default_in_an_item_that_opens_with_a_role(repo):
    before = {"kiln/load.py": "class Load:\n    max_pots = 1000\n"}
    page = "-   :attr:`~Load.max_pots` Stop at this number. It is wise.\n"
    page += "    Some pots are small. The default is 1000.\n"
    after = {"kiln/load.py": ("1000", "500")}
    assert errors(repo, page, before, after, "docs/limits.rst") == ["max_pots"]


def test_a_list_of_errors_is_full_without_their_base(repo):
    listed = ("TooHot", "TooCold", "DoorOpen", "NoFuel")
    code = "class KilnError(Exception): ...\n" + "".join(
        f"class {n}(KilnError): ...\n" for n in listed
    )
    page = "".join(f".. autoexception:: {name}\n\n" for name in listed)
    after = {"kiln/errors.py": code + "class TooEarly(KilnError): ...\n"}
    found = judged(repo, page, {"kiln/errors.py": code}, after, "docs/errors.rst")
    assert names(found) == ["TooEarly"]


def test_an_option_that_is_taken_from_a_components_properties(repo):
    before = {
        **NPM,
        "src/form.js": "function submit(props) {\n  const { keepWarm, pots } = props\n}\n",
    }
    after = {"src/form.js": ("keepWarm, ", "")}
    assert errors(repo, "#### `keepWarm : boolean`\n", before, after) == ["keepWarm"]


def test_an_option_may_be_named_after_a_dependency(repo):
    before = {
        "package.json": '{"name": "kiln", "dependencies": {"source-map": "1", "@types/a": "1"}}',
        "types.d.ts": "export interface Config {\n  sourceMap?: boolean\n}\n",
    }
    after = {"types.d.ts": "export interface Config {}\n"}
    assert errors(repo, "### `sourceMap`\n", before, after) == ["sourceMap"]


def test_an_option_that_an_example_passes_by_a_variable_of_its_name(repo):
    before = {**NPM, "index.js": "export const fire = ({stopSignal}) => watch(stopSignal);\n"}
    page = "The `stopSignal` option stops `fire()`.\n\n"
    page += block("js", "const stopSignal = door.signal;\nfire({stopSignal});")
    assert errors(repo, page, before, {"index.js": ("stopS", "haltS")}) == ["stopSignal"]


def test_an_import_in_a_doctest_of_mysts(repo):
    before = {"kiln/pots.py": "def reglaze(pot):\n    return pot\n"}
    page = block("{doctest}", ">>> from kiln.pots import reglaze")
    assert errors(repo, page, before, {"kiln/pots.py": ("reglaze", "recoat")}) == ["reglaze"]


def test_a_macro_of_one_word_is_no_parameter_of_that_name(repo):
    macro = "#[macro_export]\nmacro_rules! firing {\n    ($n:expr) => { Firing::new($n) };\n}\n"
    before = {**CARGO, "src/lib.rs": macro + "pub fn run(firing: Firing) {}\n"}
    page, after = block("rust", 'run(firing!("bisque"));'), {"src/lib.rs": ("! firing", "! burn")}
    assert errors(repo, page, before, after) == ["firing"]


def test_a_default_that_is_a_unit_of_time(repo):
    before = {**GO, "timer.go": "package kiln\n\nvar TimerUnit = time.Millisecond\n"}
    page = "- `kiln.TimerUnit`: The unit of fields (default: `time.Millisecond`).\n"
    assert errors(repo, page, before, {"timer.go": ("Millis", "S")}) == ["TimerUnit"]


def test_a_cell_with_no_backticks_is_rewritten_and_its_sentence_is_not(repo):
    code = "package fan\n\ntype Config struct {\n\tMax int\n\tWindow int\n\tBurst int\n}\n"
    rows = "| Max | `int` | Max speed |\n| Window | `int` | |\n| Burst | `int` | |\n"
    page = f"| Property | Type | Meaning |\n|---|---|---|\n{rows}"
    before = {**GO, "fan/config.go": code + "func f(c Config) int {\n\treturn c.Max\n}\n"}
    found = fixed(repo, page, before, {"fan/config.go": ("Max", "Top")})
    assert found == page.replace("| Max |", "| Top |")


def test_a_link_to_any_release_at_docs_rs_is_rewritten(repo):
    before = {**CARGO, "src/lib.rs": "pub fn set_burner(n: u8) -> u8 {\n    n + 1\n}\n"}
    page = "See [`set_burner`](https://docs.rs/kiln/*/kiln/fn.set_burner.html).\n"
    found = fixed(repo, page, before, {"src/lib.rs": ("set_", "with_")})
    assert found == page.replace("set_", "with_")


@pytest.mark.parametrize(("keyword", "noun"), [("interface", "type"), ("class", "class")])
def test_only_a_class_of_typescripts_is_called_one(repo, keyword, noun):
    before = {**NPM, "a.ts": f"export {keyword} ShelfEntry {{}}\n"}
    (found,) = judged(repo, "Pass a `ShelfEntry`.\n", before, {"a.ts": "\n"})
    assert f"removed the {noun} `ShelfEntry`" in found["message"]


def test_a_package_that_its_manifest_spells_in_two_ways_is_no_dependency_of_itself(repo):
    manifest = '[project]\nname = "Kiln"\n[tool.coverage.paths]\nsource = [\n    "kiln",\n]\n'
    before = {"pyproject.toml": manifest, "kiln/commands/peek.py": "class Command(Base): ...\n"}
    assert errors(repo, block("sh", "kiln peek"), before, {"kiln/commands/peek.py": None})


@pytest.mark.parametrize(
    ("path", "recipe", "is_ours"),
    [
        ("Makefile", "build:\n\tgo build -v -o build/kln main.go\n", True),
        (".goreleaser.yml", "builds:\n  - id: a\n    binary: kln\n", True),
        ("Makefile", "build:\n\tgo build -o build/kln example.org/kln\n", False),
    ],
)
def test_a_program_of_gos_has_the_name_that_its_build_gives_it(repo, path, recipe, is_ours):
    before = {**GO, path: recipe, "main.go": 'package main\n\nvar heat = flag.Int("heat", 0, "")\n'}
    found = errors(repo, block("sh", "kln --heat 9"), before, {"main.go": "package main\n"})
    assert found == ["--heat"] * is_ours


def test_flags_may_leave_for_a_package_named_after_the_command_line(repo):
    before = {**NPM, "bin/kiln.js": "const heat = argv['max-heat']\n"}
    manifest = '{"name": "kiln", "dependencies": {"kiln-cli": "1"}}'
    after = {"package.json": manifest, "bin/kiln.js": "require('kiln-cli')()\n"}
    found = judged(repo, "- `--max-heat`: How hot.", before, after)
    assert [each["severity"] for each in found] == ["warning"]


def test_a_variable_of_the_projects_in_a_language_that_is_not_parsed(repo):
    before = {"src/log.coffee": "@verbose = get('KILN_DEBUG', null)\n"}
    assert errors(repo, "Set `KILN_DEBUG`.", before, {"src/log.coffee": "\n"}) == ["KILN_DEBUG"]
