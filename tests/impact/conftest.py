import shutil

import pytest

from tests.impact.shop import FILES
from tests.support import Repo


@pytest.fixture(scope="session")
def _pinned_shop(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("shop"), FILES)
    assert repo.run("anchors", "accept", "--all").code == 0
    return repo.commit(message="Pin")


@pytest.fixture
def shop(_pinned_shop, tmp_path):
    """The shop, with every anchor pinned and committed."""
    return Repo(shutil.copytree(_pinned_shop.path, tmp_path / "shop"))
