// The summary: the worst spots, starvation and the findings.

function showFacts(stage) {
  const enabled = stage.nests.filter((nest) => !nest.disabled).length;
  const nests = `, ${counted(stage.nests.length, "nest")}${enabled < stage.nests.length ? ` (${enabled} enabled)` : ""}`;
  byId("facts").textContent = [`${counted(AREAS.length, "area")}${stage.nests.length > 0 ? nests : ""}.`, ...DATA.remarks].join(" ");
  byId("warnings").replaceChildren(...DATA.warnings.map((warning) => element("p", {}, warning)));
}

/** A `setpos` command with its two buttons. */
function placeRow(command, show) {
  return element("p", { className: "row" },
    element("code", {}, command),
    element("button", { ariaLabel: `Show ${command} on the map`, onclick: show }, "Show"),
    copyButton(command, () => command));
}

const cards = (items) => element("ul", { className: "cards" }, ...items);
const folded = (title, items) => items.length > 0 && element("details", {}, element("summary", {}, title), cards(items));

/** The first few items, and the rest folded away. */
function shortList(items, shown) {
  return element("div", {}, cards(items.slice(0, shown)), folded(`${items.length - shown} more`, items.slice(shown)));
}

function showSpots(app) {
  for (const [kind, { noun, color }] of Object.entries(HEAT).filter(([kind]) => DATA.spots[kind])) {
    const items = DATA.spots[kind].slice(0, DATA.spots_listed).map(({ count, position, setpos, area, causes }) => {
      const place = `${area === null ? "off the mesh" : `on area ${area}`}${isUnderFloor(position) ? ", under a floor" : ""}`;
      const item = element("li", {}, element("strong", {}, counted(count, noun)), ` ${place}`,
        causes?.length > 0 && element("p", {}, `Why: ${causes.join("; ")}.`),
        placeRow(setpos, () => app.goTo(position)));
      item.style.setProperty("--tone", color);
      return item;
    });
    byId("spots").append(element("div", { id: `spots-${kind}` }, element("h2", {}, `Worst spots for ${noun}s`), shortList(items, 3)));
  }
}

function showShares(rule) {
  const shares = POLICIES.map((policy) => ({ policy, ...starvedShares({ ...rule, policy }) }));
  const rows = shares.map(({ policy, starved, avoidable }) => {
    const part = (className, share) => {
      const span = element("span", { className });
      span.style.width = percent(share);
      return span;
    };
    const bar = element("div", { className: "bar" }, part("avoidable", avoidable), part("rest", starved - avoidable));
    const cells = [bar, percent(starved), percent(avoidable)].map((content) => element("td", {}, content));
    const className = policy === rule.policy ? "current" : "";
    return element("tr", { id: `share-${policy}`, className }, element("th", { scope: "row" }, policy), ...cells);
  });
  byId("shares").replaceChildren(...rows);
  // On a phone the table is screens away from the controls.
  byId("shares-nearby").textContent = `Starved: ${shares.map(({ policy, starved }) => `${policy} ${percent(starved)}`).join(" · ")}`;
}

function showStarvation(app) {
  const { rule, rule: { stage } } = app;
  const stretches = starvedStretches(rule).sort((a, b) => b.share - a.share);
  const items = stretches.map(({ cause, share, first, last }) => {
    const { center } = AREAS[first];
    const show = () => {
      app.placeBomb(stage.bombAt(center.map(Math.round)));
      app.goTo(center);
    };
    return element("li", { className: cause.avoidable ? "avoidable" : "unavoidable" },
      element("strong", {}, percent(share)), ` ${cause.text}`,
      element("p", { className: "quiet" },
        `${units(stage.distance(first))} to ${units(stage.distance(last))} from the hatch${cause.avoidable ? ", avoidable" : ""}`),
      placeRow(setpos(center), show));
  });
  byId("starvation").hidden = byId("shares-nearby").hidden = stage.routes.length === 0;
  showShares(rule);
  byId("advice").textContent = advice(rule, stretches);
  byId("stretches").replaceChildren(...(items.length > 0 ? [element("h2", {}, `Starved stretches under ${rule.policy}`), shortList(items, 3)] : []));
}

const SEVERITIES = ["error", "warning", "note"];

function showFindings(app) {
  const { stage } = app.rule;
  const item = ({ stages, position, setpos, areas, ...finding }) => findingCard(finding,
    stages.length > 0 && element("p", { className: "quiet" }, `In: ${stages.join("; ")}.`),
    position && placeRow(setpos, () => app.goTo(position, areas)));
  const here = [...stage.findings, ...DATA.findings.filter(({ stages }) => stages.length === 0)];
  const rank = ({ rule, severity }) => (rule === "stuck_spot" ? -1 : SEVERITIES.indexOf(severity));
  here.sort((a, b) => rank(a) - rank(b));
  const elsewhere = DATA.findings.filter(({ stages }) => stages.length > 0 && !stages.includes(stage.name));
  byId("findings-title").textContent = `Findings${STAGES.length > 1 ? " in this stage" : ""} (${here.length})`;
  byId("findings").replaceChildren(...here.map(item));
  byId("other-findings").replaceChildren(folded(`${elsewhere.length} more in other stages`, elsewhere.map(item)) || "");
}
