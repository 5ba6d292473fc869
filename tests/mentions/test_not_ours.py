"""Names that went to a dependency, were always someone else's, or are told of as past."""

import pytest

from tests.mentions.scenes import judged

SCAFFOLD = "class Scaffold:\n    def before_request(self): ...\n"
WRAPPED = "export function useList() {\n  const getItem = BODY\n  return {getItem}\n}\n"
SETTINGS = 'DEFAULTS = {"TOTP_ISSUER": None}\nkey = "KILN_" + name\n'
OLDER_CLASS = "function Kiln() {}\ninherits(Kiln, Steps);\nKiln.prototype.src = function () {};\n"
GLAZE = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "\n"}
MOVED = {
    "all of a dependency's module": (
        "Call `pk_auto()`.",
        {"src/schema.rs": "pub fn pk_auto() {}\n"},
        {"src/schema.rs": "pub use sea_orm::schema::*;\n"},
    ),
    "a base that gives way to a dependency's": (
        "Use `before_request`.",
        {"kiln/base.py": SCAFFOLD, "kiln/app.py": "class Kiln(Scaffold): ...\n"},
        {"kiln/base.py": None, "kiln/app.py": "class Kiln(flask.App): ...\n"},
    ),
    "a function of C": (
        "Postgres calls `sigsetjmp()`.",
        {"src/a.rs": 'extern "C" {\n    pub fn sigsetjmp(a: i32);\n}\n'},
        {"src/a.rs": "\n"},
    ),
    "a former dependency's function": (
        "Pass `bunyan.createLogger()`.",
        {
            "package.json": '{"name": "kiln", "dependencies": {"bunyan": "1"}}',
            "a.js": "export function createLogger() {}\n",
        },
        {"package.json": '{"name": "kiln"}', "a.js": None},
    ),
    "a private function and another language's": (
        "```rego\nlower(input.name)\n```",
        {"a.go": "package a\n\nfunc lower(a rune) rune { return a }\n"},
        {"a.go": "package a\n"},
    ),
    "a function that is now wrapped": (
        "## `getItem`\n\n- `refKey`: its name\n",
        {
            "a.js": WRAPPED.replace("BODY", "({refKey}) => refKey"),
            "b.js": "export function getItem({a}) {\n}\n",
        },
        {"a.js": WRAPPED.replace("BODY", "useCallback(({refKey}) => refKey)")},
    ),
    "a variable that a remark spelled out": (
        "Set `KILN_TOTP_ISSUER`.",
        {"kiln/a.py": SETTINGS + 'OLD = [("KILN_TOTP_ISSUER", "KILN_NAME")]\n'},
        {"kiln/a.py": SETTINGS},
    ),
    "a starter's file": (
        "Add it to `src/views/mod.rs`.",
        {"starters/api/src/views/mod.rs": "pub mod a;\n"},
        {"starters/api/src/views/mod.rs": None},
    ),
    "a fork of the library": (
        "Run `kiln --dir`.",
        {"main.go": 'import "github.com/urfave/cli"\n\nconst (\n\tsearchFlag = "dir"\n)\n'},
        {"main.go": ("urfave", "kiln")},
    ),
    "a package that is given a version": (
        "Say which version of `kiln_gas` you have.",
        {"kiln/a.py": 'NEEDED = {\n    "kiln_gas": "1.3.0",\n}\n'},
        {"kiln/a.py": "NEEDED = {}\n"},
    ),
    "the types of a dependency in a scope": (
        "Set `cancelText`.",
        {
            "package.json": '{"name": "kiln", "dependencies": {"@finder/js": "1"}}',
            "types/finder.d.ts": "export interface Words {\n  cancelText?: string\n}\n",
        },
        {"types/finder.d.ts": "export interface Words {}\n"},
    ),
    "a method of an example's own object": (
        "```js\naddReporter(new function() {\n  this.reportLoad = function(load) {};\n});\n```",
        {"a.js": "function Log() {}\nLog.prototype.reportLoad = function(load) {};\n"},
        {"a.js": "function Log() {}\n"},
    ),
    "a variable that is made from the crate's name": (
        "Set `KILN_PREFS`.",
        {"src/main.rs": 'fn main() {\n    read("KILN_PREFS");\n}\n'},
        {"src/main.rs": ('"KILN_PREFS"', '&format!("{}_PREFS", upper(env!("CARGO_PKG_NAME")))')},
    ),
    "a new base of a class in the older style": (
        "Call `kiln.task()`.",
        {"a.js": OLDER_CLASS + "Kiln.prototype.task = Kiln.prototype.add;\n"},
        {"a.js": OLDER_CLASS.replace("Steps", "Tasks")},
    ),
    "a usual folder of something else": (
        "Copy the `bin/` of your archive.",
        {"pkg/samples1/bin/a.sh": "echo\n"},
        {"pkg/samples1/bin/a.sh": None},
        "DEVELOPING.md",
    ),
    "a reader's glob in a recipe": (
        "Read `lib/**`.",
        {"lib/a.js": "a()\n"},
        {"lib/a.js": None},
        "docs/maintain-folders.md",
    ),
    "two adverbs": ("In v9, `mix_glaze` was finally fully removed.", *GLAZE),
    "an earlier version": ("Previous to Kiln v4 the default was `mix_glaze`.", *GLAZE),
    "a guide whose name has no hyphen": ("Call `mix_glaze`.", *GLAZE, "docs/MigrationGuide.md"),
    "a title in the front matter": ("---\ntitle: Migrating to v2\n---\nCall `mix_glaze`.", *GLAZE),
    "a list of wishes": ("- Improve `mix_glaze`", *GLAZE, "FEATURE_REQUESTS.md"),
}


@pytest.mark.parametrize("case", MOVED)
def test_a_name_that_is_someone_elses_or_of_the_past_is_no_finding(repo, case):
    assert judged(repo, *MOVED[case]) == []
