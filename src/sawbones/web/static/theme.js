// A plain script, so that the chosen theme is set before the first paint.
const root = document.documentElement;
root.dataset.theme = localStorage.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
addEventListener("click", (event) => {
  if (event.target.closest("[data-theme-switch]")) {
    localStorage.theme = root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  }
});
