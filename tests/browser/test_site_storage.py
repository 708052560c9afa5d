"""The static site keeps every command that it shows as done, or refuses it."""

import json
import os
from contextlib import suppress
from random import Random

import psutil
import pytest
from hosting import FOLDER
from playwright.sync_api import expect
from visiting import FILES, SLOW, TYPE, commands_in, needs_the_site, play, saved_copy, visit, worker_of

pytestmark = needs_the_site
# In the site's worker. Holds back the result of checking a rule, and then fails one save.
HOLD_A_RESULT_UNTIL_A_REFUSAL = """() => {
    const [send, tell, { put }] = [Worker.prototype.postMessage, postMessage, IDBObjectStore.prototype];
    let release;
    self.held = Promise.withResolvers();
    Worker.prototype.postMessage = function (task) {
        const hear = this.onmessage;
        if (task instanceof Uint8Array && new TextDecoder().decode(task).includes("Coin")) this.onmessage = (event) => {
            this.onmessage = hear;
            release = () => hear(event);
            IDBObjectStore.prototype.put = () => {
                IDBObjectStore.prototype.put = put;
                throw new Error("No.");
            };
            held.resolve();
        };
        send.call(this, task);
    };
    self.postMessage = (message) => {
        tell(message);
        if (message.status === 507) queueMicrotask(() => (release?.(), (release = null)));
    };
}"""


def test_whenever_the_browser_is_killed_every_command_that_it_showed_is_kept(host, launch, tmp_path):
    rng, shown = Random(1), []
    for round_ in range(int(os.environ.get("SAWBONES_KILLS", 4)) + 1):
        with launch() as context:
            page = visit(context, host.link)
            kept = commands_in(saved_copy(page))
            assert kept[: len(shown)] == shown and len(kept) <= len(shown) + 1
            assert len(kept) >= 3 * round_
            shown = kept
            mine = psutil.Process().children(recursive=True)
            profile = f"--user-data-dir={tmp_path / 'profile'}"
            root = next(each for each in mine if each.status() != "zombie" and profile in each.cmdline())
            doomed, until = [root, *root.children(recursive=True)], len(shown) + 3
            page.on(
                "console", lambda message, into=shown: message.text.startswith("roll") and into.append(message.text)
            )
            # It goes on playing, and says what it has shown. A line that the kill cuts off is not counted against it.
            page.evaluate(
                f"""(first) => void (async () => {{
                    for (let n = first; ; n++) {{
                        if (await ({TYPE})(`roll d6+${{n}}`)) return;
                        console.log(`roll d6+${{n}}`);
                        await new Promise((resolve) => (window.goOn = resolve));
                    }}
                }})()""",
                len(shown),
            )
            told = len(shown)
            while told < until:
                page.wait_for_timeout(5)
                if len(shown) > told:
                    told += 1
                    page.evaluate("goOn()")
            # The last command is under way. The kill falls before, in or after its saving.
            page.wait_for_timeout(rng.uniform(0, 40))
            for process in doomed:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(doomed, 10)


def test_a_campaign_goes_both_ways_and_a_large_one_costs_no_more_to_save(host, context, referee):
    def written_by(command):
        worker.evaluate("self.written = 0")
        play(page, command)
        return worker.evaluate("written")

    referee.do("example", *(f"roll 100d6+{n}" for n in range(3000)))
    assert referee.campaign.path.stat().st_size > 1_000_000
    page = visit(context, host.link)
    worker = worker_of(page)
    worker.evaluate("""() => { const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value, key) {
            self.written += value.length ?? 0;
            return put.call(this, value, key);
        } }""")
    play(page, "example")
    small = written_by("hit Rolf 1")
    page.locator("#menu").click()
    page.get_by_role("button", name="Campaigns").click()
    page.get_by_label("A saved copy").set_input_files(referee.campaign.path)
    page.get_by_role("button", name="Open the file").click()
    expect(page.locator(".brand")).to_have_text("test")
    assert 0 < written_by("hit Rolf 1") <= 2 * small < 200_000
    page.reload()
    page.wait_for_selector("html[data-offline]")
    referee.do("hit Rolf 1")
    assert commands_in(saved_copy(page)) == commands_in(referee.campaign)


def test_tabs_share_one_writer_and_carry_on_when_it_goes_or_sleeps(host, context):
    first, second = visit(context, host.link), visit(context, host.link)
    play(second, "example")
    expect(first.locator(".clock")).to_contain_text("Round 1")
    play(first, "next")
    expect(second.locator(".clock")).to_contain_text("Round 2")
    writers = [sum(each.url.endswith("/worker.js") for each in tab.workers) for tab in (first, second)]
    assert writers == [1, 0]
    first.close()
    play(second, "next")

    asleep = context.new_cdp_session(second)
    asleep.send("Debugger.enable")
    asleep.send("Debugger.pause")
    third = visit(context, host.link)
    expect(third.locator(".clock")).to_contain_text("Round 3")
    play(third, "next")
    asleep.send("Debugger.disable")
    expect(second.locator(".clock")).to_contain_text("Round 4")
    play(second, "next")
    assert commands_in(saved_copy(third)) == ["example", *["next"] * 4]


def test_a_writer_that_missed_a_save_is_refused(host, context):
    page = visit(context, host.link)
    play(page, "example")
    page.evaluate(
        """(site) => new Promise((resolve) => (indexedDB.open(`sawbones ${site}`).onsuccess = ({ target }) => {
        const counts = target.result.transaction("counts", "readwrite").objectStore("counts");
        counts.put(999, "saves").onsuccess = () => resolve() }))""",
        host.link,
    )
    assert "Another tab changed the campaign first" in page.evaluate(TYPE, "next")
    play(page, "hit Rolf 1")
    assert commands_in(saved_copy(page)) == ["example", "hit Rolf 1"]

    # A request that is waiting for a worker is refused with the save, and gets its result straight afterwards.
    worker = worker_of(page)
    worker.evaluate(HOLD_A_RESULT_UNTIL_A_REFUSAL)
    page.evaluate(
        """(body) => void (window.keeping = fetch("/workshop/keep",
            {method: "POST", headers: {"Content-Type": "application/json"}, body}).then((answer) => answer.text()))""",
        json.dumps(
            {"text": 'rule "Coin"\n\nwhen hit and hp <= 0: die\n', "name": "coin", "source": "", "side": "party"}
        ),
    )
    worker.evaluate("(ms) => (setTimeout(held.reject, ms, 'No worker was asked.'), held.promise)", SLOW)
    assert "Nothing was changed" in page.evaluate(TYPE, "next")
    assert "Nothing was changed" in page.evaluate("keeping")
    play(page, "hit Rolf 2")
    assert commands_in(saved_copy(page)) == ["example", "hit Rolf 1", "hit Rolf 2"]
    assert [each for each in worker.evaluate(FILES) if "coin" in each] == []


def test_a_full_store_refuses_the_command_and_the_campaign_can_still_be_copied(host, launch):
    origin = {"origin": host.link.removesuffix(FOLDER)}
    with launch() as context:
        play(visit(context, host.link), "example")
    with launch() as context:
        device = context.new_cdp_session(context.pages[0])
        device.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        page = visit(context, host.link)
        assert "is full. Free some room, and try again. Nothing was changed." in page.evaluate(TYPE, "next")
        expect(page.locator(".clock")).to_contain_text("Round 1")
        assert commands_in(saved_copy(page)) == ["example"]
        device.send("Storage.overrideQuotaForOrigin", origin)
        play(page, "next")
        expect(page.locator(".clock")).to_contain_text("Round 2")


@pytest.mark.parametrize("has_a_table_to_show", [False, True])
def test_a_refused_store_stops_the_start(host, context, has_a_table_to_show):
    page = context.new_page()
    page.goto(f"{host.link}licences.txt")
    page.evaluate(
        "(site) => new Promise((resolve) => (indexedDB.open(`sawbones ${site}`, 99).onsuccess = () => resolve()))",
        host.link,
    )
    if not has_a_table_to_show:
        page.evaluate("localStorage.clear()")
    page.goto(host.link)
    expect(page.locator("#site-notes" if has_a_table_to_show else "[role=alert]")).to_contain_text("refused to store")
    if has_a_table_to_show:
        assert "may not have been done" in page.evaluate(TYPE, "example")
    else:
        assert page.locator("#command").count() == 0
