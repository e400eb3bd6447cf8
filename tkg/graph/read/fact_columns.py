"""Which column of a table of facts has which role."""

import re
from collections.abc import Mapping, Sequence

from tkg.graph.read.table import Found, Headings, match_headings, plain

HEADINGS = {
    "subject": (
        "subject head",
        "subj s headentity sourcename entity1",
        "source entity",
        "src actor1name actorname sourcenodename sourcenode sourceentity",
        "startnode startid actor1code sourcenodeuuid sourceid subjectid headid",
    ),
    "relation": (
        "relation predicate",
        "rel r p relationship property eventtext",
        "event type",
        "relationtype relationshiptype edgetype reltype eventtype eventcode pred prop",
        "relationid predicateid cameocode wd",
    ),
    "object": (
        "object tail",
        "obj o tailentity targetname entity2",
        "target value",
        "dst actor2name recipientname targetnodename targetnode targetentity",
        "endnode endid actor2code ps targetnodeuuid targetid objectid tailid",
    ),
    "start": (
        "start startdate from",
        "starttime startyear",
        "begin since validfrom fromdate",
        "validat begindate started startedat datefrom fromyear starttimestamp",
        "joined hired hiredate",
    ),
    "end": (
        "end enddate to until",
        "endtime endyear",
        "validto validuntil todate",
        "invalidat ended endedat dateto toyear endtimestamp",
        "stop stopdate stoptime finish finished finishdate left expires expiry expirydate",
    ),
    "date": ("date", "eventdate datetime timestamp pointintime sqldate", "time", "ts", "year"),
}
NAMES = ("subject", "relation", "object")
DATES = ("start", "end", "date")
TIME_OF_DAY, HOUR, MINUTE = "date_time_of_day", "date_hour", "date_minute"  # beside the date

_KNOWN = {name for groups in HEADINGS.values() for names in groups for name in names.split()}
_SHORT = {"yr": "year", "mo": "month", "mon": "month", "dy": "day"} | {
    f"event{part}": part for part in ("year", "month", "day")
}
_INDEX = re.compile(r"|id|index|x|unnamed\d+|indexlevel\d+")  # of a data frame's rows


def match_fact_columns(
    header: Sequence[str], headings: Headings, mapped: Mapping[str, str]
) -> Found:
    """Also finds the roles `subject_label`, `subject_key`, `start_month` and the like."""
    names = _usual_names(header, set(map(plain, mapped.values())))
    found = match_headings(names, headings, mapped)
    for role in DATES:
        found |= _date_parts(names, role, found, is_mapped=role in mapped)
    if found.keys() & set(DATES):
        found |= _by_position(header, names, found, "relation" not in headings, mapped)
    for role in NAMES:
        found |= _companions(header, role, found[role][0]) if role in found else {}
    return found


def _usual_names(header: Sequence[str], mapped: set[str]) -> list[str]:
    """The headings, with those that a tool writes in its own way replaced by ours."""
    given = list(map(plain, header))
    is_cypher = any(re.fullmatch(r"type\(\w+\)|\w+\.name|\w\.\w+", h.strip()) for h in header)
    names = [
        name if name in _KNOWN | mapped else _usual_name(heading.strip(), given, is_cypher)
        for heading, name in zip(header, given, strict=True)
    ]
    renamed = {}
    if "month" not in names and "ts" not in names:  # as in GDELT, whose Year would lose the day
        renamed["day"] = "ts"
    if {"from", "to"} <= set(names):
        others = match_headings([n for n in names if n not in ("from", "to")], HEADINGS, {})
        if "subject" not in others and others.keys() & set(DATES):  # igraph's edge lists
            renamed |= {"from": "src", "to": "dst"}
    for heading, name in zip(header, names, strict=True):
        # The relation is the `name` beside Graphiti's `valid_at`, and `r.name` beside `r.since`.
        edge = plain(heading.rpartition(".")[0])
        if name == "validat" or (edge and name != plain(heading) and "type" not in names):
            renamed[f"{edge}name"] = "rel"
    return [name if name in mapped else renamed.get(name, name) for name in names]


def _usual_name(heading: str, others: list[str], is_cypher: bool) -> str:
    name = plain(heading)
    if re.fullmatch(r"type\(\w+\)", heading, re.IGNORECASE):
        return "type"
    if re.fullmatch(r"\w\.name", heading):  # `p` may be a person, and `o` an organisation
        return name
    # Such as `subjectLabel`, `r.since`, and neo4j-admin's `since:date` and `:START_ID(Person)`.
    owner = r"\w+" if is_cypher else "properties|attributes"
    bare = plain(re.sub(rf"^(?:{owner})\.(?=\w\w)|(?<=\w):\w+$|\(\w+\)$", "", heading))
    for usual in (re.sub(r"(?:label|name)$", "", name), bare):
        if usual in _KNOWN and usual not in others:
            return usual
    return name if _SHORT.get(name, name) in others else _SHORT[name]


def _date_parts(names: list[str], role: str, found: Found, *, is_mapped: bool) -> Found:
    """The month and the day that go with a column of years, and Wikidata's precision."""
    if role not in found:
        return {}
    name, parts = names[found[role][0]], {}
    if name in ("time", "ts") and {"year", "month"} <= set(names) and not is_mapped:
        name, parts = "year", {role: "year"}  # and the other is the time of day
    if "year" in name and name.replace("year", "month") in names:
        parts |= {f"{role}_{part}": name.replace("year", part) for part in ("month", "day")}
    if role == "date" and name != "time":
        parts |= {TIME_OF_DAY: "time", HOUR: "hour", MINUTE: "minute"}
    for precision in (f"{role}precision", f"{name}precision"):
        parts |= {f"{role}_precision": precision} if precision in names else {}
    return {part: [names.index(heading)] for part, heading in parts.items() if heading in names}


def _by_position(
    header: Sequence[str],
    names: list[str],
    found: Found,
    has_one_relation: bool,
    mapped: Mapping[str, str],
) -> Found:
    """A query names its columns freely. If just enough are left, the subject comes first."""
    missing = [role for role in ("subject", "object") if role not in found]
    taken = {column for columns in found.values() for column in columns}
    stems = {plain(header[column]).removesuffix("label") for column in taken}
    left = [
        column
        for column, heading in enumerate(header)
        if column not in taken
        and not _INDEX.fullmatch(names[column])
        and re.sub(r"(?:label|name)$", "", plain(heading)) not in stems
    ]
    labels = [c for c in left if re.search(r"\w(?:label|\.name)$", header[c].strip().lower())]
    columns = labels or (left if has_one_relation else [])
    if len(columns) != len(missing) or mapped.keys() & set(missing):
        return {}
    return {role: [column] for role, column in zip(missing, columns, strict=True)}


def _companions(header: Sequence[str], role: str, column: int) -> Found:
    """The labels beside a column of ids, or the ids beside a column of labels."""
    names = list(map(plain, header))
    name = names[column]
    wanted = [("key", f"{name}key"), ("label", f"{name}label"), ("label", f"{name}name")]
    if name.endswith("label"):
        wanted.insert(0, ("key", name.removesuffix("label")))
    if name.endswith("id"):
        wanted += [("label", name.removesuffix("id") + suffix) for suffix in ("label", "name")]
    kind, other = next((pair for pair in wanted if pair[1] and pair[1] in names), ("", ""))
    return {f"{role}_{kind}": [names.index(other)]} if kind else {}
