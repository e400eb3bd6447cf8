"""A Wikibase API on loopback, as its documentation and `wbgetentities` describe it."""

import json
from urllib.parse import parse_qsl, urlsplit

from tests.stub_server import StubServer

GREGORIAN, JULIAN = (f"http://www.wikidata.org/entity/{q}" for q in ("Q1985727", "Q1985786"))


def date(text, precision=11, calendar=GREGORIAN):
    if text in ("somevalue", "novalue"):
        return {"snaktype": text}
    value = {"time": f"{text}T00:00:00Z", "precision": precision, "calendarmodel": calendar}
    return {"snaktype": "value", "datavalue": {"type": "time", "value": value}}


def statement(target, rank="normal", **qualifiers):
    value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": target}}
    snak = {"snaktype": "value", "datavalue": value} if target else {"snaktype": "somevalue"}
    listed = {name: q if isinstance(q, list) else [q] for name, q in qualifiers.items()}
    return {"mainsnak": snak, "rank": rank, "qualifiers": listed}


def entity(id_, labels, **claims):
    return {
        "id": id_,
        "labels": {code: {"language": code, "value": text} for code, text in labels.items()} or [],
        "claims": claims or [],
        "sitelinks": {"enwiki": {"site": "enwiki", "title": labels.get("en", id_)}},
    }


class Wikibase(StubServer):
    def __init__(self, entities, redirects):
        super().__init__()
        self.entities, self.redirects = {each["id"]: each for each in entities}, redirects
        self.faults = {}  # by the number of the request
        self.max_bytes = 12_582_912  # an entity that would take a reply over this is left out

    def respond(self, path, headers, _):
        asked = dict(parse_qsl(urlsplit(path).query))
        self.requests.append(asked)
        if "@" not in headers["User-Agent"]:
            return 403, b"Please set a user-agent and respect our robot policy."
        if len(self.requests) in self.faults:
            return self.faults[len(self.requests)]
        keys = asked.get("ids", asked.get("titles")).split("|")
        if len(keys) > 50:
            return 200, {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        if "titles" in asked:
            ids = {e["sitelinks"]["enwiki"]["title"]: id_ for id_, e in self.entities.items()}
            keys = [ids.get(title, f"-{n}") for n, title in enumerate(keys, 1)]
        reply, size = {"success": 1}, 0
        if "xx" in asked.get("languages", "").split("|"):
            text = 'Unrecognized value for parameter "languages": xx.'
            reply["warnings"] = {"wbgetentities": {"*": text}}
        for key in keys:
            found = self._entity(key, asked)
            if size + len(json.dumps(found)) > self.max_bytes:
                reply["warnings"] = {"result": {"*": "This result was truncated."}}
            else:
                size += len(json.dumps(found))
                reply.setdefault("entities", {})[key] = found
        return 200, reply

    def _entity(self, key, asked):
        target = self.redirects.get(key, key)
        if target not in self.entities:
            return {"id": key, "missing": ""}
        found = {name: self.entities[target][name] for name in ["id", *asked["props"].split("|")]}
        if found.get("labels"):
            wanted = asked["languages"].split("|")
            found["labels"] = {code: v for code, v in found["labels"].items() if code in wanted}
        return found | ({"redirects": {"from": key, "to": target}} if key != target else {})
