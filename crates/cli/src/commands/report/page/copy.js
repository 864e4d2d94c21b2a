// What can be taken away from the page: positions, and the current values as settings and as a command.

/** `text` is a function, so that the button copies what holds when it is pressed. */
function copyButton(what, text) {
  const button = element("button", { ariaLabel: `Copy ${what}`, ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    } catch {
      // Browsers keep the clipboard from a page that is served without https.
      prompt("Copy this:", text());
    }
  });
  return button;
}

/** Double quotes suit every shell, but only single ones keep a POSIX shell from running what is inside. */
function shellWord(word) {
  if (/^[\w+=:,./-]+$/.test(word)) return word;
  return /^[\w+=:,./ ()*?#-]+$/.test(word) ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

const rangeLines = (rule, keys) => Object.keys(RANGES).map((range, at) => `${keys[at]} ${rule[range]}`);

function configSection(rule) {
  const [scope, name] = DATA.export.section;
  const lines = [`policy ${rule.policy}`, ...rangeLines(rule, Object.keys(RANGES))];
  if (rule.metric) lines.push(`metric ${bandFor(rule, null).metric}`);
  if (rule.policy !== "stock") lines.push(`teleport_ahead ${rule.teleport_ahead ? "on" : "off"}`);
  return [scope, "{", `\t"${name}"`, "\t{", ...lines.map((line) => `\t\t${line}`), "\t}", "}"].join("\n");
}

/** The options that load the map and set the nests' states. A nest goes by its number unless its name is enough. */
function nestOptions({ stage: { nests }, states }) {
  let options = [...DATA.export.arguments];
  nests.forEach(({ name, disabled }, index) => {
    const state = states[index];
    if (state === (disabled ? "disabled" : "empty")) return;
    // A number outranks any name or pattern in the options that the page was made with.
    if (disabled) options = options.filter((word) => word !== `--disable=#${index}`);
    if (disabled || state === "disabled") options.push(`--${disabled ? "enable" : "disable"}=#${index}`);
    const isOwnName = /^[^#*?]+$/.test(name) && nests.every((other, at) => at === index || other.name.toLowerCase() !== name.toLowerCase());
    if (state === "stale" || state === "occupied") options.push(`--${state}=${isOwnName ? name : `#${index}`}`);
  });
  return options;
}

function nestsCommand(rule, bomb) {
  const words = ["navwise", "nests", ...nestOptions(rule)];
  if (DATA.export.needs_stage) words.push("--stage", rule.stage.name);
  words.push("--policy", rule.policy, "--engineer", rule.engineer);
  if (rule.metric) words.push("--metric", bandFor(rule, null).metric);
  for (const range of Object.keys(RANGES)) words.push(`--${range.replace("_", "-")}`, String(rule[range]));
  if (rule.policy !== "stock") words.push("--set", `teleport_ahead=${rule.teleport_ahead ? "on" : "off"}`);
  if (bomb) words.push("--bomb", bomb.point.join(","));
  return words.map(shellWord).join(" ");
}

const EXPORTS = {
  config: { title: "A section for navwise.cfg", text: configSection },
  cvars: { title: "The game's cvars (cheats: use sm_cvar)", text: (rule) => rangeLines(rule, DATA.export.cvars).join("\n") },
  sigsegv: { title: "sigsegv-mvm keys, for WaveSchedule", text: (rule) => rangeLines(rule, DATA.export.sigsegv_keys).join("\n") },
  command: { title: "The command that gives this verdict", text: nestsCommand },
};

function wireExports(app) {
  for (const [key, { title, text }] of Object.entries(EXPORTS)) {
    const button = Object.assign(copyButton(title, () => text(app.rule, app.bomb)), { id: `copy-${key}` });
    byId("export").append(element("h3", {}, title, button), element("pre", { id: `export-${key}` }));
  }
  byId("export").append(element("p", { className: "quiet" }, "Run it in the game's folder, or in one that holds the files that it names."));
}

function showExports({ rule, bomb }) {
  for (const [key, { text }] of Object.entries(EXPORTS)) byId(`export-${key}`).textContent = text(rule, bomb);
}
