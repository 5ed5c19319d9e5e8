"""The tags in Magic Set Editor's values. Real files leave tags open and close the wrong ones."""

import re
from collections.abc import Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Line, MalformedCardError
from cardlex.cards.files.mse.entries import Entry
from cardlex.cards.files.typography import plain
from cardlex.syntax.mana import SYMBOL_RUN

MAX_MARKUP_LENGTH = 50_000  # characters in a line, tags included

_LESS_THAN = "\x01"
_TAG = re.compile(r"<[^<>]*>")
_OTHER_TAG = re.compile(r"<(?!/?(?:sym|sym-auto|atom-(?:card|leg)name\d?|atom-reminder[\w-]*)>)[^<>]*>")
_SYMBOLS = re.compile(r"<sym(?:-auto)?>(?:([^<]*)</sym(?:-auto)?>|([0-9A-Z/]+)\b)")
_OWN_NAME = re.compile(r"<atom-(card|leg)name\d?>([^<]*)</atom-(?:card|leg)name\d?>")
_THIS = re.compile(r"(?:[Tt]his \w+|it)(?:'s)?")
_BARE_REMINDER = re.compile(r"<atom-reminder[\w-]*>([^<()]*)</atom-reminder[\w-]*>")


def read_lines(entry: Entry | None, names: Sequence[str] = ()) -> list[Line]:
    """The lines of a value, without tags. `names` are those of the card's faces, this face's first."""
    lines: list[Line] = []
    for place, source in entry.lines if entry else ():
        if len(source) > MAX_MARKUP_LENGTH:
            message = f"a value is too long: the limit is {MAX_MARKUP_LENGTH:,} characters a line"
            raise MalformedCardError(place, message)
        text = _OTHER_TAG.sub("", source)
        text = _SYMBOLS.sub(lambda match: mana.from_mse(match[1] or match[2] or ""), text)
        text = _OWN_NAME.sub(lambda match: _own_name(match, names), text)
        text = _BARE_REMINDER.sub(lambda match: f" ({match[1].strip()})" if match[1].strip() else "", text)
        text = plain(_TAG.sub("", text).replace(_LESS_THAN, "<"))
        if lines and text[:1].islower() and source.lstrip().startswith("</soft-line>"):
            # A soft break in mid-sentence only shapes the text box.
            lines[-1] = lines[-1].with_text(f"{lines[-1].text} {text}")
        elif text:
            lines.append(Line(text, place, _TAG.sub(lambda tag: "\0" * len(tag[0]), source)))
    return lines


def read_value(entry: Entry | None) -> str:
    return " ".join(line.text for line in read_lines(entry))


def _own_name(match: re.Match[str], names: Sequence[str]) -> str:
    """The tag's content, unless that is a placeholder or a name that the card no longer has."""
    content = plain(match[2])
    if not names or _THIS.fullmatch(content) or (content and any(content in name for name in names)):
        return content
    return names[0].partition(",")[0] if match[1] == "leg" else names[0]


def escaped(text: str) -> str:
    return text.replace("<", _LESS_THAN)


def marked_up(text: str) -> str:
    """Rules text with its symbols and reminder text in tags."""
    text = SYMBOL_RUN.sub(
        lambda run: f"<sym>{bare}</sym>" if (bare := mana.to_mse(run[0])) else run[0], escaped(text)
    )
    return re.sub(r"\([^()]*\)", r"<i>\g<0></i>", text)
