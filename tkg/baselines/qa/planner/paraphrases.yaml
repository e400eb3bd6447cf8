# How people put casually what training questions put formally. Model-written.
# None of the verbs that mul2q keeps out of training may stand here; a test checks it.

# A regular expression, and what may replace it. "@" is any one name. They are tried in this order.
sentences:
  # Succession
  ^(?:after (@), )?who (?:was|held the \w+ of|was the (?:first|next) person to (?:hold the \w+ of|serve as|be)) (?:the )?(@)(?(1)| after (@))$:
    ["who took over from \\1\\3 as \\2", "who replaced \\1\\3 as \\2", "who succeeded \\1\\3 as \\2", "who was \\1\\3's successor as \\2"]
  ^(?:before (@), )?who (?:was|held the \w+ of|was the last person to (?:hold the \w+ of|serve as|be)) (?:the )?(@)(?(1)| (?:before|prior to) (@))$:
    ["who did \\1\\3 take over from as \\2", "who did \\1\\3 replace as \\2", "\\1\\3 succeeded who as \\2", "who preceded \\1\\3 as \\2", "who was \\1\\3's predecessor as \\2"]
  # Clauses for nouns
  ^when was the (first|last) time (?:that )?(@) (was|got) (.+)$:
    ["when \\3 \\2 \\4 for the \\1 time", "when \\3 \\2 \\1 \\4", "the \\1 time \\2 \\3 \\4 was when"]
  ^when was (@) the (@) for the (first|last) time$:
    ["when did \\1 \\3 hold the office of \\2", "when did \\1 hold the position of \\2 for the \\3 time"]
  ^wh\w+ was the (first|next|last) employer of (@): ["who did \\2 \\1 work for", "where did \\2 work \\1"]
  ^where was (@) employed( at)?: ["where did \\1 work", "who did \\1 work for", "who employed \\1"]
  \bthe (first|next|last) (\w+) of (@): ["\\3's \\1 \\2"]
  # Nouns for clauses
  (after|before) (@) (?:was |got )?(first )?(?:got )?(?:nominated|a nominee|received a nomination) for (?:the )?(@):
    ["\\1 \\2's \\3\\4 nomination", "\\1 \\2's \\3\\4 nod", "\\1 \\2's \\3nomination for \\4"]
  (after|before) (?:they )?(?:were |being |got |getting )?(first )?(?:were |being |got |getting )?(?:nominated|a nominee|receiv\w+ a nomination) for (?:the )?(@):
    ["\\1 their \\2\\3 nomination", "\\1 their \\2nod for \\3", "\\1 their \\2\\3 nod"]
  (after|before) (@) (?:was )?(first )?(?:won|received|awarded|given) (?:the )?(@):
    ["\\1 \\2's \\3\\4", "\\1 \\2's \\3\\4 win", "\\1 \\2's \\3win for \\4"]
  (after|before) (?:they )?(?:were |being )?(first )?(?:won|winning|receiv\w+|awarded|given) (?:the )?(@):
    ["\\1 their \\2\\3", "\\1 their \\2\\3 win"]
  (?:who else|which other player) (?:played for|appeared for|was a player for) (?:the )?(@) (?:while|when|at the time when|during the period when) (@) [^,@]*$:
    ["who were \\2's teammates at \\1", "\\2 teammates at \\1", "who did \\2 play with at \\1", "who played alongside \\2 at \\1"]
  (?:while|when) (@) (?:played for|appeared for|was a player for) (?:the )?(@), (?:who else|which other player) [^,@]*$:
    ["who were \\1's teammates at \\2", "who did \\1 play with at \\2", "who was at \\2 with \\1"]
  who else (worked at|worked for|studied at|attended) (?:the )?(@) (?:while|when|at the time when|during the period when) (@) [^,@]*$:
    ["who \\1 \\2 with \\3", "who \\1 \\2 alongside \\3", "who \\1 \\2 at the same time as \\3"]
  ^who else ([^,]*@) in the (?:same )?year (?:that )?(@) [^,@]*$:
    ["who \\1 along with \\2", "who \\1 the same year as \\2"]
  who was the (first|next|last) to (?:win|receive|be awarded|be given) (?:the )?(@):
    ["who was the \\1 \\2 winner", "who was the \\1 winner of \\2", "who \\1 won \\2"]
  who was the (first|next|last) to (?:be|get) nominated for (?:the )?(@):
    ["who was the \\1 \\2 nominee", "who was \\1 nominated for \\2"]
  (?:did|was) someone (first|next|last) (?:win|receive|awarded|given) (it|(?:the )?@):
    ["was \\2 \\1 won", "was \\2 \\1 handed out", "was \\2 \\1 given out", "was the \\1 time anyone got \\2"]
  the (\d{4}) (?:winner|recipient) of (?:the )?(@):
    ["the \\1 \\2 winner", "whoever won \\2 in \\1", "the one who got \\2 in \\1"]
  # What goes without saying
  after (?:they |it )?(?:left|leaving|stopp\w+|ceas\w+|finish\w+|end\w+) [^,@]*(@)(?=,|$): ["after \\1"]
  before (?:they |it )?(?:join\w+|start\w+|bec[ao]m\w+|beg[ai]n\w*|t[oa]\w+ (?:up|on|a job)) ?[^,@]*(@)(?=,|$): ["before \\1"]
  after (@) (?:left|stopped|ceased|finished|ended) [^,@]*(?:it|that \w+|there)(?=,|$): ["after \\1"]
  before (@) (?:joined|started|became|began|took|won|received) ?[^,@]*(?:it|that \w+|there)(?=,|$): ["before \\1"]
  (?:wh\w+) was the (first|next|last) (\w+) (?:that )?(@) [a-z ]+? (?=after|before|prior|following):
    ["what was \\3's \\1 \\2 ", "\\3 \\1 \\2 "]
  ^([^,]*) last ([^,]*?) ?(?:before|prior to) ((?:the )?@)$: ["\\1 \\2 just before \\3"]
  ^([^,]*) (?:first|next) ([^,]*?) ?after ((?:the )?@)$: ["\\1 \\2 right after \\3"]
  # Two sentences
  ^(after|before) (@ [^,]+), (.+)$: ["\\2. \\3 \\1 that", "\\2. \\1 that, \\3", "so \\2 - \\3 \\1 that"]
  ^(?:when|while) (@ [^,]+), (.+)$: ["\\1. \\2 at the time", "\\1. \\2 back then"]
  ^([^,.]+) (after|before) (@ [^,]+)$: ["\\3. \\1 \\2 that"]
  # The question word comes late
  (wh(?:ich|at) (?:other )?\w+|who) (?:did|(was|were)) (@|they|it) ([a-z ]+?)( (?:after|before|when|while|during|in the|at the) .*|$):
    ["\\3 \\2 \\4 \\1\\5"]
  (?:^|(?<=, ))(when|(?:in )?wh\w+ year) (?:did|(was|were)) ([^,.]+)$: ["\\2 \\3 \\1", "\\3, \\1 was that"]
  ^(who) (was|is) ([^,.]+)$: ["\\3 \\2 \\1"]

# Verbs, in any tense. Several on the left are separated by commas.
verbs:
  win, receive: [get, take, take home, pick up, bag, land, snag, score, walk away with]
  receive a nomination for, get nominated for: [get a nod for, be up for, get a nomination for, come up for, make the shortlist for]
  obtain, earn, complete, gain: [get, pick up, land]
  play for, appear for: [be at, be with, be on, suit up for, line up for, play at]
  join: [sign for, sign with, move to, go to, come to, arrive at, get into]
  leave: [quit, move on from, get out of, walk away from, be done with, exit]
  start, begin: [first get into, get started]
  stop: [quit, finish, be done]
  become: [end up as, get to be, turn into, get made]
  marry, get married to: [tie the knot with, get hitched to]
  stop being married to, cease to be married to: [split from, divorce, break up with, call it quits with]
  work for, work at, have a job at: [be at, be with, have a gig at]
  study at, attend: [go to, be at, go to school at]
  finish studying at, stop attending: [graduate from, be done at, leave, wrap up at]
  live in, reside in, have a home in: [stay in, be living in, make a home in]
  govern, lead the government of: [run, be running, be mayor of, head up, lead]
  coach, manage: [run, be the boss at, be the gaffer at, be coaching]
  serve as, occupy the post of, hold the office of, hold the position of: [be, work as, have the job of]
  stop serving as: [step down as, finish up as, quit as, stop being]
  come to power: [take office, take over, start serving]
  take up, take on: [start, get, step into, take over]
  belong to: [be in, be part of, come under, be with]
  become part of, come to belong to: [join, end up in, go to, get folded into]
  cease to: [stop]
  hold citizenship of, have citizenship of: [have a passport from, be a citizen of]

# Anything else
words:
  nominated for, a nominee for: [up for, in the running for, shortlisted for, in contention for]
  awarded, given: [handed, honored with, presented with]
  married to, in a marriage with, the spouse of: [hitched to, the wife of, the husband of, married to]
  employed by, employed at: [working for, working at, on the payroll at]
  a student at, educated at: [studying at, in school at]
  located in, part of: [in, under, inside]
  a member of: [in, with, part of, "on"]
  the head of government of: [running, the mayor of, the leader of, leading]
  a sister city of, a twin town of, twinned with: [paired with, sister cities with, twin towns with]
  team, side: [club, squad, outfit]
  honour, prize, award: [award, prize, trophy, gong]
  position, office, post: [job, role, gig, seat]
  organisation, body: [group, outfit, organization]
  administrative area, region: [area, district, province]
  institution, school: [uni, college, school]
  heritage status, heritage designation: [listing, protected status]
  person, someone: [guy, somebody, anyone]
  first: [earliest, very first]
  last: [latest, final, most recent]
  before, prior to: [just before, right before, prior to, ahead of]
  after: [following, subsequent to, right after, just after, once]
  while, at the time when, during the period when: [back when, when, in the days when, around the time, as]
  during, at the time of: [in, back in, around, at the time of, in the middle of]
  in the year that, in the same year that: [the year, the same year, the year when]
  in the year of: [the year of, the same year as]
  in what year, in which year: [what year, which year, when]
  when did: [what year did, in which year did, at what time did]
  when was: [what year was, "when's"]
  who: [what person, which person, who all]
  which: [what]
  which was, what was: ["what's", name]
  who was: ["who's"]
  they were: [he was, she was]
  were they: [was he, was she]
  they: [he, she]
  their: [his, her]
  that team, that office, that country, that place, that organisation: [it, there]

openings: ["so, ", "hey, ", "do you know ", "tell me ", "any idea ", "and ", "ok ", "i wonder ", "quick question: ", "remind me, "]
# Left out of a search box
fillers: [the, a, an, did, was, were, that, to, of, for, what, which, they, it, someone]
