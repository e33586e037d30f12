// The explorer's drawing: dagre places it, and d3-zoom moves it.
import { select, zoom, zoomIdentity } from "./vendor/d3-zoom.js";
import { graphlib, layout } from "./vendor/dagre.js";
import { reach } from "./explorer.model.js";

const { element } = window.claimbook;
const WIDTH = 156;
const MARGIN = 24;
const LEGIBLE = 0.7;
const PAN = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** From the foot of one box to the head of another, through the bends that dagre chose. */
function route(from, to, bends) {
  const way = Math.sign(to.y - from.y);
  const offset = way < 0 ? 12 : 0;
  const start = { x: from.x + offset, y: from.y + (way * from.height) / 2 };
  const end = { x: to.x + offset, y: to.y - way * (to.height / 2 + 6) };
  // Every second bend is in a row of boxes, which the arrow passes straight through.
  const lanes = bends.slice(1, -1).filter((_, index) => index % 2);
  let last = start;
  let path = `M${start.x} ${start.y}`;
  for (const { x, y } of [...lanes, end]) {
    const half = y === end.y ? 0 : way * 30;
    const middle = (last.y + y - half) / 2;
    path += `C${last.x} ${middle} ${x} ${middle} ${x} ${y - half}V${y + half}`;
    last = { x, y: y + half };
  }
  return [path, `M${end.x} ${end.y + way * 6}l-4 ${-7 * way}h8z`];
}

/** Nodes with no arrow would make one endless row, so they go in a grid below the rest. */
function place(nodes, arrows, heights) {
  const graph = new graphlib.Graph().setGraph({ nodesep: 14, edgesep: 10, ranksep: 44 });
  const places = new Map(nodes.map((node, i) => [node, { width: WIDTH, height: heights[i] }]));
  const keys = new Map(nodes.map((node, index) => [node, `n${index}`]));
  const linked = new Set(arrows.flatMap(({ premise, user }) => [premise, user]));
  for (const node of nodes) if (linked.has(node)) graph.setNode(keys.get(node), places.get(node));
  const edges = arrows.map(({ premise, user }) => {
    const edge = {};
    graph.setEdge(keys.get(premise), keys.get(user), edge);
    return edge;
  });
  if (arrows.length) layout(graph);
  const top = arrows.length ? graph.graph().height + 40 : 0;
  const lone = nodes.filter((node) => !linked.has(node));
  const columns = Math.max(4, Math.ceil(Math.sqrt(lone.length / 2)));
  const pitch = Math.max(...heights) + 14;
  lone.forEach((node, index) => {
    const box = places.get(node);
    box.x = (index % columns) * (WIDTH + 14) + WIDTH / 2;
    box.y = top + Math.floor(index / columns) * pitch + box.height / 2;
  });
  return { places, edges };
}

export class Canvas {
  #frame;
  #sheet = element("div", "cb-explorer__sheet");
  #zoom = zoom().scaleExtent([0.05, 2.5]).clickDistance(4);
  #drawn = new Map();
  #arrows = [];
  #size = { width: 1, height: 1 };

  constructor(frame, { choose, enter }) {
    this.#frame = frame;
    frame.append(this.#sheet);
    this.#zoom.on("zoom", ({ transform: { x, y, k } }) => {
      this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    });
    select(frame).call(this.#zoom).on("dblclick.zoom", null);
    const nodeAt = ({ target }) => [...this.#drawn].find(([, { card }]) => card.contains(target))?.[0];
    frame.addEventListener("click", (event) => choose(nodeAt(event)));
    frame.addEventListener("dblclick", (event) => nodeAt(event) && enter(nodeAt(event)));
    frame.addEventListener("focusin", (event) => {
      if (nodeAt(event) && event.target.matches(":focus-visible")) this.reveal(nodeAt(event));
    });
    frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Escape") choose(undefined);
      else if (this.press(event.key)) event.preventDefault();
    });
  }

  /** Pans or zooms as this key does; false if it does neither. */
  press(key) {
    const frame = select(this.#frame);
    const stride = 80 / this.#frame.__zoom.k;
    if (PAN[key]) this.#zoom.translateBy(frame, ...PAN[key].map((way) => way * stride));
    else if (key === "+" || key === "=") this.#zoom.scaleBy(frame, 1.3);
    else if (key === "-") this.#zoom.scaleBy(frame, 1 / 1.3);
    else if (key === "0") this.#show(this.#fitting());
    else return false;
    return true;
  }

  draw({ nodes, arrows }, current) {
    const cards = nodes.map((node) => {
      const card = element("button", "", element("b"), " ", element("span", "", node.label));
      Object.assign(card, { title: node.label, ariaCurrent: current.includes(node) || null });
      card.dataset.id = node.id;
      card.firstChild.append("\u00a0");
      return card;
    });
    this.#sheet.replaceChildren(...cards);
    const { places, edges } = place(nodes, arrows, cards.map((card) => card.offsetHeight));
    this.#drawn = new Map(nodes.map((node, i) => [node, { card: cards[i], ...places.get(node) }]));
    const boxes = [...this.#drawn.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    for (const { card, x, y, height } of boxes) {
      card.style.translate = `${x - WIDTH / 2}px ${Math.round(y - height / 2)}px`;
    }
    const xs = [...boxes.map(({ x }) => x + WIDTH / 2), ...edges.flatMap(({ points }) => points.map(({ x }) => x))];
    this.#size = {
      width: xs.reduce((a, b) => Math.max(a, b), 1),
      height: Math.max(1, ...boxes.map(({ y, height }) => y + height / 2)),
    };
    const lines = svg("svg", { ...this.#size, "aria-hidden": true });
    this.#arrows = arrows.map((arrow, index) => {
      const [line, head] = route(places.get(arrow.premise), places.get(arrow.user), edges[index].points);
      const group = lines.appendChild(svg("g", { class: arrow.direct ? "" : "cb-indirect" }));
      group.append(svg("path", { class: "cb-lines", d: line }), svg("path", { class: "cb-heads", d: head }));
      return { ...arrow, group };
    });
    this.#sheet.replaceChildren(lines, ...boxes.map(({ card }) => card));
  }

  /** The whole drawing if it would be legible, else as much as is, around this node. */
  frame(node) {
    this.#show(Math.max(this.#fitting(), LEGIBLE), this.#drawn.get(node));
  }

  paint(describe) {
    for (const [node, { card }] of this.#drawn) {
      const { className, name } = describe(node);
      card.className = className;
      card.firstChild.textContent = name;
    }
  }

  /** Lights up all that a node rests on, and all that uses it. */
  light(chosen) {
    const active = this.#drawn.has(chosen);
    const sides = active ? ["premises", "users"].map((side) => reach([chosen], side)) : [];
    const faded = (...nodes) => active && !sides.some((side) => nodes.every((node) => side.has(node)));
    for (const [node, { card }] of this.#drawn) {
      card.ariaPressed = node === chosen;
      card.toggleAttribute("data-faded", faded(node));
    }
    for (const { group, premise, user } of this.#arrows) {
      group.toggleAttribute("data-faded", faded(premise, user));
      group.toggleAttribute("data-lit", active && !faded(premise, user));
    }
  }

  reveal(node) {
    const drawn = this.#drawn.get(node);
    if (!drawn) return;
    const [box, frame] = [drawn.card, this.#frame].map((part) => part.getBoundingClientRect());
    const inside =
      box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    if (!inside) this.#zoom.translateTo(select(this.#frame), drawn.x, drawn.y);
  }

  #fitting() {
    const { clientWidth, clientHeight } = this.#frame;
    const { width, height } = this.#size;
    return Math.min(1.15, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
  }

  #show(scale, around) {
    const offset = (room, size, centre = 0) => {
      const spare = room - size * scale;
      if (spare >= 2 * MARGIN - 1) return spare / 2;
      return Math.min(MARGIN, Math.max(spare - MARGIN, room / 2 - centre * scale));
    };
    const x = offset(this.#frame.clientWidth, this.#size.width, around?.x);
    const y = offset(this.#frame.clientHeight, this.#size.height, around?.y);
    this.#zoom.transform(select(this.#frame), zoomIdentity.translate(x, y).scale(scale));
  }
}
