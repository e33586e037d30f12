// Reads a set of data, as rendering/shards.py has cut it.

const REMEMBERED = 600;

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded`);
  const text = await response.text();
  return JSON.parse(text.replace(/^document\.currentScript\.value=/, ""));
}

/** The place of the last of the sorted values that is not after this one, or else 0. */
export function placeAmong(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** `run` loads a script and gives its value. It is for a site on a disk, where nothing can be fetched. */
export async function openData(root, name, run) {
  const { head, version, shards } = await (run ? run(`${root}${name}.json.local.js`) : download(`${root}${name}.json`));
  const asked = new Map();

  function shard(key) {
    if (Object.hasOwn(shards, key)) return Promise.resolve(shards[key]);
    if (!asked.has(key)) {
      if (asked.size === REMEMBERED) asked.delete(asked.keys().next().value);
      // The version keeps a cache from answering with a shard of an earlier build.
      const loading = (run ?? download)(`${root}assets/claimbook/data/${name}/${key}.js?${version}`);
      asked.set(key, loading);
      loading.catch(() => asked.delete(key));
    }
    return asked.get(key);
  }

  /** The rows of a table that is sorted by key, whose keys start so. Reads at most `most` shards. */
  async function startingWith(table, start, most) {
    const [first, last] = [start, `${start}\uffff`].map((key) => placeAmong(head[table], key));
    const length = Math.min(last - first + 1, most, head[table].length);
    const found = await Promise.all(Array.from({ length }, (_, index) => shard(`${table}-${first + index}`)));
    return found.flatMap((rows) => rows.filter(([key]) => key.startsWith(start)));
  }

  /** The value of this key in such a table, if it has one. */
  async function lookUp(table, key) {
    return (await startingWith(table, key, 1)).find(([found]) => found === key)?.[1];
  }

  return { head, shard, startingWith, lookUp };
}

export const openOnThisPage = (root, name) => openData(root, name, window.claimbook.onDisk ? window.claimbook.run : null);
