// What the explorer shows for an address. Nothing here touches the document.

export const MAX_ITEMS = 120;
export const MAX_PAGES = 300;
const MAX_ARROWS = 450;

const named = (names) => Object.fromEntries(names.split(" ").map((name) => [name, sentence(name)]));
export const sentence = (name) => name.replace("-", " ").replace(/^./, (c) => c.toUpperCase());

/** For each way to colour items, its values in the legend's order. */
export const FACETS = {
  kind: named(
    "axiom definition algorithm theorem proposition lemma corollary conjecture example " +
      "counterexample false-statement exercise remark",
  ),
  provenance: {
    literature: "Literature-sourced",
    human: "Human-written",
    "ai-adapted": "AI-adapted",
    "ai-generated": "AI-generated",
    "not-recorded": "Not recorded",
  },
  check: {
    founded: "Checked, as is all beneath",
    confirmed: "Claims recomputed",
    lean: "Lean proof checked",
    tested: "Tested on samples",
    unchecked: "Some claims unchecked",
    suspect: "A claim is in doubt",
    refuted: "A claim is refuted",
    none: "Nothing recomputed",
  },
};

export async function readAddress(search, graph) {
  const query = new URLSearchParams(search);
  const oneOf = (key, values) => (values.includes(query.get(key)) ? query.get(key) : values[0]);
  const ids = [query.get("item") ?? query.get("page"), query.get("to"), query.get("selected")];
  const [start, to, selected] = await Promise.all(ids.map(graph.find));
  const depths = start?.items ? ["0", "1"] : ["1"];
  return {
    start,
    unknown: [!start && ids[0], !to && ids[1]].filter(Boolean),
    to: start && !start.items && !to?.items ? to : undefined,
    direction: oneOf("direction", ["premises", "users", "both"]),
    depth: oneOf("depth", [...depths, "2", "3", "5", "all"]),
    colour: oneOf("colour", Object.keys(FACETS)),
    hide: query.getAll("hide"),
    list: oneOf("list", [undefined, "found", "assumed", "pages"]),
    selected,
  };
}

export function writeAddress({ start, to, direction, depth, colour, hide, list, selected }) {
  const query = new URLSearchParams();
  if (start) query.set(start.items ? "page" : "item", start.id);
  if (to) query.set("to", to.id);
  if (start && direction !== "premises") query.set("direction", direction);
  if (start && depth && depth !== (start.items ? "0" : "1")) query.set("depth", depth);
  if (colour !== "kind") query.set("colour", colour);
  for (const value of hide) query.append("hide", value);
  if (list) query.set("list", list);
  if (selected) query.set("selected", selected.id);
  return query.size ? `?${query}` : "";
}

/** A shortest chain between two items, from the premise down, whichever of them that is. */
function chain(one, other) {
  const { table } = one;
  for (const [user, premise] of [[one, other], [other, one]]) {
    const { has, before } = table.walk([user], "premises");
    if (!has(premise)) continue;
    const path = [premise];
    while (path.at(-1) !== user) path.push(table.node(before[path.at(-1).index]));
    return path;
  }
  return [];
}

/** For each of the nodes, the others that it rests on: through any node if `far`, else through these. */
function beneath(nodes, far) {
  const below = new Map(nodes.map((node) => [node, new Set()]));
  const { table } = nodes[0] ?? {};
  // One bit for each of 32 nodes is handed on to their users, until nothing changes.
  for (let first = 0; first < nodes.length; first += 32) {
    const group = nodes.slice(first, first + 32);
    const bits = new Int32Array(table.count);
    const waiting = new Uint8Array(table.count);
    group.forEach(({ index }, place) => ([bits[index], waiting[index]] = [1 << place, 1]));
    for (let from = 0; (from = waiting.indexOf(1)) >= 0; ) {
      for (let index = from; index < table.count; index++) {
        if (!waiting[index]) continue;
        waiting[index] = 0;
        for (const user of table.next("users", index)) {
          if (!(bits[index] & ~bits[user]) || !(far || below.has(table.node(user)))) continue;
          bits[user] |= bits[index];
          waiting[user] = 1;
        }
      }
    }
    for (const [user, found] of below) {
      group.forEach((node, place) => node !== user && bits[user.index] & (1 << place) && found.add(node));
    }
  }
  return below;
}

/** The arrows among the nodes that no longer path implies. */
function reduce(nodes, below) {
  const strictly = (user, premise) => below.get(user).has(premise) && !below.get(premise).has(user);
  return nodes.flatMap((user) => {
    const all = nodes.filter((premise) => below.get(user).has(premise));
    const lower = all.filter((premise) => strictly(user, premise));
    const direct = (premise) => user.table.next("premises", user.index).includes(premise.index);
    return [
      ...lower.filter((premise) => !lower.some((other) => strictly(other, premise))),
      ...all.filter((premise) => direct(premise) && !strictly(user, premise)),
    ].map((premise) => ({ premise, user, direct: direct(premise) }));
  });
}

function neighbourhood(items, { start, direction, depth }) {
  const sides = direction === "both" ? ["premises", "users"] : [direction];
  const steps = depth === "all" ? Infinity : Number(depth);
  const walks = sides.map((side) => items.walk(start.items ?? [start], side, steps));
  if (walks.length === 1) return walks[0].order.map(items.node);
  const found = walks.flatMap(({ order, distance }) => order.map((index) => [index, distance[index]]));
  return [...new Set(found.sort(([, a], [, b]) => a - b).map(([index]) => items.node(index)))];
}

async function pathView({ start, to }) {
  await start.table.link();
  const path = chain(start, to);
  // The middle of a very long chain is one dashed arrow.
  const ends = [...path.slice(0, MAX_ITEMS / 2), ...path.slice(-MAX_ITEMS / 2)];
  const nodes = [...new Set(path.length ? ends : [start, to])];
  const arrows = nodes.slice(1, path.length).map((user, index) => {
    const premise = nodes[index];
    return { premise, user, direct: user.premises.includes(premise) };
  });
  await start.table.name(nodes);
  return { path, nodes, arrows, below: beneath(nodes, true), found: nodes, wanted: path.length ? path : nodes };
}

/** Whether no filter hides a node, leaving aside those on one facet. */
export const passes = (node, hide, except) =>
  !hide.length || !["category", ...Object.keys(FACETS)].some((facet) => facet !== except && hide.includes(`${facet}:${node[facet]}`));

/**
 * The nodes and arrows to draw; `found` is before the filters, and `wanted` before the bound.
 * In a large library, a view of near neighbours is made from their own records alone.
 */
export async function view(graph, state) {
  if (state.to) return pathView(state);
  const { start, depth, hide } = state;
  const ofPages = !start && graph.pages.count > 0;
  const table = ofPages ? graph.pages : graph.items;
  const far = table.isSmall || hide.length > 0 || (start && !["0", "1"].includes(depth));
  await (far ? table.link() : table.name(start?.items ?? []));
  const found = start ? neighbourhood(table, state) : table.all();
  if (!far) await (found.length > MAX_ITEMS ? table.describe() : table.name(found));
  const wanted = found.filter((node) => node === start || passes(node, hide));
  let nodes = wanted.slice(0, ofPages ? MAX_PAGES : MAX_ITEMS);
  await table.name(nodes);
  const below = beneath(nodes, far);
  let arrows = reduce(nodes, below);
  while (arrows.length > MAX_ARROWS) {
    nodes = nodes.slice(0, nodes.length * 0.8);
    arrows = reduce(nodes, below);
  }
  return { ofPages, nodes, arrows, below, found, wanted };
}
