"""`harness mcp`."""

from tkg.harness.cli.options import Data, Llm, Model, Settings, require_extra


def mcp(data: Data = None, llm: Llm = None, model: Model = None, settings: Settings = None) -> None:
    """Serve every system and the graph's lookups as MCP tools, on standard input and output."""
    require_extra("mcp", "mcp")
    from tkg.agents.mcp_server import serve_tools
    from tkg.agents.tools import graph_tools
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.workspace import GraphWorkspace

    serve_tools(graph_tools(GraphWorkspace(data, llm, model, parse_assignments(settings or []))))
