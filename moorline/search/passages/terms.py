"""The words of a question that say what it is about."""

from collections.abc import Container

from moorline.text.words import stem, words

_MOST = 64
_FILLER = frozenset(
    """a about again also am an and any anyone anything are aren as at be because been being but by
    can cannot could d did didn do does doesn doing don each else for from get gets getting give go
    goes going had has have having he her here him his how i if in into is isn it its just know let
    ll m make makes may me might mine must my myself need of on one onto or other our ours out
    please possible put rather re really s she should so some somebody someone something still such
    t tell than that the their them then there these they thing things this those though to too up
    us ve very want was way we well were what when where whether which while who whom whose why will
    with won would yet you your""".split()
)
_EVERYDAY = frozenset(
    """able accept actually add already always another anymore appear around ask avoid away back bad
    become before begin best better big bit bring call came change check come correct create deal
    different down easy end enough ever every everyone everything far few find fine first full
    giving good got happen happens help hold instead keep keeps kind last later leave like little
    long look looks lot many mean means more most much never new next nothing now off often old once
    only own part people place pretty quite rid right run running same say says see seem set several
    show side simple small start stay stop sure take takes talk think time tips try trying turn two
    under use used user using without work working works write wrong""".split()
)


def is_filler(word: str) -> bool:
    """Whether a word is never searched for, and so never stemmed."""
    return word in _FILLER


def is_everyday(word: str) -> bool:
    """Whether a word says little of a topic. It may be rare in a manual, and so look important."""
    return word in _EVERYDAY


def telling_words(question: str, meant: Container[str] = ()) -> list[str]:
    """A question's words without the filler, unless it has nothing else or that is `meant`."""
    typed = words(question)
    telling = [word for word in typed if word not in _FILLER or word in meant]
    return list(dict.fromkeys(telling or typed))[:_MOST]


def gist(question: str) -> frozenset[str]:
    """What two wordings of one question have in common."""
    return frozenset(map(stem, telling_words(question)))
