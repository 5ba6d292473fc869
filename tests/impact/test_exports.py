"""What counts as a package's exports, and what breaks them."""

import json

import pytest

from tests.impact.shop import CONFIG, reasons_of

CORE = """
    class Base:
        def close(self):
            pass


    class Client(Base):
        def __init__(self, host, *, port=80):
            pass

        def send(self, data):
            pass

        def _retry(self, times):
            pass


    def charge(amount, note=None):
        pass


    def helper(value):
        pass
"""
PYTHON = {"src/sdk/__init__.py": "from sdk.core import Client, charge\n", "src/sdk/core.py": CORE}
SEND = "    def send(self, data):\n        pass\n\n"
CHARGE = "def charge(amount, note=None):\n    pass\n"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (CHARGE, "", "removes the exported `charge`"),
        (SEND, "", "removes the exported `Client.send`"),
        ("host, *", "host, key, *", "newly requires the parameter `key` of `Client.__init__`"),
        ("port=80", "at=80", "renames the parameter `port` of `Client.__init__` to `at`"),
        ("amount, note", "amount, *, note", "makes the parameter `note` of `charge` keyword-only"),
        ("amount, note=None", "", "removes the parameters `amount`, `note` of `charge`"),
        ("amount, note=None", "amount, note=None, unit=1", None),
        ("amount, note=None", "amount: int = 0, note: str = ''", None),
        ("amount, note=None", "*args, **kwargs", None),
        ("*, port=80", "*, tls=True, port=80", None),
        ("def helper(value)", "def other()", None),
        ("_retry(self, times)", "_again(self)", None),
        (CHARGE, "def charge(amount, note=None:\n", None),
        (CHARGE, "def __getattr__(name):\n    return {'charge': helper}[name]\n", None),
        (CHARGE, "charge = print\n", None),
    ],
)
def test_python(repo, old, new, reason):
    repo.commit(PYTHON).replace("src/sdk/core.py", old, new)
    assert reasons_of(repo) == ([reason] if reason else [])


def test_moving_a_definition_behind_the_same_name_breaks_nothing(repo):
    repo.commit(PYTHON).replace("src/sdk/core.py", SEND, "")
    repo.replace("src/sdk/core.py", "class Base:\n", "class Base:\n" + SEND)
    repo.replace("src/sdk/core.py", CHARGE, "from ._pay import *\n").write(
        {"src/sdk/_pay.py": CHARGE}
    )
    assert reasons_of(repo) == []
    repo.git("mv", "src/sdk", "sdk")
    assert reasons_of(repo) == []
    assert reasons_of(repo.replace("sdk/_pay.py", ", note=None", "")) == [
        "removes the parameter `note` of `charge`"
    ]


def test_all_decides_where_there_is_one(repo):
    repo.commit(
        PYTHON | {"src/sdk/__init__.py": "from .core import *\n__all__ = ['Client', 'helper']\n"}
    )
    assert reasons_of(repo.replace("src/sdk/core.py", CHARGE, "")) == []
    repo.replace("src/sdk/__init__.py", ", 'helper'", "")
    assert reasons_of(repo) == ["removes the exported `helper`"]


@pytest.mark.parametrize(
    ("files", "is_exported"),
    [
        ({}, False),
        ({"app/__init__.py": "", "requirements.txt": ""}, False),
        ({"app/__init__.py": "", "pyproject.toml": "[project]\nname = 'app'\n"}, True),
        ({"app/__init__.py": "__version__ = '1'\n", "pyproject.toml": "[tool.ruff]\n"}, True),
        ({"app/__init__.py": "from . import pay\n"}, True),
        ({CONFIG: "impact: {public-modules: app/pay.py}\n"}, True),
    ],
)
def test_a_module_that_no_package_offers_exports_nothing(repo, files, is_exported):
    repo.commit(files | {"app/pay.py": CHARGE}).write({"app/pay.py": "X = 1\n"})
    assert bool(reasons_of(repo)) == is_exported


def test_modules_that_import_each_other_end(repo):
    files = {
        "a/__init__.py": "from .b import *\nfrom .b import x\n",
        "a/b.py": "from . import *\ny = 1\n",
    }
    assert reasons_of(repo.commit(files).replace("a/b.py", "y", "z")) == [
        "removes the exported `y`"
    ]


EXPORTS = {".": {"types": "./dist/types/index.d.ts"}, "./utils/*": "./dist/cjs/utils/*.js"}
SCRIPT = {
    "package.json": json.dumps({"name": "sdk", "exports": EXPORTS}),
    "src/index.ts": "export * from './app.js'\nexport { cap as limit } from './inner'\n",
    "src/app.ts": """
        export interface Options { port: number; host?: string }
        export type Partly = Partial<Options>
        export class App {
          constructor() {}
          fetch(...rest: number[]) {}
          route(path: string, handler?: Function) {}
          private cache(size: number) {}
        }
        export const serve = (app: App, { port }: Options) => port
    """,
    "src/inner.ts": "export function cap(n: number) {}\nexport function hidden(n: number) {}\n",
    "src/utils/url.ts": "export const parse = (text: string) => text\n",
}


@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        ("src/app.ts", "export const", "const", "removes the exported `serve`"),
        ("src/app.ts", "; host?: string", "", "removes the exported `Options.host`"),
        (
            "src/app.ts",
            "handler?",
            "handler",
            "newly requires the parameter `handler` of `App.route`",
        ),
        ("src/inner.ts", "cap(n: number)", "cap()", "removes the parameter `n` of `limit`"),
        ("src/index.ts", "as limit", "as most", "removes the exported `limit`"),
        ("src/utils/url.ts", "parse", "read", "removes the exported `parse`"),
        ("package.json", "./utils/*", "./tools/*", "removes the exported `parse`"),
        ("src/app.ts", "constructor() {}", "", None),
        ("src/app.ts", "...rest: number[]", "a?: number, b?: number", None),
        ("src/app.ts", "private cache(size: number) {}", "private cache(( {}", None),
        ("src/inner.ts", "hidden(n: number)", "other()", None),
        ("src/app.ts", "cache(size: number)", "store()", None),
        ("src/app.ts", "{ port }", "{ port, host }", None),
        ("src/app.ts", "(app: App", "(_app: App", None),
        ("package.json", '"sdk"', '"sdk", "version": "2.0.0"', None),
    ],
)
def test_typescript(repo, path, old, new, reason):
    assert reasons_of(repo.commit(SCRIPT).replace(path, old, new)) == ([reason] if reason else [])


def test_a_private_package_exports_nothing(repo):
    repo.commit(SCRIPT | {"package.json": '{"private": true, "main": "src/index.ts"}'})
    assert reasons_of(repo.write({"src/app.ts": "export {}\n"})) == []


def test_commonjs(repo):
    files = {
        "package.json": '{"name": "sdk"}',
        "index.js": "const { pay } = require('./lib/pay')\nmodule.exports = { pay, undo(id) {} }\n",
        "lib/pay.js": "exports.pay = function (amount) {}\n",
    }
    repo.commit(files).replace("lib/pay.js", "amount", "amount, key").replace(
        "index.js", "undo", "redo"
    )
    assert reasons_of(repo) == [
        "removes the exported `undo`",
        "newly requires the parameter `key` of `pay`",
    ]


GO = "package pay\n\nfunc Charge(amount int) {}\n"
JAVA = "public class Pay {\n  public void charge(int amount) {}\n}\n"
RUST = "pub fn charge(amount: u32) {}\n"
CRATE = {"Cargo.toml": "[package]\n"}


@pytest.mark.parametrize(
    ("files", "path", "code", "is_exported"),
    [
        ({"go.mod": "module a\n"}, "pay/a.go", GO, True),
        ({"go.mod": "module a\n"}, "internal/pay/a.go", GO, False),
        ({"go.mod": "module a\n"}, "pay/a.go", GO.replace("Charge", "charge"), False),
        ({"go.mod": "module a\n"}, "cmd/a/a.go", GO.replace("package pay", "package main"), False),
        ({"go.mod": "module a\n", "main.go": "package main\n"}, "pay/a.go", GO, False),
        (CRATE | {"src/lib.rs": "pub mod pay;\n"}, "src/pay.rs", RUST, True),
        (CRATE | {"src/lib.rs": "mod pay;\n"}, "src/pay.rs", RUST, False),
        (CRATE | {"src/main.rs": "pub mod pay;\n"}, "src/pay.rs", RUST, False),
        ({"build.gradle": "plugins { id 'java-library' }"}, "src/main/java/Pay.java", JAVA, True),
        ({"build.gradle": "plugins { id 'application' }"}, "src/main/java/Pay.java", JAVA, False),
        ({"a.gemspec": ""}, "lib/pay.rb", "def charge(amount)\nend\n", True),
        ({}, "include/pay.h", "void charge(int amount);\n", True),
    ],
)
def test_other_languages_export_from_libraries_only(repo, files, path, code, is_exported):
    repo.commit(files | {path: code}).replace(path, "harge", "heck")
    assert ["removes the exported" in reason for reason in reasons_of(repo)] == [True] * is_exported


@pytest.mark.parametrize(
    ("files", "path", "code", "is_break"),
    [
        ({"go.mod": "module a\n"}, "a.go", GO, False),
        (CRATE, "src/lib.rs", RUST, False),
        ({"build.gradle": "'java-library'"}, "Pay.java", JAVA, False),
        ({"build.gradle": "'java-library'"}, "Pay.kt", "fun charge(amount: Int) {}\n", True),
        ({"a.gemspec": ""}, "lib/pay.rb", "def charge(amount:)\nend\n", True),
    ],
)
def test_renaming_a_parameter_breaks_only_calls_that_can_name_it(repo, files, path, code, is_break):
    repo.commit(files | {path: code}).replace(path, "amount", "cents")
    assert ["renames the parameter" in reason for reason in reasons_of(repo)] == [True] * is_break


def test_parameters_that_are_only_types_are_known_by_their_place(repo):
    code = "package pay\n\ntype Till interface {\n\tPay(string, string)\n}\n"
    repo.commit({"go.mod": "module a\n", "a.go": code})
    assert reasons_of(repo.write({"a.go": code + "\nvar X = 1\n"})) == []
    assert reasons_of(repo.replace("a.go", "string, string", "from, to string")) == []
    repo.replace("a.go", "from, to string", "string, string, int")
    assert reasons_of(repo) == ["newly requires the parameter `#3` of `Till.Pay`"]


def test_a_go_function_may_move_within_its_package_but_not_out_of_it(repo):
    repo.commit({"go.mod": "module a\n", "pay/a.go": GO})
    assert reasons_of(repo.write({"pay/a.go": "package pay\n", "pay/b.go": GO})) == []
    repo.write({"pay/b.go": None, "other/b.go": GO})
    assert reasons_of(repo) == ["removes the exported `Charge`"]


TS = "export function charge(amount: number) {}\n"
JS = "function charge(amount) {}\nmodule.exports = { charge }\n"
BARE = {"shop/__init__.py": ""}
NAMED = {"pyproject.toml": "[project]\nname = 'shop'\n"}
NPM = {"package.json": '{"name": "shop"}'}
GO_COMMAND = {"go.mod": "module a\n", "main.go": "package main\n"}


@pytest.mark.parametrize(
    ("files", "path", "code", "is_exported"),
    [
        (BARE, "shop/pay.py", CHARGE, True),
        (BARE | NAMED, "shop/pay.py", CHARGE, True),
        (NAMED | {"shop/__init__.py": "VERSION = '1'\n"}, "shop/pay.py", CHARGE, True),
        (BARE | NAMED, "shop/_pay.py", CHARGE, False),
        (BARE | NAMED | {"manage.py": ""}, "shop/pay.py", CHARGE, False),
        (BARE | {"setup.cfg": "[metadata]\n", "Dockerfile": ""}, "shop/pay.py", CHARGE, True),
        (NAMED, "src/shop/pay.py", CHARGE, True),
        (NAMED, "other/pay.py", CHARGE, False),
        ({"shop/__init__.py": "from .a.pay import charge\n"}, "shop/a/pay.py", CHARGE, True),
        ({"src/a/__init__.py": "from src.a._b import charge\n"}, "src/a/_b.py", CHARGE, True),
        ({}, "src/index.ts", TS, True),
        ({}, "src/pay.ts", TS, False),
        ({"package.json": "{}"}, "index.js", JS, True),
        (NPM, "src/pay.ts", TS, True),
        (NPM | {"index.js": "export {}\n"}, "src/pay.ts", TS, False),
        ({"package.json": '{"scripts": {"start": "a"}}'}, "src/pay.ts", TS, False),
        (NPM, "index.js", JS.replace("module.exports =", "export default"), True),
        ({"index.js": "exports.pay = require('./a').charge\n"}, "a.js", JS, True),
        ({"index.js": "const a = require('./a')\nexports.pay = a.charge\n"}, "a.js", JS, True),
        ({"index.js": "const a = require('./a')\nmodule.exports = { ...a }\n"}, "a.js", JS, True),
        ({}, "pay/a.go", GO, True),
        (GO_COMMAND, "pkg/pay/a.go", GO, True),
        (GO_COMMAND | {"Dockerfile": ""}, "pkg/pay/a.go", GO, False),
        ({}, "src/lib.rs", RUST, True),
    ],
)
def test_small_packages_that_declare_little(repo, files, path, code, is_exported):
    repo.commit(files | {path: code}).replace(path, "harge", "heck")
    assert ["removes the exported" in reason for reason in reasons_of(repo)] == [True] * is_exported


def test_declaring_a_package_at_last_withdraws_nothing(repo):
    repo.commit(NPM | {"src/pay.ts": TS})
    repo.write({"src/pay.ts": TS + "export const a = 1\n", "src/index.ts": "export {}\n"})
    assert reasons_of(repo) == []


@pytest.mark.parametrize(
    ("entry", "line", "path", "code"),
    [
        ("shop/__init__.py", "from .pay import charge", "shop/pay.py", CHARGE),
        ("shop/__init__.py", "from shop.pay import *", "shop/pay.py", CHARGE),
        ("index.ts", "export { charge } from './pay.js'", "pay.ts", TS),
        ("index.ts", "export * from './pay'", "pay.ts", TS),
    ],
)
def test_deleting_a_module_that_is_still_passed_on(repo, entry, line, path, code):
    repo.commit({entry: line + "\n", path: code}).write({path: None})
    assert reasons_of(repo) == ["removes the exported `charge`"]
    assert reasons_of(repo.write({path + "x": code})) == []


@pytest.mark.parametrize(("declared", "is_break"), [("b?: number", False), ("b: number", True)])
def test_the_declaration_file_says_whether_a_new_parameter_is_required(repo, declared, is_break):
    files = {
        "package.json": '{"name": "loom", "main": "loom.js", "types": "loom.d.ts"}',
        "loom.js": "export function weave(a) {}\n",
        "loom.d.ts": "export function weave(a: number): void\n",
    }
    repo.commit(files).replace("loom.js", "(a)", "(a, b)")
    repo.replace("loom.d.ts", "number", f"number, {declared}")
    assert bool(reasons_of(repo)) == is_break


@pytest.mark.parametrize(
    ("value", "is_break"),
    [("TypeVar('T')", False), ("Table('T')", True), ("TypeVar('T')\n__all__ = ['T']", True)],
)
def test_a_type_variable_is_no_export(repo, value, is_break):
    repo.commit({"loom/__init__.py": f"T = {value}\n\n\ndef weave(): ...\n"})
    assert bool(reasons_of(repo.write({"loom/__init__.py": "def weave(): ...\n"}))) == is_break
