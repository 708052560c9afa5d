// The table as it was last drawn, to show while Python starts. It carries its revision, so no stale tap is taken.

import { SITE } from "./downloads.js";
import { ask } from "./requests.js";
import { tabs } from "./tabs.js";
import { later } from "./visits.js";

const KEY = `table ${SITE}`;
const QUIET_MS = 1000;
let drawing;

const kept = () => JSON.parse(localStorage[`${KEY} of`] ?? "{}");
export const lastTable = (version) => (kept().version === version.id ? localStorage[KEY] : undefined);

export async function keepTable(version, response) {
  if (!response.ok) return;
  try {
    localStorage[KEY] = await response.text();
    localStorage[`${KEY} of`] = JSON.stringify({ version: version.id, revision: response.headers.get("Sawbones-Revision") });
  } catch {
    localStorage.removeItem(KEY);
  }
}

// A change from another page outdates it at once, and a new one is drawn at the next pause.
export function keepTableCurrent(version) {
  tabs.addEventListener("news", ({ detail: { revision } }) => {
    const isCurrent = () => kept().revision === revision;
    if (isCurrent()) return;
    localStorage.removeItem(`${KEY} of`);
    clearTimeout(drawing);
    if (revision) drawing = later(() => isCurrent() || ask("/").then((response) => keepTable(version, response), () => {}), QUIET_MS);
  });
}
