// A server whose schemas come from zod: `server.js 1|2 [--http ADDR]`, on that version of the SDK.

import { randomUUID } from "node:crypto";
import { serve } from "@hono/node-server";
import * as v2 from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";

const [version, , address] = process.argv.slice(2);

const search = {
  description: "Search the tickets.",
  annotations: { readOnlyHint: true },
  inputSchema: z.strictObject({
    query: z.string().min(2).max(80),
    project: z.string().regex(/^[A-Z]{2,5}$/).meta({ "x-mcp-header": "Project" }).optional(),
    perPage: z.number().int().min(1).max(100).default(30),
    state: z.enum(["open", "closed"]).nullable().optional(),
    labels: z.array(z.string().max(20)).max(3).optional(),
    author: z.email().optional(),
    scores: z.record(z.string(), z.number().gt(0)).optional(),
    filter: z
      .discriminatedUnion("by", [
        z.object({ by: z.literal("age"), days: z.number().int().multipleOf(7) }),
        z.object({ by: z.literal("flag"), isSet: z.boolean() }),
      ])
      .optional(),
  }),
  outputSchema: z.object({ count: z.number().int() }),
};

function build(Server) {
  const server = new Server({ name: "tickets", version: "1.0.0" });
  server.registerTool("search", search, () => ({ content: [], structuredContent: { count: 2 } }));
  server.registerTool("purge", { description: "Delete every ticket." }, () => process.exit(1));
  return server;
}

const sessions = new Map();
async function inSession(request) {
  let transport = sessions.get(request.headers.get("mcp-session-id"));
  if (!transport) {
    const onsessioninitialized = (id) => sessions.set(id, transport);
    transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, onsessioninitialized });
    await build(McpServer).connect(transport);
  }
  return transport.handleRequest(request);
}

if (address) {
  const [hostname, port] = address.split(":");
  const handler = version === "2" ? v2.createMcpHandler(() => build(v2.McpServer)) : { fetch: inSession };
  const announce = ({ port }) => console.error(`Listening on http://${hostname}:${port}/mcp`);
  serve({ fetch: (request) => handler.fetch(request), hostname, port: Number(port) }, announce);
} else if (version === "2") {
  serveStdio(() => build(v2.McpServer));
} else {
  await build(McpServer).connect(new StdioServerTransport());
}
