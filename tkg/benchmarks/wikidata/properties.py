"""What Wikidata's properties say about time. The lists are model-written."""

START, END, POINT = "P580", "P582", "P585"
BIRTH, OFFICEHOLDER, REPLACES = "P569", "P1308", "P1365"

# Qualifiers of a statement that has ended.
ENDED = {
    "P156",  # followed by
    "P1326",  # latest date
    "P1366",  # replaced by
    "P1534",  # end cause
    "P8554",  # earliest end date
    "P12506",  # latest end date
}

# Statements about an entity that is no more.
CEASED = {
    END,
    "P20",  # place of death
    "P570",  # date of death
    "P576",  # dissolved, abolished or demolished
    "P746",  # date of disappearance
    "P3999",  # date of official closure
}

# These happen, and do not last.
MOMENTARY = {
    "P19",  # place of birth
    "P20",  # place of death
    "P112",  # founded by
    "P166",  # award received
    "P512",  # academic degree
    "P647",  # drafted by
    "P1027",  # conferred by
    "P1346",  # winner
    "P1399",  # convicted of
    "P1411",  # nominated for
}

# These run their course, so a missing end does not mean that they go on.
EPISODIC = {
    "P69",  # educated at
    "P607",  # conflict
    "P710",  # participant
    "P793",  # significant event
    "P1344",  # participant in
}

# These go on after a death or a dissolution.
OUTLASTING = {
    "P119",  # place of burial
    "P138",  # named after
    "P411",  # canonization status
    "P1435",  # heritage designation
}

# A subject has one of these at a time.
SINGLE_VALUED = {
    OFFICEHOLDER,
    "P6",  # head of government
    "P17",  # country
    "P26",  # spouse
    "P35",  # head of state
    "P36",  # capital
    "P115",  # home venue
    "P118",  # league
    "P122",  # basic form of government
    "P131",  # located in the administrative territorial entity
    "P159",  # headquarters location
    "P169",  # chief executive officer
    "P286",  # head coach
    "P410",  # military rank
    "P451",  # partner
    "P488",  # chairperson
    "P749",  # parent organization
    "P1037",  # director or manager
    "P1075",  # rector
    "P3975",  # secretary general
    "P4791",  # commanded by
}

_INVERSE_PAIRS = [
    ("P26", "P26"),  # spouse
    ("P36", "P1376"),  # capital, capital of
    ("P39", OFFICEHOLDER),  # position held
    ("P47", "P47"),  # shares border with
    ("P131", "P150"),  # located in, contains
    ("P190", "P190"),  # twinned administrative body
    ("P286", "P6087"),  # head coach, coach of
    ("P355", "P749"),  # subsidiary, parent organization
    ("P451", "P451"),  # partner
    ("P530", "P530"),  # diplomatic relation
]
INVERSE = dict(_INVERSE_PAIRS) | {other: one for one, other in _INVERSE_PAIRS}
