// The monkey's hands and eyes, as one object that test_monkey.py evaluates in the page.
{
  // `chances` are the seeded random numbers to use, and `among` narrows the choice.
  // Gives what was tapped, and the creatures that the page named by it.
  tap(chances, among) {
    const pick = (things) => things[Math.floor(chances.pop() * things.length)];
    const texts = ["1", "3", "7", "1d6", "2 turns", "Ten Bears", "Secret door closes", "hp 6", "+1 sword", "<b>\"'", "-1", "", "goblin"];
    const within = document.querySelector("dialog[open]") ?? document;
    const usable = (control) => control.matches(among) && control.checkVisibility() && !control.disabled && !control.matches("[download], [target], [type=file], [data-print]");
    const all = [...within.querySelectorAll("button, summary, select, [type=checkbox], [type=radio], a[href^='/'], a[href^='?']")].filter(usable);
    // Creatures and their deeds are what matter most, and are few among the links and tools.
    const deeds = all.filter((control) => control.matches(".creature, .deed, .opponents *, .places *, .question *, .pad *, .wounds *, [data-several] *, [data-joins] *"));
    const control = pick(deeds.length && chances.pop() < 0.5 ? deeds : all);
    if (!control) return null;
    for (const box of control.form?.querySelectorAll("input:not([type]), [type=number]") ?? []) {
      if (chances.length > 2 && !box.value && (box.required || chances.pop() < 0.4)) box.value = pick(box.type === "number" ? texts.slice(0, 3) : texts);
    }
    const order = control.closest("[data-command]");
    const heading = control.closest(".case")?.querySelector("h3 button") ?? control.closest(".sheet")?.querySelector("h1").firstChild
      ?? control.closest("dialog:has(.pad)")?.querySelector("h2");
    const ticked = [...within.querySelectorAll("[data-joins] :checked")].map((box) => box.parentElement);
    const names = heading ? [heading, ...ticked].map((each) => each.textContent.trim()) : [];
    // What the monkey has typed or ticked may be wrong. A button that says the whole order, as it was drawn, may not.
    const isChanged = (box) => (box.matches("option") ? box.selected !== box.defaultSelected && (box.index > 0 || box.defaultSelected) : box.checked !== box.defaultChecked || box.value !== box.defaultValue && !box.matches("[type=checkbox], [type=radio]"));
    const boxes = (control.closest("[data-several]") ? within : control === order ? null : control.form)?.querySelectorAll("input, textarea, option") ?? [];
    const saysItAll = order && control.matches("button:is([data-command], [data-fields], [name])");
    const mustWork = Boolean(saysItAll) && ![...boxes].some(isChanged);
    const tapped = { label: control.textContent.trim().slice(0, 30), verb: order?.dataset.command, names, mustWork };
    this.listen();
    if (control.tagName === "SELECT") {
      control.value = pick([...control.options])?.value;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    } else control.click();
    return tapped;
  },

  // Keeps the refusal of a command in `window.refusal`. A stale tap is answered with 409, and is no fault of its button.
  listen() {
    if (window.refusal === undefined) {
      const send = window.fetch;
      window.fetch = async (link, options) => {
        const response = await send(link, options);
        if (response.status === 400 && String(link).endsWith("/do")) window.refusal = await response.clone().text();
        return response;
      };
    }
    window.refusal = "";
  },

  refusal() {
    return window.refusal ?? "";
  },

  // Gives where the page or its panel differs from a fresh load, or "" if they agree within ten seconds.
  async difference() {
    const plain = (element) => {
      const copy = element.cloneNode(true);
      copy.querySelector(".notices")?.remove();
      // A preview follows what is typed, which a fresh load does not have.
      for (const kept of copy.querySelectorAll("[data-keep], [data-understood]")) kept.replaceWith("kept");
      // The script disables these while a question waits.
      for (const held of copy.querySelectorAll("[data-held]")) for (const name of ["disabled", "data-held"]) held.removeAttribute(name);
      for (const details of copy.querySelectorAll("details")) details.open = false;
      const sorted = (each) => [...each.attributes].map(({ name, value }) => `${name}=${value}`).sort().join(" ");
      const spell = (node) => (node instanceof Element ? `<${node.localName} ${sorted(node)}>${[...node.childNodes].map(spell).join("")}</>` : node.nodeValue);
      return [...copy.childNodes].map(spell).join("").trim();
    };
    const fresh = async (link) => new DOMParser().parseFromString(await (await fetch(link)).text(), "text/html");
    const location = window.pageLocation ?? window.location;
    let found = "";
    for (let tries = 0; tries < 50; tries++) {
      const [page, panel] = ["page", "panel"].map((id) => document.getElementById(id));
      const pairs = [[(await fresh(location.href)).getElementById("page"), page]];
      if (panel?.open) pairs.push([(await fresh(panel.dataset.link)).body, panel]);
      const [wanted, shown] = pairs.filter(([copy]) => copy).map((pair) => pair.map(plain)).find(([a, b]) => a !== b) ?? [];
      if (wanted === undefined) return "";
      const at = Math.max(0, wanted.split("").findIndex((letter, place) => letter !== shown[place]) - 80);
      found = `${location.pathname}\nfresh: ${wanted.slice(at, at + 300)}\nshown: ${shown.slice(at, at + 300)}`;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    return found;
  },
}
