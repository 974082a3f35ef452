// Browser notifications, off until the bell is pressed: a card has changed column, or something needs you.

import { on, one } from "./dom.js";
import { toast } from "./toast.js";

const MOST_LINES = 4;
let known = {};

export const notifies = () => localStorage.getItem("notify") === "on" && window.Notification?.permission === "granted";
const showBell = () => one("#notify").setAttribute("aria-pressed", notifies());

on("click", "#notify", async () => {
  const wanted = !notifies();
  const allowed = wanted && (await window.Notification?.requestPermission()) === "granted";
  localStorage.setItem("notify", allowed ? "on" : "off");
  showBell();
  if (allowed) toast("Notifications are on", { details: ["While this tab is open and you are elsewhere, you hear when a card changes column or needs you."] });
  else if (wanted) toast("The browser does not allow notifications", { details: ["Allow them in its settings for this site."], refused: true });
  else toast("Notifications are off");
});

addEventListener("storage", showBell);

document.addEventListener("drawn", () => {
  showBell();
  const boards = JSON.parse(one("#page").dataset.news);
  for (const [board, [title, facts]] of Object.entries(boards)) {
    const lines = Object.keys(facts).filter((key) => board in known && !(key in known[board][1])).map((key) => facts[key]);
    if (!lines.length || !notifies() || document.hasFocus()) continue;
    const body = [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [])].join("\n");
    // Tabs that tell the same news share a tag, and so one notification.
    new Notification(title, { body, tag: `${board} ${body}` }).onclick = () => window.focus();
  }
  known = boards;
});
