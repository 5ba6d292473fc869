import json
import os
import shutil

import pytest

from tests.impact.conftest import _pinned_shop, shop  # noqa: F401
from tests.support import ROOT


def _absent(what):
    if os.environ.get("MOORLINE_REQUIRE_TOOLS"):
        pytest.fail(f"{what} is required; `make tools` installs it")
    pytest.skip(f"{what} is not installed")


@pytest.fixture
def actionlint():
    installed = shutil.which("actionlint", path=ROOT / ".tools/actionlint/bin")
    return installed or shutil.which("actionlint") or _absent("actionlint")


@pytest.fixture
def sarif_schema():
    file = ROOT / ".tools/sarif-2.1.0.json"
    return json.loads(file.read_text()) if file.exists() else _absent("the SARIF schema")
