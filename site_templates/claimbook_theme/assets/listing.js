// All that one count of the report counts, for an address such as `report/?list=claims-refuted`.
const { element, loadData } = window.claimbook;

const link = (href, words, more) => Object.assign(element("a", "", words), { href, ...more });
const number = (value) => value.toLocaleString("en");

function row([kind, title, url], count, anchors, measure) {
  const claims = anchors.flatMap((anchor, index) => [
    link(`${url}#${anchor}`, index + 1, { ariaLabel: `Claim ${index + 1} of ${count}` }),
    " ",
  ]);
  const detail = count > 1 && anchors.length ? [`${measure}: `, ...claims] : [`${measure}: ${number(count)}`];
  const name = link(anchors.length ? `${url}#${anchors[0]}` : url, title, { className: "cb-ref" });
  const words = element("span", "", name, measure ? element("small", "", ...detail) : "");
  return element("li", "", element("b", "", kind), " ", words);
}

class Listing extends HTMLElement {
  async connectedCallback() {
    const name = new URLSearchParams(location.search).get("list");
    if (!name) return;
    const root = new URL(this.dataset.root || "./", location.href);
    const data = await loadData(new URL("report-lists.json", root)).catch(() => null);
    const back = link(location.pathname, "The whole report");
    this.hidden = false;
    if (!data || !Object.hasOwn(data.lists, name)) {
      const why = data ? `Nothing is listed under “${name}”. ` : "The list could not be loaded. ";
      return this.replaceChildren(element("p", "", why, back));
    }
    const { title, measure, rows } = data.lists[name];
    const list = element("ul", "cb-list");
    for (const [index, count, ...anchors] of rows) {
      const [kind, words, url] = data.owners[index];
      list.append(row([kind, words, new URL(url, root)], count, anchors, measure));
    }
    const size = `${number(rows.length)} ${rows.length === 1 ? "entry" : "entries"} · `;
    this.replaceChildren(element("h2", "cb-chapter", title), element("p", "cb-quiet", size, back), list);
  }
}

customElements.define("cb-listing", Listing);
