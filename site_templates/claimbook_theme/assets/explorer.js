// The graph explorer. The address is its only state: every control writes it, and `update` reads it.
import { Canvas } from "./explorer.canvas.js";
import { FACETS, link, passes, readAddress, view, writeAddress } from "./explorer.model.js";
import { panel, summary } from "./explorer.words.js";

const { element, loadData, suggest } = window.claimbook;
const TONES = 8;

class Explorer extends HTMLElement {
  #graph;
  #canvas;
  #state;
  #view;
  #drawn;
  #listening = new AbortController();

  async connectedCallback() {
    const root = new URL(this.dataset.root || "./", location.href);
    try {
      this.#graph = link(await loadData(new URL("graph.json", root)), root);
    } catch {
      this.#part("summary").textContent = "The graph could not be loaded.";
      return this.toggleAttribute("data-failed");
    }
    // Boxes are measured, so their font must be there first.
    await document.fonts.ready;
    this.#canvas = new Canvas(this.#part("canvas"), {
      choose: this.#choose,
      enter: this.#enter,
    });
    this.#listen();
    this.#update();
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  #part = (name) => this.querySelector(`.cb-explorer__${name}`);

  #go = (changes, { remember = true } = {}) => {
    const address = location.pathname + writeAddress({ ...this.#state, ...changes });
    history[remember ? "pushState" : "replaceState"](null, "", address);
    const focused = this.contains(document.activeElement);
    this.#update();
    // The control that was used may have gone with the old view.
    if (focused && !this.contains(document.activeElement)) {
      this.#part("canvas").focus({ preventScroll: true });
    }
  };

  #choose = (selected) => {
    this.#go({ selected, list: undefined }, { remember: false });
    if (selected) this.#bringPanelInSight("main");
  };

  #bringPanelInSight(by) {
    const isOutOfSight = this.#part("panel").getBoundingClientRect().top > innerHeight - 150;
    if (isOutOfSight) this.#part(by).scrollIntoView({ behavior: "smooth" });
  }

  #enter = (start) => {
    const sameSort = !start?.items && !this.#state.start?.items;
    const depth = sameSort ? this.#state.depth : undefined;
    this.#go({ start, depth, to: undefined, list: undefined, selected: undefined });
  };

  #listen() {
    addEventListener("popstate", () => this.#update(), { signal: this.#listening.signal });
    for (const select of this.querySelectorAll("select")) {
      select.onchange = () => {
        const widen = select.name === "direction" && this.#state.depth === "0";
        this.#go({ [select.name]: select.value, ...(widen && { depth: "1" }) });
      };
    }
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.onclick = () => this.#canvas.press(button.dataset.zoom);
    }
    const kinds = Object.keys(FACETS.kind);
    this.#picker("start", [...kinds, "page"], this.#enter);
    this.#picker("to", kinds, (to) => this.#go({ to, selected: undefined }));
  }

  #picker(name, kinds, pick) {
    const picker = this.querySelector(`[data-picker=${name}]`);
    const input = picker.querySelector("input");
    const { clear } = suggest({
      input,
      list: picker.querySelector("[role=listbox]"),
      status: picker.querySelector("[role=status]"),
      limit: 12,
      kinds,
      choose: (result, event) => {
        event.preventDefault();
        event.stopPropagation();
        pick(this.#graph.byId.get(result.id));
        this.#part("canvas").focus({ preventScroll: true });
      },
    });
    input.onfocus = () => input.select();
    input.onblur = () => {
      clear();
      input.value = this.#state[name]?.label ?? "";
    };
    input.oninput = (event) => {
      const crossed = !input.value && !event.inputType;
      if (crossed && this.#state[name]) pick(undefined);
    };
  }

  #update() {
    const state = (this.#state = readAddress(location.search, this.#graph));
    const shape = writeAddress({ ...state, colour: "kind", list: undefined, selected: undefined });
    const redraw = shape !== this.#drawn;
    if (redraw) {
      this.#drawn = shape;
      this.#view = view(this.#graph, state);
      this.#canvas.draw(this.#view, [state.start, state.to]);
    }
    this.#canvas.paint((node) => this.#describe(node[this.#facet], node));
    this.#canvas.light(state.selected);
    this.#showControls();
    this.#showLegend();
    this.#part("summary").replaceChildren(...summary(state, this.#view, this.#go));
    this.#part("panel").replaceChildren(...panel(state, this.#view, { go: this.#go, enter: this.#enter }));
    this.#part("panel").scrollTop = 0;
    if (state.list) this.#bringPanelInSight("panel");
    if (redraw) this.#canvas.frame(state.selected ?? state.start);
  }

  get #facet() {
    const { colour } = this.#state;
    return this.#view.ofPages && colour === "kind" ? "category" : colour;
  }

  #describe(value, node) {
    const facet = this.#facet;
    if (facet === "category") {
      const tone = this.#graph.categories.indexOf(value) % TONES;
      return { className: `cb-tone-${tone}`, name: value || "Page" };
    }
    const page = this.#state.start?.items;
    const beyond = node && page && !page.includes(node) ? " cb-beyond" : "";
    // Whatever the colours show, a false statement says that it is one.
    const warning = facet !== "kind" && node?.kind === "false-statement" ? "False · " : "";
    return { className: `cb-${facet}-${value}${beyond}`, name: warning + FACETS[facet][value] };
  }

  #showControls() {
    const state = this.#state;
    for (const select of this.querySelectorAll("select")) select.value = state[select.name];
    for (const name of ["start", "to"]) this.querySelector(`#cb-${name}`).value = state[name]?.label ?? "";
    const around = state.start && !state.to;
    const enabled = {
      direction: around,
      depth: around,
      to: state.start && !state.start.items,
    };
    for (const [name, on] of Object.entries(enabled)) this.querySelector(`#cb-${name}`).disabled = !on;
    this.querySelector("#cb-colour [value=kind]").text = this.#view.ofPages ? "Category" : "Kind";
    const pageOnly = this.querySelector("#cb-depth [value='0']");
    pageOnly.hidden = pageOnly.disabled = !state.start?.items;
  }

  #showLegend() {
    const facet = this.#facet;
    const legend = this.#part("legend");
    const focused = legend.querySelector(":focus")?.value;
    const values = facet === "category" ? this.#graph.categories : Object.keys(FACETS[facet]);
    const { start, hide } = this.#state;
    const counted = this.#view.found.filter((node) => this.#view.path || node !== start);
    const entries = values.flatMap((value) => {
      const bearers = counted.filter((node) => node[facet] === value);
      if (!bearers.length) return [];
      const number = bearers.filter((node) => this.#view.path || passes(node, hide, facet)).length;
      const key = `${facet}:${value}`;
      const others = hide.filter((hidden) => hidden !== key);
      const box = Object.assign(element("input"), {
        type: "checkbox",
        value: key,
        disabled: Boolean(this.#view.path),
        checked: Boolean(this.#view.path) || !hide.includes(key),
        onchange: () => this.#go({ hide: box.checked ? others : [...others, key] }),
      });
      const { className, name } = this.#describe(value);
      return element("label", className, box, `${name} `, element("small", "", number));
    });
    legend.replaceChildren(...entries);
    [...legend.querySelectorAll("input")].find((box) => box.value === focused)?.focus();
  }
}

customElements.define("cb-explorer", Explorer);
