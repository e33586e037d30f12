// The search box. Nothing is fetched until it is first used.
(() => {
  const { moduleAddress, onDisk, run } = window.claimbook;
  const workerUrl = new URL("search.worker.js", document.currentScript.src);
  const root = new URL("../../", workerUrl).href;
  let started;

  async function start() {
    const worker = new Worker(await moduleAddress(workerUrl), { type: "module" });
    const failure = new Promise((_, reject) => (worker.onerror = reject));
    // From a disk, a worker can't load the index itself.
    worker.onmessage = async ({ data, ports: [port] }) => port.postMessage(await run(data).catch(() => null));
    worker.postMessage({ root, onDisk });
    return { worker, failure };
  }

  async function search(request) {
    try {
      const { worker, failure } = await (started ??= start());
      const { port1, port2 } = new MessageChannel();
      worker.postMessage(request, [port2]);
      const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
      return await Promise.race([answer, failure]);
    } catch {
      started = undefined;
      return { results: [], failed: true };
    }
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), className && { className });
    made.append(...children);
    return made;
  }

  const highlighted = (pieces) =>
    pieces.map((piece, index) => (index % 2 ? element("mark", "", piece) : piece));

  function option(result, id) {
    const kind = result.kind === "section" ? "" : result.kind.replace("-", " ");
    const link = element(
      "a",
      `cb-result cb-kind-${result.kind}`,
      element("span", "cb-result__place", element("b", "", kind), " ", result.place ?? ""),
      element("span", "cb-result__title", ...highlighted(result.title)),
      element("span", "cb-result__text", ...highlighted(result.text)),
    );
    return Object.assign(link, { id, href: result.url, role: "option", tabIndex: -1 });
  }

  function describe({ results, count, loose, failed }) {
    if (failed) return "The search index could not be loaded.";
    if (!count) return "Nothing matches.";
    if (loose) return "No exact match. These come closest.";
    if (count > results.length) return `The best ${results.length} of ${count.toLocaleString("en")} matches`;
    return count === 1 ? "1 match" : `${count} matches`;
  }

  /** Makes a combobox of an input and its list. `choose(result, event)` follows a choice. */
  function suggest({ input, list, status, limit, upTo, choose }) {
    const idle = status.textContent;
    let results = [];
    let active = 0;
    let latest;

    function activate(index) {
      active = index;
      [...list.children].forEach((child, place) => (child.ariaSelected = place === index));
      const chosen = list.children[index];
      if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
      else input.removeAttribute("aria-activedescendant");
      return chosen;
    }

    function show(found, message) {
      results = found;
      list.replaceChildren(...found.map((result, index) => option(result, `${list.id}-${index}`)));
      list.hidden = !found.length;
      input.ariaExpanded = found.length > 0;
      status.textContent = message;
      activate(0);
    }

    function clear() {
      latest = undefined;
      show([], idle);
    }

    input.addEventListener("focus", () => search({ query: "" }), { once: true });
    input.addEventListener("input", async () => {
      if (!input.value.trim()) return clear();
      if (!results.length) status.textContent = "Searching…";
      const mine = (latest = search({ query: input.value, limit, upTo }));
      const answer = await mine;
      if (mine !== latest) return;
      show(answer.results, describe(answer));
      status.parentElement.parentElement.scrollTop = 0;
    });
    input.addEventListener("keydown", async (event) => {
      const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || !(move || event.key === "Enter")) return;
      event.preventDefault();
      await latest;
      if (!results.length) return;
      if (!move) return list.children[active].click();
      activate((active + move + results.length) % results.length).scrollIntoView({ block: "nearest" });
    });
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", (event) => {
      const index = [...list.children].indexOf(event.target.closest("a"));
      if (index >= 0) choose(results[index], event);
    });
    return { clear };
  }

  Object.assign(window.claimbook, { suggest, element });

  const box = document.querySelector(".cb-search");
  if (!box) return;
  const input = box.querySelector("input");
  const toggle = document.getElementById("__search");

  function open(state) {
    // A click, so that Material hears of it and locks the page behind.
    if (toggle.checked !== state) toggle.click();
  }

  const { clear } = suggest({
    input,
    list: box.querySelector("[role=listbox]"),
    status: box.querySelector("[role=status]"),
    limit: 30,
    choose: (_, event) => event.ctrlKey || event.metaKey || open(false),
  });
  input.addEventListener("focus", () => open(true));
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") open(false);
    // The focus moves on from here, so close only once it has.
    if (key === "Tab") setTimeout(open, 0, false);
  });
  toggle.addEventListener("change", () => (toggle.checked ? input.focus() : input.blur()));
  input.form.addEventListener("submit", (event) => event.preventDefault());
  input.form.addEventListener("reset", () => {
    clear();
    input.focus();
  });
  addEventListener("keydown", (event) => {
    const typing = event.target.isContentEditable || event.target.matches?.("input, textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!["/", "s", "f"].includes(event.key)) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
})();
