// Makes an element match a fresh copy in place, so that focus, scroll and half-typed text survive an update.

const keyOf = (node) => node.getAttribute?.("id") || "";

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  if (old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !(name === "open" && old.tagName === "DETAILS")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.tagName === "SELECT") morphSelect(old, fresh);
  else morphChildren(old, fresh);
}

// A choice that the referee made stands while it is still on offer, unless the server now suggests another.
function morphSelect(old, fresh) {
  const suggested = (select) => select.querySelector("[selected]")?.value;
  const [picked, before] = [old.value, suggested(old)];
  old.replaceChildren(...fresh.childNodes);
  const stands = before === suggested(old) && [...old.options].some((option) => option.value === picked);
  old.value = stands ? picked : (suggested(old) ?? old.options[0]?.value);
}

export function morphChildren(old, fresh) {
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  const keyed = new Map();
  for (const child of [...old.childNodes]) {
    if (keyOf(child) && !wanted.has(keyOf(child))) child.remove();
    else if (keyOf(child)) keyed.set(keyOf(child), child);
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const alike = next && !keyOf(next) && !keyOf(child) && next.nodeName === child.nodeName;
    const match = keyed.get(keyOf(child)) || (alike && next);
    if (!match) {
      old.insertBefore(child, next);
      continue;
    }
    // Moving an element blurs it, so clear what stands in its way instead.
    while (next && next !== match && !keyOf(next)) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
    if (match === next) next = next.nextSibling;
    else old.insertBefore(match, next);
    morph(match, child);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}
