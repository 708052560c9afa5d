from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.catalog.table_files import read_tables
from sawbones.catalog.tables import Tables
from sawbones.errors import Refusal


def tables(text):
    return Tables(read_tables(text, "mine.txt"), Random(1))


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("# t\n1-3: a\n4: b", 3 / 4),
        ("# t\n1–3 a\n4 b", 3 / 4),
        ("# T (d%)\n01-75. a\n76-00. b", 3 / 4),
        ("# t\n3x a\nb", 3 / 4),
        ("# t (2d6)\n2-6: b\n7: a\n8+: b", 1 / 6),
        ("# t\n2-6: b\n7: a\n8-12: b", 1 / 6),
        ("# t (list)\na, b\nb, b", 1 / 4),
        ("# t\n- [a|[a|b]]", 3 / 4),
        ("# t\nb\n# t (more)\n2x a", 2 / 3),
        ("# t\nb\n# t\na", 1),
        ("# t\n[Other  Table]\nb\n# other table\na", 1 / 2),
    ],
)
def test_odds(text, share):
    table = tables(text)
    assert Counter(table.roll("t") for _ in range(2000))["a"] / 2000 == pytest.approx(share, abs=0.035)


def test_dice_are_rolled_and_other_brackets_stay():
    assert tables("# t\n[2d1*10] orcs, AC 7 [12], a/an [egg|egg] | [x").roll("t") == "20 orcs, AC 7 [12], an egg | [x"


def test_a_table_that_can_end_may_call_itself():
    table = tables("# t\nend\nmore [t]")
    assert {table.roll("t") for _ in range(50)} >= {"end", "more end", "more more end"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# t\nfine\n[a]\n# a\n[b]\n# b\nx [a]", "cycle.*a → b → a"),
        ("# t\nfine\n[gemz]\n# gems\nruby", r'"t" calls for \[gemz\].*"gems"'),
        ("# t\n1: a\n3: b", "line 1.*no row for 2"),
        ("# t\n1-2: a\n2: b", "two rows for 2"),
        ("# t (d6)\n1-5: a", "from 1 to 6"),
        ("# t\n99999x a", "add up"),
        ("# t\n" + "[u]" * 200 + "\n# u\n" + "[d6]" * 200, "10,000 rolls"),
        ("# t\n[t1]\n" + "".join(f"# t{n}\n[t{n + 1}]\n" for n in range(1, 60)) + "# t60\nx", "deep"),
        ("# t\n" + "[" * 500, "deep"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(Refusal, match=message):
        tables(text).roll("t")


def test_dealing_does_not_repeat_soon():
    table = tables("# t (list)\n" + ", ".join("abcdefghij"))
    assert len({table.deal("t") for _ in range(8)}) == 8


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"[]|\n-: t0", "2", "d6", "# t", "(2d6)", "3x ", "(more)", "(list)", "+"])))
def test_any_text_gives_a_result_or_a_refusal(pieces):
    with suppress(Refusal):
        assert isinstance(tables("# t\n" + "".join(pieces)).roll("t"), str)
