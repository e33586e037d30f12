// What the explorer says: the line above the drawing, and the panel beside it.
import { FACETS, reach, sentence } from "./explorer.model.js";

const { element } = window.claimbook;
const LISTED = 6;
// The gravest first.
const REASONS = {
  false: "false statement",
  open: "open",
  unproved: "not proved here",
  axiom: "axiom",
  "ai-generated": "AI-generated",
};

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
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
    return [`${what}, each below what it rests on.`];
  }
  const own = start.items?.length ?? 1;
  if (depth === "0") return [name(start), ` has ${count(own, "item")}.`];
  const verb = { premises: "rests on", users: "is used by", both: "rests on or is used by" }[direction];
  const how = { 1: "directly", all: "in all" }[depth] ?? `within ${depth} steps`;
  const near = view.found.length - own;
  const all = direction === "both" ? near : reach(start.items ?? [start], direction).size - own;
  const further = all > near ? `, and ${all.toLocaleString("en")} in all` : "";
  return [name(start), ` ${verb} ${count(near, start.items ? "other item" : "item")} ${how}${further}.`];
}

export function summary(state, view, go) {
  const parts = subject(state, view);
  if (state.unknown) parts.unshift(`No item or page has the id “${state.unknown}”. `);
  if (view.nodes.length < view.wanted) {
    const which = view.path ? "the ends of the path" : `the ${state.start ? "nearest" : "first"} ${view.nodes.length}`;
    parts.push(` Showing ${which}.`);
  }
  if (view.wanted < view.found.length) {
    const hidden = view.found.length - view.wanted;
    parts.push(` Filters hide ${hidden}. `, button("Clear the filters", () => go({ hide: [] }), "cb-link"));
  }
  if (view.path) parts.push(" ", button("Leave the path", () => go({ to: undefined }), "cb-link"));
  return parts;
}

function standing(node) {
  const noun = node.items ? "page" : "item";
  const line = (side, verb, nothing) => {
    if (!node[side].length) return element("li", "", nothing);
    const all = (reach([node], side).size - 1).toLocaleString("en");
    return element("li", "", `${verb} ${count(node[side].length, noun)} directly, ${all} in all.`);
  };
  return element(
    "ul",
    "cb-explorer__standing",
    line("premises", "Rests on", `Rests on no other ${noun}.`),
    line("users", "Used by", `No ${noun} uses it.`),
  );
}

function assumptions(item, go) {
  const below = [...reach([item], "premises").keys()].slice(1);
  const assumed = Object.keys(REASONS).flatMap((reason) => below.filter(({ trust }) => trust === reason));
  if (!assumed.length) return [];
  const entries = assumed.slice(0, LISTED).map((to) => {
    const words = `${to.label} (${REASONS[to.trust]})`;
    const show = button(words, () => go({ start: item, to, selected: undefined }), "cb-link");
    return element("li", "", Object.assign(show, { title: "Show the path" }));
  });
  const more = assumed.length - entries.length;
  if (more > 0) entries.push(element("li", "", `and ${more.toLocaleString("en")} more`));
  return [element("h2", "", "Ultimately assumes"), element("ul", "", ...entries)];
}

/** The homes of all that an item rests on, the most drawn on first. */
function sources(item, enter) {
  const below = item.items ? [] : [...reach([item], "premises").keys()].slice(1);
  const homes = [...Map.groupBy(below.filter(({ home }) => home), ({ home }) => home)];
  if (!homes.length) return [];
  const entries = homes
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([page, items]) =>
      element("li", "", button(`${page.label} (${items.length})`, () => enter(page), "cb-link")),
    );
  return [element("h2", "", `Draws on ${count(homes.length, "page")}`), element("ul", "", ...entries)];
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
    "Drag to pan; scroll or pinch to zoom. The address holds the view, so you can share it.",
  ];
  return [element("h2", "", "Reading the graph"), ...lines.map((line) => element("p", "", line))];
}

export function panel({ start, selected }, { go, enter }) {
  const node = selected ?? start;
  if (!node) return help();
  const actions = element("p", "cb-explorer__actions");
  const open = element("a", "cb-action", node.items ? "Open the page" : "Open the item");
  actions.append(Object.assign(open, { href: node.url }));
  if (node !== start) {
    actions.append(button(node.items ? "Show its items" : "Start from here", () => enter(node)));
    if (start && !start.items && !node.items) actions.append(button("Path to it", () => go({ to: node })));
  } else {
    if (node.home) actions.append(button("Its page", () => enter(node.home)));
    actions.append(button("Whole library", () => enter(undefined)));
  }
  return [actions, preview(node), standing(node), ...assumptions(node, go), ...sources(node, enter)];
}
