"""The values that code sets, and how a page may spell one."""

import re
from typing import NamedTuple

from moorline.text.prose.amounts import IN_PROSE, Amount, amount_of
from moorline.text.prose.shapes import words_in

_NOTHING = ("none", "null", "nil", "undefined")
_VARIANT = r"(?:\w+(?:\.|::))*[A-Z]\w*(?:\.|::)([A-Z]\w+)"
_STRING = r"""[rb]?(["'`])((?:(?!\1|\$\{).)*)\1"""
_TOKEN = r""""[^"]*"|'[^']*'|-?\d[\w.]*|\w+"""


class Value(NamedTuple):
    """What an expression comes to, as far as its text tells."""

    kind: str
    """`amount`, `switch`, `nothing`, `text`, `variant` (of an enumeration), `list` (or any other
    group of literals) or `unknown`."""
    shown: str
    amount: Amount | None = None

    def is_same(self, other: "Value") -> bool:
        """Whether two are known to be equal: `80` and `"80"` are, as are `True` and `1`."""
        if self.amount and other.amount:
            return self.amount.may_equal(other.amount)
        return self._plain == other._plain

    def is_replaced_by(self, new: "Value") -> bool:
        """Whether two are known to differ. `"json"` and `Format.JSON` may mean the same."""
        kinds = {self.kind, new.kind}
        if "unknown" in kinds or (len(kinds) > 1 and not kinds.isdisjoint(("variant", "list"))):
            return False
        return bool(self.shown) and not self.is_same(new)

    @property
    def is_blank(self) -> bool:
        """Whether it may stand for "not given"."""
        return self.kind == "nothing" or self.shown in ("", "0", "-1")

    @property
    def is_telling(self) -> bool:
        """Whether it would seldom stand near a name by chance."""
        return self.kind in ("text", "list") or bool(self.amount and self.amount.written > 9)

    @property
    def _plain(self) -> str:
        if self.kind == "list":
            return " ".join(sorted(token.strip("\"'") for token in re.findall(_TOKEN, self.shown)))
        if self.kind == "switch":
            return str(int(self.shown.lower() == "true"))
        return "" if self.kind == "nothing" else self.shown.removeprefix("./").rstrip("/")

    def spans_in(self, text: str) -> set[tuple[int, int]]:
        """Where a text has the value in any spelling. 1000 may be `1,000` or "1 second"."""
        if self.amount is None:
            return {found.span() for found in re.finditer(self._pattern, text)}
        numbers = ((found.span(), amount_of(found[0])) for found in re.finditer(IN_PROSE, text))
        return {span for span, other in numbers if other and self.amount.may_equal(other)}

    @property
    def _pattern(self) -> str:
        if self.kind == "list":
            tokens = (re.escape(token.strip("\"'")) for token in re.findall(_TOKEN, self.shown))
            return r"[\[({]\W*" + r"\W+".join(tokens) + r"\W*?[\])}]"
        if self.kind == "variant":
            word = rf"(?:\w+(?:\.|::))*(?i:{'[-_]?'.join(words_in(self.shown))})"
        elif self.kind == "text":
            word = re.escape(self.shown) + "/?"  # A folder is written with or without it.
        else:
            word = f"(?i:{'|'.join(_NOTHING) if self.kind == 'nothing' else re.escape(self.shown)})"
        return rf"(?<![\w.-]){word}(?![\w/-]|\.\w)"


def value_of(expression: str) -> Value:
    """The value of an expression in any language."""
    string = re.fullmatch(_STRING, expression)
    text = string[2] if string else expression
    if text.lower() in ("true", "false"):
        return Value("switch", text)
    is_version = string and re.fullmatch(r"\d+\.\d+0", text)  # "3.10" is not 3.1.
    if not is_version and (amount := amount_of(text)):
        return Value("amount", text, amount)
    if string or text == "Infinity":
        return Value("text", text)
    if text.lower() in _NOTHING:
        return Value("nothing", text)
    if variant := re.fullmatch(_VARIANT, text):
        return Value("variant", variant[1])
    keys_aside = re.sub(r"""\w+:|"[^"]*"|'[^']*'|\b(?:\d[\w.]*|(?i:true|false))""", "", text)
    is_list = re.fullmatch(r"[\[({][-\s,:]*[\])}]", keys_aside) and re.search(r"\w", text)
    return Value("list" if is_list else "unknown", text)
