"""Taps random controls on every page, in two tabs and a player's, through restarts and campaign switches.

It starts on the first screen. Tuesday is B/X in a pasted dungeon with a map, and Friday is another game, with a roster.
After a restart the player comes by the address for those who are far away.

SAWBONES_MONKEY_STEPS makes a longer run, and SAWBONES_MONKEY_SEED another one. The seed fixes the monkey's choices;
the server rolls its own dice, so a failure lists the taps that led to it.
"""

import os
from contextlib import ExitStack
from io import BytesIO
from itertools import cycle
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from hearing import hear
from PIL import Image
from playwright.sync_api import Error
from serving import Server, serving

from sawbones.campaign import Campaign, importing_keys
from sawbones.campaign.adventure import mapping
from sawbones.campaign.storage import paths
from sawbones.errors import Refusal
from sawbones.keys.reading import read_key
from sawbones.kit import pictures
from sawbones.web.links import Keys

STEPS = int(os.environ.get("SAWBONES_MONKEY_STEPS", "66"))
SEED = int(os.environ.get("SAWBONES_MONKEY_SEED", "1"))
HELPERS = Path(__file__).with_name("monkey.js").read_text(encoding="utf-8")
# The static site leaves a page without ending its scripts.
LEFT = "new Promise((_, fail) => addEventListener('pagehide', () => fail(new Error('navigated'))))"
OPEN = (
    "(name) => fetch('/campaigns/open', { method: 'POST', body: new URLSearchParams({ name }) }).then(({ ok }) => ok)"
)
# A campaign, a page, and any control that leads on to what random taps would seldom find.
TOURS = [
    ("Tuesday", "/?open=dungeon", "dialog [data-panel^='/panel/dungeon/map']"),
    ("Tuesday", "/journal", ""),
    ("Tuesday", "/workshop?rule=trollsmyth", "[data-post]"),
    ("Tuesday", "/sheet/1", ""),
    ("Tuesday", "/help/about", ""),
    ("Friday", "/", "[data-panel='/panel/roster']"),
    ("Friday", "/import", ""),
    ("Friday", "/", "#help"),
    ("Friday", "/odds", ""),
    ("Friday", "/graveyard", ""),
]
KEY = "1. Gate: 2 orcs stand guard. A door leads to 2.\n2. Hall: A dead rat. A chest holds 40 gp.\n3. Pit: Empty."
OTHER_GAMES = ["shadowdark", "cairn", "mork-borg"]
# No name is in both, so a tap that crosses over cannot pass for the right one.
CASTS = {
    "Tuesday": ["example", "give Wren cursed", "give Wren blind for 2 turns", "timer Torch", "hit Rolf 8"],
    "Friday": ["add party Zed: hp 9", "add party Una: hp 4", "add foes 3 Brutes: hp 5", "capture Brute 1"],
}
CASTS["Friday"] += ["player Zed Sam", "spare for Sam: Bryn: hp 5", "add party Gil: hp 2", "kill Gil", "date today"]
FROM_ELSEWHERE = ["undo", "cancel", "next", "cure party all", "hit foes 2", "give party dazed", "clear"]
# These change nobody but those whom their control names.
PERSONAL = {"hit", "heal", "kill", "cure", "give", "flee", "surrender", "possum", "away", "back", "hide", "reveal"}
PERSONAL |= {"set", "unset", "item", "rename", "move", "remove", "revive", "capture", "ransom", "release", "recruit"}
PERSONAL |= {"player"}


def everyone():
    found = {}
    for path in paths.campaigns():
        with Campaign(path) as campaign:
            found |= {(path, each.id): each.model_copy(update={"defeated": False}) for each in campaign.creatures()}
    return found


def waiting_for_an_answer():
    found = set()
    for path in paths.campaigns():
        with Campaign(path) as campaign:
            if campaign.question:
                found.add(path)
    return found


class Monkey:
    def __init__(self, open_screen, server, servers):
        self.rng, self.server, self.servers, self.done = Random(SEED), server, servers, []
        self.home = server.link.partition("?")[0].rstrip("/")
        self.tabs, self.player = [open_screen(), open_screen(size="phone")], open_screen(size="phone")
        self.personal_taps = self.whole_orders = self.comparisons = 0
        self.players_home, self.tours = self.home, cycle(TOURS)
        self.asked_about = {}  # by campaign, whom the control named that raised its question

    def call(self, screen, function, *arguments):
        work = f"({HELPERS}).{function}(...given)"
        return screen.page.evaluate(f"given => Promise.race([{work}, {LEFT}])", list(arguments))

    def path_of(self, screen):
        return urlsplit(screen.page.url.removeprefix(self.home)).path

    def players_link(self):
        with Campaign(paths.last_open()) as campaign:
            return f"{self.players_home}/players/{Keys().players(campaign.id)}"

    def switch(self, name):
        self.done.append(f"switch to {name}")
        self.player.page.goto(f"{self.home}/graveyard")
        assert self.player.page.evaluate(OPEN, name)
        self.player.page.goto(self.players_link())

    def restart(self):
        self.done.append("restart")
        path = paths.last_open()
        self.server.process.kill()
        self.server.process.wait()
        self.players_home = f"{self.home}/far"
        options = ["--port", str(urlsplit(self.home).port), "--address", self.players_home]
        self.server = self.servers.enter_context(serving(path, *options))
        # With an address, the referee needs the key. The player's screen is also the one that switches campaigns.
        for screen in (*self.tabs, self.player):
            screen.page.request.get(self.server.link)
        self.player.page.goto(self.players_link())

    def tour(self, screen):
        name, path, control = next(self.tours)
        if paths.last_open().stem != name:
            self.switch(name)
        self.done.append(f"tour: {path} {control}")
        screen.page.goto(self.home + path)
        if control:
            screen.page.locator(control).first.evaluate("control => control.click()")
            screen.page.wait_for_selector("dialog[open]")
            screen.settle()

    def meddle(self):
        """A command from the command line, which the tabs hear of late."""
        self.done.append(f"elsewhere: {(command := self.rng.choice(FROM_ELSEWHERE))}")
        with Campaign(paths.last_open()) as campaign:
            try:
                campaign.do(command)
            except Refusal as refusal:
                self.done.append(str(refusal))

    def tap(self, screen, among="*"):
        before, was_waiting = everyone(), waiting_for_an_answer()
        try:
            tapped = self.call(screen, "tap", [self.rng.random() for _ in range(40)], among)
        except Error as error:
            assert "navigat" in error.message
            tapped = None
        self.done.append(f"{self.path_of(screen)}: {tapped}")
        screen.page.wait_for_load_state()
        screen.settle()
        if tapped and tapped["mustWork"]:
            self.check_not_refused(screen, tapped)
        if not screen.page.locator("#page").count():
            assert "That did not work" not in screen.text()
            screen.page.goto(self.home)
        verb = tapped and tapped["verb"]
        names = tapped["names"] if verb in PERSONAL else []
        for path in waiting_for_an_answer() - was_waiting:
            self.asked_about[path] = names
        for (path, id_), now in everyone().items():
            # A command that asks takes effect with its last answer.
            named = self.asked_about.get(path) if verb == "answer" else names
            if named and before.get((path, id_), now) != now:
                assert before[path, id_].name in named
                self.personal_taps += 1

    def check_not_refused(self, screen, tapped):
        try:
            refusal = self.call(screen, "refusal")
        except Error as error:
            assert "navigat" in error.message
            screen.page.wait_for_load_state()
            return
        assert not refusal, f"{tapped['label']} was shown, and refused: {refusal}"
        self.whole_orders += 1

    def tend(self, screen):
        """Opens a creature, taps one of its deeds and sees it through, which random taps seldom do."""
        screen.page.goto(self.home)
        self.answer(screen)
        self.tap(screen, "[data-panel^='/panel/creature/']")
        self.tap(screen, ".pad *, .wounds *")
        self.answer(screen)

    def answer(self, screen):
        for _ in range(5):
            if screen.page.locator(".question").count():
                self.tap(screen, ".question *")

    def compare(self, screen):
        """Once the tab has caught up, its page and its panel are as a fresh load would draw them."""
        hear(screen, True)
        try:
            found = self.call(screen, "difference")
        except Error as error:
            assert "navigat" in error.message
            screen.page.wait_for_load_state()
            return
        assert not found, found
        self.comparisons += 1

    def step(self, number):
        tab, chance = self.rng.choice(self.tabs), self.rng.random()
        if number % 150 == 40 and isinstance(self.server, Server):  # the static site has none to restart
            self.restart()
        elif number % 6 == 5:
            self.tour(tab)
        elif number % 16 == 10:
            self.tend(tab)
        elif chance < 0.05:
            self.meddle()
        elif chance < 0.1:
            hear(tab, False)
        elif chance < 0.2:
            for _ in range(3):
                self.tap(self.player, ":not([data-theme-switch])")
        elif chance < 0.35 and self.path_of(tab) != "/":
            tab.page.goto(self.home)
        for _ in range(2):
            self.tap(tab)
        if self.rng.random() < 0.5:
            self.compare(tab)
        assert [error for screen in (*self.tabs, self.player) for error in screen.errors] == []


def add_a_dungeon(campaign):
    importing_keys.store(campaign, read_key(KEY.encode(), "The Abbey.txt", is_certain=True).dungeon)
    Image.new("RGB", (400, 300), "white").save(file := BytesIO(), "PNG")
    campaign.apply("a map", lambda play: mapping.set_picture(play, campaign.store, 1, pictures.read(file.getvalue())))
    for command in ("map pin 1 at 20,20", "map uncover all"):
        campaign.do(command)


def test_random_taps(open_screen, server):
    for name, commands in CASTS.items():
        with Campaign.create(name, OTHER_GAMES[SEED % len(OTHER_GAMES)] if name == "Friday" else None) as campaign:
            if name == "Tuesday":
                add_a_dungeon(campaign)
            for command in commands:
                campaign.do(command, seed=SEED)
    with ExitStack() as servers:
        monkey = Monkey(open_screen, server, servers)
        try:
            monkey.player.page.goto(monkey.players_link())
            for number in range(STEPS):
                monkey.step(number)
        finally:
            print("\n".join(monkey.done[-80:]))
            print(f"{monkey.personal_taps} taps changed whom they named; {monkey.comparisons} pages were compared.")
            print(f"{monkey.whole_orders} buttons had to work as they were drawn.")
    assert monkey.comparisons and monkey.personal_taps and monkey.whole_orders
