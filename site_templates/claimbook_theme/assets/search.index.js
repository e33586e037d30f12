// Finds the entries that have the terms of a query, in the index that rendering/search.py wrote.

const MOST_SHARDS = 12; // The first letter of a word may start a tenth of a large index.
const MOST_SLIPS = 24;
const ENOUGH_BY_NAME = 10;

/** The same as rendering/terms.py, by its rules. */
export function language({ marks, spellings, endings, common }) {
  const word = new RegExp(`[\\p{L}\\p{N}][\\p{L}\\p{N}${marks}]*(?:['’]s\\b)?`, "gu");
  const patterns = endings.map(([ending, to]) => [new RegExp(ending, "u"), to]);
  const folded = new Map();

  function fold(written) {
    if (!folded.has(written)) {
      const bare = written.normalize("NFKD").replace(/[\p{M} ]/gu, "").toLowerCase();
      const latin = bare.replace(/[^ -~]/gu, (letter) => spellings[letter] ?? letter);
      folded.set(written, patterns.reduce((term, [ending, to]) => term.replace(ending, to), latin));
    }
    return folded.get(written);
  }

  function terms(text) {
    const all = (text.match(word) ?? []).map(fold).filter(Boolean);
    const telling = all.filter((term) => !common.includes(term));
    return telling.length ? telling : all;
  }

  return { word, fold, terms };
}

/** How many letters must be added, dropped, changed or exchanged with the next to make one word the other. */
function slipsBetween(one, other) {
  let [before, last] = [[], Array.from({ length: other.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (one[i - 1] !== other[j - 1]));
      const exchanged = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      if (exchanged) row[j] = Math.min(row[j], before[j - 2] + 1);
    }
    [before, last] = [last, row];
  }
  return last[other.length];
}

/** What one word of a query matches: the terms, and for each entry a score and whether a name has it. */
class Matches {
  terms = new Set();

  constructor(head) {
    this.head = head;
    this.scores = new Float32Array(head.ends.sections);
    this.named = new Uint8Array(head.ends.sections);
  }

  add(term, gaps, weight) {
    const { levels, doubling } = this.head;
    const { scores, named } = this;
    const rarity = Math.log(1 + (scores.length - gaps.length + 0.5) / (gaps.length + 0.5));
    // Without the constant, a word that every entry has would not tell a title from a text.
    const strengths = Array.from({ length: levels }, (_, level) => weight * (rarity + 0.1) * 2 ** (level / doubling));
    this.terms.add(term);
    let posting = 0;
    for (const gap of gaps) {
      posting += gap;
      const [number, low] = [Math.floor(posting / (2 * levels)), posting % (2 * levels)];
      scores[number] = Math.max(scores[number], strengths[low % levels]);
      if (low >= levels) named[number] = 1;
    }
  }
}

/** The term itself and, if it is long enough or is still being typed, those that start with it. */
async function asTyped(data, term, isLast) {
  const matches = new Matches(data.head);
  const isStart = term.length > 2 || isLast;
  const rows = await data.startingWith("terms", term, isStart ? MOST_SHARDS : 1);
  // A rare word that only starts so should not pass the very word.
  const commonest = rows.reduce((most, [, gaps]) => Math.max(most, gaps.length), 0);
  for (const [found, gaps] of rows) {
    const lesser = (0.375 * term.length) / (0.7 * term.length + 0.3 * found.length);
    if (found === term) matches.add(found, gaps, 1);
    else if (isStart) matches.add(found, gaps, lesser * (gaps.length / commonest) ** 0.1);
  }
  return matches;
}

/** Adds the near misses. In a large index, one of the first two letters must start the word. */
async function addSlips(data, term, matches) {
  const allowed = term.length > 7 ? 2 : term.length > 3 ? 1 : 0;
  if (!allowed) return;
  const starts = data.head.words.length > MOST_SHARDS ? new Set(term.slice(0, 2)) : [""];
  const words = await Promise.all([...starts].map((start) => data.startingWith("words", start, MOST_SHARDS)));
  const near = words
    .flat()
    .filter(([word]) => Math.abs(word.length - term.length) <= allowed && !matches.terms.has(word))
    .map(([word]) => [word, slipsBetween(term, word)])
    .filter(([, slips]) => slips <= allowed)
    .sort(([, a], [, b]) => a - b);
  const add = async ([word, slips]) =>
    matches.add(word, await data.lookUp("terms", word), (0.45 * word.length) / (word.length + slips));
  await Promise.all(near.slice(0, MOST_SLIPS).map(add));
}

/** Calls `found(number, score, isNamed)` for each entry before `end` that has all the words, or any. */
function combine(words, end, needsAll, found) {
  for (let number = 0; number < end; number++) {
    let [score, count, named] = [0, 0, 0];
    for (const word of words) {
      score += word.scores[number];
      count += word.scores[number] > 0;
      named += word.named[number];
    }
    if (needsAll ? count === words.length : count) found(number, score * count, named === words.length);
  }
}

/**
 * All the words as typed, with the names that a slip of spelling would explain unless many match
 * as they are. Failing that, slips anywhere; and then as many of the words as can be.
 * A hit's tier is 2 if its names have the words, 1 if they have them but for slips, and else 0.
 */
export async function find(data, wanted, end) {
  const words = await Promise.all(wanted.map((term, index) => asTyped(data, term, index === wanted.length - 1)));
  const hits = [];
  combine(words, end, true, (number, score, isNamed) => hits.push({ number, score, tier: 2 * isNamed }));
  const loose = !hits.length;
  if (hits.filter(({ tier }) => tier).length < ENOUGH_BY_NAME) {
    await Promise.all(wanted.map((term, index) => addSlips(data, term, words[index])));
    const exact = new Map(hits.map((hit) => [hit.number, hit]));
    const addNear = (number, score, isNamed) => {
      const hit = exact.get(number);
      if (hit && isNamed && !hit.tier) Object.assign(hit, { score, tier: 1 });
      else if (!hit && (isNamed || loose)) hits.push({ number, score, tier: Number(isNamed) });
    };
    combine(words, end, true, addNear);
    if (!hits.length) combine(words, end, false, addNear);
  }
  return { hits, loose, terms: words.map((word) => word.terms) };
}
