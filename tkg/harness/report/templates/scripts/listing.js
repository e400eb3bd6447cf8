// The examples that a view finds, with their count.
import { format, PAGE } from "report/address.js";
import { card } from "report/card.js";
import { holds, select, wasAsked } from "report/conditions.js";
import { byId, link, number } from "report/dom.js";
import { search } from "report/search.js";

const list = byId("list");
let found = [];
let turn = 0; // a slow search must not overwrite a later one

const cards = (data, view, from) => Promise.all(found.slice(from, view.shown).map((place) => card(data, place, view)));

function tally(data) {
  const each = data.systems.flatMap((system) => {
    const asked = found.filter((i) => wasAsked(system, i));
    const right = asked.filter((i) => holds(system, "right", i));
    const seed = system.seeds.length ? ` with seed ${system.seeds[0]}` : "";
    return asked.length ? `${system.name}${seed}: ${number(right.length)} of ${number(asked.length)}` : [];
  });
  return each.length ? `Right among these. ${each.join(" · ")}` : "";
}

function count(data, view) {
  if (!view.example) return [`${number(found.length)} of ${number(data.id.length)} ${data.noun}`];
  const words = found.length ? `${view.example} of ${data.name}` : `${data.name} has no example ${view.example}`;
  return [`${words}. `, link(format({ ...view, anchor: "examples", example: "" }), "Back to the list")];
}

export async function showList(data, view, remark) {
  const own = ++turn;
  list.ariaBusy = "true";
  if (view.deep && view.q && !data.outputs) byId("count").textContent = "Searching…";
  const matches = await search(data, view.q, view.deep);
  if (own !== turn) return;
  found = view.example ? [data.id.indexOf(view.example)].filter((i) => i >= 0) : select(data, matches, view);
  const shown = await cards(data, view, 0);
  if (own !== turn) return;
  list.replaceChildren(...shown);
  byId("count").replaceChildren(...count(data, view), remark);
  byId("tally").textContent = view.example ? "" : tally(data);
  byId("more").hidden = found.length <= view.shown;
  list.ariaBusy = "false";
}

export const extended = (view) => ({ ...view, shown: view.shown + 2 * PAGE });

// Adds to the list and leaves the rest alone. The keyboard goes on at the first new example.
export async function showMore(data, view) {
  const own = ++turn;
  const added = await cards(data, view, list.children.length);
  if (own !== turn) return;
  list.append(...added);
  added[0]?.querySelector("h3").focus({ preventScroll: true });
  byId("more").hidden = found.length <= view.shown;
}
