// Links, pickers and the filter: each changes the URL, and the page is redrawn in place.

import { all, on, one } from "./dom.js";
import { address, refresh } from "./page.js";
import { toast } from "./toast.js";

const TYPING_MS = 120;
let typing;
let drawnQuery = location.search;

export function go(target) {
  const url = new URL(target, location.href);
  if (!isThisPage(url)) return location.assign(url);
  history.pushState(null, "", url);
  document.dispatchEvent(new Event("followed"));
  return arrive();
}

function arrive() {
  clearTimeout(typing);
  one("#filter").value = new URL(location.href).searchParams.get("q") ?? "";
  return refresh();
}

function isThisPage(url) {
  const project = one("#page").dataset.project;
  const isSamePath = url.origin === location.origin && url.pathname === location.pathname;
  return isSamePath && (url.searchParams.get("project") ?? project) === project;
}

// The second half of a double click would land on whatever the first has brought under the pointer.
function ignoreRepeat(event) {
  if (event.detail < 2 || !event.target.closest("a[href], button:not([data-zoom], #theme)")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreRepeat, { capture: true });

on("click", "a[href]", (link, event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || !isThisPage(new URL(link.href))) return;
  event.preventDefault();
  go(link.href);
});

on("change", "select[data-go]", (select) => go(select.value));

on("input", "#filter", (input) => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    history.replaceState(null, "", address({ q: input.value.trim() }));
    refresh();
  }, TYPING_MS);
});

on("click", "[data-copy]", async (button) => {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    toast(`Copied ${button.dataset.copy}`);
  } catch {
    toast("The browser would not copy it. It is selected, so copy it yourself.", { details: [`\`${button.dataset.copy}\``] });
    getSelection().selectAllChildren(one(".toast code"));
  }
});

addEventListener("popstate", arrive);

document.addEventListener("keydown", (event) => {
  if (one("dialog[open]") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") one(".drawer .close")?.click();
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    one("#filter").focus();
  }
});

document.addEventListener("drawn", () => {
  for (const select of all("select[data-go]")) {
    const index = one("[selected]", select)?.index ?? 0;
    if (select.selectedIndex !== index) select.selectedIndex = index;
  }
  // Where the columns are tabs, a new filter or milestone must not leave an empty one in front.
  if (drawnQuery !== location.search && one("#columns") && !one(".column:has(> :checked) .card")) {
    one(`#tab-${one("#columns").dataset.first}`).checked = true;
  }
  drawnQuery = location.search;
});
