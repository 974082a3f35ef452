// The one message at the foot of the page.

import { make, one } from "./dom.js";

const BRIEF_MS = 3000;
const LONG_MS = 30_000;
let timer;
let focusedBefore = null;

document.addEventListener("focusin", ({ target }) => target.closest("#toasts") || (focusedBefore = target));

/** A message that has the focus hands it back. */
function close() {
  if (one("#toasts").contains(document.activeElement)) focusedBefore?.focus({ preventScroll: true });
  one("#toasts").replaceChildren();
}

/** One with details or an Undo stays longer, and none goes while it is pointed at or has the focus. */
export function toast(headline, { details = [], undo, refused = false } = {}) {
  const undoOnce = () => {
    close();
    undo();
  };
  const header = make(
    "header",
    {},
    make("b", {}, headline),
    undo && make("button", { className: "undo", title: "Ctrl+Z", onclick: undoOnce }, "Undo"),
    make("button", { className: "quiet", ariaLabel: "Close the message", onclick: close }, "✕"),
  );
  const paragraphs = details.flatMap((detail) => (typeof detail === "string" ? detail.split("\n").map(worded) : detail));
  const box = make("div", { className: refused ? "toast refused" : "toast" }, header, ...paragraphs);
  one("#toasts").replaceChildren(box);
  clearInterval(timer);
  timer = setInterval(() => box.matches(":hover, :focus-within") || box.remove(), undo || details.length ? LONG_MS : BRIEF_MS);
  return box;
}

/** A line of a message, with its `commands` as code. An indented line is evidence. */
export function worded(line) {
  const parts = line.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part));
  return make(line.startsWith("  ") ? "small" : "p", {}, ...parts);
}

export const refusal = (headline, answer) => toast(headline, { details: [answer.error], refused: true });

document.addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  // In a box with text, the keys undo typing. The box that adds cards is empty after each one.
  const box = event.target.closest("textarea, input:not([type=checkbox])");
  const button = one(".toast .undo");
  if (!isUndo || !button || (box && (box.value || !box.closest(".ask")))) return;
  event.preventDefault();
  button.click();
});
