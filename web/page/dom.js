// Elements are only ever built from text and attributes, so nothing in a log can become markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, kind, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    // Writing the same value again would still cost a repaint.
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {string | number} text
 */
export function write(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * A picture that the server drew.
 * @param {string} source
 */
export function parseSvg(source) {
  return find("svg", SVGSVGElement, new DOMParser().parseFromString(source, "image/svg+xml"));
}

/**
 * Each action runs from the button with its name as id, and from its keys.
 * @param {Record<string, {keys: string[], run: () => void}>} actions
 */
export function bind(actions) {
  for (const [id, { run }] of Object.entries(actions)) {
    document.getElementById(id)?.addEventListener("click", run);
  }
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("select, .typed");
    if (isTyping || event.altKey) return;
    const control = event.ctrlKey || event.metaKey ? "Control+" : "";
    const shift = event.shiftKey && event.key.length > 1 ? "Shift+" : "";
    const key = control + shift + (event.key.length > 1 ? event.key : event.key.toLowerCase());
    const action = Object.values(actions).find(({ keys }) => keys.includes(key));
    if (action) {
      event.preventDefault();
      action.run();
    }
  });
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {unknown} trouble An error, or nothing to clear the last one. */
export function notify(trouble) {
  write("notice", trouble instanceof Error ? trouble.message : String(trouble ?? ""));
}
