// The buttons and boxes that change the plan.

import { all, on, one, onPress } from "./dom.js";
import { edit } from "./edits.js";
import { keepingFocus, requestOf } from "./focus.js";
import { openForm } from "./forms.js";

const ticking = new Set();

onPress("[data-request]:not([data-form])", (button, event) => {
  // The next item takes the place of one that is settled, and must not get the second half of a double click.
  if (event.detail > 1 && requestOf(button).items) return;
  return keepingFocus(button, () => edit(requestOf(button)));
});

on("click", "[data-form]", openForm);

// The focus passes to the next row's button, so a key that is held down would remove row after row.
on("keydown", "[data-request]", (_, event) => event.repeat && event.key === "Enter" && event.preventDefault());

on("keydown", ".card, .plans > li, .drawer", (_, event) => {
  if (event.key !== "F2") return;
  one(".rename", event.target.closest(".card, .plans > li") ?? one(".drawer > header"))?.click();
});

on("change", "[data-tick]", async (box) => {
  ticking.add(box);
  await edit({ action: "tick", task: box.dataset.tick, done: box.checked });
  ticking.delete(box);
  showTicks();
});

function showTicks() {
  for (const box of all("[data-tick]")) if (!ticking.has(box)) box.checked = "done" in box.dataset;
}
document.addEventListener("drawn", showTicks);
