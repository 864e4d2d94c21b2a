// What the page of a map and the page of a mission alone both build on.

const DATA = JSON.parse(document.getElementById("data").textContent);

/** Text from the map only ever enters the page as children here, so it cannot become markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const byId = (id) => document.getElementById(id);
const option = (value, text, selected) => element("option", { value, selected }, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const ENDINGS = { early: " (ends early)", conditional: " (may not end)", unknown: " (not checked)", never: " (cannot end)" };

function showWavePicker(wave) {
  byId("wave").replaceChildren(...DATA.waves.map((each, at) => option(at, `${each.number}${ENDINGS[each.ending] ?? ""}`, each === wave)));
  byId("wave").parentNode.hidden = !wave;
}

/** Advice has its commands between backticks. */
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

/** `more` are further lines under the advice. */
function findingCard({ rule, severity, message, fix }, ...more) {
  return element("li", { className: severity },
    element("strong", {}, severity), ` ${rule}`,
    element("p", {}, message),
    element("p", { className: "quiet" }, ...withCode(fix)),
    ...more);
}
