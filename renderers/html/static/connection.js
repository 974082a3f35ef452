// Following changes. A browser allows six connections to a host, so one tab listens and tells the others.

import { one } from "./dom.js";
import { notifies } from "./notifications.js";
import { refresh, setTrouble } from "./page.js";

const RETRY_MS = 3000;
// Ages and due dates move on even when no file does.
const TICK_MS = 60_000;
const tabs = new BroadcastChannel("stickies");

function hear({ connected, project }) {
  setTrouble("events", !connected);
  const concernsUs = !project || project === one("#page").dataset.project || location.pathname === "/command";
  if (connected && concernsUs) refreshIfSeen();
}

function refreshIfSeen() {
  if (!document.hidden || notifies()) refresh();
}

function listen() {
  const tell = (news) => {
    tabs.postMessage(news);
    hear(news);
  };
  const source = new EventSource("/api/events");
  source.onopen = () => tell({ connected: true });
  source.onmessage = (event) => tell({ connected: true, ...JSON.parse(event.data) });
  source.onerror = () => {
    tell({ connected: false });
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, RETRY_MS);
  };
}

tabs.onmessage = (event) => hear(event.data);
// The lock is held until this tab closes, and then passes to another.
navigator.locks.request("stickies-events", () => new Promise(listen));
document.addEventListener("visibilitychange", refreshIfSeen);
// A board's title counts what needs you, and that shows while its tab is hidden.
setInterval(location.pathname === "/board" ? refresh : refreshIfSeen, TICK_MS);
// A change may have been told between the drawing of this page and now.
refreshIfSeen();
