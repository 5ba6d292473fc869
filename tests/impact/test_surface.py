"""Re-exports, aliases, and inherited or embedded members, in each language that has them."""

import json
import random

import pytest

from moorline.code.surface.exports import public_surface
from tests.impact.shop import damaged, impact_of, reasons_of


def check(repo, files, old, new, expected):
    """Edit the first file that holds `old`, and compare the reasons."""
    repo.commit(files)
    repo.replace(next(path for path in files if old in repo.read(path)), old, new)
    assert reasons_of(repo) == ([expected] if isinstance(expected, str) else expected or [])


LOOM = """
    import abc
    from dataclasses import dataclass, field
    from typing import NamedTuple, TypedDict

    from loom._frame import Frame


    class Loom(Frame):
        def __init__(self):
            self.shuttle = 1

        @classmethod
        def make(cls, size, /, name=""):
            pass

        def width(self):
            pass

        def __iter__(self):
            pass

        def __repr__(self):
            pass


    @dataclass
    class Yarn:
        colour: str
        plies: int = 2


    class Pair(NamedTuple):
        left: int


    class Options(TypedDict, total=False):
        tight: bool


    class Tear(IOError):
        pass


    class Snag(ValueError):
        pass


    try:
        import yaml
    except ImportError:
        yaml = None


    @click.command()
    def run(fast): pass


    def weave(yarn): pass
"""
FRAME = "class Frame:\n    def fold(self, flat):\n        pass\n"
PYTHON = {"loom/__init__.py": "", "loom/core.py": LOOM, "loom/_frame.py": FRAME}
WEAVE = "def weave(yarn): pass"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("self.shuttle", "self._shuttle", "removes the exported `Loom.shuttle`"),
        ("self.shuttle = 1", "self.reset()\n    def reset(self):\n        self.shuttle = 1", None),
        ("self.shuttle = 1", "pass\n    @property\n    def shuttle(self): pass", None),
        ("cls, size", "klass, length", None),
        ("width(self)", "width(this)", None),
        (
            'size, /, name=""',
            'size, name="", /',
            "makes the parameter `name` of `Loom.make` positional-only",
        ),
        ("def width", "@property\n    def width", "turns the method `Loom.width` into a property"),
        ("def width", "async def width", "makes `Loom.width` async, so its callers must await it"),
        ("__iter__", "_each", "removes the exported `Loom.__iter__`"),
        ("__repr__", "_shown", None),
        (
            "colour: str",
            "colour: str\n    weight: int",
            "newly requires the parameter `weight` of `Yarn.__init__`",
        ),
        (
            "int = 2",
            "int = field(repr=False)",
            "newly requires the parameter `plies` of `Yarn.__init__`",
        ),
        ("int = 2", "int = 3\n    tags: list = field(default_factory=list)", None),
        ("int = 2", "int = 2\n    size: int = field(init=False)", None),
        (
            "left: int",
            "left: int\n    right: int",
            "newly requires the parameter `right` of `Pair.__init__`",
        ),
        ("tight: bool", "loose: bool\n    tight: bool", None),
        (", total=False", "", "newly requires the parameter `tight` of `Options.__init__`"),
        ("(ValueError)", "(Exception)", "removes the base class `ValueError` of `Snag`"),
        ("(ValueError)", "(UnicodeError)", None),
        ("(IOError)", "(OSError)", None),
        (
            "Loom(Frame)",
            "Loom",
            ["removes the exported `Loom.fold`", "removes the base class `Frame` of `Loom`"],
        ),
        ("self, flat", "self", "removes the parameter `flat` of `Loom.fold`"),
        (
            "def width",
            "@abc.abstractmethod\n    def width",
            "adds the abstract member `width` to the class `Loom`, "
            "which breaks code written to subclass it",
        ),
        (WEAVE, "def knit(yarn): pass\nweave = knit", None),
        (
            WEAVE,
            "def knit(yarn, size): pass\nweave = knit",
            "newly requires the parameter `size` of `weave`",
        ),
        ("run(fast)", "run(quiet, fast)", None),
        ("run(fast)", "run()", "removes the parameter `fast` of `run`"),
        ("import yaml\nexcept ImportError:\n    yaml = None", "pass\nfinally:\n    pass", None),
        (WEAVE, "from other import weave", None),
        (
            "class Loom(Frame):",
            "if TYPE_CHECKING:\n    from loom._frame import Frame as Loom\nclass _Loom:",
            "exports `Loom` only as a type, so code that uses it when it runs breaks",
        ),
    ],
)
def test_python(repo, old, new, expected):
    check(repo, PYTHON, old, new, expected)


def test_a_deprecated_name_breaks_when_its_stand_in_goes(repo):
    stand_in = "def __getattr__(name):\n    if name == 'weave':\n        return print\n"
    check(repo, PYTHON, WEAVE, stand_in, None)
    repo.commit().replace("loom/core.py", "name == 'weave'", "False")
    assert reasons_of(repo) == ["removes the exported `weave`"]


@pytest.mark.parametrize(
    ("files", "is_exported"),
    [
        ({}, True),
        ({"tests/test_a.py": "", "docs/conf.py": ""}, True),
        ({"Dockerfile": ""}, False),
        ({"main.py": ""}, False),
        ({"till/prices.py": ""}, False),
        ({"loom/__init__.py": "from .core import Loom\n"}, False),
        ({"loom/__init__.py": "from .core import Loom\n", "setup.py": "setup()\n"}, True),
    ],
)
def test_which_python_modules_are_public(repo, files, is_exported):
    check(repo, PYTHON | files, WEAVE, "", ["removes the exported `weave`"] * is_exported)


@pytest.mark.parametrize(("files", "is_break"), [({}, False), ({"setup.py": "setup()\n"}, True)])
def test_only_a_published_module_must_keep_its_name(repo, files, is_break):
    repo.commit(PYTHON | files).git("mv", "loom/core.py", "loom/main.py")
    assert bool(reasons_of(repo)) == is_break


TYPESCRIPT = {
    "package.json": '{"name": "loom", "main": "dist/index.js"}',
    "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["src/*"]}}}',
    "src/index.ts": """
        import { Loom } from '@/loom'
        export { Loom }
        export * from './types'
        export * from 'yarn'
    """,
    "src/loom.ts": """
        class Frame { fold(flat: boolean) {} }
        export class Loom extends Frame {
          constructor(public shuttle: number) { super() }
          weave(rows: number): void
          weave(rows: string, tight: boolean): void
          weave(...all: any[]) {}
        }
    """,
    "src/types.ts": """
        interface Shared { size: number; secret: string }
        export interface Options extends Omit<Shared, 'secret'> { dye: { colour: string } }
        export type Knot = 'reef' | 'bow'
        type Warp = { is: 'warp' }
        type Weft = { is: 'weft' }
        export type Thread = Warp | Weft
        export type Step = { is: 'up' } | { is: 'down' }
        export enum Side { Left, Right }
        export namespace tools { export const cut = (at: number) => at }
    """,
}
ONLY_A_TYPE = "exports `Loom` only as a type, so code that uses it when it runs breaks"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("export { Loom }", "export { type Loom }", ONLY_A_TYPE),
        ("export { Loom }", "export type { Loom } from './loom'", ONLY_A_TYPE),
        ("import { Loom }", "import type { Loom }", ONLY_A_TYPE),
        ("export { Loom }", "export * from './loom'", None),
        (
            "export * from './types'",
            "export type * from './types'",
            [ONLY_A_TYPE.replace("Loom", "Side")],
        ),
        ("export * from 'yarn'", "", "no longer passes on the exports of `yarn`"),
        ("export class Loom", "export { Mill as Loom }\nclass Mill", None),
        ("fold(flat: boolean)", "private fold()", "removes the exported `Loom.fold`"),
        ("public shuttle", "private shuttle", "removes the exported `Loom.shuttle`"),
        (
            "weave(rows: string, tight: boolean): void",
            "",
            "removes the parameter `tight` of `Loom.weave`",
        ),
        ("rows: number", "count: number", None),
        ("size: number; ", "", "removes the exported `Options.size`"),
        ("; secret: string", "", None),
        ("'secret'>", "'secret' | 'size'>", "removes the exported `Options.size`"),
        ("colour: string", "hue: string", "removes the exported `Options.dye.colour`"),
        ("{ colour: string } }", "Dye }\ninterface Dye { colour: string }", None),
        (" | 'bow'", "", "removes the value `'bow'` from the type `Knot`"),
        ("'reef' | 'bow'", "string", None),
        ("export type Knot", "export type Knot = Tie\nexport type Tie", None),
        ("Warp | Weft", "Weft | Warp", None),
        ("{ is: 'up' } |", "{ is: 'in' } | { is: 'up' } |", None),
        (", Right", "", "removes the exported `Side.Right`"),
        ("export const cut", "const cut", "removes the exported `tools.cut`"),
    ],
)
def test_typescript(repo, old, new, expected):
    check(repo, TYPESCRIPT, old, new, expected)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("const api = { weave, spin }\nmodule.exports = api", None),
        ("const api = { weave }\napi.spin = spin\nmodule.exports = api", None),
        ("module.exports = Object.freeze({ weave, spin })", None),
        (
            "const api = Object.freeze({ weave })\nmodule.exports = api",
            "removes the exported `spin`",
        ),
    ],
)
def test_commonjs_exports_the_members_of_a_named_or_frozen_object(repo, ending, expected):
    plain = "module.exports = { weave, spin }"
    code = f"function weave() {{}}\nfunction spin() {{}}\n{plain}\n"
    check(repo, {"package.json": '{"name": "loom"}', "index.js": code}, plain, ending, expected)


DECLARED = {
    "package.json": '{"name": "loom", "main": "loom.js", "types": "loom.d.ts"}',
    "loom.js": "module.exports = function loom() {}\n",
    "loom.d.ts": """
        import { Reply } from './types/reply'
        declare namespace loom {
          export interface Options { size: number }
          export interface Hooks { onRow?: (row: number) => void }
          export type { Reply }
        }
        declare function loom(): void
        export = loom
    """,
    "types/reply.d.ts": "export interface Reply { send(body: string): void }\n",
}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("export interface Options { size: number }", "", "removes the exported `Options`"),
        ("export type { Reply }", "", "removes the exported `Reply`"),
        ("row: number", "row: number, tight: boolean", None),
        ("send(", "write(", "removes the exported `Reply.send`"),
        ("size: number", "size: number; tight?: boolean", None),
    ],
)
def test_the_declaration_file_that_a_manifest_names(repo, old, new, expected):
    check(repo, DECLARED, old, new, expected)


@pytest.mark.parametrize("everything", ["./*", "./dist/*"])
def test_a_wildcard_offers_only_what_is_packed(repo, everything):
    exports = {"./*": everything, "./types/*": "./types/*", "./types/inner/*": None}
    manifest = json.dumps({"exports": exports, "files": ["dist", "types"]})
    paths = ("src/a.ts", "types/inner/b.d.ts", "types/c.d.ts")
    repo.commit({"package.json": manifest} | dict.fromkeys(paths, "export type Knot = 1\n"))
    repo.write(dict.fromkeys(paths, "export {}\n"))
    assert [reason.path for reason in impact_of(repo).reasons] == ["types/c.d.ts"]


def test_generic_call_signatures_without_semicolons(repo):
    calls = "interface Each {\n  <T>(a: T[]): Map<T>\n  <T>(a: T): Map<T[]>\n  (a: 1): void\n}\n"
    types = calls + "export interface Task {\n  error?: string\n}\nconst error = 1\n"
    check(repo, {"index.ts": types}, "error?", "fault?", "removes the exported `Task.error`")


RUST = {
    "Cargo.toml": "[package]\n",
    "src/lib.rs": """
        pub mod parts;
        mod loom2;
        pub use loom2::Loom;
        pub use yarn::Yarn;
        pub fn weave(rows: u32) {}
        cfg_dye! { pub fn dye() {} }
    """,
    "src/parts.rs": """
        pub struct Gear { pub teeth: u8 }
        pub enum Side { Left, Right }
        pub trait Spin { fn spin(&self); }
        impl crate::Loom { pub fn oil(&self) {} }
    """,
    "src/loom2.rs": """
        #[derive(Clone)]
        pub struct Loom { size: u8 }
        pub fn weave(count: u32) {}
        pub fn knit() {}
    """,
}
RUST_WEAVE = "pub fn weave(rows: u32) {}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("pub mod parts", "mod parts", "removes the exported `parts`"),
        ("pub use loom2::Loom;", "use loom2::Loom;", "removes the exported `Loom`"),
        ("pub use yarn::Yarn;", "", "removes the exported `Yarn`"),
        ("pub use loom2::Loom;", "pub use self::loom2::*;", None),
        ("pub use loom2::Loom;", "pub type Loom = loom2::Loom;", None),
        ("pub mod parts;", '#[path = "parts.rs"]\npub mod bits;\npub use bits as parts;', None),
        (RUST_WEAVE, "pub use loom2::weave;", None),
        (RUST_WEAVE, "pub use other_crate::weave;", None),
        (RUST_WEAVE, "pub use loom2::{knit as weave};", "removes the parameter `rows` of `weave`"),
        (RUST_WEAVE, "pub(crate) fn weave(rows: u32) {}", "removes the exported `weave`"),
        (
            "rows: u32",
            "rows: u8",
            "changes the type of the parameter `rows` of `weave` from `u32` to `u8`",
        ),
        (
            "(rows: u32)",
            "(rows: u32) -> io::Result<()>",
            "changes the result of `weave` from `()` to `Result`",
        ),
        ("pub fn dye", "fn dye", "removes the exported `dye`"),
        ("pub fn knit() {}", "", None),
        ("pub fn oil", "fn oil", "removes the exported `Loom.oil`"),
        ("#[derive(Clone)]", "", "no longer implements `Clone` for `Loom`"),
        ("#[derive(Clone)]", "impl Clone for Loom {}", None),
        ("size: u8", "size: u8, pub age: u8", None),
        (
            "teeth: u8",
            "teeth: u8, age: u8",
            "no longer lets other code build the struct `parts.Gear` in full",
        ),
        (
            "Right",
            "Right, Top",
            "adds the variant `Top` to the enum `parts.Side`, "
            "which breaks code written to match it",
        ),
        ("fn spin(&self);", "fn spin(&self); fn stop(&self) {}", None),
        (
            "fn spin(&self);",
            "fn spin(&self); fn stop(&self);",
            "adds the method `stop` to the trait `parts.Spin`, "
            "which breaks code written to implement it",
        ),
    ],
)
def test_rust(repo, old, new, expected):
    check(repo, RUST, old, new, expected)


GO = {
    "go.mod": "module example.com/loom\n",
    "loom.go": """
        package loom

        import "example.com/loom/internal/dye"

        type Dye = dye.Vat
        type Weaver interface { Weave(rows int) error }
        type Sealed interface { seal() }
        type frame struct{ Size int }
        func (f *frame) Fold() {}
        type Loom struct{ frame }
        func New(o Opts, extra interface{}) *Loom { return nil }
        type Opts struct{ Tight bool }
        func (o Opts) Check() {}
    """,
    "internal/dye/dye.go": "package dye\n\ntype Vat struct{ Colour string }\ntype Lid int\n",
}
OPTS = "type Opts struct{ Tight bool }\nfunc (o Opts) Check() {}"
OPTIONS = OPTS.replace("Opts", "Options")
ADDS = "adds {} to the interface `Weaver`, which breaks code written to implement it"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("int) error", "int) error; Stop()", ADDS.format("the method `Stop`")),
        ("int) error", "int) error; io.Closer", ADDS.format("`Closer`")),
        ("Weaver interface {", "Weaver interface { base }\ntype base interface {", None),
        ("seal()", "seal(); Open()", None),
        (OPTS, OPTIONS + "\ntype Opts = Options", None),
        (OPTS, OPTIONS, ["removes the exported `Opts`"]),
        (
            OPTS,
            "type Options struct{ Tight bool }\ntype Opts = Options",
            "removes the exported `Opts.Check`",
        ),
        (
            "o Opts, extra interface{}) *Loom { return nil }\n" + OPTS,
            f"p Options, x any) *Loom {{}}\n{OPTIONS}\ntype Opts = Options",
            None,
        ),
        (OPTS, OPTIONS + "\ntype Opts Options", "removes the exported `Opts.Check`"),
        ("(o Opts, extra", "(o any, extra", None),
        ("Tight bool", "Tight int", "changes the type of `Opts.Tight` from `bool` to `int`"),
        (
            ") *Loom",
            ") (*Loom, error)",
            "changes the result of `New` from `*Loom` to `(*Loom, error)`",
        ),
        ("Fold", "fold", "removes the exported `Loom.Fold`"),
        ("struct{ frame }", "struct{ f frame }", "removes the exported `Loom.Size`, `Loom.Fold`"),
        ("f *frame", "l *Loom", None),
        ("Colour", "Hue", "removes the exported `Dye.Colour`"),
        ("Lid", "Cap", None),
    ],
)
def test_go(repo, old, new, expected):
    check(repo, GO, old, new, expected)


EVERY_LANGUAGE = PYTHON | TYPESCRIPT | DECLARED | RUST | GO


def test_java_members_may_move_to_a_base_class(repo):
    fold = "public void fold() {}"
    files = {
        "build.gradle": "plugins { id 'java-library' }",
        "src/Loom.java": f"public class Loom extends Frame {{\n  {fold}\n}}\n",
        "src/Frame.java": "public class Frame {\n}\n",
    }
    repo.commit(files).replace("src/Loom.java", fold, "").replace("src/Frame.java", "}", fold + "}")
    assert reasons_of(repo) == []
    assert reasons_of(repo.replace("src/Loom.java", " extends Frame", "")) == [
        "removes the exported `Loom.fold`",
        "removes the base class `Frame` of `Loom`",
    ]


def test_damaged_code_is_compared_without_a_traceback(repo):
    chance = random.Random(15)
    texts = {path: repo.write({path: text}).read(path) for path, text in EVERY_LANGUAGE.items()}
    repo.commit()
    found = []
    for _ in range(20):
        repo.write({path: damaged(text, chance) for path, text in texts.items() if len(text) > 90})
        found += reasons_of(repo)
    assert found


def test_listing_the_public_surface(repo):
    with repo.commit(EVERY_LANGUAGE).project() as project:
        exports = public_surface(project.knowledge())
    found = {(export.entry, export.name): (export.kind, export.path) for export in exports}
    assert found["loom/core.py", "Yarn"] == ("class", "loom/core.py")
    assert found["loom.d.ts", "Reply"] == ("interface", "types/reply.d.ts")
    assert found["src/lib.rs", "parts.Gear"] == ("struct", "src/parts.rs")
    assert found["", "Dye"] == ("struct", "internal/dye/dye.go")
    assert {"Frame", "knit", "Lid"}.isdisjoint(name for _, name in found)


@pytest.mark.parametrize("built", ["dist", "distribution", "output/esm"])
def test_the_source_of_a_package_is_found_whatever_its_output_is_called(repo, built):
    manifest = f'{{"name": "loom", "exports": {{"default": "./{built}/index.js"}}}}'
    repo.commit({"package.json": manifest, "source/index.ts": "export const weave = 1\n"})
    (reason,) = reasons_of(repo.write({"source/index.ts": "export const spin = 1\n"}))
    assert "weave" in str(reason)


MANIFESTS = {
    "pyproject.toml": "[build-system]\n",
    "package.json": '{"main": "index.js"}',
    "go.mod": "module example.org/loom\n",
    "Cargo.toml": "[package]\n",
}
INIT = "loom/__init__.py"
METHOD = "class A:\n    {}\n    def f(self): pass\n"
RECORD = "@dataclass\nclass A:\n    a: int\n"


@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        (INIT, "a = b = 1\n", "[a, *b] = 1, 2\n", None),
        (INIT, "(a, b), c[d] = e\n", "a = 1\n", "removes the exported `b`"),
        (INIT, "def f(a): pass\n", "def f(a, \\\n b=1): pass\n", None),
        (INIT, METHOD.format(""), METHOD.format("@cache  # Not abstract."), None),
        (INIT, METHOD.format(""), METHOD.format("@deprecated('use the staticmethod')"), None),
        (
            INIT,
            RECORD,
            RECORD + "    b: int = field(  # Why.\n        repr=False)\n",
            "newly requires the parameter `b` of `A.__init__`",
        ),
        ("index.js", "export const {a = B, c} = d", "export const {a = 1, c /* Why. */} = d", None),
        ("index.js", "export const {a: [b], ...c} = d", "export let c", "removes the exported `b`"),
        ("a.go", "package a\nfunc F(a []int) {}", "package a\nfunc F(a [] /* ids */ int) {}", None),
        (
            "a.go",
            "package a\ntype A struct{ B instruction }",
            "package a\ntype A struct{ B int }",
            "changes the type of `A.B` from `instruction` to `int`",
        ),
        (
            "src/lib.rs",
            "#[derive(Debug, Clone)]\npub struct A;",
            "#[derive(\n    Debug, // For logs\n)]\npub struct A;",
            "no longer implements `Clone` for `A`",
        ),
    ],
)
def test_code_is_read_however_it_is_written(repo, path, old, new, reason):
    repo.commit(MANIFESTS | {path: old}).write({path: new})
    assert reasons_of(repo) == ([reason] if reason else [])


@pytest.mark.parametrize(
    ("manifest", "text", "path", "is_library"),
    [
        ("Cargo.toml", "[package]\n# publish = false\n", "src/lib.rs", True),
        ("Cargo.toml", "[package]\n[lib] # Why.\npath = 'a.rs'\n", "a.rs", True),
        ("a.csproj", "<Project><!-- <OutputType>Exe</OutputType> --></Project>", "A.cs", True),
        ("a.csproj", "<Project><IsPackable>False</IsPackable></Project>", "A.cs", False),
    ],
)
def test_a_manifest_is_read_however_it_is_written(repo, manifest, text, path, is_library):
    code = "public class A {}" if path.endswith(".cs") else "pub struct A;"
    repo.commit({manifest: text, path: code}).write({path: ""})
    assert reasons_of(repo) == ["removes the exported `A`"] * is_library
