// Carrying a card to another column, by mouse, by its grip on a touch screen, or by keyboard.

import { all, mark, on, one, showCard } from "./dom.js";
import { move } from "./moves.js";
import { hold, refresh } from "./page.js";
import { toast } from "./toast.js";

const SLACK_PX = 6;
const SPRING = { duration: 260, easing: "cubic-bezier(0.3, 1.3, 0.6, 1)" };
let pressed = null;
let carried = null;
let settling = false;

const say = (words) => (one("#spoken").textContent = words);

function pickUp(card, by) {
  const { revision, movable } = one("#columns").dataset;
  if (movable === undefined) return toast("This card cannot be moved", { details: [one("#moving").textContent.trim()] });
  const home = card.closest(".column");
  const refusing = card.dataset.refusing?.split(" ") ?? [];
  for (const column of all(".column")) {
    mark(column, "drop", column !== home && (refusing.includes(column.dataset.column) ? "refuses" : "accepts"));
  }
  carried = { card, by, home, over: home, revision };
  mark(card, "held", by);
  hold(true);
}

function carryOver(target) {
  carried.over = target ?? carried.home;
  for (const column of all(".column")) mark(column, "over", column === target);
}

/** A card that is refused, or put down where it was, springs back. */
async function putDown(cancelled = false) {
  const { card, home, over, revision } = carried;
  carried = null;
  settling = true;
  const asked = !cancelled && over !== home;
  const moved = asked && (await move(card.dataset.phase, over.dataset.column, revision));
  if (!moved && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await card.animate({ translate: [card.style.translate || "0", "0"] }, SPRING).finished;
  }
  hold(false);
  // A refusal may be the first news that the roadmap has changed.
  if (asked) await refresh();
  card.style.translate = "";
  mark(card, "held", false);
  for (const column of all(".column")) ["drop", "over"].forEach((name) => mark(column, name, false));
  if (moved) showCard(card.dataset.phase);
  settling = false;
}

on("pointerdown", ".card", (card, event) => {
  const mayDrag = event.pointerType !== "touch" || event.target.closest(".grip");
  if (event.button === 0 && mayDrag && !carried && !settling) pressed = { card, x: event.pageX, y: event.pageY };
});

document.addEventListener("pointermove", (event) => {
  if (!pressed) return;
  const [right, down] = [event.pageX - pressed.x, event.pageY - pressed.y];
  if (!carried && Math.hypot(right, down) > SLACK_PX) {
    pickUp(pressed.card, "pointer");
    if (!carried) pressed = null;
  }
  if (!carried) return;
  carried.card.style.translate = `${right}px ${down}px`;
  carryOver(document.elementFromPoint(event.clientX, event.clientY)?.closest(".column"));
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    pressed = null;
    if (carried?.by === "pointer") putDown(type === "pointercancel");
  });
}

on("keydown", ".card", (card, event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!carried && event.key === " ") {
    event.preventDefault();
    if (!settling) pickUp(card, "keys");
    if (carried) say("Picked up. Left and right choose a column, Space drops it, and Escape cancels.");
  } else if (carried?.by === "keys" && step) {
    event.preventDefault();
    const columns = all(".column");
    carryOver(columns[columns.indexOf(carried.over) + step] ?? carried.over);
    card.style.translate = `${carried.over.getBoundingClientRect().x - carried.home.getBoundingClientRect().x}px`;
    say(`${carried.over.dataset.name}${carried.over.dataset.uiDrop === "refuses" ? ", which would refuse it" : ""}`);
  } else if (carried?.by === "keys" && [" ", "Enter"].includes(event.key)) {
    event.preventDefault();
    putDown();
  }
});

on("focusout", ".card", () => carried?.by === "keys" && putDown(true));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !carried) return;
  pressed = null;
  say("The move is cancelled.");
  putDown(true);
});
