// Facts, and paths of them as chains from the query's entity to the answer.
import { element } from "report/dom.js";
import { terms } from "report/store.js";

const when = ({ start, end }) => (start === end ? start : `${start} to ${end}`);

export const isFact = (value) => ["subject", "relation", "object"].every((part) => typeof value?.[part] === "string");
export const isPath = (value) => Array.isArray(value?.facts) && value.facts.every(isFact);

export function fact(given) {
  const { subject, relation, object } = given;
  const names = subject === object ? [subject, relation] : [subject, relation, object];
  return element("li", names.join(" · "), element("span.quiet", ` ${when(given)}`));
}

export function figures(pairs) {
  return element("p.figures", pairs.map(([name, value]) => element("span", `${name} `, element("b", String(value)))));
}

// Walked back from the answer, since a path may follow a fact against its direction.
function chain({ facts, answer }) {
  const parts = [element("b", answer)];
  let at = answer;
  for (const step of facts.toReversed()) {
    if (![step.subject, step.object].includes(at)) return element("ul", facts.map(fact));
    const isForward = step.object === at;
    const [tail, head] = isForward ? ["—", "→"] : ["←", "—"];
    at = isForward ? step.subject : step.object;
    parts.unshift(element("b", at), element("span", `${tail} ${step.relation}, `, element("time", `${when(step)} ${head}`)));
  }
  return element("div.chain", parts);
}

export function paths(found) {
  const measured = found.map(({ age, figures = {} }) => [
    ...Object.entries(figures).map(([name, value]) => [name, value.toFixed?.(2) ?? value]),
    ...(age === undefined ? [] : [["age", age]]),
  ]);
  const used = [...new Set(measured.flat().map(([name]) => name))].filter((name) => Object.hasOwn(terms.indicators, name));
  return [
    element("h4", "Paths", element("span", ": why it gave its best answer, in its own order. An arrow points at a fact's object")),
    element("ol.paths", found.map((path, i) => element("li", chain(path), figures(measured[i])))),
    element("dl.terms", used.map((name) => element("div", element("dt", name), " ", element("dd", terms.indicators[name])))),
  ];
}
