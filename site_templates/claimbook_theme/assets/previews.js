// Cards, which show a claim's working or what a link leads to: by mouse, keyboard or touch.
(() => {
  "use strict";

  const TRIGGERS = ".cb-claim, a.cb-ref, a.cb-cite, .cb-by > a, .cb-list a, .cb svg a";
  const PARTS = ".cb-row, .cb-display, :is(.cb-footnotes, .cb-works, .cb-sources) > li";
  const OPEN_DELAY = 220; // So that a pointer passing over the text opens nothing.
  const CLOSE_DELAY = 180; // Time to move onto the card.
  const GAP = 6;
  const EDGE = 8;
  const SCROLL_KEYS = { ArrowDown: 0.15, ArrowUp: -0.15, PageDown: 0.85, PageUp: -0.85 };

  /** The open cards, each with its trigger. Each trigger but the first is in the card before. */
  const stack = [];
  const fetched = new Map();
  let timer = 0;
  let touched = false;

  /** A copy that can stand in another page: absolute links, and no ids or headings of its own. */
  function portable(element, base) {
    const copy = document.importNode(element, true);
    for (const node of [copy, ...copy.querySelectorAll("[id]")]) node.removeAttribute("id");
    for (const name of ["href", "src"]) {
      for (const node of copy.querySelectorAll(`[${name}]`)) {
        node.setAttribute(name, URL.parse(node.getAttribute(name), base) ?? "");
      }
    }
    for (const node of copy.querySelectorAll(".cb-unseen, .cb-finding")) node.remove();
    for (const title of copy.querySelectorAll(".cb-title")) {
      const line = Object.assign(document.createElement("p"), { className: "cb-title" });
      line.append(...title.childNodes);
      title.replaceWith(line);
    }
    const frame = Object.assign(document.createElement("div"), { className: "cb" });
    // An entry of a list would keep its bullet.
    frame.append(...(copy.matches("li") ? copy.childNodes : [copy]));
    return frame;
  }

  async function download(address) {
    if (window.claimbook.onDisk) throw new Error("A page on a disk can't read another");
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} is not there`);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  /** The step, equation, footnote or work that an address names on a page. */
  const partOf = (page, url) =>
    page.getElementById(decodeURIComponent(url.hash.slice(1)))?.closest(PARTS);

  /** The head and statement of the item at an address, or the summary of a page. */
  async function preview(url, find = (page) => page.querySelector("[data-preview]")) {
    const address = new URL(url, location.href).href.split("#")[0];
    if (!fetched.has(address)) fetched.set(address, download(address));
    try {
      const element = find(await fetched.get(address));
      if (!element) throw new Error(`${address} has no preview`);
      return portable(element, address);
    } catch (error) {
      fetched.delete(address);
      throw error;
    }
  }

  async function contentFor(trigger) {
    if (trigger.matches(".cb-claim")) {
      const frame = portable(trigger.querySelector(":scope > .cb-note"), location.href);
      frame.style.setProperty("--sign", getComputedStyle(trigger).getPropertyValue("--sign"));
      frame.style.setProperty("--tone", getComputedStyle(trigger).getPropertyValue("--tone"));
      return frame;
    }
    // Material rewrites links as absolute ones when instant navigation is on.
    const url = new URL(trigger.getAttribute("href"), location.href);
    if (url.search && url.search !== location.search) return null;
    const here = url.pathname === location.pathname;
    const target = here && partOf(document, url);
    if (here && !target) return null;
    const find = trigger.matches(".cb-cite") ? (page) => partOf(page, url) : undefined;
    const frame = here ? portable(target, location.href) : await preview(url, find);
    if (touched) {
      const words = here ? "Go there" : "Open";
      const link = { className: "cb-go", href: url, textContent: words };
      frame.append(Object.assign(document.createElement("a"), link));
    }
    return frame;
  }

  /** Below the trigger if there is room, else on whichever side has more. Never on top of it. */
  function place({ trigger, card }) {
    // A fraction reaches beyond the box of its line.
    const boxes = [trigger, ...trigger.querySelectorAll(":scope > math")];
    const edges = (side) => boxes.map((part) => part.getBoundingClientRect()[side]);
    const box = {
      left: Math.min(...edges("left")),
      top: Math.min(...edges("top")),
      bottom: Math.max(...edges("bottom")),
    };
    const { clientWidth, clientHeight } = document.documentElement;
    const below = clientHeight - box.bottom - GAP - EDGE;
    const above = box.top - GAP - EDGE;
    Object.assign(card.style, { left: "0", top: "0", maxHeight: "22rem" });
    const under = card.offsetHeight <= below || below >= above;
    card.style.maxHeight = `min(22rem, ${under ? below : above}px)`;
    const left = Math.min(box.left, clientWidth - card.offsetWidth - EDGE);
    card.style.left = `${Math.max(EDGE, left)}px`;
    card.style.top = `${under ? box.bottom + GAP : box.top - GAP - card.offsetHeight}px`;
  }

  const control = (trigger) => trigger.querySelector(":scope > .cb-sign") ?? trigger;

  /** How many cards a node is inside of. */
  const depthOf = (node) => stack.findIndex(({ card }) => card.contains(node)) + 1;
  const isOpen = (trigger) => stack[depthOf(trigger)]?.trigger === trigger;

  /** Leaves this many cards open. */
  function close(depth = 0) {
    clearTimeout(timer);
    for (const { trigger, card } of stack.splice(depth)) {
      control(trigger).removeAttribute("aria-describedby");
      card.remove();
    }
  }

  /** Resolves to false if the trigger has nothing to show. */
  async function open(trigger) {
    clearTimeout(timer);
    if (isOpen(trigger) || !trigger.isConnected) return true;
    const depth = depthOf(trigger);
    close(depth);
    const card = Object.assign(document.createElement("div"), {
      id: `cb:card-${depth}`,
      className: "cb-card md-typeset",
      popover: "manual",
      role: "tooltip",
      tabIndex: 0,
    });
    const layer = { trigger, card };
    stack.push(layer);
    // A link is still a link when its preview can't be had: offline, or opened from a folder.
    const content = await contentFor(trigger).catch(() => null);
    if (stack[depth] !== layer) return true;
    if (!content) return close(depth), false;
    card.append(content);
    document.body.append(card);
    card.showPopover();
    control(trigger).setAttribute("aria-describedby", card.id);
    place(layer);
    return true;
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function triggerOf(node) {
    const trigger = node.closest?.(TRIGGERS);
    const isTurnedOff = trigger?.matches(".cb-claim") && !control(trigger).checkVisibility();
    return isTurnedOff ? null : trigger;
  }

  const isFocused = ({ trigger, card }) =>
    [trigger, card].some((part) => part.matches(":focus-visible, :has(:focus-visible)"));
  const on = (type, listener) => document.addEventListener(type, listener, true);

  on("pointerdown", ({ pointerType, target }) => {
    touched = pointerType !== "mouse";
    if (!triggerOf(target)) close(depthOf(target));
  });

  on("pointerover", ({ pointerType, target }) => {
    if (pointerType !== "mouse") return;
    touched = false;
    const trigger = triggerOf(target);
    const kept = Math.max(depthOf(target), stack.findLastIndex(isFocused) + 1);
    if (trigger) later(() => open(trigger), OPEN_DELAY);
    else later(() => close(kept), CLOSE_DELAY);
  });

  on("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    const trigger = triggerOf(target);
    if (trigger) open(trigger);
    else close(depthOf(target));
  });

  // While the focus is on a card's trigger, the arrows scroll the card, and the right one enters it.
  on("keydown", (event) => {
    touched = false;
    const depth = depthOf(event.target);
    if (event.key === "Escape") {
      if (depth) control(stack[0].trigger).focus({ preventScroll: true });
      return close();
    }
    const { trigger, card } = stack[depth] ?? {};
    if (!card?.isConnected || !trigger.contains(event.target) || event.altKey || event.metaKey) return;
    if (event.key === "ArrowRight") card.focus();
    else if (event.key in SCROLL_KEYS && card.scrollHeight > card.clientHeight) {
      card.scrollTop += SCROLL_KEYS[event.key] * card.clientHeight;
    } else return;
    event.preventDefault();
  });

  // A finger can't hover, so its first tap on a link shows the preview, and its second follows it.
  on("click", (event) => {
    const trigger = triggerOf(event.target);
    if (trigger?.matches(".cb-claim")) {
      if (touched && isOpen(trigger)) close(depthOf(trigger));
      else open(trigger);
    } else if (trigger && touched && !isOpen(trigger)) {
      event.preventDefault();
      event.stopPropagation();
      open(trigger).then((shown) => shown || location.assign(trigger.getAttribute("href")));
    } else {
      close(event.target.closest("a") ? 0 : depthOf(event.target));
    }
  });

  on("scroll", ({ target }) => {
    const moved = stack.slice(depthOf(target));
    if (!moved.length) return;
    const box = moved[0].trigger.getBoundingClientRect();
    // Focus may scroll its own target into view, and the card must survive that.
    const gone = box.bottom < 0 || box.top > innerHeight;
    if (gone && !moved[0].trigger.matches(":focus-within")) close(depthOf(target));
    else moved.forEach(place);
  });

  addEventListener("popstate", () => close());
  document.documentElement.classList.add("cb-scripted");
  window.claimbook = { ...window.claimbook, preview };
})();
