// After an Undo, what has come back is brought into sight and gets the focus.

import { all, one, showCard } from "./dom.js";

const CONTROLS = "a[href], button:enabled, textarea";

/** How each card stands, by its id. */
function cardsNow() {
  const standing = (card, place) => ({ column: card.closest(".column"), title: one("h3", card).textContent, place, text: card.textContent });
  return new Map(all(".card").map((card, place) => [card.dataset.phase, standing(card, place)]));
}

/** Give the focus to the first control that can take it, in the first of these elements that has one. */
export function focusWithin(...elements) {
  const control = elements.flatMap((element) => (element ? all(CONTROLS, element) : [])).find((it) => it.checkVisibility());
  control?.focus();
}

/** Call this before an undo, and its result once the page is redrawn. The edit was about a `card` or `items`. */
export function watchUndo({ formerly: card, about: items = [] }) {
  const before = cardsNow();
  return () => {
    // A box that is being typed in, and the drawer, keep the focus.
    if (one(".drawer") || document.activeElement.closest(".ask, .composer")) return;
    const after = cardsNow();
    const differingIn = (...aspects) => [...after].find(([id, now]) => aspects.some((it) => before.get(id)?.[it] !== now[it]))?.[0];
    if (showCard(card) || showCard(differingIn("column", "title"))) return;
    const [, emptied] = [...before].find(([id]) => !after.has(id)) ?? [];
    if (!emptied && showCard(differingIn("text") ?? differingIn("place"))) return;
    if (emptied) one("input", emptied.column).checked = true;
    const rows = items.map((id) => one(`#item-${CSS.escape(id)} .row`));
    if (rows.some(Boolean) || document.activeElement === document.body) focusWithin(...rows, emptied?.column, one("#edits"), one("#main"));
  };
}
