import json

import pytest

from moorline.anchors.accept import accept_harmless
from moorline.anchors.status import statuses
from tests.support import Repo

RULE = "The oven never exceeds its limit."
OVEN = '''\
"""The oven."""

LIMIT = 250


class Oven:
    @checked
    def heat(self, degrees):
        # Never above the limit.
        if degrees > LIMIT:
            raise TooHot(degrees)
        self.degrees = degrees
        notify("heated", degrees)

    def cool(self):
        self.degrees = 20
'''


def purpose(*anchors, name="max-heat", rule=RULE, more=""):
    listed = "".join(f"      - {json.dumps(anchor)}\n" for anchor in anchors)
    return (
        f"description: Baking.\naspects:\n  {name}:\n    description: {rule}\n{more}"
        f"    anchors:\n{listed}"
    )


class Anchored(Repo):
    def pin(self, files, *anchors, **entry):
        """Commit files, an aspect with these anchors, and their pins."""
        self.write({".purpose": purpose(*anchors, **entry), **files})
        with self.project() as project:
            done = accept_harmless(project, unpinned=True, moved=False)
        assert {outcome.action for outcome in done} == {"pinned"}
        return self.commit()

    def statuses(self):
        with self.project() as project:
            return statuses(project.knowledge())

    @property
    def status(self):
        (only,) = self.statuses()
        return only

    def pins(self):
        return {path.name: path.read_text() for path in (self.path / ".moorline/pins").iterdir()}

    def drop_pins(self):
        return self.write({f".moorline/pins/{name}": None for name in self.pins()})

    def drift(self, *arguments):
        return self.verdicts(*arguments, rule="anchor")


@pytest.fixture
def repo(tmp_path):
    return Anchored.create(tmp_path / "repo")


@pytest.fixture
def oven(repo):
    """`~max-heat`, pinned to one method."""
    return repo.pin({"oven.py": OVEN}, "oven.py#Oven.heat")
