// Keeps the address, the controls and the list of examples in step.
import { PAGE, parse, write } from "report/address.js";
import { testOf } from "report/conditions.js";
import { showControls, watchControls } from "report/controls.js";
import { byId } from "report/dom.js";
import { extended, showList, showMore } from "report/listing.js";
import { dataNames, dataSet } from "report/store.js";

let view, data;
let isTyping = false; // the letters of one search are one step of the history

// Whatever the data set lacks is dropped, so that the controls show only what is applied.
async function show(wanted) {
  view = wanted;
  const name = dataNames.includes(wanted.data) ? wanted.data : dataNames[0];
  const loaded = await dataSet(name);
  if (view !== wanted) return;
  data = loaded;
  const conditions = wanted.conditions.filter((condition) => testOf(data, condition));
  const order = data.systems.some(({ title }) => title === wanted.order) ? wanted.order : "";
  view = { ...wanted, data: name, conditions, order, join: wanted.join && "any" };
  const isCut = conditions.length < wanted.conditions.length || name !== (wanted.data || name);
  if (isCut) write(view);
  showControls(data, view);
  await showList(data, view, isCut ? ". Filters that this data set lacks are left out." : "");
}

function change(changes) {
  const next = { ...view, ...changes, anchor: "examples", shown: PAGE, open: [] };
  write(next, !(isTyping && "q" in changes));
  isTyping = "q" in changes;
  return show(next);
}

function goTo(target) {
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  (target.closest("article") ?? target).scrollIntoView();
}

// To the row that was opened last, or else to the section.
function reveal() {
  const row = [...document.querySelectorAll(".answer")].find((node) => node.dataset.row === view.open.at(-1));
  goTo((view.anchor === "examples" && row?.firstChild) || byId(view.anchor));
}

async function follow(event) {
  const hash = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  isTyping = false;
  // A link to a section keeps the view of the examples.
  const next = hash.includes("?") ? parse(hash) : { ...view, anchor: hash.slice(1) };
  write(next, true);
  if (hash.includes("?")) await show(next);
  else view = next;
  goTo(byId(next.anchor));
}

function noteRow({ target }) {
  const { row } = target.dataset;
  if (view.example || !target.isConnected || target.open === view.open.includes(row)) return;
  const others = view.open.filter((other) => other !== row);
  write(view = { ...view, anchor: "examples", open: target.open ? [...others, row] : others });
}

watchControls(change);
document.addEventListener("click", follow);
byId("list").addEventListener("toggle", noteRow, true);
byId("more").onclick = () => {
  write(view = { ...extended(view), anchor: "examples" });
  showMore(data, view);
};
addEventListener("popstate", async ({ state }) => {
  isTyping = false;
  await show(parse());
  // The browser would restore the place before the list is there.
  if (state) scrollTo(state);
  else reveal();
});
await show(parse());
reveal();
