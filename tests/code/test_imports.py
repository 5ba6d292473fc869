import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moorline.code.imports import go as imports_go
from moorline.code.imports import javascript as imports_javascript
from moorline.code.imports import python as imports_python
from moorline.code.imports import rust as imports_rust
from moorline.code.imports.resolve import Imports
from moorline.graph.derived import derived_links


def edges(repo):
    """Every import, after checking that asking backwards from each file gives the same."""
    with repo.project() as project:
        knowledge = project.knowledge()
        pairs = Imports(knowledge).pairs()
        for path in knowledge.snapshot.files():
            backwards = Imports(knowledge).importers([path]).get(path, [])
            assert backwards == sorted(a for a, b in pairs if b == path), path
    return pairs


def imported_by(repo, path):
    return {imported for importer, imported in edges(repo) if importer == path}


PACKAGE = {
    f"src/shop/{name}.py": "" for name in ("__init__", "tax", "json", "pay/__init__", "pay/card")
}


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("import shop.tax", ["tax"]),
        ("import os, shop.tax as t, shop.pay.card", ["tax", "pay/card"]),
        ("from shop import tax", ["tax"]),
        ("from shop import tax, VERSION", ["tax", "__init__"]),
        ("from shop.tax import rate", ["tax"]),
        ("from shop import (\n  tax,  # (why)\n  pay as p,\n)", ["tax", "pay/__init__"]),
        ("from shop import \\\n  tax", ["tax"]),
        ("from . import card", ["pay/card"]),
        ("from .. import tax\nfrom .card import *", ["tax", "pay/card"]),
        ("def f():\n    if x: from ..tax import rate", ["tax"]),
        ("import json, card\nfrom ...... import tax", []),
        ('"""\nimport shop.tax\n"""\n# import shop.tax\nx = "; import shop.tax"', []),
        ('x = \'"""\'\nimport shop.tax', ["tax"]),
    ],
)
def test_python_imports(repo, code, reached):
    repo.write({**PACKAGE, "src/shop/pay/user.py": code})
    assert imported_by(repo, "src/shop/pay/user.py") == {f"src/shop/{n}.py" for n in reached}


def test_python_prefers_the_importers_own_project(repo):
    files = {f"{p}/app/{name}.py": "" for p in "ab" for name in ("__init__", "db")}
    files |= {"libs/x/src/kit/io.py": "", "b/util.py": "", "c/run.py": "import app.db, util"}
    repo.write(files | {"a/tests/test_db.py": "import app.db, kit.io"})
    assert edges(repo) == {
        ("a/tests/test_db.py", "a/app/db.py"),
        ("a/tests/test_db.py", "libs/x/src/kit/io.py"),
    }


WEB = {
    "tsconfig.json": '{// why\n"compilerOptions": {"baseUrl": "src", "paths": {"@/*": ["./*"],},}}',
    "src/tax.ts": "",
    "src/ui/index.tsx": "",
    "src/old.cjs": "",
    "kit/package.json": '{"name": "@shop/kit", "exports": {".": {"import": "./dist/main.js"}}}',
    "kit/src/main.ts": "",
    "kit/src/dates.ts": "",
    "node_modules/react/index.js": "import '../../src/tax'",
}


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("import {\n a,\n b } from '../tax'", ["src/tax.ts"]),
        ('import type { A } from "../tax.js"', ["src/tax.ts"]),
        ("export * from '../ui'; import '../old.cjs'", ["src/ui/index.tsx", "src/old.cjs"]),
        (
            "const a = require('../old'), b = import(/* c */ '../ui/')",
            ["src/old.cjs", "src/ui/index.tsx"],
        ),
        ("import a from '@/tax'; import b from 'ui'", ["src/tax.ts", "src/ui/index.tsx"]),
        (
            "import a from '@shop/kit'; import '@shop/kit/dates'",
            ["kit/src/main.ts", "kit/src/dates.ts"],
        ),
        ("const q = /[`']/; import('../tax')", ["src/tax.ts"]),
        ("import react from 'react'; import x from '../../../tax'", []),
        (
            "// import '../tax'\n/* import '../tax' */ x = `import '../tax'`; a.require('../tax')",
            [],
        ),
    ],
)
def test_javascript_imports(repo, code, reached):
    repo.write({**WEB, "src/pay/user.ts": code})
    assert edges(repo) == {("src/pay/user.ts", path) for path in reached}


GO = {
    "svc/go.mod": "module example.invalid/shop/v2\n",
    "svc/tax/rate.go": "package tax\n\nconst (\n\tRate = 2\n)\n\ntype Table struct{}\n",
    "svc/tax/round.go": "package tax\n\nfunc (t Table) Round() int { return Rate }\n",
    "svc/tax/other.go": "package tax\n\n// Rate is elsewhere.\nfunc Other() {}\n",
}


@pytest.mark.parametrize(
    ("imports", "body", "reached"),
    [
        ('import "%s"', "tax.Rate", ["rate"]),
        ('import (\n\t"fmt"\n\tt "%s"\n)', "t.Table{}.Round()", ["rate", "round"]),
        ('import _ "%s"', "1", ["rate", "round", "other"]),
        ('// import "%s"', '"tax.Rate"', []),
    ],
)
def test_a_go_import_reaches_the_files_whose_names_it_uses(repo, imports, body, reached):
    code = f"package main\n\n{imports % 'example.invalid/shop/v2/tax'}\n\nvar x = {body}\n"
    repo.write({**GO, "svc/main.go": code})
    inside = {("svc/tax/round.go", "svc/tax/rate.go")}
    assert edges(repo) == inside | {("svc/main.go", f"svc/tax/{name}.go") for name in reached}


RUST = {
    "shop/Cargo.toml": '[package]\nkeywords = ["x"]\nname = "my-shop"\n',
    "shop/src/bin/tool/tax.rs": "",
    **{f"shop/src/{name}.rs": "" for name in ("lib", "tax", "pay/mod", "pay/card", "pay/user/id")},
}


@pytest.mark.parametrize(
    ("path", "code", "reached"),
    [
        ("shop/src/pay/user.rs", "use crate::tax::Rate;", ["tax"]),
        ("shop/src/pay/user.rs", "use crate::{Shop, pay::{card as c}};", ["lib", "pay/card"]),
        ("shop/src/pay/user.rs", "use crate::pay::{self, card::*};", ["pay/mod", "pay/card"]),
        ("shop/src/pay/user.rs", "fn a() { super::card::charge() }", ["pay/card"]),
        ("shop/src/pay/user.rs", "use super::super::tax;", ["tax"]),
        ("shop/src/pay/user.rs", "mod id;\npub use id::Id;", ["pay/user/id"]),
        ("shop/src/pay/user.rs", "mod inner {\n    use super::*;\n}", []),
        ("shop/src/pay/user.rs", "#[cfg(test)]\nmod tests {\n    use crate::tax;\n}", []),
        ("shop/src/pay/user.rs", '// crate::tax::a\nconst A: &str = r#"crate::tax::a"#;', []),
        ("shop/src/pay/user.rs", 'const A: &str = r"C:\\";\nuse crate::tax;', ["tax"]),
        ("shop/src/pay/user.rs", "#[cfg(test)]\nmod a {}\nfn b() {\n crate::tax::c()\n}", ["tax"]),
        ("shop/src/pay/user.rs", "use crate::{pay::r#card::A, tax::B};", ["tax", "pay/card"]),
        ("shop/src/bin/tool/run.rs", "use crate::tax::A;", ["bin/tool/tax"]),
        ("shop/src/bin/a.rs", "mod tool;\nuse tool::tax::A;", ["bin/tool/tax"]),
        ("till/src/main.rs", "use other::my_shop;\nfn a() { my_shop::tax::b() }", []),
        ("till/src/main.rs", "use my_shop::tax::rate;\nuse serde::tax;", ["tax"]),
    ],
)
def test_a_rust_path_reaches_the_file_of_its_last_module(repo, path, code, reached):
    repo.write({**RUST, path: code})
    assert imported_by(repo, path) == {f"shop/src/{name}.rs" for name in reached}


def test_ripple_is_useful_with_no_knowledge_files(repo):
    repo.commit(
        {"a.py": "import c", "b.py": "import a", "c.py": "import b", "test_a.py": "import a"}
    )
    found = repo.json("ripple", "a.py")["affected"]
    assert [(a["id"], a["weight"]) for a in found] == [
        ("b.py", 0.5),
        ("test_a.py", 0.5),
        ("c.py", 0.25),
    ]


def test_imports_join_components_and_folders(repo):
    repo.commit(
        {
            "db/.purpose": "components: [storage]",
            "db/rows.py": "",
            "api/.purpose": "components: [order-routes, health]",
            "api/order_routes.py": "from db import rows",
            "api/health.py": "",
        }
    )
    found = repo.json("ripple", "storage", "--depth", "1")["affected"]
    assert [a["id"] for a in found] == ["#order-routes", "purpose:api", "api/order_routes.py"]
    assert repo.json("ripple", "order-routes")["affected"] == []
    with repo.project() as project:
        links = derived_links(project.knowledge())
    assert [link[:2] for link in links] == [
        ("#order-routes", "#storage"),
        ("purpose:api", "purpose:db"),
    ]


def test_a_warm_cache_follows_edits_commits_and_checkouts(repo):
    repo.commit({"x/index.ts": "", "a.ts": "import './x'", "b.ts": ""})
    assert edges(repo) == {("a.ts", "x/index.ts")}
    repo.write({"x.ts": "", "b.ts": "import './a'"})
    shadowed = {("a.ts", "x.ts"), ("b.ts", "a.ts")}
    assert edges(repo) == shadowed
    assert edges(repo.commit()) == shadowed
    assert edges(repo.commit({"a.ts": None})) == set()
    repo.git("checkout", "-q", "HEAD~2")
    assert edges(repo) == {("a.ts", "x/index.ts")}
    repo.git("checkout", "-q", "main~1")
    assert edges(repo) == shadowed
    shutil.rmtree(repo.path / ".git/moorline/cache")
    assert edges(repo) == shadowed


PIECES = [
    "import ",
    "from ",
    "require(",
    "'",
    '"',
    '"""',
    "`",
    "/*",
    "//",
    "(",
    ")",
    ".",
    "a",
    "\n",
    "\\",
    "{",
    "func ",
    *("use ", "::", "super", "}", ";"),
    "\0",
    "\t",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_scans_to_keys_of_its_own_language(text):
    for module, path, prefix in (
        (imports_python, "p/a.py", "py:"),
        (imports_javascript, "p/a.ts", "js:"),
        (imports_javascript, "package.json", "js-"),
        (imports_go, "p/a.go", "go"),
        (imports_rust, "p/a.rs", "rs:"),
    ):
        assert all(key.startswith(prefix) for key in module.scan(path, text))
