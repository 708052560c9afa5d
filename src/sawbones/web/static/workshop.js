// The workshop: the text is the rule. The server reads it as it changes, and this browser keeps it until it is saved.

import { askForPart, fieldsOf, newestOnly, show, textOfFile } from "./lab.js";
import { byId, notify, post } from "./live.js";
import { refresh } from "./referee.js";

const form = byId("draft");
const { text, name, view } = form.elements;
const INDENT = "    ";
let { source, version } = form.dataset;
let saved = text.value;
let mistake;

const draftKey = (rule = source) => `draft:${rule}`;
const link = (rule) => `/workshop?${new URLSearchParams({ rule })}`;

function keepDraft() {
  const unsaved = text.value !== saved;
  if (unsaved) localStorage[draftKey()] = JSON.stringify({ text: text.value, name: name.value, version });
  else localStorage.removeItem(draftKey());
  localStorage.lastRule = source;
  byId("unsaved").hidden = !unsaved;
  markDrafts();
}

function markDrafts() {
  for (const option of byId("source").options) {
    option.text = option.text.replace(/ \(draft\)$/, "") + (draftKey(option.value) in localStorage ? " (draft)" : "");
  }
}

function numberLines() {
  const numbers = text.value.split("\n").map((_, at) => at + 1);
  const at = Math.min(Number(mistake?.line ?? 0), numbers.length);
  const marked = Object.assign(document.createElement("mark"), { textContent: at ? `${at}\n` : "" });
  const lines = (some) => some.map((each) => `${each}\n`).join("");
  byId("gutter").replaceChildren(lines(numbers.slice(0, Math.max(0, at - 1))), marked, lines(numbers.slice(at)));
  byId("gutter").scrollTop = text.scrollTop;
}

const update = newestOnly(async (signal) => {
  const read = await askForPart("/workshop/check", fieldsOf(form), signal);
  mistake = read.querySelector("[data-line]")?.dataset;
  show(byId("verdict"), read.getElementById("verdict"));
  numberLines();
  for (const id of ["settings", "words", "odds"]) byId(id).inert = Boolean(mistake);
  byId("held").hidden = !mistake;
  if (mistake) return;
  for (const id of ["settings", "words"]) show(byId(id), read.getElementById(id));
  for (const box of byId("settings").querySelectorAll("input, textarea")) {
    if (box !== document.activeElement && !changes) box.value = box.defaultValue;
  }
  show(byId("odds"), (await askForPart("/workshop/odds", fieldsOf(form, byId("ask")), signal)).body);
  byId("glance").textContent = byId("odds").querySelector("[data-glance]").dataset.glance;
});

function edited(typing) {
  byId("conflict").hidden = true;
  numberLines();
  update(typing);
  keepDraft();
}

function showView() {
  for (const pane of form.querySelectorAll("[data-view]")) pane.hidden = pane.dataset.view !== view.value;
  localStorage.workshopView = view.value;
}

function jump() {
  view.value = "text";
  showView();
  const lines = text.value.split("\n");
  const start = lines.slice(0, mistake.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const caret = start + (mistake.column - 1);
  text.focus();
  text.setSelectionRange(caret, caret + text.value.slice(caret).match(/^\w*/)[0].length);
  text.scrollTop = (mistake.line - 0.5) * parseFloat(getComputedStyle(text).lineHeight) - text.clientHeight / 2;
}

// One at a time, each on the text that the last one left. Saving waits its turn too.
let queue = Promise.resolve();
let changes = 0;
const inTurn = (work) => (queue = queue.then(work).catch(console.error));

function change(box) {
  const asked = { ...box.dataset, value: box.value };
  changes += 1;
  byId("answers").setAttribute("aria-busy", "true");
  inTurn(async () => {
    let before, answer;
    do {
      before = text.value;
      answer = await (await post("/workshop/change", { ...asked, text: before }))?.json();
    } while (answer && before !== text.value);
    changes -= 1;
    if (answer) {
      text.value = answer.text;
      notify();
    } else if (box.tagName !== "SELECT") box.value = box.defaultValue;
    edited();
  });
}

async function keep(side, replaces = name.value.trim().toLowerCase() === source ? version : "") {
  const sent = text.value;
  const answer = await (await post("/workshop/keep", { text: sent, name: name.value, source, side, replaces }))?.json();
  byId("conflict").hidden = !answer?.conflict;
  if (!answer) return;
  if (answer.conflict) {
    byId("conflict").firstElementChild.textContent = answer.conflict;
    byId("replace").onclick = () => inTurn(() => keep(side, answer.version));
    return;
  }
  if (answer.name) {
    localStorage.removeItem(draftKey());
    [source, version, saved, name.value] = [answer.name, answer.version, sent, answer.name];
    history.replaceState(null, "", link(source));
    keepDraft();
  }
  await refresh();
  notify("said", answer.said);
}

// execCommand is the only way to type that keeps the browser's undo.
let tabLeaves = false;
text.addEventListener("keydown", (event) => {
  const line = text.value.slice(0, text.selectionStart).split("\n").pop();
  const plain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing;
  let typed;
  if (event.key === "Enter") typed = `\n${line.match(/^\s*/)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`;
  if (event.key === "Tab" && !tabLeaves && text.selectionStart === text.selectionEnd) typed = INDENT;
  tabLeaves = event.key === "Escape";
  if (plain && typed && document.execCommand("insertText", false, typed)) event.preventDefault();
});
text.addEventListener("focus", () => (tabLeaves = true));
text.addEventListener("click", () => (tabLeaves = false));
text.addEventListener("input", () => edited(true));
text.addEventListener("scroll", () => (byId("gutter").scrollTop = text.scrollTop));
name.addEventListener("input", () => edited(true));
byId("ask").addEventListener("input", () => update(true));
for (const each of [form, byId("ask")]) each.addEventListener("submit", (event) => event.preventDefault());

// The parts outside the draft are drawn again after a command, so these listen from above.
addEventListener("change", async ({ target }) => {
  if (target.dataset.what) change(target);
  else if (target.name === "view") showView();
  else if (target.id === "source") location.href = link(target.value);
  else if (target.id === "rule-file" && target.files.length) {
    const stem = target.files[0].name.replace(/\.[^.]*$/, "");
    const opened = await textOfFile(target);
    if (opened === undefined || (text.value !== saved && !confirm("Replace your unsaved draft with this file?"))) return;
    [text.value, name.value, version] = [opened, stem, ""];
    edited();
  }
});
addEventListener("click", ({ target }) => {
  if (target.id === "jump") jump();
  else if (target.id === "save") inTurn(() => keep(""));
  else if (target.id === "use") inTurn(() => keep(byId("side").value));
  else if (target.id === "discard" && confirm("Throw away your changes to this rule?")) {
    localStorage.removeItem(draftKey());
    location.href = link(source);
  } else if (target.dataset.send) {
    inTurn(() => Object.assign(form, { action: target.dataset.send, target: target.dataset.target ?? "" }).submit());
  }
});
addEventListener("refreshed", markDrafts);

const last = localStorage.lastRule;
const offered = [...byId("source").options].some((option) => option.value === last);
if (!new URLSearchParams(location.search).has("rule") && offered && last !== source && draftKey(last) in localStorage) {
  location.replace(link(last));
} else {
  // The address names the rule, since the party's own may change while this page is open.
  history.replaceState(null, "", link(source));
  const draft = JSON.parse(localStorage[draftKey()] ?? "null");
  if (draft) [text.value, name.value, version] = [draft.text, draft.name, draft.version];
  view.value = localStorage.workshopView ?? view.value;
  showView();
  edited();
}
