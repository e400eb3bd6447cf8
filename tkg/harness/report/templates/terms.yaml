# What the page says of each term, where it first needs it.

columns:
  Hits@1: The share of examples whose first answer is gold, that is, correct.
  Hits@3: The share with a gold answer among the first three.
  Hits@10: The share with a gold answer among the first ten.
  MRR: "Mean reciprocal rank: the mean of 1 / the gold's rank. First scores 1, second 0.5, and so on."
  95% interval: The range that is likely to hold the true figure, given that these examples are only a sample.
  Set F1: For systems that claim a set of answers, its overlap with the gold set, from 0 to 1.
  Answers: How many answers such a system gave on average, which limits its Hits@10.
  Cut off: >-
    Replies that reached their budget of tokens, which the setting max_new_tokens raises. They are
    graded as far as they go. One that has no answer yet is an error.
  Empty: Replies without any answer text. They score 0.
  Errors: Examples on which the system failed, as when a request timed out. They score 0.
  n: The number of examples.
  p: How often chance alone would give so large a gap between two equally good systems.
  p (Holm): >-
    p, raised by Holm's method to allow for the number of pairs tested on the data set.
    Bold is significant: under 0.05.
  Wins: Examples on which the higher system scores more than the lower.
  Losses: Examples on which it scores less.
  Entity F1: How well the entities that it recognised in a question match the gold ones.
  Relation F1: The same for relations.
  Answer recall: The share of questions whose retrieved facts offer a gold answer.
  Evidence recall: The share whose retrieved facts hold all that is needed to derive one.
  Tokens in: The mean length of an LLM's prompt.
  Tokens out: The mean length of its reply.
  Fit s: Seconds of training.
  Predict s: Seconds to answer every example.
  Published: As reported in a paper, and not measured in this run.

# Found anywhere in a table's title or cells.
systems:
  ±: The standard deviation over seeds, which are repeats of training with other random numbers.
  LLM subset: A fixed sample that LLMs answer, to save time. Every system is also scored on it.
  shortcut-: A fixed rule that serves as a yardstick, and not a system. It shows how far a simple trick gets.
  shortcut-frequent: Gives the ten most frequent training answers to every question.
  shortcut-last-step: Repeats the facts of the latest earlier timestamp.
  shortcut-no-time: Is handed the gold lookup, and ignores its time constraint.
  uses planner: The system calls the planner, so its score is not the LLM's alone.
  gold links: The system is told which entities and relations the question names.
  incomplete: Some examples failed and score 0, or a seed has not run. It gets no paired test.
  static filter: Other answers that are true at any time are removed before ranking.
  raw filter: No other true answer is removed before ranking.
  multi-step: No fact of the scored split is visible to the forecaster.

# Found in the protocol's sentence.
protocol:
  Single-step: A forecaster sees every true fact before the query's time.
  Multi-step: A forecaster sees only the facts from before the scored split.
  both directions: Each fact gives two queries, one for its object and one for its subject.
  time-aware filter: Other answers that are true at the query's time do not count against the gold.
  static filter: Other answers that are true at any time do not count against the gold.
  no filter: Other true answers count against the gold like any wrong one.
  Exact match: >-
    An answer must be the gold entity, date or value itself. A date may be finer than the gold,
    and not coarser. No answer scores 0.

rows:
  answer=entity: Asks for a person, place or other named thing
  answer=time: Asks for a date
  answer=count: Asks how many
  answer=duration: Asks how long
  answer=boolean: Asks for yes or no
  hops=1: Needs one fact
  hops=2: Needs two facts, one of which sets the time
  hops=3: Needs three facts, as one entity is described and not named
  hops=4: Needs four facts, as two entities are described
  join=subject: The fact asked about and the one that sets the time share their subject
  join=object: The fact asked about and the one that sets the time share their object
  join=time: The time is set by a world event, such as a war
  order=before: Asks what came last before another fact
  order=after: Asks what came first after another fact
  order=during: Asks what held at the time of another fact
  relations=single: Both facts have the same relation
  relations=multi: The two facts have different relations
  time=decisive: Ignoring time would admit a wrong answer
  time=incidental: Ignoring time would also give the right answer
  wording=seen: Worded with verbs that training questions use
  wording=unseen: Worded with a verb that is kept out of training
  names=original: No entity's name differs from its name in the graph
  names=translated: Every entity's name is translated
  names=mixed: Some entities' names are translated
  complexity=simple: One fact answers it
  complexity=complex: Needs several facts, compared in time
  complexity=single: Has one time constraint
  complexity=multiple: Has several time constraints
  type=simple_entity: Asks for the entity of one fact
  type=simple_time: Asks for the time of one fact
  type=before_after: Asks what came before or after a time or an event
  type=first_last: Asks for the first or the last
  type=time_join: Asks what held at the same time as another fact
  type=equal: Asks what happened at a given time, or when
  type=equal_multi: Asks for the first or last within a time, or what shared an event's time
  type=after_first: Asks for the first after a time or an event
  type=before_last: Asks for the last before a time or an event
  level=day: Its time is a day
  level=month: Its time is a month
  level=year: Its time is a year
  direction=object: Asks for a fact's object
  direction=subject: Asks for a fact's subject
  fact=seen: The same fact held at some earlier time
  fact=unseen: The fact never held before
  SC_KG: The mean number of different relations that an entity has
  SC_Q: The mean number of different relations in a question
  Patterns: Kinds of question, by their join and their two relations
  Largest pattern: The share of the commonest kind
  Subject / Object / Time-Join: What a question's two facts share
  Reversed intervals set aside: Facts that end before they start
  Questions (distinct plans): No two ask for the same lookup

# Of a stored prediction: a heading, and what it means.
fields:
  error: Error
  reason: Reason
  message: Message
  plan: "Plan: the lookup that it read the question as"
  confidence: "Confidence: its own probability that the first answer is right"
  steps: "Steps: the tools that it called"
  prompt: Prompt
  reply: Reply
  links: "Links: the entities and relations that it recognised"
  gold_links: Gold links
  evidence: "Evidence: the facts behind its answer"
  prompt_tokens: Tokens in
  completion_tokens: Tokens out
  facts_dropped: "Facts dropped: retrieved, but left out of the prompt"
  set_f1: Set F1
  entity_f1: Entity F1
  relation_f1: Relation F1
  answer_recall: Answer recall
  evidence_recall: Evidence recall

indicators:
  age: Steps of time from the path's oldest fact to the query.
  qmd: "Question matching degree: how far the path's end is from what the query asks. Lower is better."
  ac: "Answer completing level: how much of the query's relation the path leaves unexplained. Lower is better."
  pc: "Path confidence: how far the path's end is from where its relations lead. Lower is surer."
  rule confidence: How often the path's rule came true in the past. Higher is better.
  combined: The indicators together, by which paths are ranked. Lower is better.
