"""reStructuredText and notebooks keep their words, and nothing that they name is read or run."""

import json

import pytest

from moorline.ingest.formats.common import Refused
from moorline.ingest.formats.table import convert
from tests.ingest.test_ingest import PAGE, TOKEN

RST = """\
Fees
====

Call :meth:`~port.Berth.pay` or ``pay_all``, as in :ref:`the guide <guide>`.

.. class:: Berth(name)

   A place for *one* boat.

.. code-block:: python

   pay(2 * 3)

=====  ===
Berth  Fee
=====  ===
North  12
=====  ===
"""
AS_MARKDOWN = """\
# Fees

Call `port.Berth.pay` or `pay_all`, as in the guide.

**class:** Berth(name)

A place for *one* boat.

```
pay(2 * 3)
```

| Berth | Fee |
| --- | --- |
| North | 12 |"""


def notebook(*cells, **more):
    return json.dumps({"nbformat": 4, "cells": cells, **more})


def test_a_page_for_sphinx_keeps_its_words_and_its_table():
    assert convert("a.rst", RST.encode()).markdown == AS_MARKDOWN


def test_a_table_that_docutils_refuses_stays_as_it_is_written():
    ragged = "+---+---+\n| North | 12 |\n+---+---+"
    assert ragged in convert("a.rst", f"Fees:\n\n{ragged}\n".encode()).markdown


@pytest.mark.parametrize(
    "directive",
    [
        "include:: {}",
        "raw:: html\n   :file: {}",
        "csv-table::\n   :file: {}",
        "image:: {}\n   :loading: embed",
    ],
)
def test_a_directive_reads_no_other_file(tmp_path, directive):
    (other := tmp_path / "other.svg").write_text("<p>mooring</p>")
    page = f"Fees.\n\n.. {directive.format(other)}\n"
    markdown = convert("a.rst", page.encode()).markdown
    assert markdown.startswith("Fees.") and "mooring" not in markdown


def test_a_notebook_has_its_cells_and_what_they_printed():
    outputs = [
        {"output_type": "stream", "text": ["\x1b[1m12\x1b[0m\n"]},
        {"output_type": "display_data", "data": {"image/png": "AAAA"}},
        {"output_type": "execute_result", "data": {"text/plain": "13"}},
        {"output_type": "error", "ename": "KeyError", "evalue": "'east'"},
    ]
    cells = (
        {"cell_type": "markdown", "source": ["# Fees\n", "See [the list](list.csv)."]},
        {"cell_type": "code", "source": "fee()", "outputs": outputs},
        {"cell_type": "code", "source": [], "outputs": []},
    )
    assert convert("a.ipynb", notebook(*cells).encode()).markdown == (
        "# Fees\nSee the list.\n\n```\nfee()\n```\n\nOutput:\n\n```\n12\n13\nKeyError: 'east'\n```"
    )


def test_a_broken_notebook_is_refused():
    with pytest.raises(Refused, match="damaged"):
        convert("a.ipynb", b'{"cells": [')


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fees.rst", f"Twelve a day.\n\n.. The key is {TOKEN}\n"),
        (
            "fees.ipynb",
            notebook({"cell_type": "raw", "source": "Twelve a day."}, note=f"key:\n{TOKEN}"),
        ),
    ],
)
def test_an_original_with_a_secret_that_its_page_does_not_show_is_not_kept(repo, name, text):
    (file,) = repo.write({name: text}).json("wiki", "ingest", name)["files"]
    assert (file["outcome"], file["original"]) == ("created", "")
    assert "Twelve a day." in repo.read(PAGE) and TOKEN not in repo.read(PAGE)


@pytest.mark.parametrize("key", ["evalue", "traceback"])
def test_colour_hides_no_secret(repo, key):
    error = {"output_type": "error", "ename": "E", "evalue": "", key: f"\x1b[124m{TOKEN}\x1b[39m"}
    repo.write({"fees.ipynb": notebook({"cell_type": "code", "source": "a", "outputs": [error]})})
    (file,) = repo.json("wiki", "ingest", "fees.ipynb")["files"]
    assert file["original"] == "" and TOKEN not in repo.read(PAGE)


def test_a_notebook_shows_what_its_reader_saw():
    outputs = [
        {"output_type": "stream", "text": ["1%\r", "50%\r100%\r\n"]},
        {"output_type": "display_data", "data": {"text/plain": "<obj>", "text/markdown": "Done"}},
    ]
    cells = (
        {"cell_type": "markdown", "source": "![A map](data:image/png;base64,AAAA)\n\n```\nopen"},
        {"cell_type": "code", "source": "fee()", "outputs": outputs},
    )
    assert convert("a.ipynb", notebook(*cells).encode()).markdown == (
        "A map\n\n```\nopen\n```\n\n```\nfee()\n```\n\nOutput:\n\n```\n100%\nDone\n```"
    )


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        (".. code-block:: sh\n   :linenos:\n\n   pay\n", "```\npay\n```"),
        (".. code-tab:: py\n\n   if a:\n       pay()\n", "```\nif a:\n    pay()\n```"),
        (".. csv-table::\n   :file: a.csv\n", "```\n.. csv-table::\n   :file: a.csv\n```"),
    ],
)
def test_a_directive_keeps_what_a_reader_needs(page, shown):
    assert convert("a.rst", page.encode()).markdown == shown
