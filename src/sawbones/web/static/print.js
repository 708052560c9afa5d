// For a page that stands alone, without the referee's script.
document.querySelector("[data-print]").addEventListener("click", () => print());
