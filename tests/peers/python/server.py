"""A server whose schemas come from pydantic: `server.py [--http ADDR]`, on either version of the SDK."""

import logging
import os
import socket
import sys
from importlib.metadata import version
from typing import Annotated, Literal

import uvicorn
from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field

if version("mcp").startswith("1."):
    from mcp.server.fastmcp import FastMCP as Server
else:
    from mcp.server.mcpserver import MCPServer as Server

server = Server("tickets")
logging.disable()


class Age(BaseModel):
    model_config = ConfigDict(extra="forbid")
    by: Literal["age"]
    days: Annotated[int, Field(multiple_of=7)]


class Flag(BaseModel):
    by: Literal["flag"]
    is_set: bool


class Found(BaseModel):
    count: int


@server.tool(annotations=ToolAnnotations.model_validate({"readOnlyHint": True}))
def search(
    query: Annotated[str, Field(min_length=2, max_length=80)],
    project: Annotated[str, Field(pattern="^[A-Z]{2,5}$", json_schema_extra={"x-mcp-header": "Project"})] = "ALL",
    per_page: Annotated[int, Field(ge=1, le=100)] = 30,
    state: Literal["open", "closed"] | None = None,
    labels: Annotated[list[Annotated[str, Field(max_length=20)]], Field(max_length=3)] | None = None,
    scores: dict[str, Annotated[float, Field(gt=0)]] | None = None,
    filter: Annotated[Age | Flag, Field(discriminator="by")] | None = None,
) -> Found:
    """Search the tickets."""
    return Found(count=2)


@server.tool()
def purge():
    """Delete every ticket."""
    os._exit(1)


if sys.argv[1:2] == ["--http"]:
    host, port = sys.argv[2].split(":")
    listener = socket.create_server((host, int(port)))
    print(f"Listening on http://{host}:{listener.getsockname()[1]}/mcp", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(server.streamable_http_app())).run([listener])
else:
    server.run()
