// While a question waits, every other order would be refused, so whatever sends one is disabled.

const SENDERS = "button[data-command], .deed, form[data-command] button:not([type=button]), form[data-on-change] :is(input, select)";
const STILL_WORK = ".question *, [data-command=undo]";

export function holdOrders() {
  if (!document.querySelector(".question")) return;
  for (const control of document.querySelectorAll(`:is(${SENDERS}):enabled:not(${STILL_WORK})`)) {
    control.disabled = true;
    control.dataset.held = "";
  }
}

export function releaseOrders() {
  for (const control of document.querySelectorAll("[data-held]")) {
    control.disabled = false;
    delete control.dataset.held;
  }
}
