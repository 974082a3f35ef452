// Asking for a move or a tick, and showing what came of it.

import { all, make, on, onPress } from "./dom.js";
import { post, refresh } from "./page.js";
import { refusal, toast } from "./toast.js";

const PATIENCE_MS = 700;
const pending = new Set();
let ticking = Promise.resolve();

/** POST a change to the roadmap. One that has to wait for a lock says so. */
async function write(route, body, query) {
  const details = ["Another program may be writing to the plan. This waits up to ten seconds for its lock."];
  const slow = setTimeout(() => toast("Still working…", { details }), PATIENCE_MS);
  const answer = await post(route, body, query);
  clearTimeout(slow);
  return answer;
}

/** Whether the roadmap was changed. The body's `revision` is that of the board that the person was looking at. */
async function change(route, body, failure) {
  // Undo is for this roadmap, even if another workstream is picked meanwhile.
  const query = location.search;
  const answer = await write(route, body, query);
  if (answer.ok) toast(answer.summary, { details: written(answer), undo: answer.operation && (() => undo(answer.operation, query)) });
  else refusal(failure, answer);
  return answer.ok;
}

export const move = (phase, column, revision) => change("board/status", { phase, column, revision }, "The card was not moved");

async function undo(operation, query) {
  const answer = await write("board/undo", { operation }, query);
  if (answer.ok) toast(`Undid ${answer.summary}`, { details: written(answer) });
  else refusal("That was not undone", answer);
  await refresh();
}

function written({ roadmap, lines, warnings }) {
  const rows = lines.flatMap(({ line, before, after }) => [
    before !== null && make("del", {}, `${line} − ${before}`),
    after !== null && make("ins", {}, `${line} + ${after}`),
  ]);
  return lines.length ? [make("small", {}, roadmap), make("div", { className: "diff" }, ...rows), ...warnings] : warnings;
}

onPress("[data-move]", async (button) => {
  await move(button.closest("[data-phase]").dataset.phase, button.dataset.move, button.parentElement.dataset.revision);
  await refresh();
});

onPress("[data-undo]", (button) => undo(Number(button.dataset.undo), location.search));

// Ticks take turns, as each needs the revision that the one before it left.
on("change", "[data-tick]", (box) => {
  const [done, list] = [box.checked, box.closest("[data-revision]")];
  pending.add(box);
  ticking = ticking.then(async () => {
    const revision = list.isConnected ? list.dataset.revision : undefined;
    await change("board/tick", { task: box.dataset.tick, done, revision }, "The task was not changed");
    pending.delete(box);
    await refresh();
  });
});

document.addEventListener("drawn", () => {
  for (const box of all("[data-tick]")) if (!pending.has(box)) box.checked = "done" in box.dataset;
});
