// All that one count of the report counts, for an address such as `report/?list=claims-refuted`.
import { openOnThisPage } from "./shards.js";

const { element } = window.claimbook;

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
    const data = await openOnThisPage(root, "report-lists").catch(() => null);
    const back = link(location.pathname, "The whole report");
    const say = (words) => this.replaceChildren(element("p", "", `${words} `, back));
    const fail = () => say("The list could not be loaded.");
    this.hidden = false;
    if (!data) return fail();
    if (!Object.hasOwn(data.head, name)) return say(`Nothing is listed under “${name}”.`);
    const { title, measure, length } = data.head[name];
    const list = element("ul", "cb-list");
    const more = element("button");
    let next = 0;

    async function showMore() {
      more.disabled = true;
      for (const [[kind, words, url], count, ...anchors] of length ? await data.shard(`${name}-${next++}`) : []) {
        list.append(row([kind, words, new URL(url, root)], count, anchors, measure));
      }
      const left = length - list.childElementCount;
      Object.assign(more, { disabled: false, textContent: `Show more (${number(left)} left)` });
      if (!left) more.remove();
    }

    more.onclick = () => showMore().catch(fail);
    const size = `${number(length)} ${length === 1 ? "entry" : "entries"} · `;
    this.replaceChildren(element("h2", "cb-chapter", title), element("p", "cb-quiet", size, back), list, more);
    more.textContent = "Loading…";
    await more.onclick();
  }
}

customElements.define("cb-listing", Listing);
