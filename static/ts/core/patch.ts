// Puts the markup that Go draws into the page.

/** Fills each element that `parts` names by its data-part. A team's own template may lack some of them. */
export function showParts(root: ParentNode, parts: Record<string, string> | null): void {
  for (const [name, html] of Object.entries(parts ?? {})) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const part = root.querySelector(`[data-part=${name}]`);
    if (part) patchChildren(part, fresh.content);
  }
}

const kind = (node: Node) => `${node.nodeName}#${(node as Element).id ?? ""}`;

/** Changes only what differs, so that focus, half-typed text and open folds outlast a redraw. */
function patchChildren(old: Element, fresh: Node): void {
  const wanted = [...fresh.childNodes];
  let at = old.firstChild;
  for (const [i, node] of wanted.entries()) {
    while (at && kind(at) !== kind(node) && !wanted.slice(i).some((later) => at && kind(later) === kind(at))) {
      at = discard(at);
    }
    if (at && kind(at) === kind(node)) {
      patch(at, node);
      at = at.nextSibling;
    } else {
      old.insertBefore(node, at);
    }
  }
  while (at) at = discard(at);
  if (old instanceof HTMLSelectElement) {
    const chosen = [...old.options].find((option) => option.defaultSelected);
    if (chosen) chosen.selected = true;
  }
}

/** Removes a node, and returns the one after it. */
function discard(node: ChildNode): ChildNode | null {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function patch(old: Node, fresh: Node): void {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    if (old !== document.activeElement || old.defaultValue !== fresh.defaultValue) old.value = fresh.value;
    old.checked = fresh.checked;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
