"""Code that the grammar cannot parse, and code that is compared as text."""

import json
import re
import shutil

import pytest

from moorline.code.files import outline_of, source_of

CODE = "def a[T = int](x, y):\n    if x:\n        y += 1\n    return x, 'a b'\n\n\nLIMIT = 1\n"


def pinned(repo, anchor, files):
    repo.commit({**files, "a.md": f"---\nanchors: ['{anchor}']\n---\nIt adds one.\n"})
    assert repo.run("anchors", "accept", "--all").code == 0
    return repo.commit()


def drift(repo):
    return [found["message"] for found in repo.findings("--all", rule="anchor-drifted")]


@pytest.mark.parametrize("anchor", ["a.py#a", "a.py", "a.py:1-4"])
def test_only_a_change_of_tokens_is_drift(repo, anchor):
    pinned(repo, anchor, {"a.py": CODE})
    harmless = [
        ("    if x:\n", "    # Why.\n\n    if x:  # And why.\n"),
        ("(x, y):\n", '(\n    x,\n    y,\n):\n    """It adds."""\n'),
        ("y += 1", "y+=1"),
        ("'a b'", '"a b"'),
    ]
    for old, new in harmless:
        assert drift(repo.write({"a.py": CODE.replace(old, new)})) == [], new
    for old, new in [
        ("int", "str"),
        ("a b", "a  b"),
        ("    return", "        return"),
        ("+= 1", "+= 2"),
    ]:
        (message,) = drift(repo.write({"a.py": CODE.replace(old, new)}))
        assert "could not parse line 1" in message


def test_an_earlier_pin_of_unparsed_code_stays_valid(repo):
    pinned(repo, "a.py#a", {"a.py": CODE})
    (file,) = (repo.path / ".moorline/pins").glob("*.json")
    pin = json.loads(file.read_text())
    del pin["parts"][0]["tokens"]
    file.write_text(json.dumps(pin))
    assert drift(repo) == []
    (message,) = drift(repo.write({"a.py": CODE.replace("if x:", "if x:  # Why.")}))
    assert "compared as text" in message


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [("a.sql", "SELECT 1;\n", "no grammar"), ("a.py", "x = 1\n" * 90_000, "512 KiB")],
    ids=["sql", "large"],
)
def test_a_finding_says_why_text_was_compared(repo, path, text, why):
    (message,) = drift(pinned(repo, path, {path: text}).write({path: text.replace("1", "2")}))
    assert re.search(f"compared as text.*{why}", message)


def test_lines_past_the_end_of_the_file_are_not_pinned(repo):
    repo.commit({"a.py": "x = 1\n" * 8, "a.md": "---\nanchors: ['a.py:7-40']\n---\n"})
    assert "a.py ends at line 8" in repo.run("anchors", "accept", "doc:a.md").text
    assert not (repo.path / ".moorline/pins").exists()
    assert [found["rule"] for found in repo.findings("--all", rule="anchor")] == ["anchor-missing"]


def test_fix_leaves_the_pin_of_a_read_only_doc_with_its_anchor(repo):
    pinned(repo, "a.py:1", {"a.py": "x = 1\n"}).write({"a.py": "y = 0\nx = 1\n"})
    (repo.path / "a.md").chmod(0o444)
    assert "a.md: not repaired, because it is read-only" in repo.run("fix").out
    assert repo.git("status", "--porcelain") == "M a.py"


@pytest.mark.parametrize(
    ("anchor", "code"),
    [
        ("a.py#A", "class A[T = int]:\n    def f(self):\n        return 1\n"),
        ("a.py#A.f", "class A:\n    def f[*T = *tuple[int]](self):\n        return 1\n"),
        ("a.ts#f", "function f(x) {\n  const y = x |> g(%);\n  return 1;\n}\n"),
        ("a.go#f", "package a\n\nfunc f() int {\n\tx := g()?\n\treturn 1\n}\n"),
        ("A.java#f", "class A {\n  int f(String! s) {\n    return 1;\n  }\n}\n"),
        ("a.rs#f", "fn f<'a>(x: &'a u8) -> u8 {\n    do yeet x;\n    return 1;\n}\n"),
    ],
)
def test_syntax_that_no_grammar_has_keeps_comments_harmless(repo, anchor, code):
    path = anchor.partition("#")[0]
    mark = "#" if path.endswith(".py") else "//"
    commented = re.sub(r"(?m)^(\s*)(return.*)", rf"\1{mark} It's why.\n\n\1\2  {mark} So.", code)
    assert drift(pinned(repo, anchor, {path: code}).write({path: commented})) == []
    assert len(drift(repo.write({path: commented.replace("return 1", "return 2")}))) == 1


FIRE = "def fire(load):\n    return load + 1\n"


@pytest.mark.parametrize("damage", ["class", "def (:", "x = '''"])
@pytest.mark.parametrize("layout", ["{0}\n{1}", "{1}{0}\n"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_syntax_error_gives_one_verdict_whatever_is_cached(repo, damage, layout, is_edited):
    pinned(repo, "a.py#fire", {"a.py": FIRE})
    code = FIRE.replace("1", "2") if is_edited else FIRE
    repo.commit({"a.py": layout.format(damage, code)})
    verdicts = []
    for is_warm in (False, True):
        shutil.rmtree(repo.path / ".git/moorline", ignore_errors=True)
        with repo.project() as project:
            assert not source_of(project.knowledge(), "a.py").is_outlined
            if is_warm:
                outline_of(project.knowledge(), "a.py")
        verdicts.append(repo.findings("--all", rule="anchor"))
    assert verdicts[0] == verdicts[1]
    assert verdicts[0] or not is_edited
