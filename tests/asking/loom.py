"""A small project, a question about it, and ways to answer that."""

from moorline.asking.retrieval import Retriever
from moorline.asking.workflow import submit

TOKEN = "ghp_" + "k3J9xQ2mV7pL5sW8nB4cD6fH1gT0yR3uZ9aE"
LOOM = "def resetShuttleTension(level):\n    return level\n\n\ndef weave():\n    return 250\n"
DOCS = {
    "src/loom.py": LOOM,
    "docs/tension.md": """
        # Tension

        ## Slack threads

        Call `resetShuttleTension()` when the threads go slack.

        ## Oil

        The bearings take mineral oil once a month.
    """,
    "docs/shuttle.rst": "Shuttle\n=======\n\nThe shuttle carries the weft across the warp.\n",
    "docs/zh.md": "# 维护\n\n每天检查织布机的张力是否正常。\n",
    "README.md": "# Loom\n\nInstall it with pip. It weaves cloth.\n",
}
QUESTION = "How often do I oil the bearings?"
OIL = "The bearings take mineral oil once a month."
PAGE = ".moorline/wiki/review/how-often-do-i-oil-the-bearings.md"
ID = "page:how-often-do-i-oil-the-bearings"


def reply(*claims):
    return {"claims": [{"passage": 1, "quote": quote, "claim": claim} for quote, claim in claims]}


def submitted(repo, text, *quotations, question=QUESTION, saves=False):
    with repo.project() as project, Retriever(project, None, semantic=False) as retriever:
        return submit(project, retriever, question, text, quotations, saves)
