import { element } from "./dom.js";

const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /"(?:\\.|[^"\\\n])*"/,
  keyword: /#\w+|\b(?:__\w+__|__kernel|__global|__local|kernel|global|local|if|else|for|while|do|return|break|continue|switch|case|default|goto|const|static|inline|extern|struct|typedef|template|typename|namespace|true|false|null)\b/,
  type: /\b(?:void|bool|auto|unsigned|size_t|(?:u?(?:char|short|int|long)|float|double|half)\d*|threadIdx|blockIdx|blockDim|gridDim)\b/,
  number: /\b\d[\w.]*/,
};
const KINDS = Object.keys(TOKENS);
const TOKEN = new RegExp(KINDS.map((kind) => `(${TOKENS[kind].source})`).join("|"), "g");
const MOST_LINES_SHOWN = 20000;

/** An element for each line of the text, coloured as C. */
function colouredLines(text) {
  const lines = [element("div", "line")];
  const add = (piece, kind) =>
    piece.split("\n").forEach((part, index) => {
      if (index > 0) lines.push(element("div", "line"));
      if (part) lines.at(-1).append(kind ? element("span", kind, part) : part);
    });
  let position = 0;
  for (const match of text.matchAll(TOKEN)) {
    add(text.slice(position, match.index));
    add(match[0], KINDS[match.slice(1).findIndex((group) => group !== undefined)]);
    position = match.index + match[0].length;
  }
  add(text.slice(position));
  return lines;
}

/** Shows code that cannot be edited, scrolled to the first line that matches `focus`. */
export function showCode(container, text, focus) {
  const lines = text.split("\n");
  const shown = lines.slice(0, MOST_LINES_SHOWN);
  if (shown.length < lines.length) shown.push(`// ${lines.length - shown.length} more lines are not shown.`);
  const sheet = element("div", "sheet", ...colouredLines(shown.join("\n")));
  container.replaceChildren(sheet);
  const first = sheet.children[shown.findIndex((line) => focus.test(line))];
  container.scrollTop = first ? first.offsetTop - 8 : 0;
}

/** A transparent text area over its own coloured text. */
export class Editor {
  #lines = element("div");
  #input = element("textarea");

  constructor(container, label, onEdit) {
    Object.assign(this.#input, { spellcheck: false, wrap: "off", autocapitalize: "off", ariaLabel: label });
    this.#lines.ariaHidden = "true";
    container.append(element("div", "sheet", this.#lines, this.#input));
    this.#input.addEventListener("input", () => {
      this.mark([]);
      onEdit();
    });
    this.#input.addEventListener("keydown", (event) => this.#keepIndent(event));
  }

  get text() {
    return this.#input.value;
  }

  set text(value) {
    this.#input.value = value;
    this.mark([]);
  }

  /** Redraws the text, with the first of each line's messages beside it. */
  mark(messages) {
    const lines = colouredLines(this.text);
    for (const { line, severity, message } of messages) {
      const row = lines[line - 1];
      if (row && !row.querySelector(".message")) {
        row.classList.add(severity);
        row.append(element("span", "message", message));
      }
    }
    this.#lines.replaceChildren();
    for (const line of lines) this.#lines.append(line);
    this.#input.scrollTo(0, 0);
  }

  goTo(line, column) {
    const before = this.text.split("\n").slice(0, Math.max(line - 1, 0));
    const offset = before.reduce((sum, text) => sum + text.length + 1, Math.max(column - 1, 0));
    this.#input.focus();
    this.#input.setSelectionRange(offset, offset);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #keepIndent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const line = this.text.slice(0, this.#input.selectionStart).split("\n").at(-1);
    // Unlike setRangeText, this keeps the browser's undo history.
    if (document.execCommand("insertText", false, "\n" + line.match(/^[ \t]*/)[0])) event.preventDefault();
  }
}
