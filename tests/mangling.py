"""Files with a slip in one line. SAWBONES_MANGLINGS makes each fuzzer try more."""

import os
import re

TRIES = int(os.environ.get("SAWBONES_MANGLINGS", "240")) // 6
ODD_WORDS = [
    "none",
    "0",
    "-1",
    "999999999999",
    "1/0",
    "d0",
    "d20",
    "1000d1000",
    ",",
    '"',
    '""',
    "(",
    "yes",
    "{x}",
    "é",
    "",
]


def mangled(text, rng):
    lines = [each for each in text.splitlines() if each.strip() and not each.startswith("#")]
    at, other = rng.randrange(len(lines)), rng.choice(lines)
    words = re.split(r"(\W)", lines[at])
    words[rng.choice([place for place, word in enumerate(words) if word.strip()])] = rng.choice(
        ODD_WORDS + other.split()
    )
    key = lines[at].partition(":")[0]
    swapped = [f"{key}:{other.partition(':')[2]}", f"{key}: {rng.choice(ODD_WORDS)}"]
    lines[at] = rng.choice(["", other, "".join(words), "".join(words), *swapped])
    return "\n".join(lines)
