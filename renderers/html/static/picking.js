// The notes that are ticked. A tick outlasts a search that hides its note.

import { all, on, one } from "./dom.js";

export const picked = new Set();
export const counted = (number) => (number === 1 ? "1 note" : `${number} notes`);
const idOf = (box) => box.closest("[data-id]").dataset.id;
let shownList;

function show() {
  const boxes = all(".pick");
  for (const box of boxes) box.checked = picked.has(idOf(box));
  const seen = all(".pick:checked").length;
  const hidden = picked.size > seen ? ` (${picked.size - seen} not shown)` : "";
  const verb = one("#restore-picked") ? "Restore" : "Dismiss";
  one("#bulk button").textContent = picked.size ? `${verb} ${counted(picked.size)}${hidden}` : "";
  Object.assign(one("#pick-all"), { checked: seen > 0 && seen === boxes.length, indeterminate: seen > 0 && seen < boxes.length });
}

function pick(boxes, wanted) {
  for (const id of boxes.map(idOf)) wanted ? picked.add(id) : picked.delete(id);
  show();
}

on("change", ".pick", (box) => pick([box], box.checked));
on("change", "#pick-all", ({ checked }) => pick(all(".pick"), checked));

document.addEventListener("drawn", () => {
  if (!one("#bulk")) return;
  const [list, ids] = [one("#bulk").dataset.show, all(".pick").map(idOf)];
  const isSearch = list === shownList && new URL(location.href).searchParams.has("q");
  if (!isSearch) for (const id of picked) if (!ids.includes(id)) picked.delete(id);
  shownList = list;
  show();
});
