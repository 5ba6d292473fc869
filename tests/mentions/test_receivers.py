"""A member whose name is an ordinary word, known by what an example calls it on."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors

FAN = {"kiln/fan.py": "class Fan:\n    def __init__(self, vent):\n        self.vent = vent\n"}
VENT = "    def vent(self):\n        return 1\n"
LOAD = {
    **GO,
    "load.go": "package kiln\n\ntype Load struct {\n\tLabel string\n\tWeight int\n}\n",
    "shelf.go": "package kiln\n\ntype Shelf struct {\n\tLabel string\n}\n",
}
TAGGED = {"load.go": ("Label", "Tag")}
OVEN = {**FAN, "kiln/oven.py": "class Oven:\n    def size(self): ...\n" + VENT}
NO_VENT = {"kiln/oven.py": (VENT, "")}
EXHAUST = {"kiln/oven.py": ("vent", "exhaust")}
MAPPING = "class Oven(Mapping):\n    def size(self): ...\n" + VENT
GLAZE = "class Glaze:\n    finish = None\n\n    def coat(self):\n        return self.finish\n"
GLAZES = {"kiln/glaze.py": GLAZE, "kiln/wheel.py": "def spin(finish, coat): ...\n"}
MINE = "from kiln.glaze import Glaze\n\nclass Mine(Glaze):\n    "
CONTEXT = {
    **NPM,
    "types/context.d.ts": "export type Context = {\n  readonly batch: (n: number) => void;\n};\n",
    "lib/report.js": "export function start(batch) {\n  return batch.files;\n}\n",
    "test/context.js": "test('a', k => {\n  k.batch(1);\n});\n",
}
LOT = dict.fromkeys(("types/context.d.ts", "test/context.js"), ("batch", "lot"))
POT = {
    **NPM,
    "lib/pot.js": "function Pot () {}\nPot.prototype.stamp = function (mark) {\n"
    "  return this.marks.push(mark)\n}\n",
    "lib/shop.js": "function sell (stamp) {\n  return stamp.length\n}\n",
}
FIRING = {
    "kiln/__init__.py": "from .firing import firing\n",
    "kiln/firing.py": "def firing(*, cone=0, **options):\n    return Firing(cone, options)\n",
    "kiln/rack.py": "def stack(cone): ...\n",
}
CHECKER = {
    **GO,
    "api.go": "package kiln\n\ntype Checker interface {\n\tCheck(load Load) error\n}\n",
}
IMPLEMENTED = block("go", "func (m *Mine) Check(load kiln.Load) error {\n\treturn nil\n}")
INSPECT = {"api.go": ("Check(", "Inspect(")}
CRACKS = "pub enum Error {\n    Cold,\n    Cracked(String),\n}\n\nenum Kind {\n    Cracked,\n}\n"
BROKEN = {
    "a parameter of Go's": (
        "Label",
        block("go", 'oven.Each(func(l *kiln.Load) {\n\tl.Label = "top"\n})'),
        LOAD,
        TAGGED,
    ),
    "a parameter of Python's": (
        "vent",
        block("python", "def cool(heat: int, it: Oven):\n    it.vent()"),
        OVEN,
        NO_VENT,
    ),
    "a parameter that wraps the type": (
        "hold_heat",
        block("python", "def cool(it: Optional[Oven]):\n    it.hold_heat()"),
        {"kiln/oven.py": "class Oven:\n    def hold_heat(self): ...\n"},
        {"kiln/oven.py": ("hold_heat", "soak")},
    ),
    "a parameter of an arrow function": (
        "batch",
        block("ts", "run((c: Context) => c.batch(1))"),
        CONTEXT,
        {"types/context.d.ts": ("batch", "lot")},
    ),
    "a class on one of Python's own bases": (
        "vent",
        "Call `Oven.vent()`.",
        {**FAN, "kiln/oven.py": MAPPING},
        NO_VENT,
    ),
    "a rename in a class on a dependency's base": (
        "vent",
        "Call `Oven.vent()`.",
        {**FAN, "kiln/oven.py": MAPPING.replace("Mapping", "requests.Session")},
        EXHAUST,
    ),
    "a variable that is named after a subclass": (
        "vent",
        "Call `gas_oven.vent()`.",
        {**OVEN, "kiln/gas.py": "class GasOven(Oven): ...\n"},
        EXHAUST,
    ),
    "an override of a method": (
        "coat",
        block("python", MINE + "def coat(self):\n        return 1"),
        GLAZES,
        {"kiln/glaze.py": ("coat", "cover")},
    ),
    "an override of an attribute": (
        "finish",
        block("python", MINE + "finish = 'matte'"),
        GLAZES,
        {"kiln/glaze.py": ("finish", "surface")},
    ),
    "the variable that the tests use": ("batch", "Call `k.batch(3)`.", CONTEXT, LOT),
    "a class in JavaScript's older style": (
        "stamp",
        "Call `pot.stamp('a')`.",
        POT,
        {"lib/pot.js": ("stamp", "sign")},
    ),
    "a keyword of a function that takes any": (
        "cone",
        block("python", "kiln.firing(cone=10)"),
        FIRING,
        {"kiln/firing.py": ("cone", "heat")},
    ),
    "a method that an example implements": (
        "Check",
        "Implement `kiln.Checker`:\n\n" + IMPLEMENTED,
        CHECKER,
        INSPECT,
    ),
    "a variant, beside a trait's type of its owner's name": (
        "Cracked",
        "It gives `kiln::Error::Cracked`.",
        {
            **CARGO,
            "src/lib.rs": CRACKS,
            "src/a.rs": "impl TryFrom<u8> for Cone {\n    type Error = Infallible;\n}\n",
        },
        {"src/lib.rs": ("Cracked(", "Broken(")},
    ),
    "a word that the name of an imported file has": (
        "stamp",
        "### `.stamp()`\n",
        {**POT, "lib/shop.js": "import {ink} from './stamp-pad.js'\n"},
        {"lib/pot.js": "function Pot () {}\n"},
    ),
    "a class in lower case that Sphinx documents": (
        "schedule",
        ".. autoclass:: schedule\n",
        {"kiln/plan.py": "class schedule:\n" + VENT, "kiln/a.py": "db.schedule()\n"},
        {"kiln/plan.py": ("schedule", "program")},
        "docs/api.rst",
    ),
}
HARMLESS = {
    "a parameter of another type": (
        block("go", 'oven.Each(func(l *kiln.Shelf) {\n\tl.Label = "top"\n})'),
        LOAD,
        TAGGED,
    ),
    "a name that two functions give different types": (
        block("go", "func a(l kiln.Shelf) { l.Label = 1 }\nfunc b(l kiln.Load) {}"),
        LOAD,
        TAGGED,
    ),
    "a name that only an earlier example gave the type": (
        block("go", "func b(l kiln.Load) {}") + block("go", "l.Label = 1"),
        LOAD,
        TAGGED,
    ),
    "a method that one of Python's own bases has": (
        "Call `Oven.keys()`.",
        {"kiln/oven.py": MAPPING.replace("vent", "keys")},
        {"kiln/oven.py": MAPPING.replace(VENT, "")},
    ),
    "a method that a dependency's base may have": (
        "Call `Oven.vent()`.",
        {**FAN, "kiln/oven.py": MAPPING.replace("Mapping", "requests.Session")},
        NO_VENT,
    ),
    "an example's own method, of a name that its base lost": (
        block("python", MINE + "def coat(self):\n        return 1"),
        GLAZES,
        {"kiln/glaze.py": GLAZE.partition("\n\n")[0]},
    ),
    "a variable that the tests do not use": ("Call `db.batch(3)`.", CONTEXT, LOT),
    "an old keyword that is picked out of the options": (
        block("python", "kiln.firing(cone=10)"),
        FIRING,
        {"kiln/firing.py": FIRING["kiln/firing.py"].replace("cone", "heat") + 'OLD = ["cone"]\n'},
    ),
    "a method in a passage that names no interface": (IMPLEMENTED, CHECKER, INSPECT),
    "a type that keeps an alias, while a method of its name does not": (
        "Return a `kiln.LoadDetail`.",
        {
            **GO,
            "a.go": "package kiln\n\ntype LoadDetail struct{}\n\n"
            "func (l *Load) LoadDetail() *LoadDetail { return l.detail }\n",
            "a_test.go": "package kiln_test\n\nvar a kiln.LoadDetail\n",
        },
        {
            "a.go": ("LoadDetail", "Problem"),
            "a_test.go": ("LoadDetail", "Problem"),
            "alias.go": "package kiln\n\ntype LoadDetail = Problem\n",
        },
    ),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_member_is_known_by_its_receiver(repo, case):
    name, *scene = BROKEN[case]
    assert errors(repo, *scene) == [name]


@pytest.mark.parametrize("case", HARMLESS)
def test_a_receiver_that_still_has_the_member_is_no_error(repo, case):
    assert errors(repo, *HARMLESS[case]) == []


def test_a_name_is_typed_only_in_its_own_function(repo):
    before = {
        **GO,
        "load.go": "package kiln\n\ntype Load struct {\n\tLabel string\n\tWeight int\n}\n",
        "shelf.go": "package kiln\n\ntype Shelf struct {\n\tLabel string\n}\n",
    }
    page = block(
        "go",
        "func heavy(v kiln.Load) bool { return v.Weight > 9 }\n\n"
        "func main() {\n\tfor _, v := range oven.Shelves {\n\t\tfmt.Println(v.Label)\n\t}\n}",
    )
    assert errors(repo, page, before, {"load.go": ("Label", "Tag")}) == []


@pytest.mark.parametrize("hint", ["t.Optional[Oven]", "Type[Oven]"])
def test_a_wrapped_type_is_still_followed(repo, hint):
    page = block(
        "python",
        "import typing as t\nfrom typing import Type\nfrom kiln.oven import Oven\n\n"
        f"def cool(oven: {hint}):\n    oven.hold_heat()",
    )
    before = {"kiln/oven.py": "class Oven:\n    def hold_heat(self): ...\n"}
    assert errors(repo, page, before, {"kiln/oven.py": ("hold_heat", "soak")}) == ["hold_heat"]


def test_a_type_in_an_extractor_is_still_followed(repo):
    page = block(
        "rust",
        "use actix_web::web;\n\nasync fn index(oven: web::Data<Oven>) {\n    oven.hold_heat();\n}",
    )
    before = {
        **CARGO,
        "src/lib.rs": "pub struct Oven;\nimpl Oven {\n    pub fn hold_heat(&self) {}\n}\n",
    }
    assert errors(repo, page, before, {"src/lib.rs": ("hold_heat", "soak")}) == ["hold_heat"]


def test_a_receivers_letter_is_not_every_such_letter(repo):
    code = (
        "package kiln\n\ntype Report struct {\n\tBody string\n}\n\n"
        "func (r *Report) Len() int {\n\treturn len(r.Body)\n}\n"
    )
    before = {
        **GO,
        "report.go": code,
        "get.go": "package kiln\n\nfunc get() { defer resp.Body.Close() }\n",
    }
    page = block("go", "for r := range responses {\n\tio.ReadAll(r.Body)\n}")
    assert errors(repo, page, before, {"report.go": ("Body", "Text")}) == []


def test_a_projects_own_class_called_sequence_is_a_base(repo):
    method = "    def reverse_complement(self):\n        return 1\n"
    base, dna = (
        "class Sequence:\n    def size(self): ...\n",
        "\nclass Dna(Sequence):\n    def gc(self): ...\n",
    )
    scene = {"kiln/seq.py": base + dna + method}, {"kiln/seq.py": base + method + dna}
    assert errors(repo, "Call `Dna.reverse_complement()`.", *scene) == []


def test_a_function_that_became_private_is_still_an_error(repo):
    code = (
        "def fire(load, heat):\n    return bake(load, heat + 1)\n\ndef run():\n"
        "    return fire(1, 2)\n"
    )
    assert errors(
        repo,
        "Use `fire` to bake a load.",
        {"kiln/oven.py": code},
        {"kiln/oven.py": ("fire", "_fire")},
    ) == ["fire"]


def test_an_old_keyword_that_another_file_translates(repo):
    code = (
        "from .compat import upgrade\n\ndef firing(*, cone=0, **options):\n"
        "    return Firing(cone, upgrade(options))\n"
    )
    before = {
        "kiln/__init__.py": "from .firing import firing\n",
        "kiln/firing.py": code,
        "kiln/compat.py": "RENAMED = {}\n",
    }
    after = {"kiln/firing.py": ("cone", "heat"), "kiln/compat.py": ("{}", '{"cone": "heat"}')}
    assert errors(repo, block("python", "kiln.firing(cone=10)"), before, after) == []
