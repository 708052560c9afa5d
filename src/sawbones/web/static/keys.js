// Single-key shortcuts, and the command box's history and completion.

const history = [];
let back = 0;

function complete(box) {
  const names = [...document.querySelectorAll(".creature .name")].map((name) => name.textContent);
  const [, before, word] = box.value.match(/^(.*?)(\S*)$/);
  const known = before ? names : box.dataset.verbs.split(" ");
  const matches = known.filter((each) => each.toLowerCase().startsWith(word.toLowerCase()));
  if (!word || !matches.length) return false;
  let shared = matches[0];
  while (!matches.every((each) => each.toLowerCase().startsWith(shared.toLowerCase()))) shared = shared.slice(0, -1);
  const finished = before + shared + (matches.length === 1 ? " " : "");
  if (finished.length <= box.value.length) return false;
  box.value = finished;
  return true;
}

function inCommandBox(event, box) {
  if (event.key === "Enter" && box.value) back = history.push(box.value);
  else if (event.key === "Escape") box.blur();
  else if (event.key === "Tab" && !event.shiftKey && complete(box)) event.preventDefault();
  else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    back = Math.max(0, Math.min(history.length, back + (event.key === "ArrowUp" ? -1 : 1)));
    box.value = history[back] ?? "";
    event.preventDefault();
  }
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.target.matches("#command input")) return inCommandBox(event, event.target);
    const busy = event.target.closest("input, select, textarea") || document.querySelector("dialog:modal");
    if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key.toLowerCase());
    if (control) {
      event.preventDefault();
      control.tagName === "INPUT" ? control.focus() : control.click();
    }
  });
}
