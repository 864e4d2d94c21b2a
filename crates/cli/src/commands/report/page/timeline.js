// The chart of a wave: when each WaveSpawn runs, and what holds it up. The library has played it at every speed.

const SPEEDS = DATA.timeline?.speeds ?? [];
const STATE_WORDS = new Map(DATA.timeline?.states);
/** The axis has at most this many steps, each one of these lengths in seconds. */
const AXIS_STEPS = 5;
const STEP_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600];

/** Such as 2:05. */
function clock(seconds) {
  if (seconds === null) return "never";
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A piece of a row, from one time to another. */
function stretchOf({ shown_seconds }, className, from, to, title, text) {
  const piece = element("span", { className, title }, text);
  const share = (seconds) => `${(100 * Math.min(seconds, shown_seconds)) / (shown_seconds || 1)}%`;
  Object.assign(piece.style, { left: share(from), width: `calc(${share(to)} - ${share(from)})` });
  return piece;
}

function chartRow(className, name, detail, ...pieces) {
  const label = element("div", { className: "label" }, element("strong", {}, name), element("span", { className: "quiet" }, detail));
  return element("li", { className }, label, element("div", { className: "track" }, ...pieces));
}

function axisRow(wave) {
  const step = STEP_SECONDS.find((seconds) => wave.shown_seconds / seconds <= AXIS_STEPS) ?? Math.ceil(wave.shown_seconds / AXIS_STEPS);
  // A tick at the very end would have no room for its text.
  const count = Math.max(Math.ceil(wave.shown_seconds / step - 0.3), 1);
  return chartRow("axis", "", "", ...Array.from({ length: count }, (_, at) => stretchOf(wave, "tick", at * step, (at + 1) * step, "", clock(at * step))));
}

function spawnRow(wave, { name, line, support, robots, count, first, done, spans }, index) {
  const pieces = spans.map(({ from, to, state }) => stretchOf(wave, `span ${state}`, from, to, `${STATE_WORDS.get(state)}: ${clock(from)} to ${clock(to)}`));
  // Robots that all spawn at once have a span of no length.
  if (first !== null) pieces.push(stretchOf(wave, "span spawning first", first, first, `First robot: ${clock(first)}`));
  for (const { at_hatch, destroyed } of wave.tanks.filter(({ spawn, at_hatch }) => spawn === index && at_hatch !== null)) {
    const arrives = destroyed === null || destroyed > at_hatch;
    if (arrives) pieces.push(stretchOf(wave, "at-hatch", at_hatch, at_hatch, `At the hatch: ${clock(at_hatch)}`, "H"));
  }
  const what = robots ? `${support ? "support" : count} × ${robots.replace("T_TFBot_", "")}` : "a timer";
  const when = first === null ? (robots ? "never spawns" : `done ${clock(done)}`) : done === null ? `from ${clock(first)}` : `${clock(first)} to ${clock(done)}`;
  return chartRow("spawn", name || `line ${line}`, ` ${when} · ${what}`, ...pieces);
}

function aliveRow(wave) {
  const most = wave.alive.reduce((most, [, count]) => Math.max(most, count), 0);
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [picture, shape] = [make("svg"), make("path")];
  picture.setAttribute("viewBox", `0 ${-most} ${wave.shown_seconds || 1} ${most || 1}`);
  picture.setAttribute("preserveAspectRatio", "none");
  shape.setAttribute("d", `M0 0${wave.alive.map(([time, count]) => `H${time}V${-count}`).join("")}H${wave.shown_seconds}V0Z`);
  picture.append(shape);
  const silences = wave.dead_air.map(([from, to]) => stretchOf(wave, "span dead-air", from, to, `Dead air: ${clock(from)} to ${clock(to)}`));
  return chartRow("crowd", "Robots alive", ` up to ${most}`, picture, ...silences);
}

function describeTank({ name, spawned, destroyed, at_hatch }) {
  const arrives = destroyed === null || destroyed > at_hatch;
  const parts = [`Tank "${name}" spawns at ${clock(spawned)}`];
  if (destroyed !== null) parts.push(`is destroyed at ${clock(destroyed)}`);
  if (at_hatch !== null) parts.push(`${arrives ? "reaches" : "would reach"} the hatch at ${clock(at_hatch)}`);
  return `${parts.join(", ")}.`;
}

/** `speed` is an index into `SPEEDS`. */
function showTimeline(number, speed) {
  const { label, waves } = SPEEDS[speed];
  const wave = waves.find((each) => each.wave === number) ?? waves[0];
  const silence = Math.round(wave.dead_air.reduce((sum, [from, to]) => sum + to - from, 0));
  byId("speed").value = speed;
  byId("speed").ariaValueText = byId("speed-value").value = label;
  byId("wave-length").textContent = wave.seconds === null
    ? `Wave ${wave.wave} does not end.`
    : `Wave ${wave.wave} takes ${clock(wave.seconds)}${silence > 0 ? `, with ${silence} s of dead air` : ""}.`;
  byId("chart").replaceChildren(axisRow(wave), aliveRow(wave), ...wave.spawns.map((spawn, index) => spawnRow(wave, spawn, index)));
  byId("chart-notes").replaceChildren(...[...wave.tanks.map(describeTank), ...wave.assumed].map((text) => element("p", {}, text)));
}

function wireTimeline(setSpeed) {
  const entries = [...STATE_WORDS, ["dead-air", "dead air"]];
  byId("chart-legend").append(...entries.map(([state, text]) => element("li", {}, element("span", { className: `span ${state}` }), text)));
  byId("speed").max = SPEEDS.length - 1;
  byId("speed").addEventListener("input", ({ target }) => setSpeed(target.valueAsNumber));
}
