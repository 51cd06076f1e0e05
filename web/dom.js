// Building the page. Strings only ever become text nodes.

/**
 * `h("p.note", { title }, "text")`. A `--name` attribute is a CSS variable.
 * @param {string} selector
 * @param {Record<string, string | number | boolean | undefined | EventListener>} attributes
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} click
 */
export const button = (id, label, click, style = "plain") =>
  h(`button.${style}`, { id, type: "button", click }, label);

/**
 * A form of one field.
 * @param {string} id
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => void} submit
 * @param {Record<string, string | number>} attributes
 */
export function field(id, label, action, submit, attributes = {}) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { id, required: true, autocomplete: "off", ...attributes })
  );
  /** @param {Event} event */
  const send = (event) => {
    event.preventDefault();
    submit(input.value);
  };
  const go = h("button.plain", { id: `${id}-go` }, action);
  return h("form.field", { submit: send }, h("label", { for: id }, label), input, go);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Replaces an element's content, keeping the focus and anything half typed.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  const typed = [...parent.querySelectorAll("input")].filter((i) => i.value !== i.defaultValue);
  parent.replaceChildren(...present(children));
  for (const { id, value } of typed) {
    const input = document.getElementById(id);
    if (input instanceof HTMLInputElement) input.value = value;
  }
  if (focused) (document.getElementById(focused) ?? parent).focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} text
 * @param {string} done
 */
export function copyable(id, label, text, done) {
  const shown = h("code", { id: `${id}-text` }, text);
  const copy = button(id, label, async () => {
    getSelection()?.selectAllChildren(shown);
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP has no clipboard API.
      if (!document.execCommand("copy")) return;
    }
    copy.textContent = done;
  });
  return h("div.copyable", {}, shown, copy);
}

/** @param {number} count */
export const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
