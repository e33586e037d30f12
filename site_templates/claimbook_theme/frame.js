// Puts a part of Material's frame in the place of the script that asks for it.
function cbPart(name) {
  const parts = PARTS;
  const part = new Range().createContextualFragment(parts[name]);
  const [site, topic] = part.querySelectorAll(".md-header__topic .md-ellipsis");
  const ending = ` - ${site?.textContent.trim()}`;
  topic?.replaceChildren(document.title.slice(0, document.title.endsWith(ending) ? -ending.length : undefined));
  document.currentScript.replaceWith(part);
}
