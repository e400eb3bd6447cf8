# English phrases from which questions are composed. Model-written.
#
# A relation reads as a sentence, "AGENT verb PATIENT". The agent is the fact's subject, or its
# object where `reversed` is set. Verbs are given for the fact holding, starting and ending;
# a `moment` relation only holds. The last verb of each list never appears in training questions.
#
# "[a|b]" in a verb is "a" before a name and "b" elsewhere: "served as Mayor", "served in that
# office". Plain "[a]" is left out elsewhere, and the name after it takes no article.

irregular:  # past tense and participle
  bag: [bagged, bagging]
  bear: [bore, bearing]
  become: [became, becoming]
  begin: [began, beginning]
  break: [broke, breaking]
  broadcast: [broadcast, broadcasting]
  build: [built, building]
  buy: [bought, buying]
  come: [came, coming]
  control: [controlled, controlling]
  do: [did, doing]
  drive: [drove, driving]
  fall: [fell, falling]
  fight: [fought, fighting]
  fly: [flew, flying]
  get: [got, getting]
  give: [gave, giving]
  go: [went, going]
  hang: [hung, hanging]
  have: [had, having]
  hold: [held, holding]
  keep: [kept, keeping]
  lead: [led, leading]
  leave: [left, leaving]
  lie: [lay, lying]
  lose: [lost, losing]
  make: [made, making]
  occur: [occurred, occurring]
  oversee: [oversaw, overseeing]
  pay: [paid, paying]
  put: [put, putting]
  quit: [quit, quitting]
  ride: [rode, riding]
  run: [ran, running]
  see: [saw, seeing]
  sell: [sold, selling]
  sit: [sat, sitting]
  snag: [snagged, snagging]
  speak: [spoke, speaking]
  split: [split, splitting]
  stand: [stood, standing]
  star: [starred, starring]
  step: [stepped, stepping]
  stop: [stopped, stopping]
  take: [took, taking]
  teach: [taught, teaching]
  undergo: [underwent, undergoing]
  wed: [wed, wedding]
  win: [won, winning]
  wrap: [wrapped, wrapping]
  write: [wrote, writing]

# Names that take "the".
definite: >-
  (?x) ^(University|Kingdom|Republic|Principality|Duchy|Grand\ Duchy|Province|Academy|Council
    |Committee|Order|Bank|Union|League|Federal|Democratic|People's|Socialist|Communist|Royal
    |National|Holy|Free\ (City|State|University)|Metropolitan\ City|Electorate|Margraviate
    |County\ of|Crown|Commonwealth|Confederation|canton|arrondissement|Collège|École|Académie)\b
  | ^(United\ (States|Kingdom|Nations)|Netherlands|Philippines)
  | \b(Empire|Republic|Union|Party|Academy|Society|Association|Organi[sz]ation|Committee
    |Council|Corporation|Institute|Confederation|Federation|Commonwealth|Community|Agency|Fund
    |Governorate|Conservatory|monarchy|dynasty|Reich|States|Kingdom|Company|Bank|Commission)\b
  | \b(University|School|College)\ of\b

generic:
  agent: {nouns: [entity], pronoun: null, identifies: true}
  patient: {nouns: [entity], pronoun: null}
  holds:
    - have the relation "{relation}" to
    - be linked by "{relation}" to
    - be related by "{relation}" to
    - stand in the relation "{relation}" to
    - be connected by "{relation}" to
  starts:
    - begin the relation "{relation}" to
    - start the relation "{relation}" to
    - enter the relation "{relation}" to
  ends:
    - end the relation "{relation}" to
    - stop having the relation "{relation}" to
    - leave the relation "{relation}" to

# These say the same as another relation with subject and object swapped. They are rewritten, so
# that a gold set holds every answer that the wording allows.
inverses:
  winner: award received
  contains the administrative territorial entity: located in the administrative territorial entity

# No natural question can be made of these; their objects are catalogue codes or bare nouns.
unworded: [significant event, IMA status and/or rank, instance of]

# Labels that do not say what they name.
vague: ^(Q\d+|member|minister|president|director|chairperson|chairman|Doctor|independent politician)$

relations:
  member of sports team:
    agent: {nouns: [player], person: true}
    patient: &team
      nouns: [team, side]
      pronoun: that team
      article: ""
      articles:
        the: >-
          (?x) \bteam$ | \ (Lakers|Bulls|Celtics|Heat|Cavaliers|Warriors|Spurs|Rockets|Knicks|Suns
          |Nets|Wizards|Bucks|Mavericks|Clippers|Pistons|76ers|Raptors|Nuggets|Magic|Thunder|Hawks
          |Timberwolves|Hornets|Jazz|Kings|Pacers|Blazers|Grizzlies|Pelicans|Bears|Packers|Patriots)$
    holds: [play for, be a member of, be a player for, appear for, turn out for]
    starts: [join, start playing for, begin a spell with, link up with]
    ends: [leave, stop playing for, end a spell with, part ways with]
  head coach:
    reversed: true
    agent: {nouns: [coach, manager], person: true, identifies: true}
    patient: *team
    holds: [coach, manage, be the head coach of, be the manager of, be in charge of]
    starts: [become the coach of, start managing, take over as coach of, take charge of]
    ends: [stop coaching, leave the coaching job at, stop managing, step down as coach of]
  award received:
    moment: true
    agent:
      nouns: []
      person: null
      identifies: true
      descriptions: ["the {time} winner of {name}", "the {time} recipient of {name}"]
    patient: &award
      nouns: [award, prize, honour]
      pronoun: it
      article: the
      articles:
        the title of: ^(honorary (citizen|doctor|member)|(Grand )?(Officer|Commander)|Knight|Dame|Fellow|Hero|Companion|Member|Honou?red|People's Artist)\b|(Lecturer|(Person|Footballer|[Pp]layer) of the [Yy]ear|Cultural Merit)$
        a place in the: Hall of Fame$|^All-.*Team$
    holds: [win, receive, be awarded, be given, collect]
  nominated for:
    moment: true
    agent: {nouns: [], person: null}
    patient: *award
    holds:
      - be nominated for
      - receive a nomination for
      - be a nominee for
      - get nominated for
      - be put forward for
  position held:
    agent: {nouns: [person], person: true, identifies: true}
    patient:
      nouns: [position, office, post]
      pronoun: that office
      article: ""
      articles:
        a: (?i)^(substitute )?(member|deputy of|senator|alderman|cardinal|judge)\b|(senator|representative|councillor)$
    holds:
      - hold [the office of]
      - serve [as|in]
      - be [|in]
      - hold [the position of]
      - occupy [the post of]
    starts:
      - take up [the post of]
      - start serving [as|in]
      - take on [the role of]
      - assume [the office of]
    ends:
      - leave [the post of]
      - stop serving [as|in]
      - finish serving [as|in]
      - vacate [the office of]
  head of government:
    reversed: true
    agent: {nouns: [leader], person: true, identifies: true}
    patient: {nouns: [place], pronoun: that place, place: true}
    holds:
      - be the head of government of
      - lead the government of
      - head the government of
      - govern
      - run the government of
    starts: [become head of government of, take office in, start governing, come to power in]
    ends: [leave office in, stop governing, stop leading the government of, give up power in]
  chief executive officer:
    reversed: true
    agent: {nouns: [executive], person: true, identifies: true}
    patient: {nouns: [company, firm], pronoun: that company}
    holds: [be the CEO of, be the chief executive of, lead, run, be at the helm of]
    starts: [become the CEO of, take over as chief executive of, start running, take the helm of]
    ends: [step down as CEO of, stop running, stop being chief executive of, give up the top job at]
  employer:
    agent: {nouns: [person], person: true}
    patient: {nouns: [organisation, employer], pronoun: that organisation, place: true}
    holds: [work for, be employed by, work at, have a job at, be on the staff of]
    starts: [start working for, take a job at, be hired by, begin a job at]
    ends: [stop working for, leave a job at, stop working at, end their employment at]
    confusable: [chief executive officer]
  educated at:
    agent: {nouns: [student], person: true}
    patient: {nouns: [school, institution], pronoun: that institution, place: true}
    holds: [study at, attend, be a student at, be educated at, be enrolled at]
    starts: [start studying at, begin attending, become a student at, begin their studies at]
    ends: [finish studying at, stop attending, end their studies at, conclude their studies at]
  academic degree:
    moment: true
    agent: {nouns: [person], person: true}
    patient: {nouns: [degree, academic degree], pronoun: that degree, article: a, articles: {the degree of: ^(Doctor|Candidate)}}
    holds: [earn, obtain, complete, graduate with, attain]
  spouse:
    symmetric: true
    agent: {nouns: [person], person: true, identifies: true}
    patient: {nouns: [person], person: true, pronoun: them}
    holds: [be married to, be the spouse of, be in a marriage with, be wedded to]
    starts: [marry, get married to, become the spouse of, wed]
    ends: [stop being married to, stop being the spouse of, cease to be married to, end a marriage to]
  member of political party:
    agent: {nouns: [person], person: true}
    patient: {nouns: [party, political party], pronoun: that party}
    holds: [belong to, be a member of, be in, be affiliated with, hold membership of]
    starts: [join, become a member of, enter, sign up to]
    ends: [leave, stop being a member of, cease to belong to, end their membership of]
  member of:
    agent: {nouns: [], person: null}
    patient: {nouns: [organisation, body], pronoun: that organisation}
    holds: [belong to, be a member of, hold membership of, have a place in, be counted as a member of]
    starts: [join, become a member of, enter, be admitted to]
    ends: [leave, stop being a member of, cease to belong to, lose membership of]
  country of citizenship:
    agent: {nouns: [person], person: true}
    patient: {nouns: [country], pronoun: that country}
    holds: [be a citizen of, hold citizenship of, be a national of, have citizenship of, hold the nationality of]
    starts: [become a citizen of, gain citizenship of, become a national of, acquire the nationality of]
    ends: [stop being a citizen of, lose citizenship of, cease to be a national of, lose the nationality of]
  residence:
    agent: {nouns: [person], person: true}
    patient: {nouns: [place], pronoun: that place, place: true}
    holds: [live in, reside in, be a resident of, have a home in, be based in]
    starts: [move to, start living in, take up residence in, settle in]
    ends: [move away from, stop living in, cease to reside in, move out of]
  title of chess person:
    agent: {nouns: [chess player], person: true}
    patient: {nouns: [chess title], pronoun: that title}
    holds: ["hold [the title of]", "have [the title of]", "carry [the title of]", "possess [the title of]"]
    starts: ["earn [the title of]", "gain [the title of]", "achieve [the title of]"]
    ends: ["lose [the title of]", "stop holding [the title of]", "give up [the title of]"]
  located in the administrative territorial entity:
    agent: {nouns: [place]}
    patient: {nouns: [administrative area, region], pronoun: that area}
    holds: [be located in, be part of, belong to, lie in, be situated in]
    starts: [become part of, come to belong to, be incorporated into, be transferred to]
    ends: [stop being part of, cease to belong to, be separated from, be detached from]
    confusable: [country]
  country:
    agent: {nouns: [place]}
    patient: {nouns: [country, state], pronoun: that country}
    holds: [belong to, be part of, be located in, be in, fall within]
    starts: [become part of, come to belong to, pass to, be absorbed into]
    ends: [stop being part of, cease to belong to, cease to be part of, cease to fall within]
    confusable: [located in the administrative territorial entity]
  capital of:
    agent: {nouns: [city], identifies: true}
    patient: {nouns: [territory], pronoun: that territory}
    holds:
      - be the capital of
      - serve as the capital of
      - be the capital city of
      - act as the capital of
      - be the seat of government of
    starts: [become the capital of, be made the capital of, start serving as the capital of, be chosen as the capital of]
    ends: [stop being the capital of, cease to be the capital of, stop serving as the capital of, lose its role as capital of]
  twinned administrative body:
    symmetric: true
    agent: {nouns: [city]}
    patient: {nouns: [city], pronoun: it}
    holds: [be twinned with, be a sister city of, be a twin town of, be a partner city of, have a town partnership with]
    starts: [become twinned with, become a sister city of, start a town partnership with, get twinned with]
    ends: [stop being twinned with, stop being a sister city of, end a town partnership with, cease to be a twin town of]
  heritage designation:
    agent: {nouns: [site]}
    patient: {nouns: [heritage status, heritage designation], pronoun: that status, article: a}
    holds: ["have [the status of|]", "hold [the status of|]", "be listed [as|under]", "be protected [as|under]", "carry [the status of|]"]
    starts: ["gain [the status of|]", "be given [the status of|]", "acquire [the status of|]"]
    ends: ["lose [the status of|]", "stop having [the status of|]", "cease to hold [the status of|]"]

# How the question ({main}) joins what fixes its time. That is a {clause}, its {participle}
# ("joining X"), the same without "being" ({state}), or just a {name}.
frames:
  span:
    - "{main} when {clause}"
    - "{main} while {clause}"
    - "{main} at the time when {clause}"
    - "{main} during the period when {clause}"
    - "{main} while {state}"
    - "when {clause}, {main}"
    - "while {clause}, {main}"
  point:
    - "{main} when {clause}"
    - "{main} at the time {clause}"
    - "{main} {in_the_unit} that {clause}"
    - "{main} when {participle}"
    - "when {clause}, {main}"
    - "{in_the_unit} that {clause}, {main}"
  same_unit:
    - "{main} {in_the_unit} that {clause}"
    - "{main} {in_the_same_unit} that {clause}"
    - "{main} {in_the_unit} {clause}"
    - "{main} {in_the_unit} of {participle}"
    - "{main} {in_the_same_unit} as {participle}"
    - "{in_the_unit} that {clause}, {main}"
  before:
    - "{main} before {clause}"
    - "{main} before {participle}"
    - "{main} prior to {participle}"
    - "before {clause}, {main}"
  after:
    - "{main} after {clause}"
    - "{main} after {participle}"
    - "after {clause}, {main}"
  event_span:
    - "{main} during {name}"
    - "{main} at the time of {name}"
    - "during {name}, {main}"
  event_point:
    - "{main} {in_the_unit} of {name}"
    - "{main} {in_the_same_unit} as {name}"
    - "{in_the_unit} of {name}, {main}"
  date:
    - "{main} {name}"
    - "{name}, {main}"
  name_before:
    - "{main} before {name}"
    - "{main} prior to {name}"
    - "before {name}, {main}"
  name_after:
    - "{main} after {name}"
    - "{main} following {name}"
    - "after {name}, {main}"

# Main clauses of practice questions, from a relation's own name; by what kind of name it is, and
# by the side on which the named entity stands. They are rough, and are in no benchmark.
prepositions: [of, by, in, at, to, for, with, after, from, "on"]
by_name:
  noun_subject:
    - "who was the {nth} {relation} of {name}"
    - "what was the {nth} {relation} of {name}"
    - "what was {name}'s {nth} {relation}"
    - "who is {name}'s {nth} {relation}"
    - "which {relation} did {name} {nth} have"
    - "what {relation} was {name} {nth} with"
    - "who {nth} served as {relation} for {name}"
    - "name the {nth} {relation} of {name}"
    - "who did {name} {nth} {relation}"
  noun_object:
    - "whose {nth} {relation} was {name}"
    - "what was {name} the {nth} {relation} of"
    - "what {nth} had {name} as its {relation}"
    - "who was the {nth} one to {relation} {name}"
  verb_subject:
    - "who did {name} {nth} {relation}"
    - "whom did {name} {nth} {relation} with"
    - "which country did {name} {nth} {relation} to"
  verb_object:
    - "who {nth} {relation} {name}"
    - "who was the {nth} one to {relation} {name}"
    - "which country {nth} {relation} to {name}"
  link_subject:
    - "what was {name} {nth} {relation}"
    - "who was {name} {nth} {relation}"
    - "{name} was {nth} {relation} what"
    - "{name} is {nth} {relation} whom"
  link_object:
    - "what was {nth} {relation} {name}"
    - "who was {nth} {relation} {name}"
    - "which one is {nth} {relation} {name}"
  after:
    - "who succeeded {holder} as {seat}"
    - "who replaced {holder} as {seat}"
    - "who took over from {holder} as {seat}"
    - "who was {seat} after {holder}"
    - "who came after {holder} as {seat}"
  before:
    - "who preceded {holder} as {seat}"
    - "who was {seat} before {holder}"
    - "who came before {holder} as {seat}"
    - "who was {holder}'s predecessor as {seat}"
