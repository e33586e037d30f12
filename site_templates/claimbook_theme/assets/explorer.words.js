// What the explorer says: the line above the drawing, and the panel beside it.
import { FACETS, sentence } from "./explorer.model.js";

const { element } = window.claimbook;
const LISTED = 6;
const LISTED_AT_ONCE = 200;
// The gravest first.
const REASONS = {
  false: "false statement",
  open: "open",
  unproved: "not proved here",
  axiom: "axiom",
  "ai-generated": "AI-generated",
};
const AFRESH = { to: undefined, selected: undefined, list: undefined, hide: [] };
const PAGE_COLOURS = {
  provenance: " A page has the commonest provenance of its items.",
  check: " A page has the weakest check state of its items.",
};

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const beyond = (node, side, depth) => node.table.walk([node], side, depth).order.slice(1).map(node.table.node);
const name = (node) => element("strong", "", node.label);

export function button(words, action, className = "cb-action") {
  return Object.assign(element("button", className, words), { onclick: action });
}

function pathSummary({ start, to }, { path }) {
  if (start === to) return ["Choose two different items to see a path."];
  if (!path.length) return ["Neither of ", name(start), " and ", name(to), " rests on the other."];
  const how = path.length === 2 ? "directly" : `by a shortest path of ${count(path.length - 1, "step")}`;
  return [name(path.at(-1)), " rests on ", name(path[0]), ` ${how}.`];
}

function subject(state, view) {
  const { start, direction, depth } = state;
  if (view.path) return pathSummary(state, view);
  if (!start) {
    const what = count(view.found.length, view.ofPages ? "page" : "item");
    const colours = view.ofPages ? (PAGE_COLOURS[state.colour] ?? "") : "";
    return [`${what}, each below what it rests on.${colours}`];
  }
  const own = start.items?.length ?? 1;
  if (depth === "0") return [name(start), ` has ${count(own, "item")}.`];
  const verb = { premises: "rests on", users: "is used by", both: "rests on or is used by" }[direction];
  const how = { 1: "directly", all: "in all" }[depth] ?? `within ${depth} steps`;
  const near = view.found.length - own;
  const { table } = view.found[0] ?? {};
  const isCounted = direction !== "both" && table?.isLinked;
  const all = isCounted ? table.walk(start.items ?? [start], direction).order.length - own : near;
  const further = all > near ? `, and ${all.toLocaleString("en")} in all` : "";
  return [name(start), ` ${verb} ${count(near, start.items ? "other item" : "item")} ${how}${further}.`];
}

export function summary(state, view, go) {
  const parts = subject(state, view);
  parts.unshift(...state.unknown.map((id) => `No item or page has the id “${id}”. `));
  if (view.nodes.length < view.wanted.length) {
    const which = view.path ? "the ends of the path" : `the ${state.start ? "nearest" : "first"} ${view.nodes.length}`;
    parts.push(` Showing ${which}.`);
  }
  if (view.wanted.length > 1) parts.push(" ", button("List them all", () => go({ list: "found" }), "cb-link"));
  if (view.wanted.length < view.found.length) {
    const hidden = view.found.length - view.wanted.length;
    parts.push(` Filters hide ${hidden}. `, button("Clear the filters", () => go({ hide: [] }), "cb-link"));
  }
  if (view.path) parts.push(" ", button("Leave the path", () => go({ to: undefined }), "cb-link"));
  return parts;
}

function standing(node, go) {
  const noun = node.items ? "page" : "item";
  const line = (side, verb, nothing) => {
    if (!node[side].length) return element("li", "", nothing);
    const list = node.items ? "pages" : "found";
    const show = (words, depth) =>
      button(words, () => go({ ...AFRESH, start: node, direction: side, depth, list }), "cb-link");
    const all = node.table.isLinked ? `${beyond(node, side).length.toLocaleString("en")} in all` : "and all beyond";
    return element("li", "", `${verb} `, show(`${count(node[side].length, noun)} directly`, "1"), ", ", show(all, "all"), ".");
  };
  return element(
    "ul",
    "cb-explorer__standing",
    line("premises", "Rests on", `Rests on no other ${noun}.`),
    line("users", "Used by", `No ${noun} uses it.`),
  );
}

function assumed(item) {
  const byReason = Map.groupBy(beyond(item, "premises"), ({ trust }) => trust);
  return Object.keys(REASONS).flatMap((reason) => byReason.get(reason) ?? []);
}

const pathFrom = (item, go) => (to) => {
  const show = button(`${to.label} (${REASONS[to.trust]})`, () => go({ ...AFRESH, start: item, to }), "cb-link");
  return Object.assign(show, { title: "Show the path" });
};

/** A list of nodes. In a large library their labels are fetched a part at a time, as the reader asks. */
async function listOf(list, nodes, entry) {
  const size = nodes[0]?.table.isSmall ? Infinity : LISTED_AT_ONCE;
  const [part, rest] = [nodes.slice(0, size), nodes.slice(size)];
  await nodes[0]?.table.name(part);
  list.querySelector(".cb-more")?.remove();
  list.append(...part.map((node) => element("li", "", entry(node))));
  if (rest.length) {
    const more = button(`Show more (${rest.length.toLocaleString("en")} left)`, async () => {
      more.disabled = true;
      await listOf(list, rest, entry).catch(() => (more.disabled = false));
    });
    list.append(element("li", "cb-more", more));
  }
  return list;
}

async function assumptions(item, go) {
  const found = assumed(item);
  if (!found.length) return [];
  const list = await listOf(element("ul"), found.slice(0, LISTED), pathFrom(item, go));
  const words = `and ${(found.length - LISTED).toLocaleString("en")} more`;
  if (found.length > LISTED) list.append(element("li", "", button(words, () => go({ list: "assumed" }), "cb-link")));
  return [element("h2", "", "Ultimately assumes"), list];
}

/** All that a count counts, however many boxes can be drawn. */
async function listing({ list, start, selected, direction, depth }, view, go) {
  const linked = (node) => Object.assign(element("a", "cb-ref", node.label), { href: node.url });
  const side = direction === "users" ? "users" : "premises";
  const own = new Set(view.path || depth === "0" ? [] : (start?.items ?? [start]));
  const which = start ? list : "found";
  const subject = which === "assumed" ? (selected ?? start) : start;
  if (which !== "found") await subject.table.link();
  const nodes = {
    found: () => view.wanted.filter((node) => !own.has(node)),
    assumed: () => assumed(subject),
    pages: () => beyond(start, side, depth === "all" ? Infinity : Number(depth) || 1),
  }[which]();
  const noun = list === "assumed" ? "assumption" : list === "pages" || view.ofPages ? "page" : "item";
  return [
    element("p", "cb-explorer__actions", button("Close the list", () => go({ list: undefined }))),
    element("h2", "", count(nodes.length, noun)),
    await listOf(element("ol", "cb cb-explorer__list"), nodes, which === "assumed" ? pathFrom(subject, go) : linked),
  ];
}

/** The homes of all that an item rests on, the most drawn on first. */
async function sources(item, enter) {
  const homes = Map.groupBy(item.items ? [] : beyond(item, "premises"), ({ home }) => home);
  homes.delete(undefined);
  if (!homes.size) return [];
  const pages = [...homes.keys()].sort((a, b) => homes.get(b).length - homes.get(a).length);
  const entry = (page) => button(`${page.label} (${homes.get(page).length})`, () => enter(page), "cb-link");
  return [element("h2", "", `Draws on ${count(pages.length, "page")}`), await listOf(element("ul"), pages, entry)];
}

function preview(node) {
  const heading = node.items ? node.category || "Page" : FACETS.kind[node.kind];
  const holder = element(
    "div",
    "cb-explorer__preview",
    element("p", `cb-explorer__kind cb-kind-${node.kind}`, sentence(heading)),
    element("p", "", name(node)),
  );
  holder.tabIndex = 0;
  window.claimbook.preview(node.url).then(
    (content) => holder.replaceChildren(content),
    () => holder.append(element("p", "", "The preview could not be loaded.")),
  );
  return holder;
}

function help() {
  const lines = [
    "An arrow leads to what rests on a box. Arrows that others imply are left out, and a dashed one passes through boxes that are not shown.",
    "Choose a box to preview it, and to light up what it rests on and what uses it. Double-click to start from there.",
    "An item is checked if all its claims were recomputed, or its Lean proof was checked. Definitions beneath it need neither.",
    "Drag to pan; scroll or pinch to zoom. The address holds the view, so you can share it.",
  ];
  return [element("h2", "", "Reading the graph"), ...lines.map((line) => element("p", "", line))];
}

export async function panel(state, view, { go, enter, link }) {
  if (state.list) return listing(state, view, go);
  const { start, selected } = state;
  const node = selected ?? start;
  if (!node) return help();
  const actions = element("p", "cb-explorer__actions");
  const open = element("a", "cb-action", node.items ? "Open the page" : "Open the item");
  actions.append(Object.assign(open, { href: node.url }));
  if (node !== start) {
    actions.append(button(node.items ? "Show its items" : "Start from here", () => enter(node)));
    if (start && !start.items && !node.items) actions.append(button("Path to it", () => go({ to: node })));
  } else {
    await node.home?.table.name([node.home]);
    if (node.home) actions.append(button("Its page", () => enter(node.home)));
    actions.append(button("Whole library", () => enter(undefined)));
  }
  const further = node.table.isLinked ? (await Promise.all([assumptions(node, go), sources(node, enter)])).flat() : [];
  if (!node.table.isLinked) {
    const words = node.items ? "Count all that it rests on" : "Find all that it rests on and assumes";
    further.push(element("p", "", button(words, link, "cb-link")));
  }
  return [actions, preview(node), standing(node, go), ...further];
}
