// A classic script, so that a chosen theme is set before the first paint.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem('skald/theme') ?? '""');
} catch {
  // With storage blocked, the system's theme is used.
}
