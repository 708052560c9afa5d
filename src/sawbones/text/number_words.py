"""Numbers that are spelt out."""

_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
NUMBERS = {word: number for number, word in enumerate(_WORDS, start=1)} | {"thirty": 30, "forty": 40, "fifty": 50}
A_NUMBER = "|".join(NUMBERS)


def spelt(number: int) -> str:
    return _WORDS[number - 1] if 1 <= number <= 10 else str(number)
