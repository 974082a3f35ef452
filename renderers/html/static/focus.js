// Where the focus goes after an edit that takes its control away.

import { all, one, showCard } from "./dom.js";

export const requestOf = (control) => JSON.parse(control.dataset.request);

const isLost = () => document.activeElement.matches("body, .drawer .body, :disabled");
const nearest = (elements, at) => elements[Math.min(at, elements.length - 1)];

/** Make an edit. If that loses the focus, it goes to what has taken the control's place, or else to the card. */
export async function keepingFocus(control, makeEdit) {
  const part = control.closest("section, header, details");
  const { action } = requestOf(control);
  const usable = () => (part?.isConnected ? all("[data-request]:enabled", part) : []);
  const alike = () => usable().filter((other) => requestOf(other).action === action);
  const row = alike().indexOf(control);
  const successor = placeOfOpenCard();

  const answer = await makeEdit();
  // What takes the place of a move's button is the move back, which a second Enter must not make.
  if (!answer.ok || !isLost() || action === "move") return answer;
  if (one(".drawer")) (nearest(alike(), row) ?? usable().findLast((other) => requestOf(other).action !== "move"))?.focus();
  else if (!showCard(answer.card) && !showCard(successor())) (nearest(alike(), row) ?? one("#main .add"))?.focus({ preventScroll: true });
  return answer;
}

/** A function that gives the id of the card which stands where the drawer's card does now. */
function placeOfOpenCard() {
  const link = document.getElementById(`open-${one(".drawer")?.dataset.phase}`);
  if (!link) return () => undefined;
  const column = link.closest(".column");
  const links = () => all(".card h3 a", column);
  const at = links().indexOf(link);
  return () => nearest(links(), at)?.closest(".card").dataset.phase;
}
