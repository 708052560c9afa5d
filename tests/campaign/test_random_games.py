import os
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, example, given, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from random_games import EVERYTHING, random_answer, random_commands
from refereeing import Referee

from sawbones.campaign import Campaign
from sawbones.campaign.campaign import Shown
from sawbones.campaign.views import board, care, magic, players, summary, town
from sawbones.errors import Refusal
from sawbones.rules import rule_files
from tests.refereeing import every_command

GAMES = int(os.environ.get("SAWBONES_GAMES", "6"))  # under each rule
NAMES = ["Rolf", "Ada", "Odo", "Uno", "Dos"]
HOUR_GLASS = """rule "Counts the hours"
counter ticks for ever
when hit: gain running
condition running "Running":
    every 6 hours: ticks += 1
"""


def show_the_rest(game):
    board.board(game)
    town.board(game)
    players.players_view(game, [])
    for creature in game.creatures:
        magic.spells_of(creature)
        magic.uses_of(game, creature)


class Game(RuleBasedStateMachine):
    death_rule = ""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game.sawbones")
        Path(self.folder.name, "glass.rule").write_text(HOUR_GLASS)
        self.open(Campaign.create(self.path))
        self.states = [self.referee.state()]
        self.undone = []
        for command in (
            *(f"rule {side} {self.death_rule}" for side in ("party", "foes", "hirelings")),
            *("add party Rolf: hp 6, CON 12, helm", "add party Ada: hp 4, Healing 11", "add hirelings Odo: hp 3"),
            *("add foes Uno: hp 4", "add foes Dos: hp 5, HD 2", "add hidden clocks Glass: hp 9"),
            *(f"rule Glass {self.folder.name}/glass.rule", "hit Glass 1"),
        ):
            self.play(command, 1, False)
        self.set_up, self.start = len(self.states), self.referee.table.clock

    def open(self, campaign):
        campaign.store.db.execute("PRAGMA synchronous = OFF")
        self.referee = Referee(campaign)

    def play(self, command, seed, ask):
        note(f"{command!r}, seed={seed}, ask={ask}")
        before = self.referee.state()
        try:
            result = self.referee.campaign.do(command, seed=seed, ask=ask)
        except Refusal:
            assert self.referee.state() == before
            return
        if result.question or command == "cancel" or isinstance(result, Shown):
            assert {key: thing for key, thing in self.referee.state().items() if key != "pending"} == self.states[-1]
        else:
            self.states.append(self.referee.state())
            self.undone = []

    @rule(rng=st.randoms(use_true_random=True), ask=st.booleans())
    def commands(self, rng, ask):
        for _ in range(4):
            for command in random_commands(rng, NAMES):
                self.play(command, rng.getrandbits(32), ask)
                while question := self.referee.campaign.question:
                    self.play(random_answer(rng, question), 0, True)
            self.no_timer_is_skipped_or_fires_twice()

    @rule(seconds=st.integers(1, 100_000))
    def set_a_timer(self, seconds):
        self.play(f"timer T{len(self.states)} for {seconds}s", 0, False)

    @rule()
    def reopen(self):
        self.referee.campaign.close()
        self.open(Campaign(self.path))
        assert self.referee.state() == self.states[-1]

    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        if back and len(self.states) > self.set_up:
            self.referee.do("undo")
            self.undone.append(self.states.pop())
        elif self.undone:
            self.referee.do("redo")
            self.states.append(self.undone.pop())
        assert self.referee.state() == self.states[-1]

    def no_timer_is_skipped_or_fires_twice(self):
        table = self.referee.table
        for creature in self.referee.campaign.creatures():
            dues = [due for each in creature.conditions for due in (each.ends, each.repeats) if due is not None]
            if creature.state != "dead" and creature.id in table.present:
                assert min(dues, default=table.clock) >= table.clock
        elapsed = table.clock - self.start
        assert self.referee["Glass"].counters.get("ticks", 0) in (elapsed // 21_600, (elapsed - 1) // 21_600)
        log = "\n".join(line.text for line in self.referee.campaign.log())
        finished = re.findall(r"Time is up: (T\d+)", log) + [timer.name for timer in table.timers if not timer.action]
        assert Counter(finished) == Counter(re.findall(r"^(T\d+) will last", log, re.MULTILINE))
        assert all(timer.ends >= table.clock for timer in [*table.timers, *table.attempts])

    @invariant()
    def the_table_can_be_shown(self):
        with self.referee.campaign.reading() as game:
            shown = care.care(game)
            assert all(case.creature.state != "dead" or case.cures for case in shown.urgent + shown.triage)
            assert "Glass" in summary.as_text(game)
            show_the_rest(game)

    def teardown(self):
        for _ in self.states[1:]:
            self.referee.do("undo")
        assert self.referee.state() == self.states[0]
        self.referee.campaign.close()
        self.folder.cleanup()


@pytest.mark.parametrize("name", rule_files())
def test_random_games(name):
    machine = type(f"Game under {name}", (Game,), {"death_rule": name})
    run_state_machine_as_test(
        machine, settings=settings(max_examples=GAMES, stateful_step_count=20, phases=[Phase.generate])
    )


def test_random_games_use_the_commands_of_magic_ranks_and_town():
    used = {command.split()[0] for template in EVERYTHING for command in template.split("; ")}
    homes = ("magic", "tactics", "town")
    verbs = {verb for verb, each in every_command().items() if each.action.__module__.endswith(homes)}
    assert "cast" in verbs and {verb.split()[0] for verb in verbs} | {"check", "map", "visit", "arrive"} <= used


WORDS = [
    "Rolf",
    "g1",
    "goblins",
    "party",
    "foes",
    "by",
    "with",
    "for",
    "to",
    "at",
    "on",
    "in",
    ",",
    ":",
    "=",
    "#1",
    "#99",
]
WORDS += [
    "0",
    "1",
    "-1",
    "9" * 12,
    "d6",
    "1/0",
    "2 days",
    "hp",
    "max hp",
    "all",
    "kit",
    "²",
    "٣",
    "\x00",
    "\ud800",
    '"',
    "{",
]
WORDS += ["sleep", "fire ball", "raise dead", "potion", "breath", "poison", "onset=", "anyway", "off", "none", "/", "+"]
WORDS += ["g1-g2", "Rolf:", "party:", "sp", "peg leg", "hear noise", "shields", "sword", "save", "half"]


@settings(max_examples=250 * GAMES)
@given(
    st.sampled_from([*sorted(every_command()), "sleep", "turn", "fire ball"]),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6),
)
@example(verb="sleep", words=["by"])
@example(verb="turn", words=["Rolf", "on"])
def test_any_words_are_played_or_refused(referee, verb, words):
    if not referee.campaign.creatures():
        referee.do(
            "add party Rolf: hp 4",
            "add foes 2 goblins",
            "item party 900 gp",
            "item Rolf 9 potion",
            "fight",
            "hit Rolf 5",
        )
    before = referee.state()
    with suppress(Refusal):
        referee.do(" ".join([verb, *words]))
        with referee.campaign.reading() as game:
            care.care(game)
            summary.as_text(game)
            show_the_rest(game)
        if referee.state() != before:  # a command that only looks leaves nothing to undo
            referee.do("undo")
    assert referee.state() == before
