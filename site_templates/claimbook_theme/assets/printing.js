// Paper can't be unfolded or scrolled. print.css has the other half.
(() => {
  "use strict";

  const all = (selector) => [...document.querySelectorAll(selector)];

  /** Notes how many ems each formula and table needs, so that print.css can fit it to the sheet. */
  function measure() {
    const boxes = all(".cb-wide, .cb-values > div");
    document.documentElement.classList.add("cb-measuring");
    const ems = boxes.map((box) => box.scrollWidth / parseFloat(getComputedStyle(box).fontSize));
    document.documentElement.classList.remove("cb-measuring");
    boxes.forEach((box, index) => ems[index] && box.style.setProperty("--ems", ems[index]));
  }

  addEventListener("beforeprint", () => {
    const folds = all(".cb-item .cb-fold:not([open], .cb-key, :has(.cb-graph))");
    for (const fold of folds) fold.open = true;
    const refold = () => folds.forEach((fold) => (fold.open = false));
    addEventListener("afterprint", refold, { once: true });
    measure();
  });
})();
