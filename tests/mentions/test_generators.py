"""Files that a site's generator puts into a page, and definitions that mkdocstrings documents."""

import pytest

from tests.mentions.scenes import MANIFESTS, errors, judged

EXAMPLE = {"examples/fire.py": "print(1)\nprint(2)\n"}
MOVED = {"examples/fire.py": None, "examples/basic/light.py": EXAMPLE["examples/fire.py"]}
INCLUDES = [
    "```py\n{{#include ../../examples/fire.py}}\n```",
    "```py\n{{#rustdoc_include ../../examples/fire.py:2:4}}\n```",
    '```py\n--8<-- "examples/fire.py"\n```',
    '--8<-- "examples/fire.py:setup"',
    "```py\n{!> ../examples/fire.py!}\n```",
    "{* ../examples/fire.py hl[1] *}",
    "<<< @/examples/fire.py#setup{1}",
    "<!--@include: ./../../examples/fire.py-->",
    '{%\n  include-markdown "../../examples/fire.py"\n%}',
    "```py file=../../examples/fire.py\n```",
    '{{< readfile file="/examples/fire.py" >}}',
    '<CodeBlock file="examples/fire.py" />',
    "import Fire from '!!raw-loader!@site/examples/fire.py';",
]


@pytest.mark.parametrize("page", INCLUDES)
def test_an_included_file_is_followed_from_the_folder_that_it_was_written_from(repo, page):
    (found,) = judged(repo, page + "\n", EXAMPLE, MOVED, "docs/guide/start.md")
    assert found["severity"] == "error"
    repo.run("fix")
    expected = page.replace("./../../", "../../").replace("fire.py", "basic/light.py")
    assert repo.read("docs/guide/start.md") == expected + "\n"
    assert repo.findings(rule="mention-") == []


def test_an_include_that_never_led_anywhere_only_shows_the_syntax(repo):
    page = "Write `{{#include oven.rs}}`:\n\n```md\n{{#include ../src/oven.rs}}\n```\n"
    repo.commit({**MANIFESTS, "README.md": page, "docs/guide.md": page})
    assert repo.findings("--all", rule="mention-") == []


OVEN = {
    "kiln/oven.py": "class Oven:\n    def heat(self): ...\n\nclass Fan:\n    def heat(self): ...\n"
}
RENAMED = {"kiln/oven.py": ("Oven:\n    def heat", "Oven:\n    def warm")}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("See [how it warms][kiln.oven.Oven.heat].", ["heat"]),
        ("See [kiln.oven.Oven.heat][].", ["heat"]),
        ("::: kiln.oven.Oven\n    options:\n      members:\n        - heat", ["heat"]),
        ("::: kiln.oven.Oven \n    options: \n      members: \n        - heat ", ["heat"]),
        ("::: kiln.oven.Oven\n    options:\n      members: [close, heat]", ["heat"]),
        ("See [how it warms][kiln.oven.Fan.heat].", []),
        ("::: kiln.oven.Oven\n\n::: kiln.oven.Fan\n    options:\n      members: [heat]", []),
    ],
)
def test_mkdocstrings_names_a_member_by_its_whole_path(repo, page, expected):
    assert errors(repo, page + "\n", OVEN, RENAMED) == expected
