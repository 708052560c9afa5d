// Fetches a new version in the background, and offers it when no fight is on. Only the referee's tap starts it.

import { choose, forgetAllBut, isAnotherChosen, keep, newest } from "./downloads.js";
import { note } from "./notes.js";
import { tabs, tellOthers } from "./tabs.js";
import { later, listen } from "./visits.js";

const EVERY_MS = 3_600_000;
let fetched, declined, inFight = true;

function offer() {
  const isTime = fetched && fetched.id !== declined && !inFight && !location.hash.startsWith("#/players/");
  note("update", isTime ? "A new version of Sawbones is ready." : undefined, {
    "Use it now": async () => {
      await keep(fetched.files);
      await choose(fetched.page);
      tellOthers({ updated: true });
      location.reload();
    },
    "Not now": () => (declined = fetched.id),
  });
}

tabs.addEventListener("news", ({ detail }) => {
  inFight = detail.inFight ?? inFight;
  offer();
});
tabs.addEventListener("stopped", () => (inFight = false));
tabs.addEventListener("updated", () => location.reload());

export function lookForUpdates(running) {
  const look = async () => {
    try {
      const found = await newest();
      // A tab that slept through an update must not clear away the version that was chosen.
      if (await isAnotherChosen(running)) return location.reload();
      await forgetAllBut(running, found);
      await keep(found.files);
      fetched = found.id === running.id ? undefined : found;
      offer();
    } catch {
      // There is no network, or no room. The version that is here goes on working.
    }
  };
  const again = () => look().then(() => later(again, EVERY_MS));
  listen("online", look);
  again();
}
