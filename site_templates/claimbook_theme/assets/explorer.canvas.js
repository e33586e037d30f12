// The explorer's drawing, with its panning, zooming and overview map.
import { pointer, select, zoom, zoomIdentity, zoomTransform } from "./vendor/d3-zoom.js";
import { WIDTH, arrange } from "./explorer.layout.js";

const { element } = window.claimbook;
const MARGIN = 16;
const LEGIBLE = 0.7;
const COMFORTABLE = 0.85;
const PAN = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export class Canvas {
  #frame;
  #sheet = element("div", "cb-explorer__sheet");
  #zoom = zoom().scaleExtent([0.05, 2.5]).clickDistance(4);
  #map = svg("svg", { class: "cb-explorer__map", "aria-hidden": true });
  #window = svg("rect", { class: "cb-explorer__window" });
  #drawn = new Map();
  #arrows = [];
  #below;
  #size = { width: 1, height: 1 };

  constructor(frame, { choose, enter }) {
    this.#frame = frame;
    frame.append(this.#sheet);
    frame.after(this.#map);
    this.#zoom.on("zoom", ({ transform }) => this.#moved(transform));
    this.#map.onpointerdown = this.#map.onpointermove = (event) => {
      if (event.buttons) this.#zoom.translateTo(select(frame), ...pointer(event, this.#map));
    };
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
    const stride = 80 / zoomTransform(this.#frame).k;
    if (PAN[key]) this.#zoom.translateBy(frame, ...PAN[key].map((way) => way * stride));
    else if (key === "+" || key === "=") this.#zoom.scaleBy(frame, 1.3);
    else if (key === "-") this.#zoom.scaleBy(frame, 1 / 1.3);
    else if (key === "0") this.#show(this.#fitting());
    else return false;
    return true;
  }

  draw({ nodes, arrows, below }, current) {
    this.#below = below;
    const cards = nodes.map((node) => {
      const card = element("button", "", element("b"), " ", element("span", "", node.label));
      Object.assign(card, { title: node.label, ariaCurrent: current.includes(node) || null });
      card.dataset.id = node.id;
      card.firstChild.append("\u00a0");
      return card;
    });
    this.#sheet.replaceChildren(...cards);
    const { boxes, paths, size } = arrange(nodes, arrows, cards.map((card) => card.offsetHeight));
    this.#size = size;
    this.#drawn = new Map(
      nodes.map((node, index) => {
        const { x, top, bottom } = boxes.get(node);
        const [card, left, height] = [cards[index], x - WIDTH / 2, bottom - top];
        card.style.cssText = `translate: ${left}px ${top}px; height: ${height}px`;
        const speck = svg("rect", { x: left, y: top, width: WIDTH, height });
        return [node, { card, speck, x, y: top + height / 2 }];
      }),
    );
    const lines = svg("svg", { ...size, "aria-hidden": true });
    this.#arrows = arrows.map((arrow, index) => {
      const group = lines.appendChild(svg("g", { class: arrow.direct ? "" : "cb-indirect" }));
      group.append(
        svg("path", { class: "cb-lines", d: paths[index].line }),
        svg("path", { class: "cb-heads", d: paths[index].head }),
      );
      return { ...arrow, group };
    });
    const inReadingOrder = [...this.#drawn.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    this.#sheet.replaceChildren(lines, ...inReadingOrder.map(({ card }) => card));
    this.#map.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    this.#map.replaceChildren(...inReadingOrder.map(({ speck }) => speck), this.#window);
  }

  /** The whole drawing if it would be legible, else as much as is, around this node. */
  frame(node) {
    const scale = this.#fitting();
    const topmost = () => [...this.#drawn.values()].sort((a, b) => a.y - b.y)[0];
    this.#show(scale < LEGIBLE ? COMFORTABLE : scale, this.#drawn.get(node) ?? topmost());
  }

  paint(describe) {
    for (const [node, { card, speck }] of this.#drawn) {
      const { className, name } = describe(node);
      for (const part of [card, speck]) part.setAttribute("class", className);
      card.firstChild.textContent = name;
    }
  }

  /** Lights up all that a node rests on, and all that uses it. */
  light(chosen) {
    const active = this.#drawn.has(chosen);
    const restsOn = (user, premise) => user === premise || this.#below.get(user).has(premise);
    const sides = [(node) => restsOn(chosen, node), (node) => restsOn(node, chosen)];
    const faded = (...nodes) => active && !sides.some((side) => nodes.every(side));
    for (const [node, { card, speck }] of this.#drawn) {
      card.ariaPressed = node === chosen;
      for (const part of [card, speck]) part.toggleAttribute("data-faded", faded(node));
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

  #moved({ x, y, k }) {
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    const [width, height] = [this.#frame.clientWidth / k, this.#frame.clientHeight / k];
    const seen = { x: -x / k, y: -y / k, width, height };
    for (const [name, value] of Object.entries(seen)) this.#window.setAttribute(name, value);
    const whole =
      x >= 0 && y >= 0 && seen.x + width >= this.#size.width && seen.y + height >= this.#size.height;
    this.#map.toggleAttribute("hidden", whole);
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
