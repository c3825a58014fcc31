"""The official Python client, as a relay. `harness.py` describes its lines."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack

import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client


def write(**message):
    def as_sent(model):
        return model.model_dump(mode="json", by_alias=True, exclude_unset=True)

    print(json.dumps(message, default=as_sent), flush=True)


async def relay(version, target, token=None, answer=None, listen=False):
    forms, changed = [], asyncio.Event()

    async def show(_, form):
        forms.append(form)
        return types.ElicitResult(**answer)

    async def notice(message):
        if isinstance(message, types.ToolListChangedNotification):
            changed.set()

    server = target if target.startswith("http://") else StdioServerParameters(command=target)
    if token:
        http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"})
        server = streamable_http_client(target, http_client=http)
    is_old = version < "2026-07-28"
    callbacks = {"message_handler": notice, "elicitation_callback": show if answer else None}
    async with Client(server, mode="legacy" if is_old else "auto", **callbacks) as client, AsyncExitStack() as stack:
        if listen and not is_old:
            events = await stack.enter_async_context(client.listen(tools_list_changed=True))
        write(version=client.protocol_version, tools=(await client.list_tools()).tools)
        while line := await asyncio.to_thread(sys.stdin.readline):
            if (call := json.loads(line)) is None:
                await (changed.wait() if is_old else anext(aiter(events)))
                write(tools=(await client.list_tools()).tools)
                continue
            try:
                reply = {"result": await client.call_tool(**call)}
            except MCPError as error:
                reply = {"error": error.error}
            write(**reply, **({"forms": forms} if answer else {}))
            forms.clear()


version, target, options, *_ = *sys.argv[1:], "{}"
asyncio.run(relay(version, target, **json.loads(options)))
