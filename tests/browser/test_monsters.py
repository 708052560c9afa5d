"""A party of six against monsters with powers. The referee only taps, and every die that matters is a real one."""

import os
import re

from playwright.sync_api import expect

PARTY = (
    "Brand: level 7 fighter, AC 2, hp 60, Att 1 × sword +1 (1d8+1)",
    "Thora: level 7 dwarf, AC 2, hp 60, Att 1 × axe (1d8)",
    "Osk: level 7 cleric, AC 3, hp 50, Att 1 × mace (1d6)",
    "Ida: level 7 magic-user, AC 9, hp 50, Att 1 × dagger (1d4)",
    "Pip: level 7 thief, AC 6, hp 50, Att 1 × short sword (1d6)",
    "Wren: level 7 halfling, AC 5, hp 50, Att 1 × short sword (1d6)",
)


class Evening:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page

    def tap(self, start, within="dialog"):
        """By the start of a button's words."""
        self.page.locator(within).get_by_role("button").filter(has_text=re.compile(f"^{start}")).first.click()
        self.screen.settle()

    def roll(self, *totals):
        """The first dice that are asked for. Sawbones rolls the rest."""
        for total in totals:
            self.screen.answer(total)
        while self.page.locator(".question").count():
            self.screen.tap("Roll the rest")

    def memorise(self, caster, spells):
        self.screen.pick(caster)
        self.tap("Memorise")
        for level, name in spells.items():
            self.page.get_by_label(f"Level {level}").first.select_option(name)
        self.screen.tap("Memorise", "dialog")

    def meet(self, monster, count=1):
        self.screen.tap("Add to foes")
        self.page.get_by_label("Monster or name").fill(monster)
        self.page.get_by_label("How many").fill(str(count))
        self.screen.tap("Add", "dialog")
        self.screen.tap("Close")
        self.screen.tap("Start fight")
        self.roll()

    def attack(self, attacker, target):
        self.screen.tap(f"Another target or weapon for {attacker}")
        self.page.locator("dialog").get_by_role("button", name=target, exact=True).first.click()
        self.screen.settle()

    def attack_from_a_mob(self, attacker, target):
        self.page.get_by_role("button", name="Pick some of the").click()
        self.screen.tap("None", "dialog")
        for name in (attacker, f"at {target}"):
            self.page.locator("dialog label", has=self.page.get_by_role("checkbox", name=name, exact=True)).click()
        self.screen.tap("Attack", "dialog")

    def use(self, actor, what, on):
        self.screen.pick(actor)
        self.tap(what)
        expect(self.page.locator("#panel-title")).to_contain_text(f"{actor}: ")
        self.tap(on)

    def end(self):
        self.screen.tap("End fight")
        self.roll()

    def look(self, name):
        assert not self.screen.scrolls_sideways()
        if folder := os.environ.get("SAWBONES_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png")


def test_ghouls_a_spider_wights_a_troll_and_a_dragon(open_screen, referee):
    referee.do(*(f"add party {line}" for line in PARTY), "dice party real", "dice foes real", "option morale off")
    table = open_screen()
    evening = Evening(table)
    table.tap("Players")
    phone = open_screen(table.page.locator("dialog a[target]").first.get_attribute("href"), size="phone")
    table.tap("Close")
    phone.page.get_by_role("link", name="Brand").click()
    evening.memorise("Osk", {1: "cure light wounds", 4: "neutralise poison"})
    evening.memorise("Ida", {1: "sleep", 3: "fire ball"})

    evening.meet("ghoul", 2)
    evening.attack_from_a_mob("Ghoul 1", "Brand")
    table.answer(20)
    table.answer(2)
    expect(phone.page.locator(".question")).to_contain_text(re.compile("paralysis", re.IGNORECASE))
    Evening(phone).look("a-players-save")
    phone.tap("1", ".question")
    expect(table.page.locator(".question h2")).not_to_contain_text(re.compile("save", re.IGNORECASE))
    evening.roll(5, 1, 1)
    assert "Paralysed" in table.text("#case-1") and "Neutralise" not in table.text("#case-1")
    evening.look("paralysed")
    evening.tap("Cure light wounds", "#case-1")
    assert (referee["Brand"].state, referee["Osk"].spent) == ("up", ["cure light wounds"])
    evening.use("Osk", "Turn undead", "All foes")
    evening.roll(12, 12)
    assert [referee[f"Ghoul {number}"].cause for number in (1, 2)] == ["destroyed by turning"] * 2
    evening.end()

    evening.meet("black widow")
    spider = referee.campaign.creatures()[-1].name
    evening.attack(spider, "Pip")
    evening.roll(20, 2, 1)
    expect(table.page.locator("#chances-5 summary")).to_have_text("100% to live with neutralise poison")
    expect(table.page.locator("#chances-5")).to_contain_text("is 0% without a cure. Neutralise poison gives 100%.")
    evening.look("poisoned")
    evening.tap("Neutralise poison", "#case-5")
    assert referee["Pip"].state == "up"
    evening.use("Ida", "Sleep", "All foes")
    evening.roll(16)
    assert referee[spider].state == "down"
    evening.end()
    table.tap("Finish them off")

    evening.meet("wight", 2)
    evening.attack("Thora", "Wight 1")
    evening.roll(20, 8)
    assert referee["Wight 1"].hp == referee["Wight 1"].max_hp and "silver or magic" in table.text("#log")
    evening.attack_from_a_mob("Wight 1", "Thora")
    evening.roll(20)
    assert referee["Thora"].level == 6 and "Drained of 1 level" in table.text("#case-2")
    evening.look("drained")
    evening.use("Osk", "Turn undead", "All foes")
    evening.roll(12, 12)
    assert referee["Wight 2"].state == "dead"
    evening.end()

    evening.meet("troll")
    table.pick("Troll")
    table.page.get_by_label("Amount: a number or dice").fill("60")
    table.tap("OK")
    evening.roll()
    assert referee["Troll"].state != "dead"
    evening.end()
    assert "burn" in table.text("main").lower()
    evening.look("troll")
    evening.use("Ida", "Fire ball", "All foes")
    evening.roll(42, 1)
    assert referee["Troll"].cause == "burned"

    evening.meet("white dragon")
    dragon = referee.campaign.creatures()[-1]
    before = referee["Wren"].hp, referee["Ida"].hp
    table.pick(dragon.name)
    evening.look("dragon-panel")
    evening.tap("Breath")
    expect(table.page.locator("#panel-title")).to_contain_text("breath")
    evening.look("breath")
    evening.tap("All party")
    evening.roll(20, 20, 20, 1, 20, 20)
    assert (before[0] - referee["Wren"].hp, before[1] - referee["Ida"].hp) == (dragon.hp // 2, dragon.hp)
    evening.look("after-the-breath")
    assert table.serious_findings() == []
