// The graph explorer. The address is its only state: every control writes it, and `update` reads it.
import { Canvas } from "./explorer.canvas.js";
import { FACETS, passes, readAddress, view, writeAddress } from "./explorer.model.js";
import { openGraph } from "./explorer.graph.js";
import { panel, summary } from "./explorer.words.js";

const { element, suggest } = window.claimbook;
const TONES = 8;
// Up to this many nodes, all arrows are fetched unasked once the first view is drawn.
const LINKED_UNASKED = 50_000;

class Explorer extends HTMLElement {
  #graph;
  #canvas;
  #state;
  #view;
  #drawn;
  #updates = 0;
  #listening = new AbortController();

  async connectedCallback() {
    const root = new URL(this.dataset.root || "./", location.href);
    try {
      this.#graph = await openGraph(root);
    } catch {
      this.#fail();
      return this.toggleAttribute("data-failed");
    }
    // Boxes are measured, so their font must be there first.
    await document.fonts.ready;
    this.#canvas = new Canvas(this.#part("canvas"), {
      choose: this.#choose,
      enter: this.#enter,
    });
    this.#listen();
    await this.#update();
  }

  #fail = () => (this.#part("summary").textContent = "The graph could not be loaded.");

  disconnectedCallback() {
    this.#listening.abort();
  }

  #part = (name) => this.querySelector(`.cb-explorer__${name}`);

  #go = async (changes, { remember = true } = {}) => {
    this.#state = { ...this.#state, ...changes };
    const address = location.pathname + writeAddress(this.#state);
    history[remember ? "pushState" : "replaceState"](null, "", address);
    const focused = this.contains(document.activeElement);
    await this.#update();
    // The control that was used may have gone with the old view.
    if (focused && !this.contains(document.activeElement)) {
      this.#part("canvas").focus({ preventScroll: true });
    }
  };

  #choose = async (selected) => {
    await this.#go({ selected, list: undefined }, { remember: false });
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
    this.#picker("start", "pages", this.#enter);
    this.#picker("to", "items", (to) => this.#go({ to, selected: undefined }));
  }

  #picker(name, upTo, pick) {
    const picker = this.querySelector(`[data-picker=${name}]`);
    const input = picker.querySelector("input");
    const { clear } = suggest({
      input,
      list: picker.querySelector("[role=listbox]"),
      status: picker.querySelector("[role=status]"),
      limit: 12,
      upTo,
      choose: (result, event) => {
        event.preventDefault();
        event.stopPropagation();
        this.#graph.find(result.id).then(pick, this.#fail);
        this.#part("canvas").focus({ preventScroll: true });
      },
    });
    input.onfocus = () => input.select();
    input.onblur = () => {
      clear();
      input.value = this.#state?.[name]?.label ?? "";
    };
    input.oninput = (event) => {
      const crossed = !input.value && !event.inputType;
      if (crossed && this.#state[name]) pick(undefined);
    };
  }

  #update = () => this.#show(++this.#updates).catch(this.#fail);

  /** Fetches all that the address needs and then shows it, unless a later update has begun. */
  async #show(update) {
    const state = await readAddress(location.search, this.#graph);
    const shape = writeAddress({ ...state, colour: "kind", list: undefined, selected: undefined });
    const redraw = shape !== this.#drawn;
    this.ariaBusy = true;
    const shown = redraw ? await view(this.#graph, state) : this.#view;
    const { table } = state.selected ?? state.start ?? {};
    if (table?.isSmall) await table.link();
    const link = () => table.link().then(this.#update, this.#fail);
    const beside = await panel(state, shown, { go: this.#go, enter: this.#enter, link });
    if (update !== this.#updates) return;
    [this.#state, this.#view, this.#drawn, this.ariaBusy] = [state, shown, shape, false];
    if (redraw) this.#canvas.draw(shown, [state.start, state.to]);
    this.#canvas.paint((node) => this.#describe(node[this.#facet], node));
    this.#canvas.light(state.selected);
    this.#showControls();
    this.#showLegend();
    this.#part("summary").replaceChildren(...summary(state, this.#view, this.#go));
    this.#part("panel").replaceChildren(...beside);
    this.#part("panel").scrollTop = 0;
    if (state.list) this.#bringPanelInSight("panel");
    if (redraw) this.#canvas.frame(state.selected ?? state.start);
    if (table && !table.isLinked && table.count <= LINKED_UNASKED && !state.list) link();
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
    // An update may come while the reader is typing.
    for (const input of this.querySelectorAll("input[type=search]:not(:focus)")) {
      input.value = state[input.closest("[data-picker]").dataset.picker]?.label ?? "";
    }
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
    const byValue = Map.groupBy(counted, (node) => node[facet]);
    const entries = values.flatMap((value) => {
      const bearers = byValue.get(value);
      if (!bearers) return [];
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
