// Sending a change to the plan, and showing what came of it. A request is an `action` with its fields.

import { make, one } from "./dom.js";
import { followCard } from "./drawer.js";
import { hold, post, refresh } from "./page.js";
import { refusal, toast } from "./toast.js";
import { watchUndo } from "./undoing.js";

const PATIENCE_MS = 700;
const ROUTES = { move: "board/status", tick: "board/tick", undo: "board/undo", snooze: "inbox/snooze", wake: "inbox/wake" };
ROUTES.repair = "board/repair";
for (const action of ["pass", "fail", "skip", "close"]) ROUTES[action] = "inbox/settle";
// After any other action, an id that was read from the page may name something else.
const KEEPING_IDS = ["tick", "add", "add_task"];
// The revisions that our own edits have replaced while more were waiting, each with the one that took its place.
const replaced = new Map();
let queue = Promise.resolve();
let waiting = 0;

/**
 * Send a request once those before it are answered, and redraw the page. It resolves to the answer.
 *
 * It holds only for the plan that the person is looking at. A refusal is a message, unless the caller `tells` it.
 */
export function edit(request, { tells = false, query = location.search } = {}) {
  const seen = one("#page").dataset.revision;
  waiting += 1;
  queue = queue.then(async () => {
    const showUndone = (request.action === "undo" || request.about) && watchUndo(request);
    const answer = await send(request, seen, query);
    if (answer.ok) report(request, answer, query);
    else if (!tells) refusal(request.action === "undo" ? "That was not undone" : "Nothing was changed", answer);
    // A refusal may be the first news that the plan has changed.
    await refresh();
    if (showUndone) showUndone();
    waiting -= 1;
    if (!waiting) replaced.clear();
    return answer;
  });
  return queue;
}

async function send(request, seen, query) {
  const revision = replaced.get(seen) ?? seen;
  const details = ["Another program may be writing to the plan. This waits up to ten seconds for its lock."];
  let notice;
  const slow = setTimeout(() => (notice = toast("Still working…", { details })), PATIENCE_MS);
  hold("edit", true);
  const answer = await post(ROUTES[request.action] ?? "board/edit", { ...request, revision }, query);
  clearTimeout(slow);
  notice?.remove();
  if (answer.ok) {
    // A parked card has no drawer.
    if (!request.items) followCard(subjectOf(request), request.action === "park" ? null : (answer.card ?? request.formerly));
    if (!KEEPING_IDS.includes(request.action)) replaced.clear();
    else for (const old of [...replaced.keys(), revision]) replaced.set(old, answer.revision);
  }
  hold("edit", false);
  return answer;
}

const subjectOf = ({ card, phase, task }) => card ?? phase ?? task?.split("/")[0];

function report(request, answer, query) {
  if (request.action === "snooze") return toast(answer.summary, { undo: () => edit({ ...request, action: "wake", about: request.items }, { query }) });
  if (request.action === "wake") return toast(answer.summary);
  const details = [...(answer.follows ?? []), ...answer.warnings, ...changedLines(answer.lines)];
  if (request.action === "undo") return toast(`Undid ${answer.summary}`, { details });
  // Undo is for this plan, even if another workstream is picked meanwhile.
  const back = { action: "undo", operation: answer.operation, card: answer.card, formerly: subjectOf(request), about: request.items };
  toast(answer.summary, { details, undo: answer.operation && (() => edit(back, { query })) });
}

/** Blank lines are left out, as they would double the height of a new section. */
function changedLines(lines) {
  const filled = lines.filter(({ before, after }) => before || after);
  const rows = ({ line, before, after }) => [
    before !== null && make("del", {}, `${line} − ${before}`),
    after !== null && make("ins", {}, `${line} + ${after}`),
  ];
  return [...Map.groupBy(filled, (line) => line.file)].flatMap(([file, own]) => [
    make("small", {}, file),
    make("div", { className: "diff" }, ...own.flatMap(rows)),
  ]);
}
