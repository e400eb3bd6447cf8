// The browser of examples. Data only ever enters the page as text nodes.
const { systems, examples } = JSON.parse(document.getElementById("data").textContent);
const [search, slice, outcome, count, list, more] =
  ["search", "slice", "outcome", "count", "examples", "more"].map((id) => document.getElementById(id));
const PAGE = 10;
let shown = PAGE;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function factText([subject, relation, object, start, end]) {
  const names = subject === object ? [subject, relation] : [subject, relation, object];
  return `${start === end ? start : `${start} to ${end}`}: ${names.join(" · ")}`;
}

function answerRow(system, given) {
  const body = element("div", "", given.error ? `Error: ${given.error}` : given.answers.join(" | ") || "(no answer)");
  if (given.reply !== null) body.append(element("div", "quiet", `Reply: ${given.reply}`));
  if (given.evidence.length) {
    const facts = element("ul", "", ...given.evidence.map((fact) => element("li", "", factText(fact))));
    body.append(element("details", "quiet", element("summary", "", `Evidence (${given.evidence.length})`), facts));
  }
  const mark = element("span", given.right ? "right" : "wrong", `${given.right ? "✓" : "✗"} ${system}`);
  return element("div", "answer", mark, body);
}

function card(example) {
  return element("article", "",
    element("h3", "", example.question),
    element("p", "quiet", [example.id, ...example.slices].join(" · ")),
    element("div", "answer", element("b", "", "Gold"), element("b", "", example.gold.join(" | "))),
    ...systems.filter((system) => example.systems[system]).map((system) => answerRow(system, example.systems[system])));
}

function matches(example) {
  const [system, right] = outcome.value ? JSON.parse(outcome.value) : [];
  const text = [example.question, ...example.gold].join(" ").toLowerCase();
  return text.includes(search.value.trim().toLowerCase())
    && (!slice.value || example.slices.includes(slice.value))
    && (!system || example.systems[system]?.right === right);
}

function render() {
  const found = examples.filter(matches);
  count.textContent = `${found.length} of ${examples.length}`;
  list.replaceChildren(...found.slice(0, shown).map(card));
  more.hidden = found.length <= shown;
}

for (const name of [...new Set(examples.flatMap((example) => example.slices))].sort()) slice.add(new Option(name, name));
for (const system of systems) {
  for (const right of [true, false]) outcome.add(new Option(`${system} is ${right ? "right" : "wrong"}`, JSON.stringify([system, right])));
}
const filters = document.getElementById("filters");
filters.addEventListener("input", () => { shown = PAGE; render(); });
filters.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => { shown += 2 * PAGE; render(); });
render();
