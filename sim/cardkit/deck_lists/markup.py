"""Makes plain text of Markdown, BBCode and HTML, and keeps what they strike out or head."""

import html
import re
from collections.abc import Iterator, Sequence

from sim.base.errors import InputError
from sim.base.names import NARROW

STRUCK, UNSTRUCK = "\x02", "\x03"  # around struck-out text, within one line
_BREAK = "\x04"  # a new line that keeps the number of the old

_HTML = (
    "a|b|i|u|em|strong|span|font|small|big|sub|sup|mark|code|pre|center|blockquote|img|hr|div|p"
    "|ul|ol|li|dl|dt|dd|table|thead|tbody|tfoot|caption|tr|td|th|h[1-6]|br|ins|html|head|body|meta"
    "|link|title|section|article|details|summary|!doctype"
)
_BBCODE = (
    "b|i|u|o|q|c|url|color|colour|bgcolor|size|font|center|centre|left|right|indent|quote|spoiler"
    "|code|list|ul|ol|olist|li|table|tr|td|th|h[1-6]|hr|br|card|cards|thing|geekurl|user|imageid"
    "|floatleft|floatright|clear|sub|sup|highlight"
)
# A tag that strikes out or hides all that follows, and the tag that ends it.
_STRIKES = {
    r"\[(?:s|strike|del|-)\]": r"\[/(?:s|strike|del|-)\]",
    r"<(?:s|strike|del)(?:\s[^<>]{0,300})?>": r"</(?:s|strike|del)>",
    r"<(?P<tag>\w{1,10})\s[^<>]{0,300}?line-through[^<>]{0,300}>": r"</{tag}>",
    r"<!--": r"-->",
    r"(?<!\S)/\*": r"\*/",
    r"(?<!~)~~(?=[^\s~])": r"~~",
}
_OPENING = re.compile("|".join(f"(?P<n{n}>{tag})" for n, tag in enumerate(_STRIKES)), re.I)
# A saved page's styles and scripts.
_CODE = re.compile(r"<(style|script)\b[^<>]{0,300}>.*?(?:</\1>|\Z)", re.IGNORECASE | re.DOTALL)
# The cells of a table's row, which may each have a line.
_ROW = re.compile(r"(?:[<\[]t[dh]\b[^\n]{0,1000}?[<\[]/t[dh][>\]]\s*+)++", re.IGNORECASE)
_STROKE = "[\u0335-\u0338]"
_STRUCK_IN_LINE = re.compile(
    rf"(?<!~)~~([^~]+)~~(?!~)|(?<![\w~])~([^\s~](?:[^~]*[^\s~])?)~(?![\w~])"
    rf"|({_STROKE}?(?:.{_STROKE} ?)+(?:(?<={_STROKE})\w+)?)"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\\([^\w\s])": r"\1",
        r"\x1b\[[\d;]*m": "",  # colours, as in Discord's code blocks
        r"!\[[^\[\]]*\]\([^()]*\)|\[img\b[^\[\]]*\][^\[\]]*\[/img\]": "",
        r"\[([^\[\]]*)\]\((?:\w+:|[/#]|www\.)(?:[^()]|\([^()]*\))*\)": r"\1",
        r"\[([^\[\]]*)\]\([^()\s]*[./][a-z][^()\s]*\)": r"\1",
        r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]": r"\1",
        **{rf"[<\[]h{n}(?:[ =][^<>\[\]]*)?[>\]]": f"{_BREAK}{'#' * n} " for n in range(1, 7)},
        r"</t[dh]>|\[/t[dh]\]": "\t",
        r"</?(?:br|p|div|li|tr|dt|dd|h[1-6]|summary|caption)\b[^<>]*>": _BREAK,
        r"\[/?(?:\*|br|li|tr|h[1-6])\]": _BREAK,
        r"\[(?:spoiler|list)=\"?([^\[\]\"]{3,})\"?\]": rf"{_BREAK}\1:{_BREAK}",
        rf"</?(?:{_HTML})(?:[\s/][^<>]*)?>|\[/?(?:{_BBCODE})(?:=[^\[\]]*| \w+=[^\[\]]*)?\]": "",
        r"\[(?:/deck|deck[= ][^\[\]]*)\]|^\s*```\w*\s*$": "",
        r"<?(?:https?://|www\.)[^\s<>\[\]()]+>?": "",
        r"[\u274c\u274e\u2717\u2718\u26d4\u2702\U0001f6ab\U0001f5d1]|:x:": " (cut) ",
        r"<a?:\w+:\d+>|(?<![\w:]):[a-z_]+:(?![\w:])|[\ufe0f\u20e3]": "",
        r"\u2716": "x",
        r"\u2212|\u2796|^\u2013(?=\w)": "-",
        r"(?<= )w/ ?": "with ",
        r" \*F\*": "",  # foil
        r"\u2795": "+",
        r"(?<!\*)\*{2,}|(?<!_)_{2,}|`+|(?<!\|)\|\|(?=[^|]+\|\|)|(?<=[^|\s])\|\|(?=\s|$)": "",
        r"(?<![\w*])([*_])([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\w*])": r"\2",
    }.items()
]
WHOLLY_BOLD = re.compile(r"(?:\*\*|__|\[[bu]\]|<(?:b|u|strong)>).*(?:\*\*|__|\]|>)", re.I)


def mark_struck(places: Sequence[str], texts: Sequence[str]) -> list[str]:
    """A tag may strike out many lines. Each line then gets marks of its own."""
    text = re.sub(f"[{STRUCK}{UNSTRUCK}{_BREAK}]", " ", "\n".join(texts))
    # Every line keeps its number.
    text = _CODE.sub(lambda code: "\n" * code[0].count("\n"), text)
    text = _ROW.sub(lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), text)
    pieces, done = [], 0
    while opening := _OPENING.search(text, done):
        tags = enumerate(_STRIKES.values())
        end = next(tag for n, tag in tags if opening[f"n{n}"]).format(tag=opening["tag"])
        closing = re.compile(end, re.IGNORECASE).search(text, opening.end())
        if not closing:
            place = places[text.count("\n", 0, opening.start())]
            raise InputError(
                f"{place}: {opening[0][:20]} is never closed, so it is not clear what it takes "
                "out. Close it."
            )
        inside = text[opening.end() : closing.start()].replace("\n", f"{UNSTRUCK}\n{STRUCK}")
        pieces += [text[done : opening.start()], STRUCK, inside, UNSTRUCK]
        done = closing.end()
    return "".join([*pieces, text[done:]]).split("\n")


def plain_lines(text: str) -> Iterator[str]:
    """Of one line from `mark_struck`. HTML and BBCode may hold a whole list in one."""
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    is_open = False
    for line in html.unescape(text).translate(NARROW).replace("\u00a0", " ").split(_BREAK):
        line = STRUCK * is_open + line
        is_open = line.rfind(STRUCK) > line.rfind(UNSTRUCK)
        line = _STRUCK_IN_LINE.sub(rf"{STRUCK}\1\2\3{UNSTRUCK}", line)
        if line.strip(f"{STRUCK}{UNSTRUCK} \t"):
            yield re.sub(_STROKE, "", line).strip() + UNSTRUCK * is_open


def unstruck(text: str) -> str:
    """A cell from `mark_struck` as plain text, without what is struck out."""
    return re.sub(f"{STRUCK}[^{UNSTRUCK}]*{UNSTRUCK}*", "", " ".join(plain_lines(text))).strip()
