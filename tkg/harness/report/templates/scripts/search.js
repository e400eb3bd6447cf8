// Finds examples by their words, in any order and case and without accents, or by an id.
import { mapOutputs } from "report/store.js";

// Letters and signs that Unicode does not take apart.
const PLAIN = {
  ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ",
  "’": "'", "‘": "'", ʻ: "'", "“": '"', "”": '"', "–": "-", "—": "-", "‐": "-", _: " ",
};
const SPECIAL = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

function fold(text) {
  if (!/[^\0-^`-~·]/.test(text)) return text.toLowerCase(); // most text, and much faster
  const bare = text.normalize("NFKD").replace(/\p{Diacritic}(?<=\p{Mn})/gu, "").toLowerCase();
  return bare.replace(SPECIAL, (letter) => PLAIN[letter]);
}

function stringsIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).join("\n") : "";
}

function outputText(data, outputs) {
  const said = outputs.filter(Boolean).flatMap(({ answers, fields: { filter, rivals, ...rest } }) => (
    [data.names[answers[0]] ?? "", stringsIn(rest)]
  ));
  return fold(said.join("\n"));
}

// The places of the examples that match, in order.
export async function search(data, query, isDeep) {
  const all = data.id.map((_, place) => place);
  const whole = fold(query.trim());
  if (!whole) return all;
  data.texts ??= data.question.map((text, i) => fold(`${text}\n${data.gold[i].join("\n")}`));
  data.ids ??= data.id.map((id, i) => fold(`\n${id}\n${data.keys[i]}\n`));
  const outputs = isDeep && await (data.outputs ??= mapOutputs(data, (own) => outputText(data, own)));

  const wanted = [...whole.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  const tests = wanted.map((word) => {
    const id = `\n${word}\n`;
    return (i) => data.texts[i].includes(word) || data.ids[i].includes(id)
      || (outputs && outputs[i].includes(word));
  });
  // An id counts only in full, or "test-3" would find a thousand, unless nothing else is found.
  const exact = `\n${whole}\n`;
  const named = all.filter((i) => data.ids[i].includes(exact));
  const found = new Set([...named, ...all.filter((i) => tests.every((test) => test(i)))]);
  return found.size ? [...found] : all.filter((i) => data.ids[i].includes(whole));
}
