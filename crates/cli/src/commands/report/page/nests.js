// The outcome for the bomb, and the nests on their four lists.

/** Makes each nest's row once for a stage and moves it between lists, so that a control in use keeps its focus. */
class NestLists {
  constructor(goTo, setState) {
    this.lists = LIST_TITLES.map((_, index) => element("ul", { id: `list-${index + 1}` }));
    byId("lists").append(...LIST_TITLES.flatMap((title, index) => [element("h3", {}, title), this.lists[index]]));
    Object.assign(this, { goTo, setState });
  }

  makeRows(nests) {
    const { goTo, setState } = this;
    for (const list of this.lists) list.replaceChildren();
    this.rows = nests.map((nest, index) => {
      const label = nestLabel({ nest, index });
      const options = NEST_STATES.map((state) => element("option", {}, state));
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
  }
}

/** Text that is no position has no verdict, so `problem` takes its place. */
function showOutcome(assessment, problem) {
  const outcome = problem ?? describeOutcome(assessment);
  byId("outcome").classList.toggle("refused", problem !== null || assessment.bestList === null);
  byId("outcome").replaceChildren(
    element("p", {}, element("strong", {}, outcome)),
    element("p", { className: "quiet" }, !problem && describeBand(assessment.band)));
  byId("verdict").textContent = outcome;
  byId("lists").hidden = problem !== null;
}
