import json
import sys
from types import SimpleNamespace

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.events import event_rows, write_events
from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.agents.tools import call_tool, graph_tools
from tkg.core import registry

TOOLS = {tool.name: tool for tool in graph_tools(SimpleNamespace(graph=graph_of(PRESIDENTS)))}
OFFICE = {"relation": "position", "object": "president of the united states", "answer": "subject"}


def test_every_system_is_a_tool():
    lookups = {"search_entities", "timeline", "run_plan"}
    assert set(TOOLS) == set(registry.systems()) - {"llm-agent"} | lookups


@pytest.mark.parametrize(
    ("constraint", "answers"),
    [
        ({"date": "March 2005"}, ["George W. Bush"]),
        ({"pick": "first"}, ["Bill Clinton"]),
        (
            {"when": "after", "anchor_subject": "barak obama", "anchor_object": PRESIDENT},
            ["Donald Trump"],
        ),
        ({"date": "1800"}, []),
    ],
)
def test_run_plan(constraint, answers):
    assert json.loads(TOOLS["run_plan"].invoke(OFFICE | constraint))["answers"] == answers


def test_search_and_timeline():
    found = json.loads(TOOLS["search_entities"].invoke({"name": "obama"}))["entities"]
    assert [entity["name"] for entity in found[:2]] == ["Barack Obama", "Michelle Obama"]
    facts = json.loads(TOOLS["timeline"].invoke({"entity": "Barack Obama", "during": "2010"}))[
        "facts"
    ]
    assert [fact[1:2] + fact[3:] for fact in facts] == [
        ["spouse", "1992", "ongoing"],
        ["position held", "2009", "2017"],
    ]


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("timeline", {"entity": "Obama"}, "fits more than one entity"),
        ("timeline", {"entity": "Al Gore", "during": "03/04/2020"}, "YYYY-MM-DD"),
        ("timeline", {"name": "Al Gore"}, "entity: Field required"),
        ("run_plan", {"relation": "spouse", "answer": "object"}, "Give a subject or an object"),
        ("planner", {"question": " "}, "The question is empty"),
    ],
)
def test_a_bad_call_is_explained_to_the_caller(tool, arguments, message):
    assert message in call_tool(TOOLS[tool], arguments).about["error"]


def test_the_official_mcp_client_gets_the_same_tools(tmp_path):
    data = write_events(tmp_path / "events.csv", event_rows(8))
    arguments = ["-m", "tkg", "mcp", "--data", str(data)]
    settings = {"HARNESS_CACHE": str(tmp_path / "cache"), "HARNESS_OFFLINE": "1"}

    async def session():
        server = StdioServerParameters(command=sys.executable, args=arguments, env=settings)
        async with Client(server) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == set(TOOLS)
            query = {"subject": "person 3", "relation": "call", "at": "2020-02-01"}
            forecast = await client.call_tool("recurrency", query)
            assert forecast.structured_content["answers"][0] in ("Person 4", "Person 10")
            listed = await client.call_tool("timeline", {"entity": "Person 3"})
            assert json.loads(listed.content[0].text)["evidence"]
            for name, given in (
                ("timeline", {"entity": "Zebra"}),
                ("timeline", {}),
                ("nothing", {}),
            ):
                assert (await client.call_tool(name, given)).is_error

    anyio.run(session)
