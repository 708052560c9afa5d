"""What creatures are called, and how many of them a heading names."""

from sawbones.catalog.statlines.text import DICE, RANGE, Pattern, as_dice
from sawbones.text.number_words import NUMBERS

NUMBER_WORDS = NUMBERS | {"a dozen": 12, "a pair of": 2}
COUNT = rf"{DICE}(?: ?[+-] ?\d{{1,4}})?(?: ?[x×*] ?\d{{1,4}})?|{RANGE}|\d{{1,6}}"
_MARKER = Pattern(r"(?:(?:[-*+>#;|]+|\d{1,3}(?:-\d{1,3})?[a-z]?[.):](?= [^:]*\w)) )+")
_COUNT_FIRST = Pattern(
    rf"[\[{{(]?({COUNT})[\]}})]?(?: ?[x×] | ?×| )(?!hd\b|hp\b|headed)(.+)|({'|'.join(NUMBER_WORDS)}) (.+)"
)
_COUNT_LAST = Pattern(rf"(.+?)(?: ?[(\[][x×]? ?({COUNT}) ?[x×]?[)\]]|(?: x| ?×) ?(\d{{1,6}}))")
_NO_PART = Pattern(r"\{@[^{}]*\} ?|(?<=[^\W\d])\*+(?!\w)")  # another tool's reference, or a footnote's mark
_QUOTED = Pattern(rf'(?:({COUNT}) )?"(.+)"')


def read_heading(text: str) -> dict[str, int | str]:
    """The name, and the count if there is one, in `4 orcs`, `2d4 orcs`, `Orcs (4)` or `orcs x4`."""
    text = text.strip(" ,;:.-|([=")
    if marker := _MARKER.re.match(text):
        text = text[marker.end() :]
    if "{@" in text or "*" in text:
        text = _NO_PART.re.sub("", text)
    count = ""
    if match := _QUOTED.re.fullmatch(text):
        count, text = match[1], match[2]
    elif (match := _COUNT_FIRST.re.fullmatch(text)) and not (match[3] == "One" and match[4][0].isupper()):
        count = match[1] or str(NUMBER_WORDS.get(match[3].lower(), ""))
        text = match[2] or match[4]
    elif text[-1:] in ")]0123456789" and (match := _COUNT_LAST.re.fullmatch(text)):
        count, text = match[2] or match[3], match[1].rstrip(" ,:")
    heading: dict[str, int | str] = {"name": text} if text else {}
    if count:
        count = as_dice(count)
        heading |= {"count": int(count)} if count.isdigit() else {"count_dice": count}
    return heading
