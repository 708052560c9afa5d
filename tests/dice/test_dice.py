from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones import dice
from sawbones.errors import Refusal


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("d6", 1, 6, Fraction(7, 2)),
        ("3D6×10", 30, 180, 105),
        ("3 d 6 x 1,000", 3000, 18000, 10500),
        ("2d6−1", 1, 11, 6),
        ("d%", 1, 100, Fraction(101, 2)),
        ("d66", 11, 66, Fraction(77, 2)),
        ("4d6kh3", 3, 18, Fraction(15869, 1296)),
        ("4d6dl1", 3, 18, Fraction(15869, 1296)),
        ("2d20kl1", 1, 20, Fraction(287, 40)),
        ("(1d4+1)*2", 4, 10, 7),
        ("2-in-6", 0, 1, Fraction(1, 3)),
        ("1 in 20", 0, 1, Fraction(1, 20)),
        ("1d6 ≥ 1d4", 0, 1, Fraction(3, 4)),
        ("d6 != 3", 0, 1, Fraction(5, 6)),
        ("-d4", -4, -1, Fraction(-5, 2)),
        ("d6/2", 0, 3, Fraction(3, 2)),
    ],
)
def test_notation(text, low, high, mean):
    assert dice.bounds(text) == (low, high)
    assert dice.distribution(text).mean() == mean


def test_an_exploding_die_rolls_again_on_its_highest_face():
    chances = dice.distribution("d6!").chances()
    assert (chances[5], chances.get(6), chances[7], chances[13]) == (
        Fraction(1, 6),
        None,
        Fraction(1, 36),
        Fraction(1, 216),
    )
    assert float(dice.distribution("2d6!").mean()) == pytest.approx(8.4)


@given(st.integers(1, 5), st.integers(1, 6), st.integers(1, 5), st.booleans())
def test_distributions_match_counting_every_throw(number, sides, keep, lowest):
    keep = min(keep, number)
    throws = product(range(1, sides + 1), repeat=number)
    counted = Counter(sum(sorted(throw, reverse=not lowest)[:keep]) for throw in throws)
    expected = {total: Fraction(ways, sides**number) for total, ways in counted.items()}
    assert dice.distribution(f"{number}d{sides}k{'l' if lowest else 'h'}{keep}").chances() == expected


@pytest.mark.parametrize("text", ["2d6", "4d6kh3", "d4!", "d66", "2-in-6"])
def test_rolls_follow_the_distribution(text):
    rng = Random(7)
    rolled = Counter(dice.roll(text, rng).total for _ in range(20_000))
    chances = dice.distribution(text).chances()
    assert set(rolled) <= set(chances)
    assert all(abs(rolled[total] / 20_000 - chance) < 0.012 for total, chance in chances.items())


def test_a_seeded_roll_repeats_and_shows_each_die():
    rolled = dice.roll("4d6kh3", Random(3))
    assert rolled == dice.roll("4d6kh3", Random(3))
    assert rolled.total == sum(rolled.dice) - min(rolled.dice)
    assert f"({min(rolled.dice)})" in str(rolled)


@pytest.mark.parametrize("text", ["", "d", "2d6+", "d0", "0d6", "1001d6", "3d6kh4", "d1!", "1/0", "(" * 300, "1 2"])
def test_bad_dice_are_refused(text):
    with pytest.raises(Refusal):
        dice.roll(text)


def test_odds_that_would_take_too_long_are_refused():
    with pytest.raises(Refusal, match="too many outcomes"):
        dice.distribution("1000d10000")


@given(st.text("0123456789d%kh!l+-*/x()<>= in,×−", max_size=14))
def test_any_text_rolls_within_its_bounds_or_is_refused(text):
    try:
        total, (low, high) = dice.roll(text, Random(1)).total, dice.bounds(text)
    except Refusal:
        return
    assert low <= total <= high
