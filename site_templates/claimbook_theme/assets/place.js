// Brings a reader back to the same line, with the same folds open, after a reload or a Back.
// The browser keeps only a number of pixels, and a long page guesses the height of what is unseen.
(() => {
  "use strict";

  const LINES = "p, li, dd, tr, pre, figure, summary, h1, h2, h3, h4, h5, h6";
  const article = () => document.querySelector(".md-content__inner");
  const key = () => `claimbook:place:${location.pathname}${location.search}`;
  const top = (element) => element.getBoundingClientRect().top;
  const ownerOf = (element) => element.parentElement.closest(".cb [id]") ?? article();
  const opening = (element) => (element.querySelector(":scope > summary") ?? element).textContent.slice(0, 60);
  const alike = (owner, tag, words) => [...owner.querySelectorAll(tag)].filter((each) => opening(each) === words);
  let lost = null; // A place that this version of the page lacks, as when a save has broken its file.

  /** A name for an element that survives edits elsewhere: its id, or its words within one that has. */
  function nameOf(element) {
    if (element.id) return [element.id];
    const [owner, words] = [ownerOf(element), opening(element)];
    return [owner.id, element.localName, words, alike(owner, element.localName, words).indexOf(element)];
  }

  function find([id, tag, words, index]) {
    const owner = id ? document.getElementById(id) : article();
    return owner && tag ? alike(owner, tag, words)[index] : owner;
  }

  /** The first line in sight, then what holds it or comes before it, in case an edit removes it. */
  function landmarks() {
    const edge = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
    const reaches = (child) => child.getBoundingClientRect().bottom > Math.max(edge, 0) + 1 && child.checkVisibility();
    const found = [];
    for (let box = article(); box && !box.matches(LINES); ) {
      box = [...box.children].find(reaches);
      if (box) found.unshift(box, box.previousElementSibling);
    }
    return found.filter((element) => element?.checkVisibility() && (element.id || element.matches(LINES)));
  }

  function save() {
    if (!article()?.querySelector(".cb")) return;
    const folds = [...article().querySelectorAll("details")].map((fold) => [nameOf(fold), fold.open]);
    const place = { folds, marks: scrollY ? landmarks().map((mark) => [nameOf(mark), top(mark)]) : [] };
    try {
      sessionStorage.setItem(key(), JSON.stringify(lost ?? place));
      history.scrollRestoration = "manual";
    } catch {
      // Where storage is refused, the browser's own way is all there is.
    }
  }

  async function restore(place) {
    for (const [name, open] of place.folds) find(name)?.toggleAttribute("open", open);
    const [name, offset] = place.marks.find(([name]) => find(name)) ?? [];
    const moved = new AbortController();
    const isWhole = place.marks.every(([name]) => name.length > 1 || find(name));
    lost = isWhole ? null : place;
    for (const type of ["wheel", "keydown", "pointerdown", "hashchange"]) {
      addEventListener(type, () => (moved.abort(), (lost = name ? null : lost)), { signal: moved.signal });
    }
    const mark = name && find(name);
    const align = () => mark && !moved.signal.aborted && scrollBy({ top: top(mark) - offset, behavior: "instant" });
    align();
    // Fonts arrive, the browser may jump to the address's anchor, and the items around take shape.
    if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
    await document.fonts.ready;
    for (let frames = 0; frames < 6; frames++) await new Promise(requestAnimationFrame).then(align);
  }

  async function arrive() {
    const [visit] = performance.getEntriesByType("navigation");
    const place = visit && visit.type !== "navigate" && JSON.parse(sessionStorage.getItem(key()));
    if (place && article()) await restore(place);
  }

  // Between places of one page the browser's way is right, unless Material's instant loading has its own.
  const { features } = JSON.parse(document.getElementById("__config").text);
  const usual = features?.includes("navigation.instant") ? "manual" : "auto";
  const leaveToTheBrowser = () => (history.scrollRestoration = usual);
  addEventListener("pagehide", save);
  addEventListener("pageshow", ({ persisted }) => persisted && leaveToTheBrowser());
  arrive().then(leaveToTheBrowser, leaveToTheBrowser);
})();
