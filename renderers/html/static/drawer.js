// Keeping the focus in the drawer, and the drawer on its card.

import { all, on, one, showCard } from "./dom.js";
import { address } from "./page.js";

let shownBody = null;
let openPhase;
let opener = null;

on("click", "#main a[href*='phase='], #main a[href*='doc=']", (link) => (opener = link));

/** Keep the drawer on a card whose id has changed or, with no id `now`, close it. The next redrawing shows that. */
export function followCard(was, now) {
  const isOpen = one(".drawer")?.dataset.phase === was && new URL(location.href).searchParams.has("phase");
  if (!was || !isOpen || now === was) return;
  history.replaceState(null, "", address({ phase: now }));
  // The drawer's parts take their new ids, so that they are kept with their scroll and their typed text.
  for (const part of now ? all(".overlay, .overlay [id]") : []) {
    if (part.id.endsWith(`-${was}`)) part.id = part.id.slice(0, -was.length) + now;
  }
}

document.addEventListener("moved", ({ detail }) => followCard(openPhase, detail));

/** The focus goes back to the link that opened the drawer or, if that is gone, to the card. */
function leave() {
  if (opener?.isConnected) opener.focus({ preventScroll: true });
  else if (!showCard(openPhase)) one("#canvas")?.focus({ preventScroll: true });
  opener = null;
}

document.addEventListener("drawn", () => {
  const body = one(".drawer .body");
  // The keys scroll what has the focus.
  const isLost = body !== shownBody || !document.activeElement.closest(".drawer, dialog, #toasts");
  if (body && isLost) body.focus({ preventScroll: true });
  if (!body && shownBody) leave();
  [shownBody, openPhase] = [body, one(".drawer")?.dataset.phase];
});

// From the drawer's head, which does not scroll, the keys that scroll are handed on.
document.addEventListener("keydown", (event) => {
  const scrolls = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End)$/.test(event.key);
  if (scrolls && shownBody && !event.target.closest(".body, form, dialog, #toasts")) shownBody.focus({ preventScroll: true });
});
