import pytest

from moorline.anchors.search import likely_files
from moorline.anchors.status import statuses
from moorline.code.files import source_of
from tests.anchors.conftest import OVEN, purpose

HEAT = OVEN[OVEN.index("    @checked") : OVEN.index("    def cool")]
FORMS = ["oven.py", "oven.py#Oven", "oven.py#heat", "oven.py:8-13", "oven.py:10", "oven.py:3,10,16"]


def place(status):
    return status.status, status.path, status.start, status.end


def words(repo):
    return [status.status for status in repo.statuses()]


def test_nothing_is_pinned_by_looking_at_it(repo):
    repo.write({"oven.py": OVEN, ".purpose": purpose("oven.py#LIMIT")})
    assert place(repo.status) == ("unpinned", "oven.py", 3, 3)
    assert not (repo.path / ".moorline").exists()


def test_layout_comments_and_line_endings_are_no_drift(repo):
    repo.pin({"oven.py": OVEN}, *FORMS)
    text = OVEN.replace("Never above", "Not over").replace(
        '"heated", degrees', "\n'heat' 'ed',\ndegrees,\n"
    )
    text = text.replace("if degrees > LIMIT:", "if (degrees\n > LIMIT):").replace("The oven", "Hot")
    repo.write({"oven.py": ("# A licence.\n" + text).replace("\n", "\r\n").encode()})
    assert words(repo) == ["ok", "ok", "ok", "moved", "moved", "moved"]
    assert [s.current for s in repo.statuses()[3:]] == [
        "oven.py:8-18",
        "oven.py:11-12",
        "oven.py:4,11-12,21",
    ]


def test_an_operator_is_drift_for_every_form_of_anchor(repo):
    repo.pin({"oven.py": OVEN}, *FORMS, "oven.py#LIMIT", "oven.py:12-13")
    repo.replace("oven.py", "> LIMIT", ">= LIMIT")
    assert words(repo) == [*["drifted"] * 6, "ok", "ok"]


def test_a_range_over_a_definition_follows_its_decorators_and_its_growth(repo):
    repo.pin({"oven.py": OVEN}, "oven.py:8-13")
    assert (
        repo.write({"oven.py": OVEN.replace("@checked", "@unchecked")}).status.status == "drifted"
    )
    grown = OVEN.replace('", degrees)\n', '", degrees)\n        explode()\n')
    assert place(repo.write({"oven.py": grown}).status) == ("drifted", "oven.py", 7, 14)


def test_a_range_over_several_definitions_sees_the_last_one_grow(repo):
    repo.pin({"oven.py": OVEN}, "oven.py:7-16")
    assert repo.write({"oven.py": OVEN + "\n    def off(self): ...\n"}).status.status == "ok"
    assert repo.write({"oven.py": OVEN + "        self.on = True\n"}).status.status == "drifted"


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("        self.degrees = degrees", "            self.degrees = degrees", "drifted"),
        ("self.degrees = degrees", "self.degrees = degrees + 1", "drifted"),
        ("self.degrees = degrees", "self.degrees = degrees; boom()", "drifted"),
        ("        self.degrees = degrees\n", "", "missing"),
        ("TooHot(degrees)", "Hot()", "ok"),
        ("        self.degrees = d", "        log()\n        self.degrees = d", "moved"),
        ("def heat", "def warm", "ok"),
    ],
)
def test_part_of_a_function_is_judged_by_itself(repo, old, new, status):
    assert (
        repo.pin({"oven.py": OVEN}, "oven.py:12").replace("oven.py", old, new).status.status
        == status
    )


def test_one_of_several_equal_lines_is_told_from_the_others(repo):
    text = "def f(x):\n" + "".join(f"    if x == {n}:\n        return None\n" for n in range(3))
    repo.pin({"a.py": text}, "a.py:3", "a.py:5", "a.py:7")
    repo.replace("a.py", "== 1:\n        return None", "== 1:\n        return 1")
    assert words(repo) == ["ok", "drifted", "ok"]


@pytest.mark.parametrize("anchor", ["oven.py#Oven.heat", "oven.py:7-13", "oven.py:10", "oven.py"])
def test_an_identical_copy_never_hides_an_edit(repo, anchor):
    repo.pin({"oven.py": OVEN}, anchor)
    edited = OVEN.replace("> LIMIT", "< LIMIT")
    for text in (edited, edited + "\n" + HEAT, edited + "\nclass Copy:\n" + HEAT):
        assert repo.write({"oven.py": text, "copy.py": OVEN}).status.status == "drifted"


@pytest.mark.parametrize("anchor", FORMS)
def test_a_renamed_file_is_followed(repo, anchor):
    repo.pin({"oven.py": OVEN}, anchor)
    repo.commit({"oven.py": None, "kitchen/stove.py": "# Moved.\n" + OVEN})
    assert place(repo.status)[:2] == ("moved", "kitchen/stove.py")
    repo.replace("kitchen/stove.py", "> LIMIT", "< LIMIT")
    assert place(repo.status)[:2] == ("drifted", "kitchen/stove.py")


@pytest.mark.parametrize("anchor", ["oven.py#Oven.heat", "oven.py:7-13", "oven.py:10-11"])
def test_a_move_to_another_file_needs_exactly_one_match(repo, anchor):
    repo.pin({"oven.py": OVEN}, anchor)
    repo.write({"oven.py": OVEN.replace(HEAT, ""), "base.py": "class Base:\n" + HEAT})
    assert place(repo.status)[:2] == ("moved", "base.py")
    assert repo.write({"other.py": "class Other:\n" + HEAT}).status.status == "missing"


def test_a_twin_that_was_always_there_is_no_move(repo):
    repo.pin({"oven.py": OVEN + "\nclass Grill:\n" + HEAT}, "oven.py#Oven.heat")
    repo.write({"oven.py": OVEN.replace(HEAT, "") + "\nclass Grill:\n" + HEAT})
    assert repo.status.status == "missing"


def test_missing_code_names_its_likeliest_successor(oven):
    status = oven.replace("oven.py", "def heat", "def warm_up").status
    assert (status.status, status.start, status.current) == (
        "missing",
        None,
        "oven.py#Oven.warm_up",
    )


def test_an_anchor_that_never_named_anything_says_why(repo):
    anchors = ["oven.py#Oven.haet", "ovne.py:3", "oven.py:99", "../oven.py", "src"]
    repo.write({"oven.py": OVEN, "src/a.py": "", ".purpose": purpose(*anchors)})
    found = repo.statuses()
    assert {status.status for status in found} == {"missing"}
    assert [status.current for status in found[:2]] == ["oven.py#Oven.heat", "oven.py:3"]
    for status, said in zip(found[2:], ("ends at line 16", "outside", "folder"), strict=True):
        assert said in status.note


def test_overloads_are_one_symbol_but_separate_ranges(repo):
    text = "class A {\n  int f(int a) { return 1; }\n  int f(long a) { return 2; }\n}\n"
    repo.pin({"A.java": text}, "A.java#A.f", "A.java:2", "A.java:3")
    assert words(repo.replace("A.java", "return 2", "return 3")) == ["drifted", "ok", "drifted"]


def test_an_anchor_on_comments_compares_their_words(repo):
    repo.pin({"oven.py": OVEN}, "oven.py:9", "oven.py:1")
    repo.write({"oven.py": OVEN.replace("above the", "above\n        #the").replace("250", "1")})
    assert words(repo) == ["moved", "ok"]
    repo.write({"oven.py": OVEN.replace("limit.", "limit. Or not.").replace("The oven", "A grill")})
    assert words(repo) == ["drifted", "drifted"]


def test_other_files_are_compared_as_text(repo):
    repo.pin(
        {"run.sh": "set -e\nbake --max 250\nexit\n", "x.bin": b"\0\r\n\xff"}, "run.sh:2", "x.bin"
    )
    repo.write({"run.sh": b"#!/bin/sh\r\nset -e\r\nbake --max 250\r\nexit\r\n"})
    assert words(repo.write({"x.bin": None, "y.bin": b"\0\r\n\xff"})) == ["moved", "moved"]
    repo.write({"run.sh": "set -e\nbake  --max 250\nexit\nbake --max 250\n", "x.bin": b"\0\n\xff"})
    assert words(repo) == ["drifted", "drifted"]


def test_a_syntax_error_elsewhere_is_no_drift_and_one_inside_is(repo):
    repo.pin({"oven.py": OVEN}, "oven.py#Oven.heat", "oven.py:12", "oven.py#LIMIT")
    assert words(repo.write({"oven.py": OVEN + "\ndef broken(:\n"})) == ["ok"] * 3
    repo.write({"oven.py": OVEN.replace("= degrees", "= degrees )(")})
    assert words(repo) == ["drifted", "drifted", "ok"]


HOSTILE = {
    "aborting": "".join(" " * n + "if x:\n" for n in range(600)) + " " * 600 + "y = 'Z'\n",
    "deep": "y = " + "[" * 3000 + "\n'Z'" + "]" * 3000 + "\n",
    "undecodable": "y = 1  # \udcff Z\n",
    "huge": f"y = '{'x' * 80}'\n" * 7000 + "# Z\n",
    "minified": "y=[" + "1," * 3000 + "] # Z\n",
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_what_cannot_be_parsed_hides_no_changed_byte(repo, kind):
    body = "".join("    " + line + "\n" for line in HOSTILE[kind].splitlines())
    data = f"def f():\n{body}    return y\n".encode(errors="surrogateescape")
    line = data[: data.index(b"Z")].count(b"\n") + 1
    repo.pin({"a.py": data}, "a.py", "a.py#f", f"a.py:{line}")
    assert words(repo.write({"a.py": data.replace(b"\n", b"\r\n")})) == ["ok"] * 3
    assert words(repo.write({"a.py": data.replace(b"Z", b"Y")})) == ["drifted"] * 3


def test_a_file_that_stops_being_parseable_is_compared_as_text(repo):
    repo.pin({"oven.py": OVEN}, "oven.py#Oven.heat", "oven.py:12", "oven.py#Oven.cool")
    repo.write({"oven.py": OVEN + "        y = " + "(" * 3000 + "\n" + ")" * 3000 + "\n"})
    assert words(repo) == ["ok", "ok", "drifted"]


GUIDE = """\
# Guide

## Heat limits

Keep it *below* the
limit. ^rule

```
## Not a heading
```

### Gas

* Less.

## Other
"""


def test_a_heading_covers_its_subsections_and_not_its_wrapping(repo):
    repo.pin({"g.md": GUIDE}, "g.md#Heat limits", "g.md#heat-limits", "g.md#^rule", "g.md#Other")
    assert place(repo.statuses()[0]) == ("ok", "g.md", 3, 14)
    text = GUIDE.replace("*below* the\n", "_below_ the ").replace("* Less", "- Less")
    assert words(repo.write({"g.md": "Intro.\n\n" + text})) == ["ok"] * 4
    assert words(repo.replace("g.md", "Less", "More")) == ["drifted", "drifted", "ok", "ok"]
    assert words(repo.replace("g.md", "below", "above"))[2] == "drifted"


@pytest.mark.parametrize(
    ("name", "text", "same", "line"),
    [
        (
            "c.yaml",
            "a: 1\noven:\n  max: 250\n  on: [x]\n",
            "oven: {on: ['x'], max: 250} # c\na: 2",
            3,
        ),
        (
            "c.json",
            '{"a": 1,\n"oven": {\n"max": 250, "on": ["x"]}}',
            '{"oven":{"on":["x",],"max":250}}',
            3,
        ),
        (
            "c.toml",
            'a = 1\n[oven]\nmax = 250\non = ["x"]\n',
            "oven = {on = ['x'], max = 250} # c",
            3,
        ),
    ],
)
def test_a_key_is_compared_by_value(repo, name, text, same, line):
    repo.pin({name: text}, f"{name}#oven.max", f"{name}#oven", f"{name}#oven.on[0]")
    assert place(repo.statuses()[0]) == ("ok", name, line, line)
    assert words(repo.write({name: same})) == ["ok"] * 3
    assert words(repo.replace(name, "250", '"250"')) == ["drifted", "drifted", "ok"]
    assert words(repo.replace(name, "max", "most"))[0] == "missing"


def test_a_yaml_key_follows_its_aliases(repo):
    repo.pin({"c.yml": "base: &b {max: 250}\nprod:\n  <<: *b\n"}, "c.yml#prod.max", "c.yml#prod")
    assert words(repo.replace("c.yml", "250", "300")) == ["drifted", "drifted"]


def test_a_relative_anchor_moves_with_its_folder(repo):
    repo.write({"a/.purpose": purpose("oven.py#LIMIT", name="near")}).pin(
        {"a/oven.py": OVEN}, "a/oven.py"
    )
    repo.git("mv", "a", "b")
    assert [place(s)[:2] for s in repo.statuses()] == [("moved", "b/oven.py"), ("ok", "b/oven.py")]


def test_a_copy_right_beside_an_edited_range_does_not_hide_the_edit(repo):
    repo.pin({"oven.py": OVEN}, "oven.py:10-12")
    block = "".join(OVEN.splitlines(keepends=True)[9:12])
    repo.write({"oven.py": OVEN.replace(block, block + block.replace(">", "<"))})
    assert repo.status.status == "drifted"


def test_a_new_overload_is_not_taken_for_an_edited_original(repo):
    method = "  int f(int a, int b) {\n    log(a, b);\n    return g(a);\n  }\n"
    repo.pin({"A.java": f"class A {{\n{method}}}\n"}, "A.java:2-5")
    repo.write({"A.java": f"class A {{\n{method.replace('int b', 'long b')}{method}}}\n"})
    assert place(repo.status) == ("moved", "A.java", 6, 9)


def test_many_moves_are_found_as_a_few_are(repo):
    functions = [f"def function_{n}():\n    return {n}\n" for n in range(12)]
    repo.pin({"a.py": "".join(functions)}, *(f"a.py#function_{n}" for n in range(12)))
    repo.commit({"a.py": "", **{f"m{n}.py": text for n, text in enumerate(functions)}})
    assert [(s.status, s.path) for s in repo.statuses()] == [
        ("moved", f"m{n}.py") for n in range(12)
    ]


def test_a_common_word_does_not_make_every_file_worth_parsing(repo):
    crowd = {f"crowd/a{n}.py": f"def heat(degrees):\n    checked({n})\n" for n in range(200)}
    repo.pin({"oven.py": OVEN, **crowd}, "oven.py#Oven.heat")
    repo.write({"oven.py": None, "z/stove.py": "import a\n" + OVEN})
    with repo.project() as project:
        knowledge = project.knowledge()
        (status,) = statuses(knowledge)
        tried = [source.path for source in likely_files(knowledge, status.pin, [status.pin.clue])]
    assert place(status) == ("moved", "z/stove.py", 8, 14)
    assert tried[0] == "z/stove.py"
    assert len(tried) < 50
    assert repo.replace("z/stove.py", "notify", "announce").status.status == "drifted"


def test_a_moved_file_is_found_by_its_bytes_unless_it_was_copied_too(oven):
    oven.write({"oven.py": None, "a/oven.py": OVEN})
    assert place(oven.status)[:2] == ("moved", "a/oven.py")
    assert oven.drift() == []
    assert oven.write({"b/oven.py": OVEN}).drift() == [("anchor-missing", "error")]


def test_a_deleted_key_or_line_did_not_move_to_a_file_that_has_one_too(repo):
    files = {"prod.yml": "a: 1\ntls: true\n", "test.yml": "tls: true\n"}
    files |= {"a.sh": "cd a\nset -e\nbake\n", "b.sh": "set -e\nls\n"}
    repo.pin(files, "prod.yml#tls", "a.sh:2")
    assert words(repo.write({"prod.yml": "a: 1\n", "a.sh": "cd a\nbake\n"})) == ["missing"] * 2


@pytest.mark.parametrize("anchor", ["oven.py#Oven.heat", "oven.py:10"])
def test_twins_that_were_merged_into_a_new_class_moved(repo, anchor):
    repo.pin({"oven.py": OVEN + "\nclass Grill:\n" + HEAT}, anchor)
    assert repo.write({"oven.py": "class Stove:\n" + HEAT}).status.status == "moved"


@pytest.mark.parametrize(
    ("old", "new", "status", "is_outlined"),
    [
        ("LIMIT = 250", "LIMIT = 250\nLOW = 20", "ok", False),
        ("self.degrees = 20", "self.degrees = 25", "ok", False),
        ("# Never above", "# Not above", "ok", True),
        ("degrees > LIMIT", "degrees >= LIMIT", "drifted", True),
        ("    @checked", "    @logged\n    @checked", "drifted", True),
        ("def cool(self)", "def heat(self)", "drifted", True),
        ("\n    def cool", "        self.log()\n\n    def cool", "drifted", True),
    ],
)
def test_a_committed_file_is_outlined_only_if_an_anchor_in_it_was_touched(
    oven, old, new, status, is_outlined
):
    oven.commit({"oven.py": OVEN.replace(old, new)})
    assert oven.status.status == status
    with oven.project() as project:
        assert source_of(project.knowledge(), "oven.py").is_outlined == is_outlined


def test_a_committed_change_to_the_keyword_above_a_constant_drifts_it(repo):
    code = "package a\n\nconst (\n\tMax = 1\n)\n"
    repo.pin({"a.go": code}, "a.go#Max").commit({"a.go": code.replace("const", "var")})
    assert repo.status.status == "drifted"
