// Reads a JSON list of flowcharts, and prints what Mermaid's own parser makes of each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const require = createRequire(join(process.argv[2], "any.js"));
const { window } = new (require("jsdom").JSDOM)("");
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")));

// Mermaid holds entities as placeholders until it draws. Any markup but a line break is lost here, as it should be.
function shown(label) {
  const element = window.document.createElement("div");
  element.innerHTML = label.replaceAll("ﬂ°°", "&#").replaceAll("ﬂ°", "&").replaceAll("¶ß", ";");
  for (const lineBreak of element.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return element.textContent;
}

const results = [];
for (const source of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    await mermaid.parse(source);
    const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
    results.push({
      direction: db.getDirection(),
      nodes: Object.fromEntries([...db.getVertices()].map(([id, node]) => [id, shown(node.text)])),
      edges: db.getEdges().filter((edge) => edge.stroke !== "invisible").map((edge) => [edge.start, edge.end]),
      groups: db.getSubGraphs().map((group) => [shown(group.title), [...group.nodes].sort()]),
    });
  } catch (error) {
    results.push({ error: String(error) });
  }
}
process.stdout.write(JSON.stringify(results));
