// Puts the markup that Go draws into the page.

export function find<T extends Element = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`the playground has no ${selector}`);
  return element;
}

/** Calls `act` with the value of a data attribute whenever something that has it is clicked. */
export function onClick(attribute: string, act: (value: string, element: HTMLElement) => void): void {
  find("#pg").addEventListener("click", ({ target }) => {
    const element = (target as Element).closest<HTMLElement>(`[data-${attribute}]`);
    if (element) act(element.getAttribute(`data-${attribute}`) ?? "", element);
  });
}

/** Fills each element that `parts` names by its data-part. */
export function show(parts: Record<string, string> | null): void {
  for (const [name, html] of Object.entries(parts ?? {})) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    patchChildren(find(`#pg [data-part=${name}]`), fresh.content);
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
