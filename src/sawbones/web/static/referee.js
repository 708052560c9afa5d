// The referee's pages: sending commands, keeping the page current, and panels.

import "./fight.js";
import "./import.js";
import { restoreFocus } from "./focus.js";
import { listenForKeys } from "./keys.js";
import { busy, byId, follow, notify, onCommand, parse, post, request, showPage } from "./live.js";
import { morphChildren } from "./morph.js";
import { holdOrders, releaseOrders } from "./waiting.js";

const panel = byId("panel");
const shown = () => byId("page").dataset;
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const hasRoomBeside = matchMedia("(min-width: 1020px)");
const sending = new Set();
let queue = Promise.resolve();
// The revisions that this tab's own commands led to. A tap made while one was on its way is not stale for that.
const ledTo = new Map();

// One thing at a time, so that an older page never overwrites a newer one.
const inTurn = (work) => (queue = queue.then(work).catch(reportError));
const busyWith = (work) => busy(() => inTurn(work));

export async function refresh() {
  const response = await request(location.href);
  if (!response) return;
  const switched = response.headers.get("Sawbones-Campaign") !== shown().campaign;
  if (switched) {
    panel.close();
    // What was half typed was meant for the other campaign.
    for (const form of byId("page").querySelectorAll("form")) HTMLFormElement.prototype.reset.call(form);
  }
  if (switched && document.querySelector("[data-of-one-campaign]")) return location.replace("/");
  const html = await response.text();
  releaseOrders();
  showPage(html);
  holdOrders();
  showChances();
  dispatchEvent(new Event("refreshed"));
}

let chancesAsked = 0;
async function showChances() {
  const places = [...document.querySelectorAll(".chances")].slice(0, 60);
  if (!places.length) return;
  const healer = (place) => place.closest(".case").querySelector("[data-healer]")?.value ?? "";
  const pairs = places.map((place) => ["pair", `${place.dataset.patient}-${healer(place)}`]);
  const asked = ++chancesAsked;
  const found = await (await request(`/chances?${new URLSearchParams(pairs)}`))?.json();
  if (asked !== chancesAsked) return;
  places.forEach((place, at) => {
    for (const part of place.querySelectorAll("[data-part]")) part.textContent = found?.[at][part.dataset.part] ?? "";
  });
}

// Gives null if the panel is of another campaign than the page, where its number would be someone else's.
async function fetchPanel(link) {
  const { campaign } = shown();
  const response = await request(link);
  if (!response) return null;
  if (response.headers.get("Sawbones-Campaign") !== campaign) {
    await refresh();
    return null;
  }
  const { body } = parse(await response.text());
  Object.assign(panel.dataset, { link, campaign, revision: response.headers.get("Sawbones-Revision") });
  return body;
}

export async function openPanel(link) {
  const body = await fetchPanel(link);
  if (!body) return;
  notify();
  panel.replaceChildren(...body.childNodes);
  holdOrders();
  const isBeside = Boolean(panel.querySelector("[data-beside]") && byId("aside")) && hasRoomBeside.matches;
  if (panel.classList.contains("beside") !== isBeside) panel.close();
  panel.classList.toggle("beside", isBeside);
  if (!panel.open) isBeside ? panel.show() : panel.showModal();
  else if (!panel.contains(document.activeElement)) panel.querySelector("button").focus();
  panel.scrollTo(0, 0);
  // A modal covers everything outside it.
  panel.append(notices);
  if (hasKeyboard) panel.querySelector("[data-first]")?.focus();
}

async function redrawPanel() {
  if (!panel.open) return;
  const body = await fetchPanel(panel.dataset.link);
  if (!body) return panel.close();
  morphChildren(panel, body);
  holdOrders();
  panel.append(notices);
}

async function catchUp() {
  await refresh();
  await redrawPanel();
}

async function send(command, source, { campaign, revision }, isAnswer) {
  // An answer is for the question that was on the page, not for whichever comes next.
  while (!isAnswer && ledTo.has(revision)) revision = ledTo.get(revision);
  const response = await post("/do", { command, campaign, revision });
  if (!response) return catchUp().then(() => false);
  const { said, shown, revision: next } = await response.json();
  if (next !== revision) ledTo.set(revision, next);
  const typing = document.activeElement.closest("#command");
  await refresh();
  notify();
  const question = document.querySelector(".question");
  const stays = panel.open && source.closest("[data-stay]") && !question;
  if (source.id !== "command" && !stays && !source.querySelector("select")) source.reset?.();
  for (const box of source.querySelectorAll("[data-clears]")) box.value = "";
  if (source.querySelector("[data-clears]") && hasKeyboard) source.querySelector("[data-first]")?.focus();
  if (stays) await redrawPanel();
  else panel.close();
  const logShows = byId("latest") && !stays;
  // A torch that goes out in a long wait is not among the last lines, and its notice stays until it is tapped.
  const warns = said.some((line) => line.warns);
  const news = said.filter((line, at) => line.warns || at >= said.length - (hasKeyboard ? 4 : 2)).slice(-8);
  if (!logShows || shown || /^(undo|redo|cancel)/i.test(command.verb ?? command)) {
    notify("said", news.map((line) => line.text).join("\n"), warns || shown);
    byId("said").classList.toggle("shown", shown);
  }
  if (question && !typing && hasKeyboard) question.querySelector("[data-first]")?.focus({ preventScroll: true });
  restoreFocus();
  return true;
}

function enqueue(command, source) {
  const box = source.id === "command" && source.elements.command;
  const key = JSON.stringify(command);
  if (!box && sending.has(key)) return;
  const drawnFrom = { ...source.closest("[data-revision]").dataset };
  const isAnswer = Boolean(source.closest(".question"));
  if (box) box.value = "";
  sending.add(key);
  busyWith(async () => {
    try {
      const isDone = await send(command, source, drawnFrom, isAnswer);
      if (!isDone && box && !box.value && drawnFrom.campaign === shown().campaign) box.value = command;
    } finally {
      sending.delete(key);
    }
  });
}

onCommand(enqueue);
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id !== "command") return;
  event.preventDefault();
  const typed = form.elements.command.value.trim();
  if (/^help$/i.test(typed)) busyWith(() => openPanel("/panel/help").then(() => form.reset()));
  else enqueue(typed, form);
});

// A form that leads to another page. If it is refused, this one stays, with what was typed.
addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-redirects")) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  const body = new FormData(form, event.submitter);
  busyWith(async () => {
    const response = await request(form.getAttribute("action"), { method: "POST", body });
    if (response) location.href = response.url;
    else sending.delete(form);
  });
});

const notices = document.querySelector(".notices");
panel.addEventListener("close", () => {
  if (panel.open) return;
  document.body.append(notices);
  restoreFocus();
});
// The browser does these only for a modal.
addEventListener("keydown", ({ key }) => key === "Escape" && panel.matches(".beside") && !document.querySelector(":popover-open") && panel.close());
hasRoomBeside.addEventListener("change", () => panel.matches(".beside") && panel.close());
// A finger cannot hover, so a tap on a disabled button says why it is.
addEventListener("pointerup", ({ target }) => {
  const reason = target.closest("[data-held]") ? "First answer the question, or cancel it." : target.closest("button:disabled")?.title;
  if (reason) notify("said", reason);
});
addEventListener("click", (event) => {
  const opener = event.target.closest("[data-panel]");
  const [{ campaign }, link] = [shown(), opener?.dataset.panel];
  if (opener) busyWith(() => campaign === shown().campaign && openPanel(link));
  if (event.target.closest("button.choice")) event.target.closest(":popover-open")?.hidePopover();
  if (event.target.closest("[data-print]")) print();
  const box = panel.getBoundingClientRect();
  const outside = event.clientX < box.left || event.clientX > box.right || event.clientY < box.top || event.clientY > box.bottom;
  if (event.target.closest("[data-close]") || (event.target === panel && outside && event.detail === 1)) panel.close();
});
addEventListener("change", (event) => event.target.matches("[data-healer]") && showChances());

// The key is in a cookie now, and the address bar may be on a shared screen.
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
// Another page links here, since only the table has what the dungeon's panels need.
if (new URLSearchParams(location.search).get("open") === "dungeon") {
  history.replaceState(null, "", location.pathname);
  busyWith(() => openPanel("/panel/kit/dungeon?kept=1"));
}
follow("/events", (latest) => inTurn(() => latest !== shown().revision && catchUp()));
listenForKeys();
holdOrders();
showChances();
