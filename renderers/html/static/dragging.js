// Carrying a card to another column, group or place: by mouse, by its grip on a touch screen, or by keyboard.

import { all, mark, on, one, showCard } from "./dom.js";
import { edit } from "./edits.js";
import { landingsIn } from "./landings.js";
import { hold, refresh } from "./page.js";
import { toast } from "./toast.js";

const SLACK_PX = 6;
const EDGE_PX = 110;
const SCROLL_PX = 12;
const SPRING = { duration: 260, easing: "cubic-bezier(0.3, 1.3, 0.6, 1)" };
let pressed = null;
let carried = null;
let settling = false;

const say = (words) => (one("#spoken").textContent = words);
const start = (column) => carried.landings.get(column).find((landing) => column !== carried.home || !landing.request);

function pickUp(card, by) {
  if (!("movable" in one("#columns").dataset)) {
    return toast("This card cannot be moved", { details: [one("#moving").textContent.trim()] });
  }
  const home = card.closest(".column");
  const refusing = card.dataset.refusing?.split(" ") ?? [];
  for (const column of all(".column")) {
    mark(column, "drop", column !== home && (refusing.includes(column.dataset.column) ? "refuses" : "accepts"));
  }
  const landings = new Map(all(".column").map((column) => [column, landingsIn(column, card)]));
  carried = { card, by, home, landings };
  carried.landing = start(home);
  mark(card, "held", by);
  hold("card", true);
}

function showLanding({ column, heading, beside, side }, isShown) {
  for (const element of [column, heading]) if (element) mark(element, "over", isShown);
  if (beside) mark(beside, "landing", isShown && side);
}

function carryTo(landing) {
  showLanding(carried.landing, false);
  showLanding(landing, true);
  carried.landing = landing;
}

/** A card that is refused, or put down where it was, springs back. */
async function putDown(cancelled = false) {
  const { card, landing } = carried;
  carried = null;
  settling = true;
  hold("card", false);
  const isAsked = !cancelled && landing.request;
  const answer = isAsked && (await land(landing));
  showLanding(landing, false);
  for (const column of all(".column")) mark(column, "drop", false);
  const carriedBy = card.style.translate || "0";
  card.style.translate = "";
  if (answer?.ok) showCard(answer.card);
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await card.animate({ translate: [carriedBy, "0"] }, SPRING).finished;
  }
  mark(card, "held", false);
  settling = false;
  if (!isAsked) refresh();
}

/** A group that is no status leaves a card in its column, so one that came from another column is then moved too. */
async function land({ request, column, heading }) {
  const answer = await edit(request);
  const link = answer.ok && heading && document.getElementById(`open-${answer.card}`);
  if (!link || column.contains(link)) return answer;
  return edit({ action: "move", phase: answer.card, column: column.dataset.column });
}

function followPointer() {
  const { x, y, startX, startY } = pressed;
  carried.card.style.translate = `${x + scrollX - startX}px ${y + scrollY - startY}px`;
  const under = document.elementFromPoint(x, y);
  const column = under?.closest(".column") ?? (under?.closest("#columns") ? carried.landing.column : null);
  const isInside = column && !under.closest("h2");
  const reached = isInside && carried.landings.get(column).findLast((landing) => landing.top <= y + scrollY);
  carryTo(reached || start(column ?? carried.home));
}

/** Near the window's top or bottom, the page scrolls for as long as there is more of the columns to see. */
function scrollAtEdges() {
  if (!carried || !pressed) return;
  const { top, bottom } = one("#columns").getBoundingClientRect();
  const { x, y, firstY } = pressed;
  const goesUp = y < Math.min(EDGE_PX, firstY) && top < EDGE_PX / 2 && !document.elementFromPoint(x, y)?.closest("h2");
  const goesDown = y > Math.max(innerHeight - EDGE_PX / 2, firstY) && bottom > innerHeight;
  if (goesUp || goesDown) scrollBy(0, goesUp ? -SCROLL_PX : SCROLL_PX);
  requestAnimationFrame(scrollAtEdges);
}

on("pointerdown", ".card", (card, event) => {
  const mayDrag = (event.pointerType !== "touch" || event.target.closest(".grip")) && !one(".ask", card);
  if (event.button !== 0 || !mayDrag || carried || settling) return;
  pressed = { card, startX: event.pageX, startY: event.pageY, firstY: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!pressed) return;
  Object.assign(pressed, { x: event.clientX, y: event.clientY });
  if (!carried && Math.hypot(event.pageX - pressed.startX, event.pageY - pressed.startY) > SLACK_PX) {
    pickUp(pressed.card, "pointer");
    if (carried) scrollAtEdges();
    else pressed = null;
  }
  if (carried) followPointer();
});

document.addEventListener("scroll", () => carried && pressed && followPointer());

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    pressed = null;
    if (carried?.by === "pointer") putDown(type === "pointercancel");
  });
}

/** The landing that an arrow key leads to, if there is one that way. */
function landingTowards(key) {
  const { landing, landings } = carried;
  const step = ["ArrowLeft", "ArrowUp"].includes(key) ? -1 : 1;
  const beside = (list, item) => list[list.indexOf(item) + step];
  if (["ArrowUp", "ArrowDown"].includes(key)) return beside(landings.get(landing.column), landing);
  const column = beside([...landings.keys()], landing.column);
  return column && start(column);
}

function stepTo(landing) {
  const { card, home } = carried;
  carryTo(landing);
  card.style.translate = `${landing.column.getBoundingClientRect().x - home.getBoundingClientRect().x}px`;
  (landing.beside ?? card).scrollIntoView({ block: "nearest" });
  say(`${landing.words}${landing.column.dataset.uiDrop === "refuses" ? ", which would refuse it" : ""}`);
}

on("keydown", ".card a", (link, event) => {
  if (!carried && event.key === " ") {
    event.preventDefault();
    if (!settling) pickUp(link.closest(".card"), "keys");
    if (carried) say("Picked up. The arrows choose a place, Space drops it, and Escape cancels.");
  } else if (carried?.by === "keys" && event.key.startsWith("Arrow")) {
    event.preventDefault();
    stepTo(landingTowards(event.key) ?? carried.landing);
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
