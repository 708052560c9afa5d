import os
import re
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.errors import Refusal
from sawbones.rules import Rule, library, load_rule, rule_files
from sawbones.rules.explain.prose import in_plain_words
from sawbones.rules.programs import check_rule, program_of
from sawbones.rules.syntax import RuleError

DYING = '\ncondition dying "Dying", helpless\n'
LOOP = 'condition x "X":\n    when time runs out:\n        {}'

# Each has the text after the title, the text that the caret must point at, and words of the message.
MISTAKES = [
    ("when hit and hpp < 0:\n    die", "hpp", 'Did you mean "hp"'),
    ("when hit:\n    gain dyeing" + DYING, "dyeing", 'Did you mean "dying"'),
    ("when hit:\n    gain dying for 3" + DYING, "3", "needs a unit"),
    ("when hit:\n    gain dying for 3 ronds" + DYING, "ronds", 'Did you mean "rounds"'),
    ("when hit:\n    roll 2d6:\n        2-6: die\n        8-12: stop", "8-12", "no row covers 7"),
    ("when hit:\n    roll 2d6:\n        2-7: die\n        7-12: stop", "7-12", "overlap at 7"),
    ("when hit:\n    roll 2d6 + hp:\n        2-7: die\n        8+: stop", "2-7", "no row covers 1 or less"),
    ("when hit:\n    roll d6:\n        1-5: die", "1-5", "no row covers 6"),
    ("when hit\n    die", "", "needs a colon"),
    ("when hit:\ndie", "die", "must be indented"),
    ("when hit:\n    stop\n      die", "die", "indented too far"),
    ("when hit:\n    stop\n  die", "die", "does not line up"),
    ('when hit:\n    die "oops', '"oops', "closing quote"),
    ("wen hit:\n    die", "wen", 'Did you mean "when"'),
    ("when smitten:\n    die", "smitten", "Say what happens"),
    ("when hit:\n    if hp: die", "hp", "Compare it"),
    ("when hit and d6 > 3:\n    die", "d6", "cannot roll dice"),
    ('when given "frist aid":\n    die', '"frist aid"', 'Did you mean "first aid"'),
    ("when healed:\n    hp = damage", "damage", 'only under "when hit" or "when struck"'),
    ("when resting:\n    hp = helper's INT", "helper's", "only under"),
    ("when hit:\n    lose 1 CON", "1", "CON -= 1"),
    ("counter fatal wounds for ever", "wounds", "fatal_wounds"),
    ('condition x "Wounds: {n}"', '"Wounds', "can hold {place}"),
    ("when hit:\n    HD -= 1", "HD", "cannot be changed"),
    ("steps a:\n    do b\nsteps b:\n    do a", "a", "uses itself"),
    ('condition x "X":\n    every 0 rounds:\n        stop', "every", "for ever"),
    ("when hit:\n    repeat 5 times:\n        repeat 5 times: stop", "repeat", "cannot hold another"),
    ('when hit:\n    choose "Well?":\n        "A": stop\n        "B": die', '"Well?"', "default"),
    ('condition x "X", helples', "helples", 'Did you mean "helpless"'),
    ("when time runs out:\n    die", "when", "under a condition"),
    ('when hit:\n    __import__("os")', "(", "does not belong"),
    ("when hit and hit points <= 0:\n    die", "hit points", 'Write "hp"'),
    ("when hit:\n    if hit points <= 0: die", "hit points", 'Write "hp"'),
    ("when hit:\n    hit points = 1", "hit points", 'Write "hp"'),
    ("when hit:\n    if hp < 0: die\n    elif hp = 0: stop", "elif", 'Write "else if"'),
    ("when hit:\n    if hp < 0: die\n    elif hp < 3:\n        stop", "elif", 'Write "else if"'),
    ("when hit:\n    if hp < 0 && critical: die", "&&", 'Write "and"'),
    ("table part on d2:\n    1: left arm\n    2: leg", "left arm", 'double quotes, like: "left arm"'),
    ("table part on d2:\n    1: leg\n    2: arm", "leg", 'double quotes, like: "leg"'),
    ("when hit:\n    roll d2:\n        1-2: lose an eye", "lose an eye", 'double quotes, like: "lose an eye"'),
    ("when hit:\n    look up damage type:\n        fire: die", "fire", 'double quotes, like: "fire":'),
    ("when hit:\n    roll d2:\n        1: die\n        else: stop", "else", '"otherwise:"'),
    (LOOP.format("gain x for 0 rounds"), "gain", "brings x back for ever"),
    ("setting span = 0 rounds\n" + LOOP.format("gain x for span"), "gain", "1 round or more"),
    (
        LOOP.format("gain y for 0 rounds") + '\ncondition y "Y":\n  when time runs out: gain x for 0 days',
        "gain y",
        "ever",
    ),
    ("setting off = no\nwhen hit and off:\n    hp = nonsense", "nonsense", "Nothing is called"),
]


@pytest.mark.parametrize(("text", "culprit", "fix"), MISTAKES)
def test_a_mistake_has_its_line_a_caret_and_the_fix(text, culprit, fix):
    source = f'rule "Test"\n{text}\n'
    with pytest.raises(RuleError) as raised:
        check_rule(Rule("test", source))
    heading, line, caret = str(raised.value).split("\n")
    assert fix in heading
    assert line[4:] == source.split("\n")[raised.value.line - 1]
    assert line[caret.index("^") :].startswith(culprit)


def test_steps_that_multiply_without_end_are_refused():
    steps = "".join(f"steps s{n}:\n    do s{n + 1}\n    do s{n + 1}\n" for n in range(28))
    with pytest.raises(RuleError, match="too long"):
        program_of(Rule("test", f'rule "T"\nwhen hit:\n    do s0\n{steps}steps s28:\n    stop\n'))


@pytest.mark.parametrize("deep", ["(" * 3000 + "1" + ")" * 3000, "1" + " + 1" * 3000, "- " * 150 + "1"])
def test_deep_nesting_is_refused(deep):
    with pytest.raises(RuleError, match="nested too deeply"):
        program_of(Rule("test", f'rule "T"\nwhen hit:\n    hp = {deep}\n'))


@pytest.mark.parametrize(
    ("settings_", "message"),
    [
        ({"bleeed": "1"}, 'Did you mean "bleed"'),
        ({"bleed": "yes please"}, "a value like 1d4"),
        ({"dead_at": ""}, "cannot be"),
    ],
)
def test_bad_settings_are_refused(settings_, message):
    with pytest.raises(Refusal, match=message):
        load_rule("bleeding", settings_)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_saved_by_a_word_processor_is_the_same_rule(tmp_path, encoding):
    plain = dedent("""\
        rule "Ours"
        when hit and hp <= 0:
            if d20 "Roll" > CON * 2 - 1: die "shock"
        """)
    fancy = "Rule “Ours”\r\n\r\nWHEN HIT and HP <= 0:  # note\r\n\tIf D20 “Roll” > con × 2 – 1: Die “shock”"
    (tmp_path / "ours.txt").write_bytes(fancy.encode(encoding))
    assert program_of(load_rule(tmp_path / "ours.txt")).code == program_of(Rule("ours", plain)).code


TEXTS = [path.read_text(encoding="utf-8") for path in rule_files().values()]
OTHER_TEXTS = [each.text for sort in library.SORTS for each in library.built_in(sort)]
WORDS = sorted({word for text in TEXTS for word in text.split()} | {"\n", "\n    ", "\n        ", '"', "{", "("})


CODE = sorted({word for text in OTHER_TEXTS for word in re.sub(r'".*"', "", text).split()})


@settings(max_examples=int(os.environ.get("SAWBONES_MANGLINGS", "800")))
@given(st.sampled_from(TEXTS) | st.sampled_from(OTHER_TEXTS), st.randoms(use_true_random=True))
def test_a_mangled_rule_compiles_or_is_refused(text, rng):
    words = text.split(" ")
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([at for at, word in enumerate(words) if word])
        words[at : at + rng.randint(0, 1)] = rng.sample(rng.choice([WORDS, CODE]), rng.randint(0, 1))
    try:
        assert program_of(rule := Rule("mangled", " ".join(words))).code
    except RuleError as error:
        assert 1 <= error.line <= " ".join(words).count("\n") + 2
    else:
        assert all(in_plain_words(rule).values())


@pytest.mark.parametrize(
    "steps",
    [
        "gain x for 1 round",
        "gain x for d2 - 1 rounds",
        "if d2 = 1: gain x for 0 rounds",
        "if d2 = 1: stop\n        gain x for 0 rounds",
        "if d2 = 1: die\n        gain x for 0 rounds",
        "if no: gain x for 0 rounds",
    ],
)
def test_a_condition_may_come_back_if_that_can_end(steps):
    assert program_of(Rule("test", f'rule "Test"\n{LOOP.format(steps)}\n')).flaw is None


def test_the_check_refuses_an_endless_loop_that_a_campaign_can_still_play(sawbones, tmp_path):
    text = f'rule "Test"\n{LOOP.format("gain x for 0 rounds")}\n'
    (path := tmp_path / "loop.rule").write_text(text, encoding="utf-8")
    assert "line 4: This brings x back for ever" in sawbones("rules", "check", path, fails=True)
    assert program_of(Rule("kept", text)).title == "Test"
