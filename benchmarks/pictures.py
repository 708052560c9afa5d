"""Takes the guide's pictures, into docs/pictures: python benchmarks/pictures.py"""

import os
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from sawbones.campaign import Campaign
from sawbones.web.links import Keys

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from serving import QUIET_BROWSER, find_chromium, serving  # noqa: E402

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
PARTY = [
    "add party Brand: level 3 fighter, AC 2, hp 18, CON 13, Att 1 × sword (1d8)",
    "add party Thora: level 3 dwarf, AC 3, hp 16, CON 12",
    "add party Osk: level 3 cleric, AC 4, hp 12, spells: cure light wounds, bless",
    "add party Malice: level 3 thief, AC 6, hp 9, Att 1 × sword (1d8) or 1 × short bow (1d6)",
    "add party Ida: level 3 magic-user, hp 7, spells: sleep, web",
    "add party Pip: level 2 halfling, AC 6, hp 8",
    "dice party auto",
    "timer Torch",
]
FIGHT = [
    *PARTY,
    "add foes 25 kobolds",
    "add foes troll",
    "rank party: Brand, Thora / Osk, Malice / Ida, Pip",
    "fight",
    "next",
    "hit Thora 18",
    "give k17-k19 asleep",
    "hit troll 8",
    "initiative",
    "attack Malice at k4 with short bow",
    "attack 6 kobolds at Brand, Osk",
]
MINE = [
    *PARTY,
    "dungeon new The Old Mine",
    "room add 1 Adit description=Rails lead into the dark.",
    "room add 2 Guard room description=Rails run past a smoking brazier. creatures=4 goblins treasure=30 gp",
    "room add 3 Shaft trap=The ladder is sawn through. effect=3d6 damage chance=2-in-6",
    "room add 4 Great hall creatures=1 ogre treasure=2 rubies (50 gp each)",
    "room 2 edit exits=door south to 1, ladder to 3",
    "room 1",
    "room 2",
]
# The commands that set the table, the screen, the address, and what is tapped there.
PICTURES = {
    "first": ([], LAPTOP, "", []),
    "table": (FIGHT, LAPTOP, "", []),
    "fallen": ([*PARTY, "add foes 4 goblins", "fight", "hit Thora 18"], PHONE, "", []),
    "workshop": (PARTY, LAPTOP, "workshop", []),
    "odds": (PARTY, LAPTOP, "odds", ["a:text-is('Compare rules')"]),
    "room": (MINE, LAPTOP, "", ["#open-tools", "#tools [aria-label='Dungeon']"]),
    "player": (FIGHT, PHONE, "players/{key}", ["a:text-is('Malice')"]),
}


def take(browser, folder, commands, screen, address, taps):
    with Campaign.create(folder / "The Old Mine.sawbones") as campaign:
        for seed, command in enumerate(commands):
            campaign.do(command, seed=seed)
        key = Keys().players(campaign.id)
    with serving(campaign.path) as server, browser.new_context(**screen) as context:
        page = context.new_page()
        page.goto(server.link + address.format(key=key))
        for selector in taps:
            page.locator(selector).first.click()
        page.wait_for_timeout(6000)  # the odds fill in afterwards
        return Image.open(BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_BROWSER)
        for name in sys.argv[1:] or PICTURES:
            with TemporaryDirectory() as scratch:
                os.environ["SAWBONES_HOME"] = scratch
                picture = take(chromium, Path(scratch), *PICTURES[name])
            small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
            small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)
