// The view lives in the address, as in #examples?data=yago&q=Zurich&who=any&is=wrong.
export const PAGE = 10; // examples shown at first

const WORDS = ["data", "q", "deep", "join", "order", "example"];

export function parse(hash = location.hash) {
  const [, anchor, query] = hash.match(/^#?([^?]*)\??(.*)$/);
  const given = new URLSearchParams(query);
  const outcomes = given.getAll("is");
  return {
    anchor,
    ...Object.fromEntries(WORDS.map((name) => [name, given.get(name) ?? ""])),
    conditions: given.getAll("who").map((who, i) => [who, outcomes[i]]),
    shown: Math.max(PAGE, parseInt(given.get("shown")) || 0),
    open: given.getAll("open"), // systems' rows, the latest last
  };
}

export function format(view) {
  const query = new URLSearchParams([
    ...WORDS.filter((name) => view[name]).map((name) => [name, view[name]]),
    ...(view.conditions ?? []).flatMap(([who, what]) => [["who", who], ["is", what]]),
    ...(view.shown > PAGE ? [["shown", view.shown]] : []),
    ...(view.open ?? []).map((row) => ["open", row]),
  ]).toString().replaceAll("%3A", ":");
  return `#${view.anchor ?? "examples"}${query && "?"}${query}`;
}

// A step is one that Back undoes, returning to where the page was scrolled.
export function write(view, isStep) {
  const hash = format(view);
  if (hash === location.hash) return;
  if (isStep) history.replaceState({ top: scrollY }, "");
  history[isStep ? "pushState" : "replaceState"](null, "", hash);
}
