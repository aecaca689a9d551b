// The screen's words as the page's own text, with real buttons and a real field. serve/caption.py says what they are.
const element = (id) => document.getElementById(id);
const shown = {}; // each part as JSON, so that a screen reader hears only what has changed
let question = null;

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function styled({ text, colour, bold }) {
  return make(bold ? "b" : "span", { style: `color: ${colour}` }, text);
}

function fill(id, content, children) {
  if (shown[id] === JSON.stringify(content)) return;
  shown[id] = JSON.stringify(content);
  const [focused, buttons] = [document.activeElement, () => [...element(id).querySelectorAll("button")]];
  const position = buttons().indexOf(focused);
  element(id).replaceChildren(...children(content));
  buttons()[position]?.focus();
}

export function showCaption(caption, type, openKeyboard) {
  function button({ label, text, keys, name, pressed }) {
    const made = make("button", { type: "button", disabled: keys === "", onclick: () => type(keys) }, label);
    if (text) made.append(make("span", { className: "text" }, `  ${text}`));
    if (name) made.setAttribute("aria-label", name);
    if (pressed !== null) made.setAttribute("aria-pressed", pressed);
    return made;
  }
  const paragraphs = (all) => all.map((spans) => make("p", {}, ...spans.map(styled)));
  function rows(all) {
    const made = all.map((row) => make("div", {}, ...row.map(button)));
    made.at(-1).append(make("button", { type: "button", onclick: openKeyboard }, "Keys"));
    return made;
  }

  document.documentElement.classList.toggle("light", caption.light);
  const heading = [caption.title, caption.progress];
  fill("heading", heading, ([title, progress]) => (title ? [`${title} `, make("small", {}, progress)] : []));
  fill("words", caption.words, paragraphs);
  fill("choices", caption.choices, (choices) => choices.map(button));
  fill("readout", caption.readout, paragraphs);
  fill("buttons", caption.buttons, rows);

  // While the guest types, the server's copy of the guess lags behind theirs.
  const isNew = question !== (question = heading.join());
  element("guessing").hidden = caption.guess === null;
  if (isNew || document.activeElement !== element("guess")) element("guess").value = caption.guess ?? "";
  if (isNew) document.querySelector("main").scrollTop = 0;
}

export function wireQuestion(guess, type) {
  element("guess").oninput = ({ target }) => guess(target.value);
  element("question").onsubmit = (event) => {
    event.preventDefault();
    guess(element("guess").value);
    type("\r");
    element("guess").blur();
  };
}
