"""Names that a page takes from one of the project's modules, and modules that move."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors, fixed, judged, moved


def with_a_method(name):
    return (
        f"class {name}:\n    def apply(self, load):\n        load.record(1)\n        return load\n"
    )


SHELF = with_a_method("Shelf")


@pytest.mark.parametrize("edit", [("Matte", "Satin"), (with_a_method("Matte"), "")])
def test_a_class_of_a_module_that_is_imported_from_its_package(repo, edit):
    before = {"kiln/glazes.py": with_a_method("Matte") + with_a_method("Gloss")}
    page = block("python", "from kiln import glazes\n\ncoat = glazes.Matte()")
    assert errors(repo, page, before, {"kiln/glazes.py": edit}) == ["Matte"]


@pytest.mark.parametrize(("module", "is_wrong"), [("kiln.heat", True), ("kiln.bare.heat", False)])
def test_a_directive_documents_the_function_of_the_module_above_it(repo, module, is_wrong):
    code = "def is_cool_enough(load):\n    return load\n"
    before = {"kiln/heat.py": code + "LIMIT = 1\n", "kiln/bare/heat.py": code}
    page = f"Heat\n====\n\n.. module:: {module}\n\n.. autofunction:: is_cool_enough\n"
    found = errors(repo, page, before, {"kiln/heat.py": (code, "")}, "docs/heat.rst")
    assert found == ["is_cool_enough"] * is_wrong


def test_the_uses_of_an_import_are_rewritten_with_it(repo):
    before = {
        "kiln/racks/rack.py": SHELF,
        "kiln/racks/__init__.py": "from .rack import Shelf\n\ndef __getattr__(name): ...\n",
        "kiln/racks/stack.py": "from .rack import Shelf\n",
    }
    page = block("python", "from kiln.racks import Shelf\n\nrack = Shelf([1])")
    after = dict.fromkeys(before, ("Shelf", "Board"))
    assert fixed(repo, page, before, after) == page.replace("Shelf", "Board")


@pytest.mark.parametrize("new", ["kiln.shelves", "kiln.parts.boards", "kiln.tools.boards"])
def test_a_module_is_followed_to_its_new_place(repo, new):
    before, after = moved("kiln/parts/shelves.py", new.replace(".", "/") + ".py", SHELF)
    before |= {"kiln/parts/__init__.py": "", "kiln/tools/__init__.py": ""}
    page = block("python", "from kiln.parts.shelves import Shelf")
    assert fixed(repo, page, before, after) == page.replace("kiln.parts.shelves", new)


@pytest.mark.parametrize(
    ("new", "module"),
    [("kiln/racks/__init__.py", "kiln.racks"), ("old/shelves.py", "kiln.shelves")],
)
def test_an_import_is_rewritten_only_to_what_the_package_ships(repo, new, module):
    page = block("python", "from kiln.shelves import Shelf")
    assert f"from {module} import" in fixed(repo, page, *moved("kiln/shelves.py", new, SHELF))


def test_a_package_that_moves_into_a_workspace_keeps_its_files(repo):
    before, after = moved("lib/gas.js", "packages/kiln/lib/gas.js")
    after["packages/kiln/package.json"] = NPM["package.json"]
    assert not judged(repo, block("js", "require('kiln/lib/gas');"), {**NPM, **before}, after)


def test_a_renamed_module_is_not_said_to_be_in_its_old_file(repo):
    page = block("python", "from kiln.shelves import Shelf")
    found = judged(repo, page, *moved("kiln/shelves.py", "kiln/boards.py", SHELF))
    assert found[-1]["message"].endswith("renamed the module `kiln.shelves` to `boards`")


@pytest.mark.parametrize("entry", ["kiln/lib/common.js", "kiln/lib/common"])
@pytest.mark.parametrize(
    ("new", "is_wrong"),
    [("lib/shared.js", True), ("lib/common.ts", False), ("lib/common/index.js", False)],
)
def test_a_file_inside_a_package_is_imported_by_its_path(repo, entry, new, is_wrong):
    before, after = moved("lib/common.js", new)
    page = block("js", f'import {{ heat1 }} from "{entry}";')
    assert errors(repo, page, {**NPM, **before}, after) == [entry] * is_wrong


def test_a_package_of_gos_keeps_its_dotted_keys_when_it_moves(repo):
    field = '\tSync string `config:"fire.shelfSyncMode" help:"Which shelf to sync."`\n'
    code = f"package fire\n\ntype Options struct {{\n{field}}}\n"
    before, after = moved("internal/handler/fire/options.go", "internal/app/fire/options.go", code)
    assert not judged(repo, "Set `kiln.fire.shelfSyncMode` to choose.\n", {**GO, **before}, after)


@pytest.mark.parametrize("joint", [".", ":"])
def test_a_class_that_is_given_to_another_program_by_its_module(repo, joint):
    page = block("sh", f"gunicorn -k kiln.workers{joint}GasWorker")
    before = {"kiln/workers.py": with_a_method("GasWorker")}
    found = fixed(repo, page, before, {"kiln/workers.py": ("Gas", "Oil")})
    assert f"kiln.workers{joint}OilWorker" in found


def test_an_export_outlives_the_file_that_only_declared_its_type(repo):
    before = {
        "package.json": '{"name": "kiln", "main": "index.js", "types": "index.d.ts"}',
        "index.js": "const Oven = require('./src')\n\nmodule.exports = {\n  Oven,\n}\n",
        "src/index.js": "module.exports = class Client {\n  fire() {}\n}\n",
        "index.d.ts": "export class Oven {\n  fire(): void\n}\n",
    }
    after = {"index.d.ts": None, "package.json": (', "types": "index.d.ts"', "")}
    page = block("js", "const { Oven } = require('kiln')\n\nnew Oven().fire()")
    assert not judged(repo, page, before, after)


@pytest.mark.parametrize(("folder", "is_wrong"), [("internal/sample", False), ("samples", True)])
def test_an_inner_package_called_sample_is_no_example(repo, folder, is_wrong):
    struct = "type Timer struct {\n\tNextTimer *Timer\n}\n"
    after = {"timer.go": "package kiln\n", f"{folder}/timer.go": "package sample\n\n" + struct}
    before = {**GO, "timer.go": "package kiln\n\n" + struct}
    assert bool(judged(repo, "Set `NextTimer`.", before, after)) == is_wrong


@pytest.mark.parametrize(
    ("listed", "is_wrong"),
    [("Oven, Valve", True), ("Oven, gas::Valve", False), ("gas::{Pipe, Valve as V}, Oven", False)],
)
def test_a_name_in_a_nested_import_of_rusts_is_of_its_own_module(repo, listed, is_wrong):
    library = "pub mod gas;\npub use gas::Valve;\npub struct Oven;\n"
    before = {**CARGO, "src/lib.rs": library, "src/gas.rs": "pub struct Valve;\npub struct Pipe;\n"}
    page, after = block("rust", f"use kiln::{{{listed}}};"), ("pub use gas::Valve;\n", "")
    assert errors(repo, page, before, {"src/lib.rs": after}) == ["Valve"] * is_wrong


@pytest.mark.parametrize("path", ["config::ConfigBuilder", "{config::ConfigBuilder, fire}"])
def test_a_type_that_a_macro_made_is_imported_from_an_inner_module(repo, path):
    code = "#[derive(Builder)]\npub struct Config;\nimpl ConfigBuilder {}\n"
    before = {**CARGO, "src/lib.rs": "pub mod config;\npub fn fire() {}\n", "src/config.rs": code}
    page, after = block("rust", f"use kiln::{path};"), {"src/config.rs": "pub struct Config;\n"}
    assert errors(repo, page, before, after) == ["ConfigBuilder"]
