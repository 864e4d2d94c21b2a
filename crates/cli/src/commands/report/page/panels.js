// The two side panels: starvation and findings, and the outcome with its four lists.

function showFacts() {
  const facts = `${counted(AREAS.length, "area")}, ${counted(DATA.nests.length, "nest")}.`;
  byId("facts").textContent = [facts, ...DATA.remarks].join(" ");
}

function showShares(rule) {
  const rows = POLICIES.map((policy) => {
    const { starved, avoidable } = starvedShares({ ...rule, policy });
    const part = (className, share) => {
      const span = element("span", { className });
      span.style.width = percent(share);
      return span;
    };
    const bar = element("div", { className: "bar" }, part("avoidable", avoidable), part("rest", starved - avoidable));
    const cells = [bar, percent(starved), percent(avoidable)].map((content) => element("td", {}, content));
    return element("tr", { id: `share-${policy}` }, element("th", { scope: "row" }, policy), ...cells);
  });
  byId("shares").replaceChildren(...rows);
}

function showFindings(goTo) {
  const items = DATA.findings.map(({ rule, severity, message, fix, position, setpos }) => {
    const item = element("li", { className: severity },
      position && element("button", { ariaLabel: `Show ${rule} on the map` }, "Show"),
      element("strong", {}, severity), ` ${rule}`,
      element("p", {}, message),
      element("p", { className: "quiet" }, fix),
      setpos && element("code", {}, setpos));
    if (!position) return item;
    item.classList.add("placed");
    item.addEventListener("click", () => {
      for (const other of items) other.classList.toggle("current", other === item);
      goTo(position);
    });
    return item;
  });
  byId("findings-title").textContent = `Findings (${items.length})`;
  byId("findings").replaceChildren(...items);
}

/** Makes each nest's row once and moves it between lists, so that a control in use keeps its focus. */
class NestLists {
  constructor(goTo, setState) {
    this.lists = LIST_TITLES.map((_, index) => element("ul", { id: `list-${index + 1}` }));
    byId("lists").append(...LIST_TITLES.flatMap((title, index) => [element("h3", {}, title), this.lists[index]]));
    this.rows = DATA.nests.map((nest, index) => {
      const label = nestLabel({ nest, index });
      const options = ["empty", "stale", "occupied", "disabled"].map((state) => element("option", {}, state));
      const select = element("select", { ariaLabel: `State of nest ${label}` }, ...options);
      select.addEventListener("change", () => setState(index, select.value));
      const button = element("button", { title: "Show it on the map", onclick: () => goTo(nest.origin) }, label);
      const reason = element("p", { className: "quiet" });
      return { select, reason, item: element("li", { id: `nest-${index}` }, button, select, reason) };
    });
  }

  show(rule, assessment) {
    const focused = document.activeElement;
    const members = this.lists.map(() => []);
    for (const report of assessment.nests) {
      const { select, reason, item } = this.rows[report.index];
      const words = describeNest(rule, assessment, report);
      // Laying the rows out again is most of a frame's work, so what is unchanged is left alone.
      if (select.value !== report.state) select.value = report.state;
      if (reason.textContent !== words) reason.textContent = words;
      item.classList.toggle("candidate", report.candidate);
      item.dataset.verdict = report.verdict;
      members[(report.list ?? 5) - 1].push(item);
    }
    this.lists.forEach((list, index) => {
      let following = null;
      for (const item of members[index].reverse()) {
        if (item.parentNode !== list) list.insertBefore(item, following);
        following = item;
      }
    });
    if (document.activeElement !== focused) focused.focus();
    byId("outcome").classList.toggle("refused", assessment.bestList === null);
    byId("outcome").replaceChildren(
      element("p", {}, element("strong", {}, describeOutcome(assessment))),
      element("p", { className: "quiet" }, describeBand(assessment.band)));
  }
}
