import { byId, follow, notify, onCommand, post, showPage } from "./live.js";

const link = location.pathname.replace(/\/$/, "");
let answered;

follow(`${link}/events`, showPage);
onCommand(async (command) => {
  const revision = byId("page").dataset.revision;
  if (answered === revision) return;
  answered = revision;
  if (await post(`${link}/do`, { command, revision })) notify();
  else answered = null;
});
