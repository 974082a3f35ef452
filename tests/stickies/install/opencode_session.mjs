// Plays one session against the plugin as OpenCode 1 or 2 would, and prints what reached the system prompt.
import { pathToFileURL } from "node:url";

const [file, version] = process.argv.slice(2);
const plugin = (await import(pathToFileURL(file))).default;
const sessionID = "ses_1";

async function version1() {
  const hooks = await plugin.server({ directory: "/project" });
  return {
    async request() {
      const system = [];
      await hooks["experimental.chat.system.transform"]({ sessionID }, { system });
      return system;
    },
    tool: (tool, args) => hooks["tool.execute.after"]({ tool, sessionID, args }, {}),
    compact: () => hooks["experimental.session.compacting"]({ sessionID }, { context: [] }),
    async end() {
      await hooks.event({ event: { type: "session.deleted", properties: { info: { id: sessionID } } } });
      await hooks.dispose();
    },
  };
}

async function version2() {
  const hooks = {};
  const hook = async (name, callback) => (hooks[name] = callback);
  const get = async () => ({ location: { directory: "/project" } });
  const end = await plugin.setup({ location: { directory: "/elsewhere" }, session: { hook, get }, tool: { hook } });
  return {
    async request() {
      const system = [];
      await hooks.context({ sessionID, system });
      return system.map((part) => part.text);
    },
    tool: (tool, input) => hooks["execute.after"]({ tool, sessionID, input, status: "completed" }),
    compact: () => hooks.compaction({ sessionID }),
    end,
  };
}

const host = await (version === "1" ? version1() : version2());
const prompts = [await host.request(), await host.request()];
await host.tool("read", { filePath: "git" });
await host.tool("bash", { command: "ls" });
await host.tool("bash", { command: "git commit -m 'é $HOME'" });
await host.compact();
prompts.push(await host.request());
await host.end();
console.log(JSON.stringify(prompts));
