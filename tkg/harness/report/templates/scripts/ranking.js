// A system's answers in order, with the gold and any filtered rivals marked.
import { counted, element, number } from "report/dom.js";

const BRIEF = 3; // answers in a closed row

// Older runs do not store them. But where no rival is left above the gold, all of those went.
function removedOf({ removed, rivals, filter, error }) {
  if (!rivals?.[filter] || error) return [];
  return removed ?? (rivals[filter][0] ? null : [...Array(rivals.raw[0]).keys()]);
}

// Each answer, with whether it is gold and whether the filter removes it.
export function marked(data, place, output, rank) {
  const { rivals } = output.fields;
  const removed = removedOf(output.fields) ?? [];
  const [above, level] = rivals?.raw ?? [];
  // A forecast stores names alone, and a namesake elsewhere in the list is not the gold.
  const isGold = rivals?.raw
    ? (name, i) => name === data.gold[place][0] && i >= above && i <= above + level && !removed.includes(i)
    : (name, i) => output.golds?.includes(i) || i + 1 === rank;
  return output.answers.map((code, i) => {
    const name = data.names[code];
    return { name, isGold: isGold(name, i), isRemoved: removed.includes(i) };
  });
}

const nameOf = ({ name, isGold, isRemoved }) => element(isRemoved ? "s" : isGold ? "b.right" : "span", name);

// Other true answers that scored above the gold, which the filter takes out of its way.
function removedAbove({ rivals, filter, error }) {
  return rivals?.[filter] && !error ? rivals.raw[0] - rivals[filter][0] : 0;
}

export function brief(answers, output) {
  const first = answers.slice(0, BRIEF).flatMap((answer, i) => [i > 0 && " · ", nameOf(answer)]);
  const rest = (output.stored ?? answers.length) - BRIEF;
  const removed = removedAbove(output.fields);
  return element("span", first, element("span.quiet",
    rest > 0 && ` and ${number(rest)} more`,
    removed > 0 && `; ${counted(removed, "true answer")} above the gold filtered out`));
}

function rankInWords(fields, rank) {
  const [above, level] = fields.rivals[fields.filter];
  const removed = removedAbove(fields);
  return element("p",
    element("b", `${fields.filter === "raw" ? "Rank" : "Filtered rank"} ${number(rank)}. `),
    `${counted(above, "rival")} scored above the gold`,
    level ? `, and ${number(level)} level with it. A tie takes the middle rank.` : ".",
    removed > 0 && ` The filter removes ${counted(removed, "other true answer")} above it.`,
    removed > 0 && !removedOf(fields) && " This run did not store which.");
}

export function ranking(answers, output, rank, gold) {
  const { fields, stored } = output;
  const isForecast = Boolean(fields.rivals?.[fields.filter]) && !fields.error;
  const items = answers.map((answer) => element("li", nameOf(answer), element("span.quiet",
    answer.isGold && " (gold)", answer.isRemoved && " (also true: removed)")));
  const about = isForecast ? "the best, before filtering" : fields.is_set ? "all that it claims" : "best first";
  return [
    isForecast && rankInWords(fields, rank),
    items.length > 0 && element("h4", "Answers", element("span", `: ${about}`)),
    items.length > 0 && element("ol.ranking", items),
    stored && element("p.quiet", `The first ${items.length} of ${stored}. The predictions folder has all.`),
    isForecast && items.length > 0 && !answers.some((answer) => answer.isGold)
      && element("p.quiet", `The gold, ${gold}, is not among these ${items.length}.`),
  ];
}
