"""Text in any script: its words, and making it fit where one line of limited length is wanted."""

import re
import textwrap

# A form feed pasted from a word processor is enough to keep a DOCX, EPUB or SVG from opening.
FORBIDDEN = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Chinese, Japanese and Thai have no spaces. As word processors do, count a character as a word.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
LETTERS = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")  # a word, without its punctuation


def one_line(text: str) -> str:
    return " ".join(FORBIDDEN.sub(" ", text).split())


def with_full_stop(text: str) -> str:
    return text + ("。" if re.match(f"[{UNSPACED}]", text[-1]) else ".") * text[-1].isalnum()


def shortened(text: str, chars: int) -> str:
    """Cut between words, where there are any: `textwrap.shorten` would leave nothing of Chinese."""
    if len(text) <= chars:
        return text
    return "".join(textwrap.wrap(text[: chars + 1], chars - 1, break_on_hyphens=False)[:1]) + "…"
