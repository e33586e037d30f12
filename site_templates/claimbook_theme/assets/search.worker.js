// Answers queries, away from the thread that the reader types on.
import { find, language } from "./search.index.js";
import { openData } from "./shards.js";

const STYLE_COMMAND = /\\(math[a-z]+|operatorname|text[a-z]*|left|right)\b/g;
const RERANKED = 300;
const RERANKED_SHARDS = 48;
const EXCERPT = 170;

/** The hits whose entries are worth fetching, to be ranked by their words. */
function leading(hits, { entriesInAShard }) {
  const worth = ({ tier, score }) => tier * 1e9 + score;
  // Sorting plain numbers first is far quicker than sorting all the hits.
  const least = Float64Array.from(hits, worth).sort().at(-RERANKED) ?? 0;
  const best = hits.filter((hit) => worth(hit) >= least).sort((a, b) => worth(b) - worth(a));
  const shards = new Set();
  return best.slice(0, RERANKED).filter(({ number }) => {
    const shard = Math.floor(number / entriesInAShard);
    return shards.has(shard) || (shards.size < RERANKED_SHARDS && shards.add(shard));
  });
}

/** How closely a name says what was asked: as a phrase, at its start, and with little else. */
function closeness(own, wanted) {
  const phrase = ` ${wanted.join(" ")}`;
  const place = ` ${own.join(" ")} `.indexOf(phrase);
  if (place < 0) return 0;
  const whole = ` ${own.join(" ")} `.includes(`${phrase} `) ? 1 : 0.5;
  return whole * (0.5 + (place ? 0 : 0.25) + wanted.length / own.length);
}

function rank({ tier, score }, entry, { terms }, { query, wanted, matched }) {
  const names = [entry.id ?? "", ...(entry.names ?? "").split("\n")];
  // "Heine–Borel: a subset of …" is named by what comes before the colon.
  const titles = [entry.title, entry.title.split(/[:(]/)[0], ...names].map(terms);
  const corrected = (term, index) => titles.flat().find((own) => matched[index].has(own)) ?? term;
  const meant = tier === 1 ? wanted.map(corrected) : wanted;
  const close = Math.max(...titles.map((own) => closeness(own, meant)));
  // One word alone most often asks what it means.
  const weight = wanted.length === 1 && entry.kind === "definition" ? 1.3 : 1;
  const isExact = /[-._]/.test(query) && names.includes(query);
  return { entry, tier: isExact ? 3 : tier, score: Math.sqrt(score) * (1 + close) * weight };
}

/** The text in pieces, of which every second one is a match. */
function marked(text, matched, { word, fold }) {
  const pieces = [];
  let end = 0;
  for (const { 0: written, index } of text.matchAll(word)) {
    if (!matched.some((terms) => terms.has(fold(written)))) continue;
    pieces.push(text.slice(end, index), written);
    end = index + written.length;
  }
  return [...pieces, text.slice(end)];
}

function excerpt(text, [before, match]) {
  const start = match && before.length > EXCERPT - 60 ? text.indexOf(" ", before.length - 50) + 1 : 0;
  const from = Math.min(start, before.length);
  const end = text.indexOf(" ", from + EXCERPT);
  return (from ? "… " : "") + (end < 0 ? text.slice(from) : `${text.slice(from, end)} …`);
}

/** Entries are items, then pages, then sections; `upTo` names the last sort that is wanted. */
async function answer({ data, tongue }, { query, limit, upTo = "sections" }, isOutdated) {
  const wanted = [...new Set(tongue.terms(query.replace(STYLE_COMMAND, " ")))].slice(0, 24);
  if (!wanted.length) return { results: [], count: 0 };
  const { hits, loose, terms: matched } = await find(data, wanted, data.head.ends[upTo]);
  if (isOutdated()) return { results: [] };
  const size = data.head.entriesInAShard;
  const ranked = leading(hits, data.head).map(async (hit) => {
    const entries = await data.shard(`entries-${Math.floor(hit.number / size)}`);
    return rank(hit, entries[hit.number % size], tongue, { query: query.trim(), wanted, matched });
  });
  const best = (await Promise.all(ranked)).sort((a, b) => b.tier - a.tier || b.score - a.score);
  const mark = (text) => marked(text, matched, tongue);
  const results = best.slice(0, limit).map(({ entry, tier }) => ({
    ...entry,
    url: new URL(`./${entry.url}`, site.root).href,
    title: mark(entry.title),
    text: mark(excerpt(entry.text, tier ? [entry.text] : mark(entry.text))),
  }));
  return { results, count: hits.length, loose };
}

/** From a disk, only the page can load a script. */
const runOnThePage = (url) =>
  new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error(`${url} could not be loaded`)));
    postMessage(url, [port2]);
  });

async function open({ root, onDisk }) {
  const data = await openData(root, "search", onDisk ? runOnThePage : null);
  return { data, tongue: language(data.head.rules) };
}

let site;
let opened;
let latest;
onmessage = async ({ data, ports: [port] }) => {
  // The first message says where the site is, and expects no answer.
  if (!port) return void (site = data);
  if (data.query) latest = data;
  try {
    port.postMessage(await answer(await (opened ??= open(site)), data, () => latest !== data));
  } catch {
    opened = undefined;
    port.postMessage({ results: [], failed: true });
  }
};
