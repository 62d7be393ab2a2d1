// A classic script, run before the first paint so that no page flashes in the wrong theme.
try {
  const stored = JSON.parse(localStorage.getItem("freecell:settings") ?? "null");
  document.documentElement.dataset.theme = stored?.value.theme ?? "system";
} catch {
  // Storage is blocked: the system's theme stays.
}
