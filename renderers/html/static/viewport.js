// Panning and zooming the graph, by mouse, wheel, fingers and keys.

import { on, one } from "./dom.js";

const MARGIN_PX = 24;
const SLACK_PX = 4;
const LEGIBLE = 0.8;
const SMALLEST_LEGIBLE = 0.6;
const pointers = new Map();
let place = { x: 0, y: 0, scale: 1 };
let travelled = 0;

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Whether the last press moved the graph, and so was no click. */
export const wasPanned = () => travelled > SLACK_PX;

export function show(next) {
  place = next;
  one(".sheet").style.transform = `translate(${place.x}px, ${place.y}px) scale(${place.scale})`;
}

const pan = (right, down) => show({ ...place, x: place.x + right, y: place.y + down });

function zoom(factor, point) {
  const box = one("#canvas").getBoundingClientRect();
  const [x, y] = point ? [point.clientX - box.x, point.clientY - box.y] : [box.width / 2, box.height / 2];
  const scale = clamp(place.scale * factor, 0.02, 3);
  const grown = scale / place.scale;
  show({ x: x - (x - place.x) * grown, y: y - (y - place.y) * grown, scale });
}

function fit(least = 0) {
  const [{ clientWidth, clientHeight }, { offsetWidth, offsetHeight }] = [one("#canvas"), one(".sheet")];
  const whole = Math.min((clientWidth - MARGIN_PX) / offsetWidth, (clientHeight - 2 * MARGIN_PX) / offsetHeight);
  const scale = clamp(whole, least, 1);
  show({ x: (clientWidth - offsetWidth * scale) / 2, y: Math.max(MARGIN_PX, (clientHeight - offsetHeight * scale) / 2), scale });
}

export const currentPlace = () => place;

/** A new graph opens whole if it is legible so, and else at the work in hand. */
export function openAt(node) {
  const [canvas, sheet] = [one("#canvas"), one(".sheet")];
  fit(clamp((canvas.clientWidth - MARGIN_PX) / sheet.offsetWidth, SMALLEST_LEGIBLE, LEGIBLE));
  if (node) reveal(node);
  const lowest = Math.min(MARGIN_PX, canvas.clientHeight - MARGIN_PX - sheet.offsetHeight * place.scale);
  show({ ...place, y: Math.max(place.y, lowest) });
}

/** Pan until a node is in sight, and clear of the panel. */
export function reveal(node) {
  const [box, panel, it] = [one("#canvas"), one("#selection"), node].map((element) => element.getBoundingClientRect());
  const floor = panel.height && it.left < panel.right ? panel.top : box.bottom;
  const isBeside = it.left < box.left || it.right > box.right;
  const isBeyond = it.top < box.top || it.bottom > floor;
  pan(isBeside ? box.x + (box.width - it.width) / 2 - it.x : 0, isBeyond ? (box.top + floor - it.height) / 2 - it.y : 0);
}

on("click", "[data-zoom]", ({ dataset }) => (dataset.zoom === "fit" ? fit() : zoom(Number(dataset.zoom))));

on("pointerdown", "#canvas", (_, event) => {
  if (event.button === 0) pointers.set(event.pointerId, event);
  travelled = 0;
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !one(".sheet")) return;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  if (other) zoom(apart(event, other) / (apart(last, other) || 1), other);
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  travelled += apart(event, last);
  pointers.set(event.pointerId, event);
});

for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, (event) => pointers.delete(event.pointerId));

function wheel(event) {
  if (!event.target.closest("#canvas")) return;
  event.preventDefault();
  // A pinch on a trackpad arrives as the wheel with Ctrl.
  if (event.ctrlKey || event.metaKey) zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), event);
  else pan(-event.deltaX, -event.deltaY);
}
if (location.pathname === "/graph") document.addEventListener("wheel", wheel, { passive: false });

on("keydown", "#canvas", (_, event) => {
  const action = {
    ArrowLeft: () => pan(60, 0),
    ArrowRight: () => pan(-60, 0),
    ArrowUp: () => pan(0, 60),
    ArrowDown: () => pan(0, -60),
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
    0: () => fit(),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
