// A classic script, run before the first paint so that no page flashes in the wrong theme or layout.
try {
  const stored = JSON.parse(localStorage.getItem("freecell:settings") ?? "null")?.value ?? {};
  const root = document.documentElement;
  root.dataset.theme = stored.theme ?? "system";
  root.classList.toggle("left-handed", Boolean(stored.leftHanded));
  root.classList.toggle("clock-hidden", Boolean(stored.hideClock));
} catch {
  // Storage is blocked: the defaults stay.
}
