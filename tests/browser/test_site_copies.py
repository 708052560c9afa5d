"""Handing a campaign's copy to the referee, on the static site."""

from mirroring import SHOWN
from playwright.sync_api import expect
from visiting import FILES, TYPE, commands_in, needs_the_site, play, saved_copy, visit, worker_of

from sawbones.campaign import Campaign

pytestmark = needs_the_site
# A share sheet that keeps to the Web Share API's rules. Tests set `failure`, and `isLate` for a tap that has worn off.
SHARE_SHEET = """window.shared = [];
    const tapped = navigator.userActivation;
    addEventListener("click", (event) => event.target.closest("#site-notes") && (window.isLate = false), true);
    Object.defineProperty(navigator, "userActivation", {get: () => ({isActive: tapped.isActive && !window.isLate})});
    navigator.canShare = ({files}) => files.every((file) => file instanceof File);
    navigator.share = async ({files: [file]}) => {
        if (!navigator.userActivation.isActive) throw new DOMException("No tap.", "NotAllowedError");
        if (window.failure) throw new DOMException("No.", failure);
        shared.push([file.name, await file.slice(0, 6).text()]);
    };"""
OVERLAPPING_NOTICES = """() => {
    const boxes = [...document.querySelectorAll(".notices p")].filter((each) => each.checkVisibility())
        .map((each) => each.getBoundingClientRect()).sort((one, other) => one.top - other.top);
    return [boxes.length, boxes.some((box, at) => at && box.top < boxes[at - 1].bottom)];
}"""


def test_ending_an_evening_saves_a_copy_unless_the_browser_promises_to_keep_it(host, context):
    context.add_init_script(SHARE_SHEET)  # which a desktop does not use
    page, downloads = visit(context, host.link), []
    page.on("download", lambda download: downloads.append(download))
    with page.expect_download() as download:
        play(page, "example", "evening")
    assert download.value.suggested_filename == "My campaign.sawbones"
    assert commands_in(Campaign(download.value.path())) == ["example", "evening"]
    expect(page.locator("#site-notes")).to_contain_text("gone to your downloads")
    device = context.new_cdp_session(page)
    device.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
    assert page.evaluate("navigator.storage.persisted()")
    play(page, "next", "evening", "next")
    saved_copy(page).close()
    assert len(downloads) == 2


def test_a_phone_shares_files_stacks_its_notices_and_renames_and_deletes_campaigns(host, launch):
    def tap(name):
        page.get_by_role("button", name=name, exact=True).click()

    def shared(count):
        while len(found := page.evaluate("shared")) < count:
            page.wait_for_timeout(20)
        return found

    with launch(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        context.add_init_script(SHARE_SHEET)
        page, downloads = visit(context, host.link), []
        page.on("download", lambda download: downloads.append(download))
        notes, copy = page.locator("#site-notes"), ["My campaign.sawbones", "SQLite"]
        play(page, "example", "evening")
        expect(notes).to_contain_text("keep this copy")

        # A refused tap, one that was made before the refusal showed, and a script's fault.
        page.evaluate(f"Promise.all(['hit Nobody 1', 'help hit'].map({TYPE}))")
        page.evaluate("reportError(new Error('Oops'))")
        expect(page.locator("#problem")).to_be_visible()
        assert page.evaluate(OVERLAPPING_NOTICES) == [4, False]
        page.locator("#fault").get_by_role("button", name="Close").click()
        page.locator("#problem").click()

        page.evaluate("failure = 'AbortError'")
        tap("Save or send it")
        expect(notes).to_contain_text("keep this copy")
        page.evaluate("failure = null")
        tap("Save or send it")
        assert shared(1) == [copy]
        page.locator("#menu").click()
        page.get_by_role("button", name="Campaigns").click()
        tap("Save a copy")
        assert shared(2) == [copy] * 2
        page.evaluate("isLate = true")
        tap("Save a copy")
        tap("Save or send it")  # over the open panel
        assert shared(3) == [copy] * 3 and not downloads
        page.evaluate("failure = 'NotAllowedError'")  # as Chromium refuses most kinds of file
        with page.expect_download():
            tap("Save a copy")

        page.get_by_text("Rename or delete").click()
        page.get_by_label("New name of this campaign").fill("The Keep")
        tap("Rename")
        expect(page.locator(f"{SHOWN} .brand")).to_have_text("The Keep")
        assert page.locator(".brand span").bounding_box()["width"] > 40
        export = page.evaluate("fetch('/import/download/json').then((answer) => answer.text())").encode()
        page.locator("#menu").click()
        page.get_by_role("button", name="Campaigns").click()
        page.get_by_label("A saved copy").set_input_files({"name": "Caves.json", "mimeType": "", "buffer": export})
        tap("Open the file")
        expect(page.locator(f"{SHOWN} .brand")).to_have_text("Caves")
        page.locator("#menu").click()
        page.get_by_role("button", name="Campaigns").click()
        tap("Delete The Keep…")
        page.get_by_label("Type delete").fill("delete")
        tap("Delete the campaign")
        page.wait_for_selector(f"{SHOWN}:not(:has(dialog[open]))")
        page.reload()
        page.wait_for_selector("html[data-offline]")
        assert [each for each in worker_of(page).evaluate(FILES) if ".sawbones" in each] == [
            "/campaigns/Caves.sawbones"
        ]
