// The explorer's graph, as rendering/graphs/explorer.py wrote it. Only what a view needs is fetched.
import { openOnThisPage, placeAmong } from "./shards.js";

const SMALL = 5000;

/** An item or a page. It has an `id`, a `url` and a `label` once its table has `named` it. */
class Node {
  constructor(table, index) {
    this.table = table;
    this.index = index;
  }

  get #traits() {
    return this.table.kinds[this.table.traits[this.index]];
  }

  get kind() { return this.#traits[0]; }
  get provenance() { return this.#traits[1]; }
  get check() { return this.#traits[2]; }
  get trust() { return this.#traits[3]; }
  get category() { return this.#traits[4]; }
  get premises() { return this.table.next("premises", this.index).map(this.table.node); }
  get users() { return this.table.next("users", this.index).map(this.table.node); }
  get home() { return this.table.homeOf(this.index); }
}

/** All the items, or all the pages. */
class Table {
  #data;
  #name;
  #nodes;
  #linked;
  #sides;
  /** Whether the arrows of every node are known, and not only those of the named ones. */
  isLinked = false;

  constructor(data, name, { root, items, homeOf }) {
    const { count, traits } = data.head[name];
    Object.assign(this, { count, kinds: traits, traits: new Uint32Array(count), root, items, homeOf });
    this.isSmall = count <= SMALL;
    [this.#data, this.#name, this.#nodes] = [data, name, new Array(count)];
    this.#sides = { premises: new Array(count), users: new Array(count) };
  }

  node = (index) => (this.#nodes[index] ??= new Node(this, index));
  next = (side, index) => this.#sides[side][index] ?? [];
  all = () => Array.from({ length: this.count }, (_, index) => this.node(index));

  /** Fetches the records of these nodes. */
  async name(nodes) {
    const size = this.#data.head.sizes.records;
    const fill = async (node) => {
      const records = await this.#data.shard(`${this.#name}-records-${Math.floor(node.index / size)}`);
      const [id, url, label, traits, premises, users, items] = records[node.index % size];
      Object.assign(node, { id, label, url: new URL(url, this.root).href, items: items?.map(this.items.node) });
      this.traits[node.index] = traits;
      this.#sides.premises[node.index] = premises;
      this.#sides.users[node.index] = users;
    };
    await Promise.all(nodes.filter(({ id }) => id === undefined).map(fill));
  }

  async #column(name) {
    const length = Math.ceil(this.count / this.#data.head.sizes[name]);
    const shards = Array.from({ length }, (_, index) => this.#data.shard(`${this.#name}-${name}-${index}`));
    return [].concat(...(await Promise.all(shards)));
  }

  /** Fetches the traits of every node. */
  async describe() {
    this.traits.set(await this.#column("traits"));
  }

  /** Fetches the traits and the arrows of every node. */
  link() {
    this.#linked ??= this.#link().catch((error) => {
      this.#linked = undefined;
      throw error;
    });
    return this.#linked;
  }

  async #link() {
    const [distances] = await Promise.all([this.#column("links"), this.describe()]);
    const premises = distances.map((row, index) => row.map((distance) => index - distance));
    const users = premises.map(() => []);
    premises.forEach((row, index) => row.forEach((premise) => users[premise].push(index)));
    this.#sides = { premises, users };
    this.isLinked = true;
  }

  /** The places of all within `depth` of the starts, nearest first, with the distance and the place before each. */
  walk(starts, side, depth = Infinity) {
    const order = starts.map(({ index }) => index);
    const [distance, before] = [new Int32Array(this.count).fill(-1), new Int32Array(this.count)];
    for (const index of order) distance[index] = 0;
    for (const index of order) {
      if (distance[index] === depth) break;
      for (const next of this.next(side, index)) {
        if (distance[next] >= 0) continue;
        distance[next] = distance[index] + 1;
        before[next] = index;
        order.push(next);
      }
    }
    return { order, distance, before, has: (node) => distance[node.index] >= 0 };
  }
}

export async function openGraph(root) {
  const data = await openOnThisPage(root, "graph");
  // Items are in the order of their homes, and those on no page come last.
  const firsts = [0];
  for (const count of data.head.homes) firsts.push(firsts.at(-1) + count);
  const homeOf = (index) => (index < firsts.at(-1) ? pages.node(placeAmong(firsts, index)) : undefined);
  const items = new Table(data, "items", { root, homeOf });
  const pages = new Table(data, "pages", { root, items, homeOf: () => undefined });

  /** The named node that has this id or alias. */
  async function find(id) {
    const number = id ? await data.lookUp("ids", id) : undefined;
    if (number === undefined) return undefined;
    const node = number < items.count ? items.node(number) : pages.node(number - items.count);
    await node.table.name([node]);
    return node;
  }

  return { items, pages, categories: data.head.categories, find };
}
