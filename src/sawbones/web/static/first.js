// The chance of death beside each rule, the keys in the help panel, and keeping the example's control in view.

import { byId } from "./live.js";

const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

// One at a time, so that on the static site a tap never waits behind more than one rule.
let isAsking = false;
async function showDeadliness() {
  if (isAsking) return;
  isAsking = true;
  for (let place; (place = document.querySelector(":is(#page, #panel[open]) [data-deadliness]:empty")); ) {
    const response = await fetch(`/deadliness?${place.dataset.deadliness}`).catch(() => null);
    if (!response) break;
    const { share, aided, alone } = response.ok ? await response.json() : {};
    if (!aided) {
      place.replaceChildren(element("small", "No exact odds"));
      continue;
    }
    place.style.setProperty("--share", `${100 * share}%`);
    place.replaceChildren(element("b", aided), " ", element("span", "die"), element("i", ""), " ", element("small", `${alone} with no aid`));
  }
  isAsking = false;
}

// Only when the prompt changes, or it would take the page away from whoever is looking round.
let lastMeant;
function showMeant() {
  const meant = document.querySelector("#guide [data-meant]")?.dataset.meant;
  if (meant && meant !== lastMeant) document.querySelector(meant)?.scrollIntoView({ block: "center" });
  lastMeant = meant;
}

function listKeys(list) {
  const keyed = [...document.querySelectorAll("[data-key]")];
  const named = new Map(keyed.map((each) => [each.dataset.key, each.ariaLabel ?? each.textContent]));
  list.replaceChildren(...[...named].flatMap(([key, name]) => {
    const term = element("dt", "");
    term.append(element("kbd", key.toUpperCase()));
    return [term, element("dd", name)];
  }));
}

const afterDrawing = () => requestAnimationFrame(() => setTimeout(() => (showMeant(), showDeadliness())));
addEventListener("refreshed", afterDrawing);
addEventListener("toggle", ({ target }) => target.id === "help-keys" && listKeys(target.querySelector("dl")), true);
new MutationObserver(afterDrawing).observe(byId("panel"), { childList: true, subtree: true });
afterDrawing();
