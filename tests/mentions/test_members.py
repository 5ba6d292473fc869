"""A member leaves its type, while a private field, a base class or another type has the word."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors, judged


def setter(name):
    body = f"        self.{name} = {name};\n        self\n"
    return f"    pub fn {name}(mut self, {name}: u32) -> Self {{\n{body}    }}\n"


FIELDS = "pub struct Builder {\n    soak_time: u32,\n    heat: u32,\n}\n"
NEW = "    pub fn new() -> Self {\n        Self::default()\n    }\n"
METHODS = f"impl Builder {{\n{NEW}{setter('soak_time')}{setter('heat')}}}\n"
BUILDER = {**CARGO, "src/lib.rs": FIELDS + METHODS}
CHAIN = block("rust", "let oven = Builder::new()\n    .heat(5)\n    .soak_time(3);")


@pytest.mark.parametrize("page", [CHAIN, "Call `Builder::soak_time`.", "Call `soak_time()`."])
@pytest.mark.parametrize("edit", [("fn soak_time", "fn with_soak"), (setter("soak_time"), "")])
def test_a_private_field_does_not_stand_in_for_a_builders_method(repo, page, edit):
    assert errors(repo, page, BUILDER, {"src/lib.rs": edit}) == ["soak_time"]


@pytest.mark.parametrize(
    "code",
    [
        "#[derive(Setters)]\n" + FIELDS + METHODS.replace(setter("soak_time"), ""),
        FIELDS + METHODS.replace(setter("soak_time"), "    crate::setter!(soak_time, u32);\n"),
        FIELDS
        + METHODS.replace(setter("soak_time"), "    all! {\n  a: u8;\n  soak_time: u8;\n}\n"),
        FIELDS
        + METHODS.replace(setter("soak_time"), "")
        + f"impl Builder {{\n{setter('soak_time')}}}",
    ],
)
def test_a_builders_method_may_come_from_a_macro_or_another_block(repo, code):
    assert not judged(repo, CHAIN + "Call `soak_time()`.\n", BUILDER, {"src/lib.rs": code})


def test_a_derive_may_stand_in_another_file_than_the_methods(repo):
    before = {**CARGO, "src/lib.rs": FIELDS, "src/set.rs": METHODS}
    after = {"src/lib.rs": "#[derive(Setters)]\n" + FIELDS, "src/set.rs": (setter("soak_time"), "")}
    assert not judged(repo, "Call `Builder::soak_time`.", before, after)


@pytest.mark.parametrize(("annotation", "is_wrong"), [("", True), ("@Accessors\n", False)])
def test_a_builder_of_javas_loses_its_method_and_keeps_its_field(repo, annotation, is_wrong):
    method = "  public Oven soakTime(int n) {\n    this.soakTime = n;\n    return this;\n  }\n"
    code = f"{annotation}public class Oven {{\n  private int soakTime;\n{method}}}\n"
    found = errors(repo, "Call `soakTime()`.", {"Oven.java": code}, {"Oven.java": (method, "")})
    assert found == ["soakTime"] * is_wrong


def test_a_macro_may_make_a_method_that_has_no_field(repo):
    before = {**CARGO, "src/lib.rs": "pub struct Builder;\n" + METHODS}
    after = {"src/lib.rs": (setter("soak_time"), "    setter!(soak_time);\n")}
    assert not judged(repo, CHAIN, before, after)


def test_a_function_may_move_into_the_projects_own_language(repo):
    before = {**CARGO, "src/lib.rs": "pub fn soak_time(n: u8) {}\n"}
    after = {"src/lib.rs": "\n", "modules/heat.kiln": "fn soak_time(n) = n\n"}
    assert not judged(repo, "Call `soak_time()`.", before, after)


def test_a_field_is_still_a_key_after_its_method_left(repo):
    page = "Set `soak_time`:\n\n" + block("toml", "soak_time = 3\nheat = 5")
    assert not judged(repo, page, BUILDER, {"src/lib.rs": (setter("soak_time"), "")})


def test_an_example_implements_a_method_that_its_trait_renamed(repo):
    code = "pub trait Probe {\n    fn read_heat(&self) -> u32;\n}\n"
    before = {**CARGO, "src/lib.rs": code, "src/log.rs": "pub fn log(read_heat: bool) {}\n"}
    page = block("rust", "impl Probe for Cone {\n    fn read_heat(&self) -> u32 { 6 }\n}")
    assert errors(repo, page, before, {"src/lib.rs": ("read_heat", "read")}) == ["read_heat"]


HANDLER = "    def handler(self):\n        return 1\n"


@pytest.mark.parametrize(
    ("base", "is_wrong"),
    [
        ("from .bare import Load as Base", True),
        ("from .bare import Tray as Base", True),
        ("from requests import Load as Base", False),
    ],
)
def test_a_base_of_the_projects_is_known_under_another_name(repo, base, is_wrong):
    before = {
        "kiln/bare.py": "class Load:\n    size = 1\nclass Tray:\n    size = 1\n",
        "kiln/load.py": f"{base}\n\nclass Load(Base):\n    weight = 1\n{HANDLER}",
        "kiln/web.py": "def serve(handler): ...\n",
    }
    found = errors(repo, "Call `Load.handler()`.", before, {"kiln/load.py": (HANDLER, "")})
    assert found == ["handler"] * is_wrong


@pytest.mark.parametrize(
    ("base", "member", "is_wrong"),
    [
        ("IntEnum", "handler", True),
        ("StrEnum", "upper", False),
        ("str, Enum", "handler", True),
        ("dict", "handler", True),
        ("dict", "update", False),
        ("Session", "handler", False),
    ],
)
def test_the_members_of_common_bases_are_known(repo, base, member, is_wrong):
    method = HANDLER.replace("handler", member)
    code = f"def serve({member}): ...\nclass Load({base}):\n    weight = 1\n{method}"
    page = f"Call `Load.{member}()`."
    found = errors(repo, page, {"kiln/load.py": code}, {"kiln/load.py": (method, "")})
    assert found == [member] * is_wrong


@pytest.mark.parametrize(
    ("library", "new", "is_wrong"),
    [
        ("pydantic", "", True),
        ("pydantic", 'limit: int = Field(9, alias="max_heat")', False),
        ("pydantic", 'model_config = ConfigDict(extra="allow")', False),
        ("tinyorm", "", False),
    ],
)
def test_a_model_of_pydantics_takes_only_its_own_fields(repo, library, new, is_wrong):
    model = "class Oven(BaseModel):\n    size: int = 1\n    max_heat: int = 9\n"
    code = f"from {library} import BaseModel\ndef log(max_heat): ...\n{model}"
    page, after = block("python", "Oven(max_heat=3)"), {"kiln/a.py": ("max_heat: int = 9", new)}
    assert errors(repo, page, {"kiln/a.py": code}, after) == ["max_heat"] * is_wrong


@pytest.mark.parametrize(("member", "is_wrong"), [("work", True), ("emit", False)])
def test_an_emitter_of_events_inherits_only_its_known_methods(repo, member, is_wrong):
    method = f"  {member}(name) {{\n    return name\n  }}\n"
    code = f"const run = ({member}) => 1\nexport class Oven extends EventEmitter {{\n{method}}}\n"
    page = block("js", f"const oven = new Oven()\noven.{member}('pots')")
    found = errors(repo, page, {**NPM, "lib/oven.js": code}, {"lib/oven.js": (method, "")})
    assert found == [member] * is_wrong


@pytest.mark.parametrize("rest", [": return cls()", " -> t.Self: return make()"])
def test_a_class_method_makes_an_object_of_its_class(repo, rest):
    maker = f"    @classmethod\n    def of_pots(cls){rest}\n"
    before = {"kiln/load.py": f"def serve(handler): ...\nclass Load:\n{maker}{HANDLER}"}
    page = block("python", "from kiln.load import Load\nbatch = Load.of_pots()\nbatch.handler()")
    assert errors(repo, page, before, {"kiln/load.py": (HANDLER, "")}) == ["handler"]


def test_an_interface_with_a_mapped_type_inside_has_only_its_own_fields(repo):
    listed = ("fuel", "glaze", "vent", "shelf")
    fields = "".join(f"  {name}?: string;\n" for name in listed)
    types = f"export interface Options {{\n{fields}  cones?: {{ [c in Cone]: number }};\n}}\n"
    before = {**NPM, "index.d.ts": types, "lib/mix.js": "export const mix = (glaze) => 1\n"}
    page = "### Options\n\n" + "".join(f"#### `{name}`\n\nSets it.\n\n" for name in listed)
    assert errors(repo, page, before, {"index.d.ts": ("  glaze?: string;\n", "")}) == ["glaze"]


def test_a_function_in_a_test_keeps_no_option_alive(repo):
    before = {
        **NPM,
        "index.d.ts": "export interface Options {\n  mixin?: Hook;\n  fuel?: string;\n}\n",
        "test/cracks.js": "function mixin() {}\n",
    }
    after = {"index.d.ts": ("  mixin?: Hook;\n", "")}
    assert errors(repo, "#### `mixin` (Function)\n", before, after) == ["mixin"]


@pytest.mark.parametrize(("rival", "is_wrong"), [("FanOptions", True), ("OldOptions", False)])
def test_an_option_of_a_method_that_is_only_declared(repo, rival, is_wrong):
    types = (
        "export interface StopOptions {\n  gently?: boolean;\n  wait?: number;\n}\n"
        "export interface FanOptions {\n  wait?: number;\n}\n"
        "export interface OldOptions {\n  gently: boolean;\n}\n"
        "export interface Oven {\n  stop(options: StopOptions): void;\n}\n"
        f"export interface Fan {{\n  stop(options: {rival}): void;\n}}\n"
    )
    page, after = block("js", "big.stop({ gently: true })"), ("  gently?: boolean;\n", "")
    found = errors(repo, page, {**NPM, "index.d.ts": types}, {"index.d.ts": after})
    assert found == ["gently"] * is_wrong


@pytest.mark.parametrize(("kept", "is_wrong"), [("maxHeat = %d", True), ("maxHeat", False)])
def test_a_line_for_the_log_is_no_alias_of_a_key(repo, kept, is_wrong):
    keys = {"MaxHeat": "maxHeat", "Cone": "cone", "Soak": "soak"}
    fields = "".join(f'\t{field} int `yaml:"{key}"`\n' for field, key in keys.items())
    code = f'package kiln\n\ntype Oven struct {{\n{fields}}}\n\nfunc f() {{\n\tuse("{kept}")\n}}\n'
    page = block("yaml", "oven:\n  maxHeat: 9\n  cone: 6\n  soak: 1")
    found = errors(repo, page, {**GO, "oven.go": code}, {"oven.go": (':"maxHeat', ':"peak')})
    assert found == ["maxHeat"] * is_wrong


@pytest.mark.parametrize(("new", "is_wrong"), [("coat, ", True), ("", False)])
def test_the_rest_of_the_options_takes_a_removed_key_but_not_a_renamed_one(repo, new, is_wrong):
    code = "export function dip({ glaze, ...rest }) {\n  return apply(glaze, rest)\n}\n"
    before = {**NPM, "a.js": code, "b.js": "export const apply = (glaze) => glaze\n"}
    found = errors(repo, block("js", "dip({ glaze: 1 })"), before, {"a.js": ("glaze, ", new)})
    assert found == ["glaze"] * is_wrong


@pytest.mark.parametrize(
    ("path", "rest", "is_wrong"),
    [
        ("a.ts", ": this { return make(name) }", True),
        ("a.js", " {\n    return this;\n  }", True),
        ("a.js", " {\n    return this.rack;\n  }", False),
    ],
)
def test_a_link_of_a_chain_gives_its_own_object(repo, path, rest, is_wrong):
    method = "  label(name) {\n    log(name)\n  }\n"
    code = f"const show = (label) => 1\nexport class Oven {{\n  shelf(name){rest}\n{method}}}\n"
    page = block("js", "big\n  .shelf('top')\n  .label('bisque');")
    assert errors(repo, page, {**NPM, path: code}, {path: (method, "")}) == ["label"] * is_wrong


def test_a_getter_may_give_way_to_a_loop_that_defines_properties(repo):
    getter = "  get OPEN() {\n    return Door.OPEN\n  }\n"
    loop = "['OPEN', 'SHUT'].forEach((state) => Object.defineProperty(Door, state, {}))\n"
    code = f"export class Door extends EventEmitter {{\n{getter}}}\n{loop}"
    assert not judged(repo, "It is `Door.OPEN`.", {**NPM, "a.js": code}, {"a.js": (getter, "")})
