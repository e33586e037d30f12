// Aids to reading: lighting up what a step uses, copying code, hiding signs, and reaching what is too wide.
(() => {
  "use strict";

  const SCROLLERS = ".cb-wide, .md-typeset pre > code, .cb :is(p, ul, ol, .cb-title):has(math)";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const anchorOf = (link) => decodeURIComponent(link.getAttribute("href").split("#")[1] ?? "");

  /** Light up the facts and steps that a step cites, in the proof and in its graph. */
  function choose(step) {
    for (const node of all(".cb-lit, .cb-chosen")) node.classList.remove("cb-lit", "cb-chosen");
    if (!step) return;
    const cited = new Set(all(".cb-by a", step).map(anchorOf));
    for (const node of all(".cb-row[id], svg a[href]", step.closest(".cb-proof"))) {
      const anchor = node.id || anchorOf(node);
      node.classList.toggle("cb-lit", cited.has(anchor));
      node.classList.toggle("cb-chosen", anchor === step.id);
    }
  }

  function chooseFromAddress() {
    const anchor = decodeURIComponent(location.hash.slice(1));
    const target = document.getElementById(anchor);
    // What is `item/1.1` or `item:proof` among other items is `/1.1` or `:proof` on its own page.
    const [item, part] = anchor.split(/(?=[/:])/);
    const isOwn = !target && document.getElementById(item) && document.getElementById(part);
    if (isOwn) location.replace(`#${part}`);
    if (target?.matches(".cb-step")) choose(target);
  }

  function stepAt(node) {
    if (node.closest(".cb-card")) return null;
    const link = node.closest(".cb-proof svg a");
    return (link ? document.getElementById(anchorOf(link)) : node)?.closest(".cb-step");
  }

  document.addEventListener("click", ({ target }) => {
    // A graph's full-size view would go on covering the step that was chosen in it.
    target.closest(".cb-view:popover-open a")?.closest(".cb-view").hidePopover();
    if (target.closest(".cb-card, summary, .cb-graph button")) return;
    const step = stepAt(target);
    const again = step?.matches(".cb-chosen") && !target.closest("a, .cb-claim");
    choose(again ? null : step);
  });

  document.addEventListener("focusin", ({ target }) => {
    const step = target.matches(":focus-visible") && stepAt(target);
    if (step) choose(step);
  });

  document.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));
  addEventListener("hashchange", chooseFromAddress);

  function addCopyButton(block) {
    const button = Object.assign(document.createElement("button"), {
      className: "cb-copy",
      textContent: "Copy",
      ariaLive: "polite",
    });
    button.addEventListener("click", async () => {
      const code = block.querySelector("code");
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        // A site served over plain HTTP has no clipboard.
        getSelection().selectAllChildren(code);
        button.textContent = "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    block.append(button);
  }

  // A keyboard can scroll a box only if the box takes focus.
  const scrollers = new ResizeObserver((entries) => {
    const wide = entries.map(({ target }) => {
      const spills = target.scrollWidth > target.clientWidth;
      return spills && getComputedStyle(target).overflowX !== "visible";
    });
    entries.forEach(({ target }, index) => {
      if (wide[index]) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    });
  });

  const UNSIGNED = "cb-unsigned";
  const { classList } = document.documentElement;
  classList.toggle(UNSIGNED, __md_get(UNSIGNED) === true);

  function addSignSwitch(legend) {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: !classList.contains(UNSIGNED),
      onchange: () => __md_set(UNSIGNED, classList.toggle(UNSIGNED, !box.checked)),
    });
    const label = Object.assign(document.createElement("label"), { className: "cb-switch" });
    label.append(box, " Show signs in the text. A false claim always has one.");
    legend.after(label);
  }

  // Material announces each page, also those that it loads without a reload.
  document$.subscribe(async () => {
    all(".cb-code:not(:has(.cb-copy))").forEach(addCopyButton);
    all(".cb-signs:not(:has(+ .cb-switch))").forEach(addSignSwitch);
    chooseFromAddress();
    await document.fonts.ready;
    scrollers.disconnect();
    for (const box of all(SCROLLERS)) scrollers.observe(box);
  });
})();
