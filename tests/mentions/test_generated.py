"""Members that a class keeps although its own text no longer has them."""

import pytest

from tests.mentions.scenes import errors

JAVA = "src/main/java/Oven.java"
BY_HAND = (
    "public class Oven {\n  private int topHeat;\n  public int getTopHeat() { return topHeat; }\n"
    "  public void setTopHeat(int heat) { topHeat = heat; }\n}\n"
)
BY_LOMBOK = "import lombok.{0};\n@{0}\npublic class Oven {{\n  private int topHeat;\n}}\n"
COOL_DOWN = "public function coolDown() { return 1; }"
PHP = f"<?php\nclass Oven {{\n  {COOL_DOWN}\n  public function heat() {{ return 2; }}\n}}\n"


@pytest.mark.parametrize(
    ("annotation", "gone"),
    [("Data", []), ("Getter", ["setTopHeat"]), ("ToString", ["getTopHeat", "setTopHeat"])],
)
def test_lombok_writes_the_accessors_that_it_is_asked_for(repo, annotation, gone):
    page = "Call `Oven.getTopHeat()` and `Oven.setTopHeat(3)`."
    assert errors(repo, page, {JAVA: BY_HAND}, {JAVA: BY_LOMBOK.format(annotation)}) == gone


@pytest.mark.parametrize(
    ("trait", "body", "gone"),
    [("Cools", COOL_DOWN, []), ("Cools", "", ["coolDown"]), ("\\Acme\\Chills", "", [])],
)
def test_a_class_of_php_has_the_methods_of_its_traits(repo, trait, body, gone):
    after = {
        "src/Oven.php": (COOL_DOWN, f"use {trait};"),
        "src/Cools.php": f"<?php\ntrait Cools {{\n  {body}\n}}\n",
    }
    assert errors(repo, "Call `Oven::coolDown()`.", {"src/Oven.php": PHP}, after) == gone


@pytest.mark.parametrize(
    ("field", "gone"),
    [
        ("_top_heat: int", []),
        ("_heat: int = attrs.field(alias='top_heat')", []),
        ("_heat: int", ["top_heat"]),
    ],
)
def test_attrs_makes_a_keyword_of_a_private_field(repo, field, gone):
    before = "class Oven:\n    def __init__(self, top_heat):\n        self._heat = top_heat\n"
    after = f"import attrs\n@attrs.define\nclass Oven:\n    {field}\n"
    found = errors(repo, "`Oven(top_heat=3)`", {"kiln/oven.py": before}, {"kiln/oven.py": after})
    assert found == gone


def test_a_field_that_moves_to_a_base_keeps_its_accessors(repo):
    before = {JAVA: BY_LOMBOK.format("Data")}
    after = {
        JAVA: "public class Oven extends Base {}\n",
        "src/main/java/Base.java": before[JAVA].replace("Oven", "Base"),
    }
    assert errors(repo, "Call `Oven.getTopHeat()`.", before, after) == []
