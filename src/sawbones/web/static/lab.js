// What the workshop and the odds page share: asking the server so that only the newest question gets its answer.

import { byId, parse, request } from "./live.js";
import { morphChildren } from "./morph.js";

const TYPING_MS = 120;

export const fieldsOf = (...forms) => new URLSearchParams(forms.flatMap((form) => [...new FormData(form)]));

export function trouble(text) {
  byId("trouble").textContent = text ?? "";
  byId("trouble").hidden = !text;
}

// Gives the response, or throws an error with the server's words.
export async function ask(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw options?.signal?.aborted ? error : new Error("Sawbones is not answering. Try again when it is running.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function askForPart(url, body, signal) {
  const html = await (await ask(url, { method: body ? "POST" : "GET", body, signal })).text();
  signal.throwIfAborted();
  return parse(html);
}

export function show(place, fresh) {
  morphChildren(place, fresh);
  place.classList.remove("old", "void");
}

// Each call withdraws the one before. The answers are dimmed meanwhile, and hidden if no new one comes.
export function newestOnly(work) {
  let controller, timer;
  return (typing) => {
    controller?.abort();
    clearTimeout(timer);
    const { signal } = (controller = new AbortController());
    for (const each of document.querySelectorAll(".answer:not(#result)")) each.classList.add("old");
    byId("answers").setAttribute("aria-busy", "true");
    const earlier = byId("trouble").textContent;
    timer = setTimeout(async () => {
      let problem;
      await work(signal).catch((error) => (problem = error.message));
      if (signal.aborted) return;
      // A message that came meanwhile is about something else, such as a run that was refused.
      if (problem || byId("trouble").textContent === earlier) trouble(problem);
      for (const each of document.querySelectorAll(".answer.old")) each.classList.add("void");
      byId("answers").removeAttribute("aria-busy");
    }, typing ? TYPING_MS : 0);
  };
}

export async function textOfFile(input) {
  const body = new FormData();
  body.append("file", input.files[0]);
  input.value = "";
  return (await (await request("/workshop/text", { method: "POST", body }))?.json())?.text;
}
