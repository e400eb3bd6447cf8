// The form above the examples. It shows a view, and reports changes to it.
import { format } from "report/address.js";
import { subjectsOf, testOf } from "report/conditions.js";
import { button, byId, element, link } from "report/dom.js";

const PRESETS = {
  "Systems disagree": [["any", "right"], ["any", "wrong"]],
  "No system is right": [["none", "right"]],
  "Failed requests": [["any", "failed"]],
  "With paths": [["any", "paths"]],
};
const isSlice = (who) => who.startsWith("slice:");
const rows = byId("conditions");
let current, onChange;

function menu(label, choices, chosen) {
  const node = element("select", [...choices].map(([key, { words }]) => new Option(words, key)));
  return Object.assign(node, { ariaLabel: label, value: chosen });
}

// A subject with the given test if it has that, or else with its first.
function conditionOn(who, what) {
  const { tests } = subjectsOf(current.data).get(who);
  return [who, tests.has(what) ? what : tests.keys().next().value];
}

// The rows are rebuilt on each change, so the keyboard's place is noted and restored.
async function setConditions(conditions, row, control) {
  await onChange({ conditions });
  (rows.children[row]?.children[control] ?? byId("add-outcome")).focus();
}

function conditionRow([who, what], place, conditions) {
  const subjects = subjectsOf(current.data);
  const alike = [...subjects].filter(([key]) => isSlice(key) === isSlice(who));
  const subject = menu(isSlice(who) ? "Slice" : "System", alike, who);
  const test = menu(isSlice(who) ? "Value" : "Outcome", subjects.get(who).tests, what);
  [subject, test].forEach((node, control) => (node.onchange = () => (
    setConditions(conditions.with(place, conditionOn(subject.value, test.value)), place, control)
  )));
  const remove = button("Remove", () => setConditions(conditions.toSpliced(place, 1), place, 2));
  const { meaning } = testOf(current.data, [who, what]);
  return element("div.controls", subject, test, remove, meaning && element("span.quiet", meaning));
}

function add(ofSlice) {
  const { conditions } = current.view;
  const keys = [...subjectsOf(current.data).keys()].filter((key) => isSlice(key) === ofSlice);
  const who = keys.find((key) => !conditions.some(([used]) => used === key)) ?? keys[0];
  setConditions([...conditions, conditionOn(who, "wrong")], conditions.length, 0);
}

function presets(data) {
  const occurs = (condition) => {
    const test = testOf(data, condition)?.test;
    return test && data.id.some((_, i) => test(i));
  };
  const rivals = data.systems.filter((system) => !system.isShortcut);
  const useful = Object.entries(PRESETS).filter(([, all]) => all.every(occurs) && all.length <= rivals.length);
  return [...useful, ["Clear all", []]].map(([name, conditions]) => (
    link(format({ data: data.name, conditions }), name)
  ));
}

export function showControls(data, view) {
  const isOtherData = current?.data !== data;
  current = { data, view };
  if (isOtherData) {
    const orders = data.systems.map(({ name, title }) => new Option(`Worst first for ${name}`, title));
    byId("order").replaceChildren(new Option("In the data's order", ""), ...orders);
    byId("presets").replaceChildren(...presets(data));
  }
  if (byId("search").value !== view.q) byId("search").value = view.q;
  for (const id of ["data", "join", "order"]) byId(id).value = view[id];
  byId("deep").checked = Boolean(view.deep);
  byId("join").hidden = view.conditions.length < 2;
  byId("add-slice").hidden = !data.slices.length;
  byId("filters").hidden = Boolean(view.example);
  rows.replaceChildren(...view.conditions.map(conditionRow));
}

export function watchControls(listener) {
  onChange = listener;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("search").oninput = ({ target }) => onChange({ q: target.value });
  byId("deep").onchange = ({ target }) => onChange({ deep: target.checked ? "1" : "" });
  for (const id of ["data", "join", "order"]) byId(id).onchange = ({ target }) => onChange({ [id]: target.value });
  byId("add-outcome").onclick = () => add(false);
  byId("add-slice").onclick = () => add(true);
}
