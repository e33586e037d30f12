// One card, which shows a claim's working or what a link leads to: by mouse, keyboard or touch.
(() => {
  "use strict";

  const TRIGGERS = ".cb-claim, a.cb-ref, a.cb-cite, .cb svg a";
  const OPEN_DELAY = 220; // So that a pointer passing over the text opens nothing.
  const CLOSE_DELAY = 180; // Time to move onto the card.
  const GAP = 6;
  const EDGE = 8;

  const card = Object.assign(document.createElement("div"), {
    id: "cb:card",
    className: "cb-card md-typeset",
    popover: "manual",
    role: "tooltip",
    tabIndex: 0,
  });
  const fetched = new Map();
  let current = null;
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
    frame.append(copy);
    return frame;
  }

  async function download(address) {
    if (window.claimbook.onDisk) throw new Error("A page on a disk can't read another");
    const response = await fetch(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const element = response.ok && page.querySelector("[data-preview]");
    if (!element) throw new Error(`${address} has no preview`);
    return element;
  }

  /** The head and statement of the item at an address, or the summary of a page. */
  async function preview(url) {
    const address = new URL(url, location.href).href.split("#")[0];
    if (!fetched.has(address)) fetched.set(address, download(address));
    try {
      return portable(await fetched.get(address), address);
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
    const target = here && document.getElementById(decodeURIComponent(url.hash.slice(1)));
    if (here && !target?.matches(".cb-row")) return null;
    const frame = here ? portable(target, location.href) : await preview(url);
    if (touched) {
      const words = here ? "Go there" : "Open";
      const link = { className: "cb-go", href: url, textContent: words };
      frame.append(Object.assign(document.createElement("a"), link));
    }
    return frame;
  }

  /** Below the trigger if there is room, else on whichever side has more. Never on top of it. */
  function place(trigger) {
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

  function close() {
    clearTimeout(timer);
    if (current) control(current).removeAttribute("aria-describedby");
    current = null;
    if (card.matches(":popover-open")) card.hidePopover();
  }

  /** Resolves to false if the trigger has nothing to show. */
  async function open(trigger) {
    clearTimeout(timer);
    if (trigger === current) return true;
    close();
    current = trigger;
    // A link is still a link when its preview can't be had: offline, or opened from a folder.
    const content = await contentFor(trigger).catch(() => null);
    if (trigger !== current) return true;
    if (!content) return close(), false;
    card.replaceChildren(content);
    document.body.append(card);
    card.showPopover();
    card.scrollTop = 0;
    control(trigger).setAttribute("aria-describedby", card.id);
    place(trigger);
    return true;
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  const triggerOf = (node) => (card.contains(node) ? null : node.closest?.(TRIGGERS));
  const on = (type, listener) => document.addEventListener(type, listener, true);

  on("pointerdown", (event) => {
    touched = event.pointerType !== "mouse";
    if (!card.contains(event.target) && !triggerOf(event.target)) close();
  });

  on("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    touched = false;
    const trigger = triggerOf(event.target);
    if (card.contains(event.target)) clearTimeout(timer);
    else if (trigger) later(() => open(trigger), OPEN_DELAY);
    else if (current?.matches(":focus-visible, :has(:focus-visible)")) clearTimeout(timer);
    else later(close, CLOSE_DELAY);
  });

  on("focusin", (event) => {
    if (card.contains(event.target) || !event.target.matches(":focus-visible")) return;
    const trigger = triggerOf(event.target);
    if (trigger) open(trigger);
    else close();
  });

  on("keydown", (event) => {
    touched = false;
    if (event.key === "Escape") close();
  });

  // A finger can't hover, so its first tap on a link shows the preview, and its second follows it.
  on("click", (event) => {
    const trigger = triggerOf(event.target);
    if (trigger?.matches(".cb-claim")) {
      if (touched && trigger === current) close();
      else open(trigger);
    } else if (trigger && touched && trigger !== current) {
      event.preventDefault();
      event.stopPropagation();
      open(trigger).then((shown) => shown || location.assign(trigger.getAttribute("href")));
    } else if (!card.contains(event.target) || event.target.closest("a")) {
      close();
    }
  });

  on("scroll", (event) => {
    if (!current || card.contains(event.target)) return;
    const box = current.getBoundingClientRect();
    // Focus may scroll its own target into view, and the card must survive that.
    const gone = box.bottom < 0 || box.top > innerHeight;
    if (gone && !current.matches(":focus-within")) close();
    else place(current);
  });

  addEventListener("popstate", close);
  document.documentElement.classList.add("cb-scripted");
  window.claimbook = { ...window.claimbook, preview };
})();
