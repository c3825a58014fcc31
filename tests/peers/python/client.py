"""The official Python client, as a relay. `harness.py` describes its lines."""

import asyncio
import json
import sys

from mcp import Client, MCPError, StdioServerParameters


def write(**message):
    def as_sent(model):
        return model.model_dump(mode="json", by_alias=True, exclude_unset=True)

    print(json.dumps(message, default=as_sent), flush=True)


async def relay(version, target):
    server = target if target.startswith("http://") else StdioServerParameters(command=target)
    async with Client(server, mode="legacy" if version < "2026-07-28" else "auto") as client:
        write(version=client.protocol_version, tools=(await client.list_tools()).tools)
        while line := await asyncio.to_thread(sys.stdin.readline):
            try:
                write(result=await client.call_tool(**json.loads(line)))
            except MCPError as error:
                write(error=error.error)


asyncio.run(relay(*sys.argv[1:]))
