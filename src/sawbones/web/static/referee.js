// The referee's pages: sending commands, keeping the page current, and panels.

import "./import.js";
import { listenForKeys } from "./keys.js";
import { byId, follow, notify, onCommand, parse, post, request, showPage } from "./live.js";
import { morphChildren } from "./morph.js";

const panel = byId("panel");
const revision = () => byId("page").dataset.revision;
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const sending = new Set();
let queue = Promise.resolve();
let panelLink;

// One thing at a time, so that an older page never overwrites a newer one.
const inTurn = (work) => (queue = queue.then(work).catch(console.error));

export async function refresh() {
  const response = await request(location.href);
  if (!response) return;
  showPage(await response.text());
  showChances();
  dispatchEvent(new Event("refreshed"));
}

let chancesAsked = 0;
async function showChances() {
  const places = [...document.querySelectorAll(".chances")].slice(0, 60);
  if (!places.length) return;
  const healer = (place) => place.parentElement.querySelector("[data-healer]")?.value.slice(1) ?? "";
  const pairs = places.map((place) => ["pair", `${place.dataset.patient}-${healer(place)}`]);
  const asked = ++chancesAsked;
  const found = await (await request(`/chances?${new URLSearchParams(pairs)}`))?.json();
  if (asked === chancesAsked) places.forEach((place, at) => (place.textContent = found?.[at] ?? ""));
}

export async function openPanel(link) {
  const response = await request(link);
  if (!response) return;
  panelLink = link;
  notify();
  panel.replaceChildren(...parse(await response.text()).body.childNodes);
  if (!panel.open) panel.showModal();
  // A modal covers everything outside it.
  panel.append(notices);
  if (hasKeyboard) panel.querySelector("[data-first]")?.focus();
}

async function redrawPanel() {
  const response = await request(panelLink);
  if (!response) return;
  morphChildren(panel, parse(await response.text()).body);
  panel.append(notices);
}

async function send(command, source, seen) {
  const response = await post("/do", { command, revision: seen ?? revision() });
  const said = (await response?.json())?.said;
  const typing = document.activeElement.closest("#command");
  await refresh();
  if (!response) return;
  notify();
  const question = document.querySelector(".question");
  const stays = panel.open && source.closest("[data-stay]") && !question;
  if (source.hasAttribute("data-clears") || (source.id !== "command" && !stays && !source.querySelector("select"))) source.reset?.();
  if (source.hasAttribute("data-clears") && hasKeyboard) source.querySelector("[data-first]")?.focus();
  if (stays) await redrawPanel();
  else panel.close();
  if (source.dataset.thenGo && !question) location.href = source.dataset.thenGo;
  const log = byId("log")?.getBoundingClientRect();
  const logShows = log && !stays && log.top < innerHeight - 150 && log.top > 0;
  if (!logShows || /^(help|undo|redo|cancel)/i.test(command)) notify("said", said.slice(hasKeyboard ? -4 : -2).join("\n"));
  if (question && !typing && hasKeyboard) question.querySelector("[data-first]")?.focus({ preventScroll: true });
  return true;
}

onCommand((command, source) => {
  if (/^help$/i.test(command)) return openPanel("/panel/help").then(() => source.reset());
  const box = source.id === "command" && source.elements.command;
  if (!box && sending.has(command)) return;
  // An answer is for the question that was on the page, not for whichever comes next.
  const seen = source.closest(".question") || !sending.size ? revision() : undefined;
  if (box) box.value = "";
  sending.add(command);
  document.body.setAttribute("aria-busy", "true");
  inTurn(async () => {
    try {
      if (!(await send(command, source, seen)) && box && !box.value) box.value = command;
    } finally {
      sending.delete(command);
      if (!sending.size) document.body.removeAttribute("aria-busy");
    }
  });
});

const notices = document.querySelector(".notices");
panel.addEventListener("close", () => panel.open || document.body.append(notices));
addEventListener("click", (event) => {
  const opener = event.target.closest("[data-panel]");
  if (opener) inTurn(() => openPanel(opener.dataset.panel));
  if (event.target.closest("[data-print]")) print();
  const box = panel.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (event.target.closest("[data-close]") || (event.target === panel && outside && event.detail === 1)) panel.close();
});
addEventListener("change", (event) => event.target.matches("[data-healer]") && showChances());

// The key is in a cookie now, and the address bar may be on a shared screen.
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
follow("/events", (latest) => inTurn(() => latest !== revision() && refresh()));
listenForKeys();
showChances();
