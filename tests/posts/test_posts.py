import html
import re
import zlib
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mangling import TRIES, mangled

from sawbones.errors import Refusal
from sawbones.lab.odds import Fall
from sawbones.posts import codes
from sawbones.posts.parcels import Parcel, unpacked
from sawbones.rules import Rule, library, load_rule
from sawbones.web.lab import rule_sharing
from sawbones.web.lab.rule_sharing import post_of

COIN = 'rule "Coin"\n\nwhen hit and hp <= 0:\n    roll d4:\n        1: die "bad luck"\n'
COIN += '        2-4:\n            say "Knocked out for a while"\n            hp = 1\n'
FALL = Fall(-3, 10)


@cache
def posted(rule, *compared):
    return post_of(rule, compared, FALL)


def read(text):
    return codes.read_post(text.encode())


def as_a_blog_has_it(markup):
    """The plain text, with curled quotes, long dashes and no indentation."""
    text = html.unescape(re.sub(r"<[^>]*>", "", markup))
    text = re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’").replace(" - ", " – ").replace("...", "…")
    return re.sub(r"(?m)^ +", "", text).replace("  ", "\u00a0 ").replace("\n", "\r\n")


@pytest.mark.parametrize("rule", library.built_in("rule"), ids=lambda rule: rule.name)
def test_every_built_in_rule_comes_back_exactly_from_every_form(rule):
    post = posted(rule)
    for text in (*post, as_a_blog_has_it(post.html), post.html.replace("\n", "<br />")):
        assert read(text) == (Parcel(rule), False)
    assert codes.read_post(post.page.encode("utf-16")).parcel.rule == rule


@pytest.mark.parametrize("rule", [library.find("web", "spell"), library.find("fighter", "class"), library.games()[4]])
def test_other_sorts_of_file_are_posted_without_odds(rule):
    post = posted(rule)
    assert read(post.markdown).parcel.rule.text == rule.text and "The odds" not in post.markdown


def test_a_post_has_the_table_the_odds_and_a_chart_by_titles():
    post = posted(Rule("coin", COIN), load_rule("bx"), load_rule("bleeding", {"dead_at": -3}))
    for line in (
        "| 2–4 | Knocked out for a while. Set your hit points to 1. |",
        "| −6 hp | 25.0% | 25.0% | 25.0% |",
        f"| **Coin** | `{'█' * 5}{'░' * 15}` | 25.0% | 0% |",
        f"| Dead at zero | `{'█' * 20}` | 100% | 0% |",
        "| Minus ten, 1d4 a round, but with dead at −3 |",
    ):
        assert line in post.markdown
    assert "<li><strong>Dead at zero:</strong>" in post.no_tables and "<table" not in post.no_tables
    kept = "h1 h2 p strong ul li table thead tbody tr th td pre code span"
    assert set(re.findall(r"<(\w+)", post.html)) == set(kept.split())


def test_settings_are_written_into_the_files_that_it_carries():
    rule = load_rule("bleeding + massive-damage", {"bleed": "2", "kills": "yes"})
    post = posted(rule)
    back, is_edited = read(post.html)
    assert (back.rule.heading.settings["bleed"], back.rule.extras[0].heading.settings["kills"]) == ("2", "yes")
    assert not is_edited and "If you fail, you die." in post.html
    assert "Massive damage, but with bleed 2 and kills yes</h1>" in post.html


@given(st.text(st.sampled_from("ab 1.<>&|*_`[]#\\-+!()~$=/;"), min_size=1, max_size=25).filter(str.strip))
@settings(max_examples=25, deadline=None, derandomize=True)
def test_an_authors_words_stay_text(words):
    text = COIN.replace("Coin", words).replace("Knocked out for a while", f"A{words}") + f"# ```` {words}\n"
    post = post_of(Rule("r", f'{text}about "{words}"\n'), (), FALL)
    assert re.findall(r"<\w+", post.html.partition("</h1>\n<p>")[2].partition("</p>")[2]) == re.findall(
        r"<\w+", posted(Rule("coin", COIN)).html.partition("</h1>")[2]
    )
    shown = re.findall(r"<(?:h1|p)>(.*?)</", post.html)[:2]
    assert list(map(html.unescape, shown)) == [" ".join(words.split())] * 2
    assert read(post.markdown) == read(post.html) == (Parcel(Rule("r", f'{text}about "{words}"\n')), False)


def test_a_code_that_was_changed_or_cut_never_gives_another_rule():
    text = posted(Rule("coin", COIN)).markdown
    start, end = text.index(codes.BEGIN) + len(codes.BEGIN), text.rindex(codes.END)
    refused = 0
    for at in range(start, end):
        for spoilt in (text[:at] + "7" + text[at + 1 :], text[:at] + text[at + 1 :]):
            try:
                assert read(spoilt).parcel.rule.text == COIN
            except Refusal as refusal:
                refused += "has been changed" in str(refusal)
        with pytest.raises(Refusal, match="not whole"):
            read(text[:at])
    assert refused > end - start


@pytest.mark.parametrize(("old", "new"), [("hp <= 0", "hp < 0"), ("roll d4:", "roll d6:"), ("hp = 1", "hp = -1")])
def test_an_edit_to_the_printed_file_is_told(old, new):
    assert read(posted(Rule("coin", COIN)).markdown.replace(old, new)) == (Parcel(Rule("coin", COIN)), True)


def test_a_page_with_two_posts_names_them_and_one_twice_is_one():
    coin, plain = posted(Rule("coin", COIN)), posted(load_rule("bx"))
    assert read(coin.html + coin.markdown).parcel.rule.text == COIN
    with pytest.raises(Refusal, match="2 posts: “Coin” and “Dead at zero”"):
        read(coin.html + plain.html)


def test_what_is_past_a_limit_is_refused():
    with pytest.raises(Refusal, match="5,000,000 bytes"):
        read(codes.BEGIN + " " * 5_000_000)
    with pytest.raises(Refusal, match="more than 50 posts"):
        read("".join(f"{codes.BEGIN}{at}{codes.END}" for at in range(51)))
    with pytest.raises(Refusal, match="limit is 100"):
        codes.code_of(Parcel(Rule("coin", COIN), (Rule("x", ""),) * 101))


def test_a_rule_that_remembers_has_its_odds_over_a_life():
    text = 'rule "Worse"\ncounter falls for ever\n'
    text += "when hit and hp <= 0:\n    falls += 1\n    if d4 <= falls: die\n    hp = 1\n"
    post = posted(Rule("worse", text), load_rule("bx")).markdown
    assert re.search(r"\| 2 \| `█{12}░{8}` \| 50.0% \| 37.5% \|", post)  # 3/4, and then 2/4
    assert "| Worse | 1.2 |" in post and "Over a life" not in posted(Rule("coin", COIN)).markdown


def test_a_mangled_post_gives_its_own_rule_or_is_refused():
    rng, post, found = Random(1), posted(Rule("coin", COIN)), []
    for _ in range(5 * TRIES):
        with suppress(Refusal):
            found.append(read(mangled(rng.choice(post), rng)).parcel.rule.text)
    assert set(found) == {COIN} and len(found) < 5 * TRIES


def test_a_sound_code_of_mangled_files_is_checked_or_refused():
    rng, parcel, checked = Random(2), Parcel(load_rule("bleeding + shields")), 0
    files = zlib.decompress(parcel.packed()).decode().replace("\\n", "\n\\n")  # so that a slip can fall in any line
    for _ in range(TRIES):
        packed = zlib.compress(mangled(files, rng).replace("\n\\n", "\\n").encode())
        with suppress(Refusal):
            checked += bool(rule_sharing.checked(unpacked(packed)))
    assert 0 < checked < TRIES
