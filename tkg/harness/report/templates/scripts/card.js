// One example: its question, its gold, and a row for each system that opens.
import { format } from "report/address.js";
import { holds } from "report/conditions.js";
import { element, link, number } from "report/dom.js";
import { fieldsOf } from "report/fields.js";
import { brief, marked, ranking } from "report/ranking.js";
import { outputsOf, terms } from "report/store.js";

const LONG_RANKING = 10; // more answers would push the reasons for them out of sight

function verdict(system, place, { fields, answers }) {
  const rank = system.ranks[0][place];
  if (holds(system, "right", place)) return element("span.right", "✓ rank 1");
  const words = fields.error ? "failed" : rank ? `rank ${number(rank)}` : answers.length ? "wrong" : "no answer";
  return element("span.wrong", `✗ ${words}`);
}

function overSeeds({ seeds, ranks }, place) {
  const each = seeds.map((seed, i) => `${ranks[i][place] ? number(ranks[i][place]) : "none"} with seed ${seed}`);
  return seeds.length > 0 && element("p.quiet", `The gold's rank: ${each.join(", ")}. Shown is seed ${seeds[0]}.`);
}

function row(data, place, system, output, view) {
  const rank = system.ranks[0][place];
  const answers = marked(data, place, output, rank);
  const { error, message, reply } = output.fields;
  const instead = String(error ?? message ?? (reply ? `Replied: ${reply}` : "No answer"));
  const said = answers.length && !error ? brief(answers, output)
    : element("span.quiet", instead.length > 160 ? `${instead.slice(0, 160)}…` : instead);
  const node = element("details.answer", element("summary", verdict(system, place, output), element("span", system.name), said));
  const fill = () => {
    if (node.children.length > 1) return;
    const parts = [ranking(answers, output, rank, data.gold[place][0]), fieldsOf(output)];
    if (answers.length > LONG_RANKING) parts.reverse();
    node.append(element("div.stored", overSeeds(system, place), ...parts));
  };
  node.dataset.row = `${data.id[place]}/${system.title}`;
  node.ontoggle = fill;
  node.open = Boolean(view.example) || view.open.includes(node.dataset.row);
  if (node.open) fill();
  return node;
}

function tag({ name, values, of }, place) {
  const text = `${name}=${values[of[place]]}`;
  return of[place] !== null && Object.assign(element("span", text), { title: terms.rows[text] ?? "" });
}

export async function card(data, place, view) {
  const outputs = await outputsOf(data, place);
  const alone = link(format({ ...view, anchor: "examples", example: data.id[place], open: [] }), data.id[place]);
  alone.title = "This example alone, with every row open";
  return element("article",
    Object.assign(element("h3", data.question[place]), { tabIndex: -1, dir: "auto" }),
    element("p.tags", alone, data.slices.map((slice) => tag(slice, place))),
    element("p", element("span.quiet", "Gold: "), element("b", data.gold[place].join(" · ") || "no answer")),
    data.systems.map((system, i) => outputs[i] && row(data, place, system, outputs[i], view)));
}
