"""What creatures are called, and how many of them a heading names."""

import re

from sawbones.catalog.statlines.text import DICE, RANGE, Pattern, as_dice

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
            "seventeen eighteen nineteen twenty",
        ),
        start=1,
    )
} | {"a dozen": 12, "a pair of": 2, "thirty": 30, "forty": 40, "fifty": 50}
COUNT = rf"{DICE}(?: ?[+-] ?\d{{1,4}})?(?: ?[x×*] ?\d{{1,4}})?|{RANGE}|\d{{1,6}}"
_MARKER = Pattern(r"(?:(?:[-*+>#;|]+|\d{1,3}(?:-\d{1,3})?[a-z]?[.):](?= [^:]*\w)) )+")
_COUNT_FIRST = Pattern(
    rf"[\[{{(]?({COUNT})[\]}})]?(?: ?[x×] | ?×| )(?!hd\b|hp\b|headed)(.+)|({'|'.join(NUMBER_WORDS)}) (.+)"
)
_COUNT_LAST = Pattern(rf"(.+?)(?: ?[(\[][x×]? ?({COUNT}) ?[x×]?[)\]]|(?: x| ?×) ?(\d{{1,6}}))")
_PLACEHOLDER = Pattern(r"\{@[^{}]*\} ?")
_QUOTED = Pattern(rf'(?:({COUNT}) )?"(.+)"')


def read_heading(text: str) -> dict[str, int | str]:
    """The name, and the count if there is one, in `4 orcs`, `2d4 orcs`, `Orcs (4)` or `orcs x4`."""
    text = text.strip(" ,;:.-|([=")
    if marker := _MARKER.re.match(text):
        text = text[marker.end() :]
    if "{@" in text:
        text = _PLACEHOLDER.re.sub("", text)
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


# Endings, so that "werewolf" and "lizardman" follow "wolf" and "man".
_ENDINGS = {
    **{word + "f": word + "ves" for word in ("wol", "el", "dwar", "thie", "cal", "hoo", "lea")},
    "wife": "wives",
    "knife": "knives",
    "man": "men",
    "mouse": "mice",
    "louse": "lice",
    "goose": "geese",
    "child": "children",
    "person": "people",
    "foot": "feet",
    "tooth": "teeth",
    "hero": "heroes",
    "medusa": "medusae",
    "larva": "larvae",
    "fungus": "fungi",
    "cyclops": "cyclopes",
    "magus": "magi",
    "culus": "culi",
    "cubus": "cubi",
    "djinni": "djinn",
    "efreeti": "efreet",
    "mosquito": "mosquitoes",
    **{word: word + "s" for word in ("human", "shaman", "caiman", "talisman", "roman", "german", "mongoose")},
    **{word: word + "s" for word in ("zombie", "pixie", "nixie", "brownie", "faerie", "kelpie", "selkie", "genie")},
    **{word: word + "s" for word in ("valkyrie", "magpie", "axe", "monarch", "patriarch", "matriarch", "emu")},
    **{word: word + "es" for word in ("octopus", "pegasus", "saurus", "walrus", "colossus", "mantis", "rhinoceros")},
    **{word: word for word in ("sheep", "deer", "fish", "folk", "undead", "swine", "moose", "cattle", "vermin")},
    **{word: word for word in ("kin", "fey", "bison", "elk", "infantry", "cavalry", "drow", "samurai", "chaos")},
}
_PLURALS = sorted(_ENDINGS.items(), key=lambda pair: -len(pair[0]))
_SINGULARS = sorted(((many, one) for one, many in _ENDINGS.items()), key=lambda pair: -len(pair[0]))
# The word that takes the number: "men-at-arms", "eyes of terror", "beetles, fire".
_NOUN = Pattern(r"(?<![^\W\d])[^\W\d]++(?=[- ](?:at|of|in|from|with)[- ]|,| \(|[\W\d]*+$)")


def _inflect(name: str, irregular: list[tuple[str, str]], rules: tuple[tuple[str, str], ...]) -> str:
    noun = _NOUN.re.search(name)
    if noun is None:
        return name
    word = noun[0].lower()
    changed = next((word[: -len(old)] + new for old, new in irregular if word.endswith(old)), "")
    changed = changed or next((re.sub(old, new, word) for old, new in rules if re.search(old, word)), word)
    cased = "".join(old if old.lower() == new else new for old, new in zip(noun[0], changed, strict=False))
    cased += changed[len(cased) :]
    return name[: noun.start()] + (cased.upper() if noun[0].isupper() else cased) + name[noun.end() :]


def singular(name: str) -> str:
    """`wolves` gives `wolf`. A name that is already singular comes back as it is."""
    unchanged = [(one, one) for one in _ENDINGS if one.endswith("s")]
    rules = (("^oxen$", "ox"), ("(?<=[^aeiou])ies$", "y"), ("(?<=ch|sh|ss|.x)es$", ""), ("(?<=[^sui])s$", ""))
    return _inflect(name, unchanged + _SINGULARS, (*rules, ("(?<=yeti|.oni)s$", "")))


def plural(name: str) -> str:
    """`wolf` gives `wolves`. A name that is already plural comes back as it is."""
    if singular(name) != name:
        return name
    return _inflect(
        name, _PLURALS, (("^ox$", "oxen"), ("(?<=[^aeiou])y$", "ies"), ("(ch|sh|s|x)$", r"\1es"), ("$", "s"))
    )
