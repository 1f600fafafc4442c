export const byId = (id) => document.getElementById(id);

/** Makes an element. Children that are strings become text, never markup. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** Replaces a list's [value, label] options, and keeps the choice if it is still there. */
export function setOptions(select, options) {
  const current = [...select.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(current) === JSON.stringify(options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

/** A row of buttons of which one is pressed. */
export class Tabs {
  constructor(id, onChange) {
    this.buttons = [...byId(id).children];
    this.value = this.buttons[0].value;
    this.onChange = onChange;
    for (const button of this.buttons) button.addEventListener("click", () => this.select(button.value));
  }

  select(value) {
    this.value = value;
    for (const button of this.buttons) button.setAttribute("aria-pressed", button.value === value);
    this.onChange(value);
  }
}
