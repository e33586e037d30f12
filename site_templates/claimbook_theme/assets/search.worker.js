// Indexes search.json and answers queries, away from the thread that the reader types on.
import MiniSearch from "./vendor/minisearch.js";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’]s\b)?/gu;
const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma " +
  "sigma tau upsilon phi chi psi omega";
const SPELLINGS = {
  ...Object.fromEntries(GREEK.split(" ").map((name, i) => [String.fromCharCode(945 + i), name])),
  ...{ ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i", א: "aleph" },
};
const ENDINGS = [
  [/^var(?=(epsilon|theta|kappa|pi|rho|sigma|phi)$)/, ""],
  [/['’]s$/, ""],
  [/(?<=...)(ices|ix|ex)$/, "ix"],
  [/(?<=..)ies$/, "y"],
  [/(?<=ss|x|ch|sh)es$/, ""],
  [/(?<=..[^siu])s$/, ""],
  [/(?<=...)iz(?=e|ation|ab|ing)/, "is"],
  [/(?<=...)our/, "or"],
];
const COMMON = new Set("a an and are as at be by for in is it of on that the there to with".split(" "));
const NAMES = ["title", "names", "id"];
const WEIGHTS = { theorem: 1.3, definition: 1.25, axiom: 1.3, remark: 0.85, "false-statement": 0.8 };
const STYLE_COMMAND = /\\(math[a-z]+|operatorname|text[a-z]*|left|right)\b/g;
const ENOUGH_BY_NAME = 10;
const RERANKED = 300;
const EXCERPT = 170;

/** A word without its case, accents, plural and the spellings on which English disagrees. */
const folded = new Map();
function fold(word) {
  if (!folded.has(word)) {
    const bare = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    const latin = bare.replace(/[^ -~]/gu, (letter) => SPELLINGS[letter] ?? letter);
    folded.set(word, ENDINGS.reduce((term, [ending, to]) => term.replace(ending, to), latin));
  }
  return folded.get(word);
}

const words = (text) => text.match(WORD) ?? [];

function terms(text) {
  const all = words(text).map(fold);
  const telling = all.filter((term) => !COMMON.has(term));
  return telling.length ? telling : all;
}

function tokenize(text, field) {
  if (field === "text") return terms(text).filter((term) => term.length > 1);
  // A Lean name is found whole, and by the words in its camel case.
  const humps = text.match(/\p{L}*\p{Ll}\p{Lu}\p{L}*/gu) ?? [];
  return terms([text, ...humps.map((name) => name.replace(/\p{Lu}/gu, " $&"))].join(" "));
}

async function load({ root, contents }) {
  const { entries, words: further } = contents ?? (await (await fetch(`${root}search.json`)).json());
  const texts = entries.map((entry) => entry.text);
  for (const [word, gaps] of Object.entries(further)) {
    let number = 0;
    for (const gap of gaps) texts[(number += gap)] += ` ${word}`;
  }
  const index = new MiniSearch({
    idField: "number",
    fields: [...NAMES, "kind", "tags", "text"],
    tokenize,
    processTerm: (term) => term,
    searchOptions: {
      tokenize: (query) => query.split(" "),
      boost: { title: 5, names: 3, id: 3, tags: 2 },
      combineWith: "AND",
      prefix: (term, i, all) => term.length > 2 || i === all.length - 1,
    },
  });
  index.addAll(entries.map((entry, number) => ({ ...entry, number, text: texts[number] })));
  return { entries, index, root };
}

/** A word, a near miss of it, or the word with two neighbouring letters exchanged. */
function tolerant(term, index, all) {
  const exchanged = [...term.slice(1)].map((letter, at) => term.slice(0, at) + letter + term[at] + term.slice(at + 2));
  const fuzzy = term.length > 7 ? 2 : term.length > 3 ? 1 : false;
  const prefix = term.length > 2 || index === all.length - 1;
  const slips = fuzzy ? [{ queries: exchanged, prefix: false, combineWith: "OR" }] : [];
  return { combineWith: "OR", queries: [{ queries: [term], fuzzy, prefix }, ...slips] };
}

/**
 * All the words as typed, with the names that a slip of spelling would explain unless many match
 * as they are. Failing that, slips anywhere; and then as many of the words as can be.
 */
function find(index, wanted) {
  const queries = wanted.map(tolerant);
  const byName = { fields: [...NAMES, "kind"] };
  const exact = index.search(wanted.join(" "));
  const named = new Set(index.search(wanted.join(" "), byName).map(({ id }) => id));
  const near = named.size < ENOUGH_BY_NAME ? index.search({ queries, combineWith: "AND" }, byName) : [];
  const misspelt = near.filter(({ id }) => !named.has(id)).map((hit) => ({ ...hit, misspelt: true }));
  const taken = new Set(misspelt.map(({ id }) => id));
  if (exact.length) return { hits: [...misspelt, ...exact.filter(({ id }) => !taken.has(id))], loose: false };
  const all = index.search({ queries, combineWith: "AND" });
  const hits = all.length ? all : index.search({ queries, combineWith: "OR" });
  return { hits: hits.map((hit) => ({ ...hit, misspelt: taken.has(hit.id) })), loose: true };
}

/** How closely a name says what was asked: as a phrase, at its start, and with little else. */
function closeness(name, wanted) {
  const [own, phrase] = [terms(name), ` ${wanted.join(" ")}`];
  const place = ` ${own.join(" ")} `.indexOf(phrase);
  if (place < 0) return 0;
  const whole = ` ${own.join(" ")} `.includes(`${phrase} `) ? 1 : 0.5;
  return whole * (0.5 + (place ? 0 : 0.25) + wanted.length / own.length);
}

function rank(hit, entry, wanted, query) {
  const names = [entry.id ?? "", ...(entry.names ?? "").split("\n")];
  const named = (fields) =>
    wanted.every((term) =>
      Object.entries(hit.match).some(
        ([found, where]) => found.startsWith(term) && where.some((field) => fields.includes(field)),
      ),
    );
  // "Heine–Borel: a subset of …" is named by what comes before the colon.
  const titles = [entry.title, entry.title.split(/[:(]/)[0], ...names];
  const meant = hit.misspelt ? hit.terms : wanted;
  const close = Math.max(...titles.map((name) => closeness(name, meant)));
  const standing = 1 + Math.log1p(entry.uses ?? 0) / 8 + (entry.landmark ? 0.15 : 0);
  const exact = /[-._]/.test(query) && names.includes(query);
  // One word alone most often asks what it means.
  const weight = wanted.length === 1 && entry.kind === "definition" ? 1.6 : WEIGHTS[entry.kind];
  return {
    hit,
    entry,
    tier: exact ? 3 : named([...NAMES, "kind"]) ? 2 : Number(Boolean(hit.misspelt)),
    score: Math.sqrt(hit.score) * (1 + close) * standing * (weight ?? 1),
  };
}

/** The text in pieces, of which every second one is a match. */
function marked(text, found) {
  const pieces = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!found.includes(fold(word))) continue;
    pieces.push(text.slice(end, index), word);
    end = index + word.length;
  }
  return [...pieces, text.slice(end)];
}

function excerpt(text, found) {
  const [before, match] = marked(text, found);
  const start = match && before.length > EXCERPT - 60 ? text.indexOf(" ", before.length - 50) + 1 : 0;
  const from = Math.min(start, before.length);
  const end = text.indexOf(" ", from + EXCERPT);
  return (from ? "… " : "") + (end < 0 ? text.slice(from) : `${text.slice(from, end)} …`);
}

function answer({ entries, index, root }, { query, limit, kinds }) {
  const wanted = [...new Set(terms(query.replace(STYLE_COMMAND, " ")))].slice(0, 24);
  const found = wanted.length ? find(index, wanted) : { hits: [] };
  const hits = found.hits.filter((hit) => kinds?.includes(entries[hit.id].kind) ?? true);
  const best = hits
    .slice(0, RERANKED)
    .map((hit) => rank(hit, entries[hit.id], wanted, query.trim()))
    .sort((a, b) => b.tier - a.tier || b.score - a.score);
  const results = best.slice(0, limit).map(({ hit, entry, tier }) => ({
    ...entry,
    url: new URL(`./${entry.url}`, root).href,
    title: marked(entry.title, hit.terms),
    text: marked(excerpt(entry.text, tier ? [] : hit.terms), hit.terms),
  }));
  return { results, count: hits.length, loose: found.loose };
}

let site;
let loaded;
onmessage = async ({ data, ports: [port] }) => {
  // The first message says where the site is, and expects no answer.
  if (!port) return void (site = data);
  try {
    port.postMessage(answer(await (loaded ??= load(site)), data));
  } catch {
    loaded = undefined;
    port.postMessage({ results: [], failed: true });
  }
};
