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

const WEAKEST_FIRST = ["refuted", "suspect", "unchecked", "tested", "confirmed", "lean", "founded"];

/** A page has the weakest check state among its items, and their commonest provenance. */
function facetsOf(items) {
  const states = new Set(items.map(({ check }) => check));
  const isAllFounded = items.every(({ check, kind }) => check !== "none" || kind === "definition");
  const weakest = WEAKEST_FIRST.find((state) => states.has(state)) ?? "none";
  const origins = [...Map.groupBy(items, ({ provenance }) => provenance)].sort(([, a], [, b]) => b.length - a.length);
  return {
    check: weakest === "founded" && !isAllFounded ? "confirmed" : weakest,
    provenance: origins[0]?.[0] ?? "not-recorded",
  };
}

/** Turns the indexes of graph.json into references, and adds the arrows' other direction. */
export function link({ items, pages, aliases }, root) {
  for (const nodes of [items, pages]) {
    for (const node of nodes) Object.assign(node, { users: [], url: new URL(node.url, root).href });
    for (const node of nodes) {
      node.premises = node.restsOn.map((index) => nodes[index]);
      for (const premise of node.premises) premise.users.push(node);
    }
  }
  for (const item of items) item.home = pages[item.home];
  for (const page of pages) {
    Object.assign(page, { kind: "page", items: page.items.map((index) => items[index]) });
    Object.assign(page, facetsOf(page.items));
  }
  // The largest first, since the first colours are the calmest.
  const categories = [...Map.groupBy(pages, (page) => page.category)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([category]) => category);
  const byId = new Map([...pages, ...items].map((node) => [node.id, node]));
  for (const [alias, id] of Object.entries(aliases)) if (!byId.has(alias)) byId.set(alias, byId.get(id));
  return { items, pages, categories, byId };
}

export function readAddress(search, graph) {
  const query = new URLSearchParams(search);
  const oneOf = (key, values) => (values.includes(query.get(key)) ? query.get(key) : values[0]);
  const name = query.get("item") ?? query.get("page");
  const start = graph.byId.get(name);
  const to = graph.byId.get(query.get("to"));
  const depths = start?.items ? ["0", "1"] : ["1"];
  return {
    start,
    unknown: [name, query.get("to")].filter((id) => id && !graph.byId.has(id)),
    to: start && !start.items && !to?.items ? to : undefined,
    direction: oneOf("direction", ["premises", "users", "both"]),
    depth: oneOf("depth", [...depths, "2", "3", "5", "all"]),
    colour: oneOf("colour", Object.keys(FACETS)),
    hide: query.getAll("hide"),
    list: oneOf("list", [undefined, "found", "assumed", "pages"]),
    selected: graph.byId.get(query.get("selected")),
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

/** All within `depth` of the starts along `side`, nearest first, each with the node before it. */
export function reach(starts, side, depth = Infinity) {
  const found = new Map(starts.map((node) => [node, { distance: 0 }]));
  for (const [node, { distance }] of found) {
    if (distance === depth) break;
    for (const next of node[side]) {
      if (!found.has(next)) found.set(next, { distance: distance + 1, before: node });
    }
  }
  return found;
}

/** A shortest chain between two items, from the premise down, whichever of them that is. */
function chain(one, other) {
  for (const [user, premise] of [[one, other], [other, one]]) {
    const found = reach([user], "premises");
    if (!found.has(premise)) continue;
    const path = [premise];
    while (path.at(-1) !== user) path.push(found.get(path.at(-1)).before);
    return path;
  }
  return [];
}

/** The arrows among the nodes that no longer path implies, also through nodes that are not shown. */
function reduce(nodes) {
  const shown = new Set(nodes);
  const below = new Map(
    nodes.map((node) => {
      const found = [...reach([node], "premises").keys()];
      return [node, new Set(found.filter((other) => other !== node && shown.has(other)))];
    }),
  );
  const strictly = (user, premise) => below.get(user).has(premise) && !below.get(premise).has(user);
  return nodes.flatMap((user) => {
    const all = [...below.get(user)];
    const lower = all.filter((premise) => strictly(user, premise));
    const direct = (premise) => user.premises.includes(premise);
    return [
      ...lower.filter((premise) => !lower.some((other) => strictly(other, premise))),
      ...all.filter((premise) => direct(premise) && !strictly(user, premise)),
    ].map((premise) => ({ premise, user, direct: direct(premise) }));
  });
}

function neighbourhood({ start, direction, depth }) {
  const sides = direction === "both" ? ["premises", "users"] : [direction];
  const steps = depth === "all" ? Infinity : Number(depth);
  const found = sides.flatMap((side) => [...reach(start.items ?? [start], side, steps)]);
  found.sort(([, a], [, b]) => a.distance - b.distance);
  return [...new Set(found.map(([node]) => node))];
}

function pathView({ start, to }) {
  const path = chain(start, to);
  // The middle of a very long chain is one dashed arrow.
  const ends = [...path.slice(0, MAX_ITEMS / 2), ...path.slice(-MAX_ITEMS / 2)];
  const nodes = [...new Set(path.length ? ends : [start, to])];
  const arrows = nodes.slice(1, path.length).map((user, index) => {
    const premise = nodes[index];
    return { premise, user, direct: user.premises.includes(premise) };
  });
  return { path, nodes, arrows, found: nodes, wanted: path.length ? path : nodes };
}

/** Whether no filter hides a node, leaving aside those on one facet. */
export const passes = (node, hide, except) =>
  !["category", ...Object.keys(FACETS)].some((facet) => facet !== except && hide.includes(`${facet}:${node[facet]}`));

/** The nodes and arrows to draw; `found` is before the filters, and `wanted` before the bound. */
export function view(graph, state) {
  if (state.to) return pathView(state);
  const ofPages = !state.start && graph.pages.length > 0;
  const found = state.start ? neighbourhood(state) : ofPages ? graph.pages : graph.items;
  const wanted = found.filter((node) => node === state.start || passes(node, state.hide));
  let nodes = wanted.slice(0, ofPages ? MAX_PAGES : MAX_ITEMS);
  let arrows = reduce(nodes);
  while (arrows.length > MAX_ARROWS) {
    nodes = nodes.slice(0, nodes.length * 0.8);
    arrows = reduce(nodes);
  }
  return { ofPages, nodes, arrows, found, wanted };
}
