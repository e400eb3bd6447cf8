// Facts beside bars on one time axis. Names only ever enter the page as text nodes.
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// In years; NaN for "unknown" and "ongoing".
function position(date) {
  const [, year, month = 1, day = 1] = /^(-?\d+)(?:-(\d+))?(?:-(\d+))?$/.exec(date) ?? [];
  return Number(year) + (month - 1) / 12 + (day - 1) / 372;
}

export function timeline(facts) {
  const dates = facts.flatMap((fact) => [fact.start, fact.end]).filter((date) => !Number.isNaN(position(date)));
  dates.sort((one, other) => position(one) - position(other));
  const first = position(dates[0] ?? ""), length = position(dates.at(-1) ?? "") - first;
  const x = (date) => 8 + 84 * (length ? (position(date) - first) / length : 0.5 + 0 * position(date));
  const bar = (from, to, className) => shape("rect", { x: `${from}%`, width: `${Math.max(0, to - from)}%`, y: 5, height: 8, rx: 4, class: className });

  const rows = facts.flatMap((fact) => {
    const [start, end] = [x(fact.start), x(fact.end)];
    const marks = [start, end].filter(Number.isFinite).map((at) => shape("circle", { cx: `${at}%`, cy: 9, r: 4 }));
    if (marks.length === 2) marks.push(bar(start, end, ""));
    else if (Number.isFinite(start)) marks.push(bar(start, fact.end === "ongoing" ? 100 : start + 8, "open"));
    else if (Number.isFinite(end)) marks.push(bar(end - 8, end, "open"));
    const names = [...new Set([fact.subject, fact.relation, fact.object])].join(" · ");
    const span = [...new Set([fact.start, fact.end])].join(" to ");
    const axis = shape("line", { x1: 0, x2: "100%", y1: 9, y2: 9 });
    return [element("div", "fact", `${names} `, element("span", "quiet", span)), shape("svg", { role: "img", "aria-label": span }, axis, ...marks)];
  });
  const ticks = [...new Set([dates[0], dates.at(-1)])].filter(Boolean)
    .map((date) => shape("text", { x: `${x(date)}%`, y: 12, "text-anchor": "middle" }, date));
  return element("div", "timeline", ...rows, element("div", ""), shape("svg", { "aria-hidden": true }, ...ticks));
}
