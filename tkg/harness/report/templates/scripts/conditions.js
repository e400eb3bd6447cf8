// What can be asked of an example. A condition is a subject, such as "system:imr", "any" or
// "slice:hops", and one of that subject's tests, such as "wrong", "above:ranker" or "is:3".
import { terms } from "report/store.js";

export const holds = (system, outcome, place) => system.outcomes[outcome]?.holds[place] === "1";
export const wasAsked = (system, place) => system.asked[place] === "1";

const COMPARISONS = {
  unlike: ["scores otherwise than", (one, other) => one !== other],
  above: ["scores higher than", (one, other) => one > other],
  below: ["scores lower than", (one, other) => one < other],
};

function systemTests(system, systems) {
  const tests = new Map();
  for (const [key, { words }] of Object.entries(system.outcomes)) {
    tests.set(key, { words, test: (i) => holds(system, key, i) });
  }
  for (const [key, [words, compare]] of Object.entries(COMPARISONS)) {
    for (const other of systems.filter((each) => each !== system)) {
      const test = (i) => wasAsked(system, i) && wasAsked(other, i)
        && compare(system.score[i], other.score[i]);
      tests.set(`${key}:${other.title}`, { words: `${words} ${other.name}`, test });
    }
  }
  return tests;
}

// Of the systems that were asked, and of which the outcome can be told.
function groupTests(systems, verdict) {
  const outcomes = Object.assign({}, ...systems.map((system) => system.outcomes));
  return new Map(Object.entries(outcomes).map(([key, { words }]) => {
    const able = systems.filter((system) => system.outcomes[key]);
    const test = (i) => {
      const asked = able.filter((system) => wasAsked(system, i));
      return asked.length > 0 && verdict(asked, (system) => holds(system, key, i));
    };
    return [key, { words, test }];
  }));
}

function sliceTests({ name, values, of }) {
  const tests = (key, words, isIn) => values.map((value, code) => [`${key}:${value}`, {
    words: `${words} ${value}`,
    meaning: isIn && terms.rows[`${name}=${value}`],
    test: (i) => (of[i] === code) === isIn,
  }]);
  return new Map([...tests("is", "is", true), ...tests("not", "is not", false)]);
}

// A subject's key → its words, and its tests by their keys. Shortcuts are not "any system".
export function subjectsOf(data) {
  const own = data.systems.filter((system) => !system.isShortcut);
  const groups = [
    ["any", "Any system", (asked, test) => asked.some(test)],
    ["every", "Every system", (asked, test) => asked.every(test)],
    ["none", "No system", (asked, test) => !asked.some(test)],
  ];
  return data.subjects ??= new Map([
    ...data.systems.map((s) => [`system:${s.title}`, { words: s.name, tests: systemTests(s, data.systems) }]),
    ...(own.length ? groups : []).map(([key, words, verdict]) => [key, { words, tests: groupTests(own, verdict) }]),
    ...data.slices.map((slice) => [`slice:${slice.name}`, { words: slice.name, tests: sliceTests(slice) }]),
  ]);
}

export const testOf = (data, [who, what]) => subjectsOf(data).get(who)?.tests.get(what);

export function select(data, places, view) {
  const tests = view.conditions.map((condition) => testOf(data, condition).test);
  const join = view.join && tests.length ? "some" : "every";
  const found = places.filter((i) => tests[join]((test) => test(i)));
  const system = data.systems.find(({ title }) => title === view.order);
  if (!system) return found;
  const rank = (i) => (wasAsked(system, i) ? system.ranks[0][i] || Number.MAX_VALUE : 0);
  return found.sort((one, other) => rank(other) - rank(one));
}
