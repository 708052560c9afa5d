// Copies a link at a tap, since selecting a long one is hard on a phone.

const [box, button] = [document.getElementById("link"), document.getElementById("copy")];
button?.addEventListener("click", async () => {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    button.textContent = "Copied";
  } catch {
    // A page without https has no clipboard.
    button.textContent = "Selected: now copy it";
  }
});
