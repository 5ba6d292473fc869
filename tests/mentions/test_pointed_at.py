"""A page may show whose an ordinary word is by a file, a type, a component or a list around it."""

import pytest

from tests.mentions.scenes import errors, judged

OVEN = "def fire(load):\n    return [load] * 2\n"
FILES = {"kiln/oven.py": OVEN, "kiln/gun.py": OVEN, "tests/test_oven.py": "def test_fire(): ...\n"}


@pytest.mark.parametrize(
    ("page", "after", "expected"),
    [
        ("See `kiln/oven.py:fire`.", {"kiln/oven.py": ("fire", "burn")}, ["fire"]),
        ("See `oven.py#fire`.", {"kiln/oven.py": ("fire", "burn")}, ["fire"]),
        ("See `kiln/gun.py:fire`.", {"kiln/oven.py": ("fire", "burn")}, []),
        ("See `kiln/oven.py:fire`.", {"kiln/oven.py": "from .gun import fire\n"}, []),
        (
            "```sh\npytest tests/test_oven.py::test_fire\n```",
            {"tests/test_oven.py": ("test_fire", "test_burn")},
            ["test_fire"],
        ),
    ],
)
def test_a_name_that_is_given_with_its_file(repo, page, after, expected):
    assert errors(repo, page, FILES, after) == expected


OPTIONS = "interface FireOptions {\n  top: number\n  low: number\n  hold: boolean\n}\n"
TYPES = {"a.ts": "export " + OPTIONS, "b.ts": "export const hold = 1\n"}
LOAD = "type LoadData struct {\n\tWorker string\n\tCount int\n}\n"


@pytest.mark.parametrize(
    ("shown", "before", "after", "expected"),
    [
        (OPTIONS, TYPES, {"a.ts": ("FireOptions", "Options")}, ["FireOptions"]),
        (OPTIONS, TYPES, {"a.ts": ("  hold: boolean\n", "")}, ["hold"]),
        (LOAD, {"a.go": "package a\n\n" + LOAD}, {"a.go": ("LoadData", "Load")}, ["LoadData"]),
        (OPTIONS.replace("o", "a").replace("FireOptians", "FireOptions"), TYPES, {"a.ts": ""}, []),
        (OPTIONS, TYPES, {"a.ts": None, "c.ts": "export " + OPTIONS}, []),
        ("const a: FireOptions = { hold: true }\n", TYPES, {"a.ts": ("hold", "wait")}, ["hold"]),
        ("const a: Timer = { hold: true }\n", TYPES, {"a.ts": ("hold", "wait")}, []),
    ],
)
def test_an_example_that_quotes_a_type_or_fills_it(repo, shown, before, after, expected):
    assert errors(repo, f"```ts\n{shown}```\n", before, after) == expected


SHELF = {
    "package.json": '{"name": "kiln"}',
    "a.jsx": "export function Shelf({ width, depth }) {}\nexport function Box({ depth }) {}\n",
}


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        ("<Shelf\n  width={() => ({ a: 1 })}\n  depth={2}\n/>", ["depth"]),
        ("<Shelf depth>A</Shelf>", ["depth"]),
        ('<Shelf width="a depth b" />', []),
        ("<Box depth={2} />", []),
    ],
)
def test_a_component_takes_its_properties_as_keywords(repo, element, expected):
    page = f"```jsx\nimport {{ Box, Shelf }} from 'kiln'\n{element}\n```\n"
    assert errors(repo, page, SHELF, {"a.jsx": ("width, depth", "width")}) == expected


HOOKS = "".join(f"    if hasattr(h, 'handle_{event}'): ...\n" for event in ("a", "b", "c", "door"))


@pytest.mark.parametrize(
    ("others", "expected"),
    [("handle_a handle_b handle_c", ["handle_door"]), ("on_a on_b on_c", [])],
)
def test_a_word_that_nothing_defines_is_known_by_the_list_that_it_stands_in(repo, others, expected):
    page = "".join(f"- `{name}`: a hook\n" for name in (*others.split(), "handle_door"))
    before, after = {"kiln/a.py": "def run(h):\n" + HOOKS}, {"kiln/a.py": ("_door", "_lid")}
    assert errors(repo, "# Hooks\n\n" + page, before, after) == expected


@pytest.mark.parametrize(
    ("code", "before", "after", "name"),
    [
        (
            "py\nimport kiln\noven = kiln.light()\noven.door",
            {"kiln/a.py": "class Oven:\n    door = 1\n\n\ndef light():\n    return Oven()\n"},
            {"kiln/a.py": ("door", "lid")},
            "door",
        ),
        (
            "rust\nkiln::fire!();",
            {"src/lib.rs": "#[macro_export]\nmacro_rules! fire {\n    () => {};\n}\n"},
            {"src/lib.rs": ("fire", "burn")},
            "fire",
        ),
        (
            "rust\n# use kiln::Oven;\nlight();",
            {"Cargo.toml": '[package]\nname = "kiln"\n', "src/lib.rs": "pub struct Oven;\n"},
            {"src/lib.rs": ("Oven", "Stove")},
            "Oven",
        ),
        (
            "js\nvar clay = require('kiln').withClay;",
            {"package.json": '{"name": "kiln"}', "index.js": "exports.withClay = require('./a')\n"},
            {"index.js": "exports.b = 1\n"},
            "withClay",
        ),
    ],
)
def test_a_name_that_an_example_takes_from_the_package(repo, code, before, after, name):
    assert errors(repo, f"```{code}\n```\n", before, after) == [name]


def test_a_line_that_had_both_names_before_the_rename_does_not_tell_of_it(repo):
    printer = "type HelpPrinter struct {\n\tWidth int\n\tIndent int\n\tCompact bool\n}\n"
    before = {"a.go": "package a\n\n" + printer, "b.go": "package a\n\nfunc HelpOptions() {}\n"}
    after = {"a.go": ("HelpPrinter", "HelpOptions"), "b.go": ("HelpOptions", "Configure")}
    (found,) = judged(repo, "Call `HelpOptions(HelpPrinter)`.", before, after)
    assert "renamed the type `HelpPrinter`" in found["message"]


RETRY = {
    "a.ts": "export interface RetryOptions {\n  limit: number\n}\n",
    "b.ts": "const limit = options.retry.limit + pool.limit\n",
}


@pytest.mark.parametrize(
    ("written", "user", "expected"),
    [
        ("options.retry.limit", ("retry.limit", "retry.most"), ["limit"]),
        ("options.retry.limit", ("const limit", "const most"), []),
        ("pool.limit", ("pool.limit", "1"), []),
    ],
)
def test_a_member_is_known_by_the_way_the_code_wrote_it(repo, written, user, expected):
    after = {"a.ts": ("limit", "most"), "b.ts": user}
    assert errors(repo, f"Set `{written}`.", RETRY, after) == expected


def test_a_quoted_type_may_have_gone_to_a_package_of_its_own(repo):
    before = {"package.json": '{"name": "kiln"}', "gas/a.ts": "export " + OPTIONS}
    after = {"package.json": '{"name": "kiln", "description": "See kiln-gas"}', "gas/a.ts": None}
    (found,) = judged(repo, f"```ts\n{OPTIONS}```\n", before, after)
    assert found["severity"] == "warning"
    assert found["message"].endswith("its file may have gone to kiln-gas")
