// All else that a system stored for an example. Fields that we do not know are shown as they are.
import { element } from "report/dom.js";
import { fact, figures, isFact, isPath, paths } from "report/paths.js";
import { terms } from "report/store.js";

const OF_FORECASTS = ["rivals", "filter", "removed", "time"]; // shown with the rank
const ORDER = Object.keys(terms.fields);

const isListOf = (test, value) => Array.isArray(value) && value.length > 0 && value.every(test);
const wordsFor = (name) => (ORDER.includes(name) ? terms.fields[name] : name).split(": ");
const placeOf = (name) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

function shown(value) {
  if (isListOf(isFact, value)) return element("ul", value.map(fact));
  if (typeof value !== "object" || value === null) return element("span", String(value));
  if (!Array.isArray(value)) {
    return element("ul", Object.entries(value).map(([name, own]) => element("li", element("span.quiet", `${name}: `), shown(own))));
  }
  if (value.every((each) => typeof each !== "object")) return element("span", value.join(" · ") || "none");
  return element("ol", value.map((each) => element("li", shown(each))));
}

function field([name, value]) {
  if (name === "paths" && isListOf(isPath, value)) return paths(value);
  const [heading, meaning] = wordsFor(name);
  const isVerbatim = typeof value === "string" && (name === "prompt" || name === "reply" || value.includes("\n"));
  return [
    element("h4", heading, Array.isArray(value) && ` (${value.length})`, meaning && element("span", `: ${meaning}`)),
    isVerbatim ? element("pre", value || "(empty)") : shown(value),
  ];
}

export function fieldsOf({ fields, scores = {} }) {
  // A forecast's evidence is the facts of its paths.
  const hidden = fields.rivals?.raw ? [...OF_FORECASTS, isListOf(isPath, fields.paths) && "evidence"] : ["is_set"];
  const stored = Object.entries(fields)
    .filter(([name, value]) => !hidden.includes(name) && !(Array.isArray(value) && !value.length))
    .sort(([one], [other]) => placeOf(one) - placeOf(other));
  const isFigure = ([name, value]) => typeof value === "number" && !wordsFor(name)[1];
  const measured = [...Object.entries(scores).map(([name, score]) => [name, score.toFixed(3)]), ...stored.filter(isFigure)];
  return [
    ...stored.filter((each) => !isFigure(each)).flatMap(field),
    measured.length > 0 && figures(measured.map(([name, value]) => [wordsFor(name)[0], value])),
  ];
}
