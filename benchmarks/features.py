"""Times each feature at its usual size and at ten times it, and prints a table of the medians.

python benchmarks/features.py [python] [cli] [page] [site]. The site is built, unless SAWBONES_SITE names its folder.

A feature has a method for each interface that offers it, which is given a `Trial`. It must show the words in `says`.
"""

import argparse
import compileall
import os
import re
import shutil
import sys
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from traceback import print_exc
from typing import NamedTuple
from urllib.parse import urlencode

import scenes
from interfaces import Tab, in_chromium, sawbones, timed

from sawbones import readers
from sawbones.browser.build.site import build
from sawbones.campaign import Campaign, housekeeping, importing
from sawbones.cli.posts import import_post
from sawbones.kit import level_maps, pictures
from sawbones.lab import adventures, expeditions, fight_files, fights, odds, simulation, tuning
from sawbones.posts.codes import read_post
from sawbones.rules import load_rule
from sawbones.web import manual
from sawbones.web.lab.rule_sharing import post_of

COLUMNS = {"python": "Python", "cli": "Command line", "page": "Page", "site": "Site"}
FAILED = "failed"
RULES = ("staunching", "trollsmyth", "broken", "mortal-wounds", "trossley", "bleeding", "minus-ten", "death-timer",
         "roll-the-body", "save-or-die")  # fmt: skip


class Trial(NamedTuple):
    campaign: Campaign
    tab: Tab | None
    scale: int
    run: int  # from 1, so that each can have input that nothing has cached

    def file(self, name, content):
        path = self.campaign.path.with_name(name)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path


@dataclass
class Feature:
    name: str
    scene: str
    says: str
    given: object = None
    is_undone = True
    scales = (1, 10)
    python = cli = page = None


class Command(Feature):
    def python(self, at):
        return timed(at.campaign.do, self.given, seed=at.run)

    def cli(self, at):
        return sawbones("do", at.campaign.path, self.given, "--seed", at.run)

    def page(self, at):
        return at.tab.do(self.given)


class Import(Feature):
    """On the page, it is the paste's preview and the tap that stores it, together."""

    def cli(self, at):
        return sawbones("import", at.campaign.path, at.file("mill.txt", self.given(at.scale, at.run)))

    def page(self, at):
        preview, _ = at.tab.paste(self.given(at.scale, at.run))
        storing, said = at.tab.tap("#store button", at.tab.changed())
        return preview + storing, said


class ImportKey(Import):
    def python(self, at):
        return timed(scenes.keep_key, at.campaign, self.given(at.scale, at.run))


class ImportBlocks(Import):
    def python(self, at):
        text = self.given(at.scale, at.run)
        with at.campaign.playing():
            return timed(lambda: importing.store(at.campaign, [importing.Source("blocks", readers.read(text))])[1])


class ImportBestiary(ImportBlocks):
    cli = page = None


class Danger(Feature):
    """From a tap on "Next round" to the new odds."""

    def page(self, at):
        at.tab.page.click("#danger")
        revision = at.tab.page.get_attribute("#page", "data-revision")
        at.tab.page.wait_for_selector(shown := f'#danger[data-revision-shown="{revision}"]')
        took, _ = at.tab.tap("#next", f"{at.tab.changed()} #danger:not({shown}, [data-revision-shown=''])")
        said = at.tab.page.text_content("#danger-words")
        at.tab.page.click("#danger")
        return took, said


class KeepPicture(Feature):
    def python(self, at):
        return timed(scenes.keep_picture, at.campaign, scenes.picture(at.scale))

    def page(self, at):
        at.tab.go("/?open=dungeon", "dialog[open]")
        at.tab.tap("[data-panel^='/panel/dungeon/map']", "#map-file")
        file = at.file("map.jpg", scenes.picture(at.scale))
        return at.tab.time(lambda: at.tab.page.set_input_files("#map-file", file), ".map-sheet")


class CutPicture(Feature):
    is_undone = False

    def python(self, at):
        file = pictures.read(data := scenes.picture(at.scale))
        whole = level_maps.EVERYTHING.in_pixels(file.picture.width, file.picture.height)
        return timed(lambda: pictures.cut(data, [whole])[:10])


class Simulation(Feature):
    """`given` is how many are played."""

    is_undone = False

    def page(self, at):
        if at.run == 1:
            at.tab.go(f"/odds?{urlencode(self.question(at) | {'count': 1})}", "#result > *")
            at.tab.page.locator("[name=count]").evaluate("(box, count) => void (box.value = count)", self.given)
        return at.tab.tap("#run", "#answers:has(#running[hidden]) #result > *")


class Fight(Simulation):
    def text(self, at):
        party, foes = f"{6 * at.scale} Fighters: AC 4, HD 2, D 1d8", [f"{4 * at.scale} orcs", f"{at.scale} ghouls"]
        return f"side = [{{name = 'party', members = ['{party}']}}, {{name = 'foes', members = {foes}}}]"

    def python(self, at):
        return timed(simulation.simulate, fight_files.parse_fight(self.text(at)), self.given)

    def cli(self, at):
        return sawbones("simulate", at.file("fight.toml", self.text(at)), "--fights", self.given)

    def question(self, at):
        return {"ask": "fight", "source": "file", "file": self.text(at)}


class Tune(Fight):
    def values(self, at):
        return [at.scale * each for each in range(2, 13)]

    def python(self, at):
        fight = fight_files.parse_fight(self.text(at))
        asked = tuning.Tuning(fight=fight, vary="foes", values=self.values(at), wanted=0.1, count=self.given)
        return timed(tuning.tune, asked)

    def cli(self, at):
        asked = ["--vary", f"foes={self.question(at)['values']}", "--any-death", "10%", "--fights", self.given]
        return sawbones("tune", at.file("fight.toml", self.text(at)), *asked)

    def question(self, at):
        return super().question(at) | {"ask": "tune", "values": ",".join(map(str, self.values(at)))}


class Adventure(Simulation):
    def python(self, at):
        def explore():
            with at.campaign.reading() as game:
                party, adventure = fights.present_party(game), adventures.from_campaign(game, 1)
            return expeditions.explore(expeditions.Expedition(party=party, adventure=adventure, count=self.given))

        return timed(explore)

    def cli(self, at):
        return sawbones("simulate", "--campaign", at.campaign.path, "--dungeon", 1, "--fights", self.given)

    def question(self, at):
        return {"ask": "adventure"}


class Life(Feature):
    is_undone = False

    def python(self, at):
        return timed(lambda: [odds.life(load_rule(each), odds.Fall(-at.run, 10)) for each in RULES[: at.scale]])

    def cli(self, at):
        return sawbones("odds", *RULES[: at.scale], f"--hp=-{at.run}")

    def page(self, at):
        if at.run == 1:
            rules = {f"rule{place}": name for place, name in enumerate(RULES[: at.scale])}
            fields = urlencode(rules | {"ask": "compare", "sent": "yes", "hp": 0})
            at.tab.go(f"/odds?{fields}", "#answers:not([aria-busy]) #over-a-life .gist")
        return at.tab.time(lambda: at.tab.page.fill("[name=hp]", f"-{at.run}"), "#over-a-life:not(.old) .gist")


class MakePost(Life):
    def python(self, at):
        rule, *others = map(load_rule, RULES[: at.scale])
        return timed(post_of, rule, others, odds.Fall(-at.run, 10))

    def cli(self, at):
        return sawbones("rules", "post", *RULES[: at.scale], f"--hp=-{at.run}")

    def page(self, at):
        super().page(at)
        at.tab.page.wait_for_selector("#answers:not([aria-busy])")
        made = at.tab.tap("[data-post]", "#post[open]")
        at.tab.page.keyboard.press("Escape")
        return made


@cache
def blog(scale):
    """A post, with comments under it to make up the length."""
    post = post_of(load_rule(RULES[0]), [], odds.Fall(-3, 10)).html
    comment = "<p>We tried this on Friday, and my dwarf lost an ear.</p>\n"
    return post + comment * ((scale - 1) * len(post) // len(comment))


class ImportPost(Feature):
    """On the page, it is the paste, the rule's own page and adopting it, together."""

    def python(self, at):
        post = blog(at.scale).encode()
        with redirect_stdout(StringIO()) as printed:
            took, _ = timed(lambda: import_post(at.campaign, read_post(post), False, False, False, False))
        return took, printed.getvalue()

    def cli(self, at):
        return sawbones("import", at.campaign.path, at.file("post.html", blog(at.scale)))

    def page(self, at):
        preview, _ = at.tab.paste(blog(at.scale), "#understood a.main")
        opening, _ = at.tab.tap("#understood a.main", "#adopt")
        adopting, said = at.tab.tap("#adopt", "#adopted:not([hidden])")
        return preview + opening + adopting, said


class SaveCopy(Feature):
    is_undone = False

    def python(self, at):
        return timed(at.campaign.save_copy, f"history {at.scale} {at.run}")

    def cli(self, at):
        return sawbones("copy", at.campaign.path, f"history {at.scale} {at.run}")

    def page(self, at):
        def save():
            with at.tab.page.expect_download() as saved:
                at.tab.page.locator("[action='/campaigns/copy'] button").first.dispatch_event("click")
            return saved.value.suggested_filename

        at.tab.tap("[data-panel='/panel/campaigns']", "dialog[open] #open-campaign")
        saved = timed(save)
        at.tab.page.keyboard.press("Escape")
        return saved


class OpenCopy(Feature):
    is_undone = False

    def python(self, at):
        def bring():
            with at.campaign.path.open("rb") as file, housekeeping.bring(file, "Brought") as brought:
                return [each.name for each in brought.creatures()]

        return timed(bring)

    def cli(self, at):
        return sawbones("show", at.campaign.save_copy(f"Brought {at.scale} {at.run}"))

    def page(self, at):
        at.tab.tap("[data-panel='/panel/campaigns']", "dialog[open] #open-campaign")
        at.tab.page.get_by_label("A saved copy").set_input_files(at.campaign.path)
        return at.tab.tap("[action='/campaigns/bring'] button", f"{at.tab.changed()} #command")


class Manual(Feature):
    """The first time since Sawbones was started."""

    is_undone = False
    scales = (1,)

    def python(self, at):
        with get_context("spawn").Pool(1) as fresh:
            return fresh.apply(timed, self.given)

    def start(self, at):
        at.tab.go("/")  # or the site would start with the page that is to be timed
        at.tab.start_again()
        at.tab.go("/help", ".contents")


class ManualPage(Manual):
    def cli(self, at):
        return sawbones("manual", "spells")

    def page(self, at):
        self.start(at)
        return at.tab.tap(".contents a[href$='/help/spells']", "article.prose table")


class ManualSearch(Manual):
    def page(self, at):
        self.start(at)
        at.tab.page.fill("[name=q]", "sleep")
        return at.tab.tap("[role=search] button", ".found")


BLOWS = r"\d of \d+ hit|: a (hit|miss)| (is|are) hit"
FEATURES = [
    Command("All foes attack", "fight", BLOWS, "attack foes"),
    Command("Both sides play a round", "fight", BLOWS, "auto all"),
    Command("A fire ball on all foes", "fight", "casts fire ball", "cast Ida fire ball at foes anyway"),
    Command("*Sleep*", "fight", "casts sleep", "cast Ida sleep at foes anyway"),
    Command("Turning undead", "fight", "Osk.*turn", "turn Osk"),
    Command("Damage with a save, on the party", "fight", "breath", "hit party 9 save breath half"),
    Command("A condition on all foes", "fight", "blinded", "give foes blinded for 1 round"),
    Command("A corridor's width", "fight", "abreast|wide", "width 3"),
    Command("Morale", "fight", "Morale of foes", "morale foes +9"),
    Danger("Danger at a glance", "fight", r"\d%|\d in \d|certain"),
    Command("The next round, with half of the party dying", "rout", "Round 2", "next"),
    Command("Ending that fight", "rout", "fight (is over|ends)", "end"),
    *(Command(f"Both sides play a round of `{game}`", game, BLOWS, "auto all") for game in scenes.GAMES),
    Command("Rest until all are fit", "town", "days", "rest until all are fit"),
    Command("A cure at the temple", "town", "cure light wounds", "temple Hero 1 cure light wounds"),
    Command("Generating a village", "town", "village", "generate village"),
    Command("Generating a dungeon", "town", "dungeon|rooms", "generate dungeon"),
    Command("`away`", "roster", "Osk sits out", "away Osk"),
    Command("`back`", "roster", "Hero 1 is back", "back Hero 1"),
    Command("`replace`", "roster", "joins", "replace Ida"),
    Command("`correct`", "camp", "mace is now", "correct Osk: mace plus=1"),
    Command("`treasure`", "camp", "ruby", "treasure 300 gp, ruby (500 gp), sword +1"),
    Command("A ruling", "camp", "2d6", "ruling mire: kiss = save against poison or 2d6 damage"),
    ImportBlocks("Importing 10 stat blocks with powers", "camp", "Imported 100? creatures", scenes.stat_blocks),
    ImportBestiary("Importing 500 of them", "camp", "Imported 5,?000? c", partial(scenes.stat_blocks, usual=500)),
    ImportKey("Importing a key of 20 rooms", "camp", "Imported .*: 200? rooms", scenes.key),
    ImportPost("Importing a post", "camp", "Death rule for party"),
    ImportKey("Pasting the key again, changed", "dungeon", r"Updated .*: \d+ rooms changed", scenes.key),
    Command("Entering a room", "dungeon", "2, RACE.*Encounter", "room 2"),
    Command("Springing a trap", "dungeon", "pit", "room 3 spring on Osk surely"),
    KeepPicture("Keeping a map's picture of 2.5 million pixels", "dungeon", "has a new map"),
    Adventure("An adventure's odds: 10,000 expeditions", "dungeon", "10,000 (exp|times)|expeditions=10000", 10_000),
    Command("Uncovering part of a map", "map", "uncover", "map uncover 5,5 to 95,95"),
    CutPicture("Cutting the players' picture", "map", "JFIF"),
    Fight("10,000 fights of 6 against 5", "map", "10,000 fights|fights=10000", 10_000),
    Tune("Tuning the number of foes: 11 times 1,000 fights", "map", "foes", 1_000),
    Life("Odds over a life, of one rule", "map", "falls|alive="),
    MakePost("Making a post, with a chart of one rule", "map", "Staunch.*Dead"),
    SaveCopy("Saving a copy, after 200 commands", "history", r"history.*\.sawbones"),
    OpenCopy("Opening that copy", "history", "Hero 10"),
    ManualPage("The manual's list of spells", "history", "Fire ball", (manual.sections, "spells")),
    ManualSearch("The manual's first search", "history", "sleep.*sleep", (manual.search, "sleep")),
]


def measure(feature, interface, campaign, tab, scale, runs):
    spans = []
    for run in range(1, runs + 1):
        took, said = getattr(feature, "page" if tab else interface)(Trial(campaign, tab, scale, run))
        assert re.search(feature.says, said, re.IGNORECASE | re.DOTALL), f"{feature.name}: {said[-2000:]}"
        spans.append(took)
        if feature.is_undone:
            tab.undo() if tab else campaign.do("undo")
    return median(spans)


def column(interface, features, folder, runs):
    """By each feature's name, its milliseconds at each scale."""
    os.environ["SAWBONES_HOME"] = str(home := folder / interface)
    home.mkdir()
    site = os.environ.get("SAWBONES_SITE") if interface == "site" else None
    if interface == "site" and not site:
        build(site := folder / "site files")
    in_browser = interface in ("page", "site")
    offered = [each for each in features if getattr(each, "page" if in_browser else interface)]
    found = {each.name: [] for each in offered}
    with in_chromium(site) if in_browser else nullcontext() as tab:
        for scene, scale in {(each.scene, scale): None for each in offered for scale in each.scales}:
            if not (made := folder / f"{scene} {scale}.sawbones").exists():
                scenes.make(made, scene, scale)
            if tab:
                tab.open(made)
            with Campaign(shutil.copy(made, home)) as campaign:
                for each in (each for each in offered if each.scene == scene and scale in each.scales):
                    try:
                        took = f"{measure(each, interface, campaign, tab, scale, runs):.0f}"
                    except Exception:  # the other figures are still worth having
                        took = FAILED
                        print_exc()
                        if tab:
                            tab.open(made)
                    found[each.name].append(took)
                    print(f"{interface}, {scale} times: {each.name}: {took}", file=sys.stderr)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interfaces", nargs="*", metavar="|".join(COLUMNS), default=list(COLUMNS))
    parser.add_argument("--only", default="", metavar="PATTERN", help="just the features whose names match")
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    headings = ["Milliseconds: usual, ten times", *(COLUMNS[each] for each in asked.interfaces)]
    features = [each for each in FEATURES if re.search(asked.only, each.name)]
    compileall.compile_dir(str(files("sawbones")), quiet=1)  # as when it is installed
    with TemporaryDirectory() as folder:
        columns = [column(each, features, Path(folder), asked.runs) for each in asked.interfaces]
    print(f"| {' | '.join(headings)} |\n|---|{'---:|' * len(columns)}")
    for name in (each.name for each in features):
        cells = (", ".join(each.get(name, ())) for each in columns)
        print(f"| {name} | {' | '.join(cells)} |")
    sys.exit(any(FAILED in figures for each in columns for figures in each.values()))


if __name__ == "__main__":
    main()
