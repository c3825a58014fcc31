// The official TypeScript clients, as a relay. `harness.py` describes its lines.
// Usage: node client.js 1|2 VERSION URL|PROGRAM [OPTIONS]
import { createInterface } from "node:readline";

const [major, version, target, options = "{}"] = process.argv.slice(2);
const { token, answer, listen } = JSON.parse(options);

const modules = {
  1: ["sdk/client/index.js", "sdk/client/streamableHttp.js", "sdk/client/stdio.js"],
  2: ["client", "client/stdio"],
}[major];
const loaded = await Promise.all(modules.map((name) => import(`@modelcontextprotocol/${name}`)));
const { Client, StreamableHTTPClientTransport, StdioClientTransport } = Object.assign({}, ...loaded);

const headers = token ? { Authorization: `Bearer ${token}` } : {};
const transport = target.startsWith("http://")
  ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } })
  : new StdioClientTransport({ command: target });

// Version 1 tells the agreed protocol version only to its transport.
let agreed;
const setProtocolVersion = transport.setProtocolVersion?.bind(transport);
transport.setProtocolVersion = (version) => {
  agreed = version;
  setProtocolVersion?.(version);
};

const mode = version < "2026-07-28" ? "legacy" : { pin: version };
const change = Promise.withResolvers();
const onChanged = (error, tools) => (error ? change.reject(error) : change.resolve(tools));
const client = new Client(
  { name: "relay", version: "1.0.0" },
  {
    versionNegotiation: { mode },
    capabilities: answer ? { elicitation: { form: {} } } : {},
    listChanged: listen ? { tools: { onChanged, debounceMs: 0 } } : undefined,
  },
);
const forms = [];
if (answer) {
  client.setRequestHandler("elicitation/create", ({ params }) => (forms.push(params), answer));
}
await client.connect(transport);

const write = (message) => console.log(JSON.stringify(message));
const { tools } = await client.listTools();
write({ version: client.getNegotiatedProtocolVersion?.() ?? agreed, tools });
for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  if (call === null) {
    write({ tools: await change.promise });
    continue;
  }
  const reply = await client.callTool(call).then(
    (result) => ({ result }),
    ({ code, message }) => ({ error: { code, message } }),
  );
  write(answer ? { ...reply, forms: forms.splice(0) } : reply);
}
await client.close();
