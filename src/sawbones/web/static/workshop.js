// The workshop: the text is the rule. The server reads it as it changes, and this browser keeps it until it is saved.

import * as builder from "./builder.js";
import { Draft, allDrafts } from "./drafts.js";
import { ask, askForPart, fieldsOf, newestOnly, show } from "./lab.js";
import { byId, notify, post, request } from "./live.js";
import { copyPost } from "./post.js";
import { refresh } from "./referee.js";
import { forgetTrial } from "./trial.js";

const form = byId("draft");
const { text, name, view } = form.elements;
const INDENT = "    ";
const NEW = new URL(byId("new").href).searchParams.get("rule");
let { source, origin, version } = form.dataset;
let [saved, savedVersion] = [text.value, version];
let mistake;
let built = text.value; // the text that the builder's form stands for
let query = new URLSearchParams(location.search);
const draft = new Draft(showDrafts);

const link = (rule, more) => `/workshop?${new URLSearchParams({ rule, ...more })}`;
const isOffered = (rule) => [...byId("source").options].some((option) => option.value === rule);
const isOfThisText = (each) => each.source === source && each.origin === origin;
// What a side plays can become another rule altogether, so a draft of it stands alone after that.
const followsSide = (each) => each.source.startsWith("side:");

const isSaved = () => text.value === saved && !builder.misfilled();

function linkToDraft(each) {
  const stands = followsSide(each) ? isOfThisText(each) : isOffered(each.source) || each.source.startsWith(NEW);
  return link(stands ? each.source : NEW, { draft: each.id });
}

function keepDraft() {
  // A form with a mistake in it has no text yet.
  const design = builder.misfilled() && builder.design();
  if (isSaved()) draft.discard();
  else draft.keep({ source, origin, version, text: text.value, name: name.value, design });
  showDrafts();
}

function showDrafts() {
  // The address names the rule and this tab's draft, since either may change elsewhere while this page is open.
  if (!query.has("rule") && !query.has("rule0")) query.set("rule", source);
  if (draft.id) query.set("draft", draft.id);
  else query.delete("draft");
  if (location.search !== `?${query}`) history.replaceState(null, "", `/workshop?${query}`);
  byId("unsaved").hidden = isSaved();
  const others = allDrafts().filter((each) => each.id !== draft.id);
  byId("other-drafts").hidden = !others.length;
  byId("other-drafts").firstElementChild.replaceChildren(...others.map((each) => {
    const when = each.at ? `, ${new Date(each.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}` : "";
    return Object.assign(document.createElement("a"), { href: linkToDraft(each), textContent: each.name + when });
  }));
}

function numberLines() {
  const lines = text.value.split("\n");
  const at = Math.min(Number(mistake?.line ?? 0), lines.length) - 1;
  const copy = (line, place) => Object.assign(document.createElement(place === at ? "mark" : "span"), { textContent: line });
  byId("gutter").replaceChildren(...lines.map(copy));
}

const update = newestOnly(async (signal) => {
  const asked = fieldsOf(form);
  if (built !== text.value) {
    asked.set("redraw", "yes");
    built = undefined;
    builder.hold();
  }
  const read = await askForPart("/workshop/check", asked, signal);
  if (asked.has("redraw")) {
    built = text.value;
    builder.showDesign(read.getElementById("design"));
    keepDraft();
  }
  mistake = read.querySelector("[data-line]")?.dataset;
  show(byId("verdict"), read.getElementById("verdict"));
  numberLines();
  const held = Boolean(mistake || builder.misfilled());
  for (const id of ["settings", "words", "odds", "trial"]) byId(id).inert = held;
  byId("held").hidden = !held;
  if (held) return;
  for (const id of ["settings", "words"]) show(byId(id), read.getElementById(id));
  for (const box of byId("settings").querySelectorAll("input, textarea")) {
    if (box !== document.activeElement && !changes && box.validity.valid) box.value = box.defaultValue;
  }
  show(byId("odds"), (await askForPart("/workshop/odds", fieldsOf(form, byId("ask")), signal)).body);
  byId("glance").textContent = byId("odds").querySelector("[data-glance]").dataset.glance;
});

function edited(typing) {
  byId("conflict").hidden = true;
  forgetTrial();
  numberLines();
  update(typing);
  keepDraft();
}

function showView() {
  for (const pane of form.querySelectorAll("[data-view]")) pane.hidden = pane.dataset.view !== view.value;
}

function jump() {
  view.value = "text";
  showView();
  const lines = text.value.split("\n");
  const start = lines.slice(0, mistake.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const caret = start + (mistake.column - 1);
  text.focus();
  text.setSelectionRange(caret, caret + text.value.slice(caret).match(/^\w*/)[0].length);
  byId("gutter").querySelector("mark").scrollIntoView({ block: "center" });
}

// One at a time, each on the text that the last one left. Saving waits its turn too.
let queue = Promise.resolve();
let changes = 0;
const inTurn = (work) => (queue = queue.then(work).catch(reportError));

const building = builder.startBuilder(inTurn, (written) => {
  if (written) built = text.value = written;
  edited();
});

const refusedBoxes = () => [...byId("settings").querySelectorAll(":invalid")];
const forgetRefusals = () => refusedBoxes().forEach((box) => box.setCustomValidity(""));

// A refused value stays in its box, marked, and nothing is saved until it is mended.
function change(box) {
  const asked = { ...box.dataset, value: box.value };
  changes += 1;
  byId("answers").setAttribute("aria-busy", "true");
  inTurn(async () => {
    let problem = "";
    try {
      text.value = await changedText(asked);
    } catch (error) {
      problem = error.message;
    }
    changes -= 1;
    box.setCustomValidity(problem);
    notify("problem", problem);
    edited();
  });
}

async function changedText(asked) {
  for (;;) {
    const before = text.value;
    const body = JSON.stringify({ ...asked, text: before });
    const response = await ask("/workshop/change", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const answer = await response.json();
    if (before === text.value) return answer.text;
  }
}

function unlessRefused(notDone, work) {
  building.flush();
  inTurn(() => {
    const [box] = refusedBoxes();
    if (!box && !builder.misfilled()) return work();
    view.value = box ? "form" : "build";
    showView();
    if (box) box.focus();
    else builder.showMistake();
    notify("problem", `${notDone} ${box?.validationMessage ?? builder.misfilled().problem}`);
  });
}

async function keep(side, confirmedVersion) {
  const sent = text.value;
  const replaces = confirmedVersion ?? (name.value.trim().toLowerCase() === source ? version : "");
  const keeping = { text: sent, name: name.value, source, side, replaces, confirmed: Boolean(confirmedVersion) };
  const answer = await (await post("/workshop/keep", keeping))?.json();
  byId("conflict").hidden = !answer?.conflict;
  if (!answer) return;
  if (answer.conflict) {
    byId("conflict").firstElementChild.textContent = answer.conflict;
    byId("replace").onclick = () => unlessRefused("Not saved.", () => keep(side, answer.version));
    return;
  }
  if (answer.name) {
    source = name.value = name.defaultValue = answer.name;
    origin = version = savedVersion = answer.version;
    [saved, query] = [sent, new URLSearchParams()];
    builder.tell();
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
text.addEventListener("input", () => {
  forgetRefusals();
  edited(true);
});
name.addEventListener("input", () => edited(true));
byId("ask").addEventListener("input", () => {
  forgetTrial();
  update(true);
});
for (const each of [form, byId("ask")]) each.addEventListener("submit", (event) => event.preventDefault());

// The parts outside the draft are drawn again after a command, so these listen from above.
addEventListener("change", async ({ target }) => {
  if (target.dataset.what) change(target);
  else if (target.name === "view") {
    localStorage.workshopTab = view.value;
    showView();
  } else if (target.id === "source") location.href = link(target.value);
  else if (target.id === "rule-file" && target.files.length) {
    byId("other-files").hidePopover();
    await openFile(target.files[0]);
    target.value = "";
  }
});

// A file can be downloaded with its mistake, but a sheet or a link, which has a tab of its own, cannot be made.
function sendAway({ send, target }) {
  if (target && mistake) notify("problem", "Mend the rule’s mistake first.");
  else Object.assign(form, { action: send, target }).submit();
}

// A post's rule is offered on a page of its own, and any draft waits here.
async function openFile(file) {
  const body = new FormData();
  body.append("file", file);
  const opened = await (await request("/workshop/text", { method: "POST", body }))?.json();
  if (opened?.go) location.href = opened.go;
  if (opened?.text === undefined || (!isSaved() && !confirm("Replace your unsaved draft with this file?"))) return;
  [text.value, name.value, version] = [opened.text, file.name.replace(/\.[^.]*$/, ""), ""];
  edited();
}

addEventListener("paste", (event) => {
  const pasted = event.clipboardData.getData("text/plain");
  if (!/(Begin|End)SawbonesRule/.test(pasted)) return;
  event.preventDefault();
  openFile(new File([pasted], "That"));
});
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
addEventListener("click", (event) => {
  const target = event.target.closest("button") ?? event.target;
  if (target.id === "jump") jump();
  else if (target.id === "save") unlessRefused("Not saved.", () => keep(""));
  else if (target.id === "use") unlessRefused("Not in use.", () => keep(byId("side").value));
  else if (target.id === "discard" && confirm("Throw away your changes to this rule?")) {
    [text.value, name.value, version] = [saved, name.defaultValue, savedVersion];
    built = undefined;
    builder.tell();
    forgetRefusals();
    edited();
  } else if (target.dataset.post) unlessRefused("Mend this first.", () => copyPost(target));
  else if (target.dataset.send) {
    unlessRefused("Mend this first.", () => sendAway(target.dataset));
  }
});

function draftToResume(drafts) {
  const isAskedForAfresh = source.startsWith(NEW) && query.has("rule");
  if (!query.has("draft")) return isAskedForAfresh ? undefined : drafts.find(isOfThisText);
  const named = drafts.find((each) => each.id === query.get("draft"));
  return named && (source === NEW || !followsSide(named) || isOfThisText(named)) ? named : undefined;
}

const [latest] = allDrafts();
if (!query.has("rule") && !query.has("rule0") && latest && !followsSide(latest) && !isOfThisText(latest)) {
  location.replace(linkToDraft(latest));
} else {
  const resumed = draftToResume(allDrafts());
  if (resumed) {
    [text.value, name.value, version] = [resumed.text, resumed.name, resumed.version];
    if (resumed.design) built = text.value;
    draft.resume(resumed.id);
    builder.tell(resumed.note);
  }
  // Only one who has asked for the code or the plain words gets them first.
  const chosen = ["text", "words"].find((each) => each === localStorage.workshopTab);
  const usual = form.dataset.sort !== "rule" && source.startsWith(NEW) ? "text" : "form";
  view.value = resumed?.design ? "build" : (chosen ?? (builder.canBuild() ? "build" : usual));
  showView();
  numberLines();
  showDrafts();
  if (resumed?.design) building.resume(resumed.design);
  else update();
}
