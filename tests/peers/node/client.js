// The official TypeScript clients, as a relay. `harness.py` describes its lines.
// Usage: node client.js 1|2 VERSION URL|PROGRAM
import { createInterface } from "node:readline";

const [major, version, target] = process.argv.slice(2);

const modules = {
  1: ["sdk/client/index.js", "sdk/client/streamableHttp.js", "sdk/client/stdio.js"],
  2: ["client", "client/stdio"],
}[major];
const loaded = await Promise.all(modules.map((name) => import(`@modelcontextprotocol/${name}`)));
const { Client, StreamableHTTPClientTransport, StdioClientTransport } = Object.assign({}, ...loaded);

const transport = target.startsWith("http://")
  ? new StreamableHTTPClientTransport(new URL(target))
  : new StdioClientTransport({ command: target });

// Version 1 tells the agreed protocol version only to its transport.
let agreed;
const setProtocolVersion = transport.setProtocolVersion?.bind(transport);
transport.setProtocolVersion = (version) => {
  agreed = version;
  setProtocolVersion?.(version);
};

const mode = version < "2026-07-28" ? "legacy" : { pin: version };
const client = new Client({ name: "relay", version: "1.0.0" }, { versionNegotiation: { mode } });
await client.connect(transport);

const write = (message) => console.log(JSON.stringify(message));
const { tools } = await client.listTools();
write({ version: client.getNegotiatedProtocolVersion?.() ?? agreed, tools });
for await (const line of createInterface({ input: process.stdin })) {
  await client.callTool(JSON.parse(line)).then(
    (result) => write({ result }),
    ({ code, message }) => write({ error: { code, message } }),
  );
}
await client.close();
