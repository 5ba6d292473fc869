"""Sets the numbers of a Chinese or Japanese sentence apart, so that they are read like others."""

import re

_LETTER = "[\u3040-\u30ff\u3400-\u9fff]"
_TIMES = {
    "毫秒": "ms",
    "秒钟": "s",
    "秒": "s",
    **dict.fromkeys(("分钟", "分鐘", "分間"), "min"),
    **dict.fromkeys(("小时", "小時", "个小时", "時間"), "h"),
    **dict.fromkeys(("天", "日間"), "day"),
    **dict.fromkeys(("周", "週間"), "week"),
}
_MEASURES = "个月|か月|ヶ月|美元|欧元|[年个個次回人名位元円米台条件份倍]"
_NUMBER = (
    r"(?<![A-Za-z\d_.#/-])(?P<ordinal>第 ?)?(?P<number>-?\d+(?:[.,:/-]\d+)*+)"
    rf"(?: ?(?:(?P<time>{'|'.join(_TIMES)})|(?P<measure>{_MEASURES}))|(?P<unit> ?[A-Za-z%]+))?"
)


def set_apart(sentence: str) -> tuple[str, set[str]]:
    """The sentence with spaces around its values, and what else tells its fact from another.

    Without a measure, a number inside such a sentence mostly names a thing, as in "泊位4深12米".
    """
    labels: set[str] = set()
    if max(sentence, default="") < "\u3040":  # A curly quote or an accent is no reason to search.
        return sentence, labels

    def spaced(found: re.Match[str]) -> str:
        if found["ordinal"] or (found["measure"] == "年" and len(found["number"]) == 4):
            labels.add(found[0].replace(" ", ""))
        elif found["time"]:
            return f" {found['number']} {_TIMES[found['time']]} "
        elif found["measure"]:
            labels.add(found["measure"])
            return f" {found['number']} "
        elif found["unit"] or not re.match(_LETTER, sentence[found.end() :]):
            return f" {found[0]} "
        else:
            labels.add(sentence[found.start() : found.end() + 1])
        return " "

    return re.sub(_NUMBER, spaced, sentence) if re.search(_LETTER, sentence) else sentence, labels


def word_count(subject: frozenset[str]) -> float:
    """About how many words a subject has. Unspaced text gives a pair for each letter."""
    return sum(0.5 if not w.isascii() and re.match(_LETTER, w) else 1 for w in subject)
