// What the referee's and the players' pages share: notices, the live connection, and turning taps into commands.
//
// A button or a form with data-command sends that command, with its data-fields. A form adds each box by its name:
// "a.b" is the field b within a, and a box named "command" picks the command. web/controls.py writes the attributes.

import { morph } from "./morph.js";

export const byId = (id) => document.getElementById(id);
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const DOUBLE_TAP_MS = 300;
let fading;

// A problem stays until the user next acts. Work that was already under way, such as a second tap, must not clear it.
let hasActed = true;
for (const type of ["click", "keydown", "input", "change", "submit", "paste", "drop"]) addEventListener(type, () => (hasActed = true), true);

export function notify(id, text, stays = false) {
  clearTimeout(fading);
  byId("said").hidden = id !== "said" || !text;
  if (id === "problem" || hasActed) byId("problem").hidden = id !== "problem" || !text;
  if (id === "problem" && text) hasActed = false;
  if (text) byId(id).textContent = text;
  if (id === "said" && !stays) fading = setTimeout(notify, 5000);
}

// For what the user asked for: the page is busy until it is shown.
let working = 0;
export async function busy(work) {
  working += 1;
  document.body.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    if (!--working) document.body.removeAttribute("aria-busy");
  }
}

export function showPage(html) {
  morph(byId("page"), parse(html).getElementById("page"));
}

let notAnswering;
export function showOffline(why) {
  notAnswering ??= byId("offline").textContent;
  byId("offline").textContent = why ?? notAnswering;
  byId("offline").hidden = false;
}

export function showOnline() {
  // A tap that was refused for the same reason is no longer news.
  if (byId("problem").textContent === byId("offline").textContent) byId("problem").hidden = true;
  byId("offline").hidden = true;
}

// A proxy answers for a Sawbones that it cannot reach, with a page of its own.
export function isFromSawbones({ ok, status, headers }) {
  const isOurs = status < 502 || status === 507; // the static site's, for a save that failed
  return ok || (isOurs && !headers.get("content-type")?.includes("html"));
}

// Gives the response, or shows why there is none.
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (!response || !isFromSawbones(response)) {
    showOffline();
    if (options?.method === "POST") notify("problem", "No answer came, so that may not have been done.");
    return null;
  }
  if (response.ok) return response;
  notify("problem", await response.text());
  return null;
}

export function post(url, body) {
  return request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

// A browser allows six connections to one server, so a tab that is out of sight gives up its own.
export function follow(url, onMessage) {
  let source, retry;
  const connect = () => {
    clearTimeout(retry);
    source?.close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onmessage = (event) => {
      showOnline();
      onMessage(event.data);
    };
    source.onerror = findOutWhy;
  };
  // An EventSource never says why it failed: the server may be away, or the link or the file may be no good.
  const findOutWhy = async () => {
    source.close();
    const response = await fetch(url).catch(() => null);
    if (response?.ok) response.body.cancel();
    else showOffline(await response?.text().catch(() => undefined));
    clearTimeout(retry);
    retry = setTimeout(connect, response?.ok ? 100 : 1500);
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", () => source?.close());
}

function put(fields, name, value, replaces) {
  const path = name.split(".");
  const last = path.pop();
  const holder = path.reduce((within, key) => (within[key] ??= {}), fields);
  holder[last] = Object.hasOwn(holder, last) && !replaces ? [holder[last], value].flat() : value;
}

function orderOf(control, submitter) {
  const fields = {};
  const add = (element) => {
    for (const [name, value] of Object.entries(JSON.parse(element?.dataset.fields ?? "{}"))) put(fields, name, value, true);
  };
  add(control);
  if (control.tagName === "FORM") {
    for (const [name, value] of new FormData(control)) put(fields, name, value);
    control.querySelectorAll(":checked").forEach(add);
    if (submitter?.name) put(fields, submitter.name, submitter.value, true);
    add(submitter);
  }
  if (control.closest("[data-several]")) {
    for (const box of control.closest("dialog").querySelectorAll("[data-joins] :checked")) put(fields, box.name, box.value);
  }
  const { command = control.dataset.command, ...rest } = fields;
  return { verb: command, fields: rest };
}

export function onCommand(send) {
  let lastTouch = -Infinity;
  // The second tap of a double tap would land on whatever the first one brought up.
  addEventListener("click", (event) => {
    if (!event.target.closest("button:not([data-repeats])")) return;
    const again = event.pointerType === "touch" && event.timeStamp - lastTouch < DOUBLE_TAP_MS && isNear(event);
    if (event.pointerType === "touch") [lastTouch, lastPlace] = [event.timeStamp, event];
    if (event.detail > 1 || again) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }, true);
  addEventListener("click", (event) => {
    const control = event.target.closest("button[data-command]");
    if (control) send(orderOf(control), control);
    if (event.target.closest("#problem, #said")) notify();
  });
  addEventListener("submit", (event) => {
    if (!event.target.dataset.command) return;
    event.preventDefault();
    send(orderOf(event.target, event.submitter), event.target);
  });
  addEventListener("change", (event) => {
    if (event.target.form?.hasAttribute("data-on-change")) event.target.form.requestSubmit();
  });
}

let lastPlace;
const isNear = (event) => Math.hypot(event.clientX - lastPlace.clientX, event.clientY - lastPlace.clientY) < 24;
