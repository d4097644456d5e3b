// Small helpers for building the page.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

/** @param {string} path of SVG, on a 24 × 24 grid */
export function icon(path) {
  const holder = make("span");
  holder.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
  return holder.children[0];
}

/** Leaves children that are already in place alone, so they keep focus. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => parent.children[at] !== child && parent.insertBefore(child, parent.children[at] ?? null));
}

/**
 * Edits the text in place. Adding or removing any node makes the browser check Streamlit's :has() rules
 * all the way up the page, which costs several milliseconds.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}

/**
 * The item under `key`, made on first use.
 * @template Item @param {Map<string, Item>} items @param {string} key @param {() => Item} create
 */
export function kept(items, key, create) {
  if (!items.has(key)) items.set(key, create());
  return /** @type {Item} */ (items.get(key));
}

/** @param {Element} element @param {string} base @param {string} style class names from Python, without their prefix */
export function classes(element, base, style = "") {
  const names = `${base} ${style.replace(/\S+/g, "lp-$&")}`.trim();
  if (element.className !== names) element.className = names;
}

/** Lets the keyboard reach an element whenever it has something to scroll. @param {HTMLElement} element */
export function reachable(element) {
  const check = () => {
    const scrolls = element.scrollHeight > element.clientHeight + 1 && getComputedStyle(element).overflowY === "auto";
    if (scrolls) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  };
  const sizes = new ResizeObserver(check);
  sizes.observe(element);
  // Observing afresh asks for a check after the next layout, without forcing one now.
  new MutationObserver(() => (sizes.unobserve(element), sizes.observe(element))).observe(element, { childList: true });
  return element;
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
