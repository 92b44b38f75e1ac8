// Fills embed/frame.html, the page for an iframe, with the element that its address describes.

const OPTIONS = ["model", "slots", "view", "step", "theme", "readonly"];

function show(): void {
  // Links are percent-encoded, not form-encoded, so a plus sign is itself.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const playground = document.createElement("quadrinity-playground");
  playground.textContent = fields.get("code") ?? "# The address of this frame has no #code= in it.";
  for (const [name, value] of fields) {
    if (OPTIONS.includes(name)) playground.setAttribute(name, value);
  }
  playground.setAttribute("height", "100dvh");
  playground.toggleAttribute("autorun", true);
  document.body.replaceChildren(playground);
}

show();
addEventListener("hashchange", show);

export {};
