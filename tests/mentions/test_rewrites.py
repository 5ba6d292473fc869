"""`moorline fix` mends every place of a renamed thing, and writes only what a reader can use."""

import pytest

from tests.mentions.scenes import CARGO, GO, NPM, block, errors, fixed

NAMER = "package kiln\n\nfunc ShelfNamer(load string) string {\n\treturn trim(load, hint)\n}\n"
TRAIT = "pub trait ShelfNamer {\n    fn name(&self, load: &str) -> String;\n}\n"
JOB = (
    "#[derive(Deserialize)]\npub struct Job {\n    pub max_heat: u8,\n    pub hold_time: u8,\n"
    "    pub vent: Vec<String>,\n}\nfn dump(job: Job) {\n    show(job.vent);\n}\n"
)
KEYS = block("toml", 'max_heat = 9\nhold_time = 1\n{} = ["vent", "-s"]')
ARGS = "pub struct Args {\n    /// Print the path\n    #[clap(long)]\n    pub prefs: bool,\n}\n"
FIELDS = '\tSoak bool `yaml:"soak"`\n\tMaxHeat int `yaml:"max_heat"`\n\tCone int `yaml:"cone"`\n'
TWO_STRUCTS = (
    f"package kiln\n\ntype Firing struct {{\n{FIELDS}}}\n\ntype Group struct {{\n{FIELDS}}}\n"
)
LABEL = "class Label:\n    def __init__(self, size=1, html=False):\n        self.html = html\n"
POT = {
    **NPM,
    "lib/pot.js": "export class Pot {\n  handles() {\n    return this.all.filter(held)\n  }\n}\n",
    "lib/mug.js": "export class Mug {\n  handles() {}\n}\n",
}
GRIPS = {"lib/pot.js": ("handles", "grips")}
CLIENT = {
    **GO,
    "c.go": "package kiln\n\ntype Client struct {\n\tbase string\n\ttries int\n}\n\nvar c Client\n",
}
WARNING = "const KLN003 = warning({\n  code: 'KLN003',\n  message: 'Too hot'\n})\n"
# A page with a blank for the name, its old and new names, the code, and the file that changes.
RENAMED = {
    "a key, and not a value of that word": (KEYS, "vent", "air", {**CARGO, "src/job.rs": JOB}),
    "a link to its page at pkg.go.dev": (
        "See [`kiln.{0}`](https://pkg.go.dev/example.com/kiln#{0}).\n",
        *("ShelfNamer", "RackNamer", {**GO, "shelf.go": NAMER}),
    ),
    "a link to its page at docs.rs": (
        "See [`{0}`](https://docs.rs/kiln/latest/kiln/trait.{0}.html).\n",
        *("ShelfNamer", "RackNamer", {**CARGO, "src/lib.rs": TRAIT}),
    ),
    "a path of Rust's in a setting": (
        block("toml", 'path = "kiln::{0}"') + "\n`kiln::{0}` names them.\n",
        *("ShelfNamer", "RackNamer", {**CARGO, "src/lib.rs": TRAIT}),
    ),
    "a flag in a quoted substitution, and one with brackets in its value": (
        "Run `kiln --{0} 'heat(-2)'`, or:\n\n" + block("sh", '$EDITOR "$(kiln --{0})"'),
        *("prefs", "preferences", {**CARGO, "src/main.rs": ARGS}),
    ),
    "a function with a namesake in another package": (
        block("go", 'o := oven.{}("a")'),
        *("New", "Open"),
        {
            **GO,
            "fan/fan.go": "package fan\n\nfunc New() int { return 1 }\n",
            "oven/oven.go": NAMER.replace("ShelfNamer", "New").replace("kiln", "oven"),
        },
    ),
    "a parameter's entry below its signature": (
        "Signature: `Label(size=1, {0}=False)`\n\n* `size` - How big.\n* `{0}` - With markup.\n",
        *("html", "rich", {"kiln/a.py": "import html\n", "kiln/label.py": LABEL}),
    ),
    "a code that is a flag's value": (
        "Pass `--disable-warning={0}` to Node.\n\n- `{0}`: too hot\n",
        *("KLN003", "KLN005", {**NPM, "lib/warnings.js": WARNING}),
    ),
    "a script that another command runs": (
        block("sh", 'npm run {0}\nnpx -p node@20 -- npm run {0}\ncompare --script "npm run {0}"'),
        *("trial", "bench"),
        {"package.json": '{"name": "kiln", "scripts": {\n"trial": "node a.js --long"\n}}\n'},
    ),
}


@pytest.mark.parametrize("case", RENAMED)
def test_every_place_is_rewritten(repo, case):
    page, old, new, before = RENAMED[case]
    after = {list(before)[-1]: (old, new)}
    assert fixed(repo, page.format(old), before, after) == page.format(new)


def test_a_role_has_its_title_rewritten_too(repo):
    page = "Use :class:`{0}<kiln.label.{0}>`.\n"
    scene = {"kiln/label.py": LABEL}, {"kiln/label.py": ("Label", "Tag")}, "docs/a.rst"
    assert fixed(repo, page.format("Label"), *scene) == page.format("Tag")


def test_a_key_is_rewritten_when_its_fields_are_renamed_with_it(repo):
    page = block("yml", "bisque:\n  {}: true\n  max_heat: 9\n  cone: 6")
    after = {"config.go": TWO_STRUCTS.replace("soak", "hold").replace("Soak ", "Hold    ")}
    text = fixed(repo, page.format("soak"), {**GO, "config.go": TWO_STRUCTS}, after)
    assert text == page.format("hold")


def test_a_members_heading_and_entry_follow_its_example_but_another_types_do_not(repo):
    page = "# Pot\n\nIt has:\n\n## Parts\n\n- `.{0}()`\n\n### {0}\n\n" + block("js", "pot.{0}()")
    page += "\n# Mug\n\n- `.handles()`\n"
    assert fixed(repo, page.format("handles"), POT, GRIPS) == page.format("grips")


def test_the_label_of_a_reference_stays_when_its_target_is_rewritten(repo):
    page = "### {0}\n\nSee [above][#ShelfNamer].\n\n[#ShelfNamer]: #{1}\n"
    page = page.replace("### {0}", "### `{0}`").replace("#ShelfNamer", "#shelfnamer")
    scene = {**GO, "shelf.go": NAMER}, {"shelf.go": ("ShelfNamer", "RackNamer")}
    text = fixed(repo, page.format("ShelfNamer", "shelfnamer"), *scene)
    assert text == page.format("RackNamer", "racknamer")


def test_a_name_that_became_private_is_not_written(repo):
    page, after = "Call `kiln.ShelfNamer`.\n", {"shelf.go": ("ShelfNamer", "shelfNamer")}
    assert errors(repo, page, {**GO, "shelf.go": NAMER}, after) == ["ShelfNamer"]
    repo.run("fix")
    assert repo.read("docs/guide.md") == page


def test_an_array_of_a_type_is_not_that_type(repo):
    code = (
        "export class Pot {\n  filter(kind: string) {\n"
        "    return this.parts.filter(p => p.kind === kind)\n  }\n}\n"
    )
    page = block("ts", "function fired(pots: Pot[]) {\n  return pots.filter(p => p.done)\n}")
    after = {"src/pot.ts": ("  filter(kind", "  select(kind")}
    assert fixed(repo, page, {**NPM, "src/pot.ts": code}, after) == page


def test_a_readers_own_field_is_no_override_of_what_became_private(repo):
    code = (
        "class Model:\n    def __init__(self):\n        self.name = table_of(self)\n\n"
        "    def save(self):\n        return insert(self.name)\n"
    )
    before = {"kiln/model.py": code, "kiln/a.py": "def find(name): ...\n"}
    page = block("python", "from kiln.model import Model\n\nclass User(Model):\n    name = Text()")
    assert fixed(repo, page, before, {"kiln/model.py": ("self.name", "self._table")}) == page


def test_the_signature_of_another_types_method_implements_nothing(repo):
    before = {
        **GO,
        "api.go": "package kiln\n\ntype Job interface {\n\tRun(ctx Context) error\n}\n",
        "pool.go": "package kiln\n\ntype Pool struct{}\n\nfunc (p *Pool) Run(job Job) {}\n",
    }
    page = "# Pool\n\n" + block("go", "func (p *Pool) Run(job Job) error")
    assert fixed(repo, page, before, {"api.go": ("Run(", "RunOnce(")}) == page


@pytest.mark.parametrize("title", ["Mug methods", "The Mug class", "Mugs"])
def test_the_entry_of_another_class_is_no_echo(repo, title):
    before = {
        **NPM,
        "lib/pot.js": (
            "export class Pot {\n  handles() {\n    return this.all.filter(held)\n  }\n}\n"
        ),
        "lib/mug.js": "export class Mug {\n  handles() {}\n}\n",
    }
    page = "# API\n\n## Pot\n\n" + block("js", "pot.{}()") + f"\n## {title}\n\n- `.handles()`\n"
    assert fixed(
        repo, page.format("handles"), before, {"lib/pot.js": ("handles", "grips")}
    ) == page.format("grips")


def test_a_parameters_entry_is_no_echo_of_a_field(repo):
    code = (
        "class Reply:\n    def __init__(self, raw):\n        self.body = raw.read()\n\n"
        "    def size(self):\n        return len(self.body)\n"
    )
    before = {"kiln/reply.py": code, "kiln/api.py": "def post(url, body): ...\n"}
    page = (
        "## `post(url, body)`\n\n- `url`: where to.\n- `body`: what to send.\n\n"
        "The answer is in `Reply.{}`.\n"
    )
    assert fixed(
        repo, page.format("body"), before, {"kiln/reply.py": ("body", "content")}
    ) == page.format("content")


def test_a_link_to_another_packages_namesake_stays(repo):
    page = "`kiln.{}` wraps [`http.Client`](https://pkg.go.dev/net/http#Client).\n"
    assert fixed(
        repo, page.format("Client"), CLIENT, {"c.go": ("Client", "Session")}
    ) == page.format("Session")


def test_a_reference_whose_label_is_its_path_stays_whole(repo):
    code = "def a():\n    return 1\n"
    page = "See [kiln/old.py].\n\n[kiln/old.py]: kiln/old.py\n"
    text = fixed(
        repo, page, {"kiln/old.py": code}, {"kiln/old.py": None, "kiln/new.py": code}, "README.md"
    )
    assert text.count("[kiln/old.py]") in (0, 2)


def test_a_link_to_the_reference_of_one_release_keeps_its_address(repo):
    address = "https://pkg.go.dev/example.com/kiln@v1.2.0#Client"
    page = f"See [`kiln.Client`]({address}).\n\nMake a `kiln.Client`.\n"
    assert address in fixed(repo, page, CLIENT, {"c.go": ("Client", "Session")})


def test_a_parameter_is_rewritten_in_the_signature_of_a_documented_function(repo):
    page = "## `fire`\n\n" + block("python", "def fire(\n    load,\n    {0}: int = 9,\n):\n    ...")
    page += "\n`{0}`: how hot it gets.\n"
    before = {"kiln/oven.py": "def fire(load, max_heat: int = 9):\n    return load, max_heat\n"}
    after = {"kiln/oven.py": ("max_heat", "peak")}
    assert fixed(repo, page.format("max_heat"), before, after) == page.format("peak")
