// Starvation as navwise-audit measures it, under the values of the controls. tests/report holds the two equal.

const CAUSES = {
  noNests: { text: "no nest is enabled and usable", avoidable: false },
  noneBehind: { text: "no nest is behind the bomb yet", avoidable: false },
  tooClose: { text: "all nests behind are too close", avoidable: false },
  gap: { text: "a gap: the nests are too far back", avoidable: true },
  stockDistance: { text: "the game's distance is wrong", avoidable: true },
};

/** The verdicts of the enabled nests, all empty, with the bomb at an area's centre. */
function verdictsAt(rule, area) {
  const band = bandFor(rule, rule.stage.bombOn(area));
  return rule.stage.nests.map((nest, index) => rule.states[index] !== "disabled" && verdictOf(band, nest, "empty"));
}

/** Why a teleporting engineer gets no nest with the bomb at an area's centre, or null if it gets one. */
function starvationAt(rule, area) {
  const last = lastList({ policy: rule.policy, teleport_ahead: rule.teleport_ahead });
  if (verdictsAt(rule, area).some((verdict) => LIST_OF[verdict] <= last)) return null;
  const byRoute = { ...rule, policy: "lists", metric: "route" };
  const behind = verdictsAt({ ...byRoute, forward_range: 0, backward_range: 1e9 }, area);
  if (behind.includes("free")) return verdictsAt(byRoute, area).includes("free") ? CAUSES.stockDistance : CAUSES.gap;
  if (behind.includes("too_close")) return CAUSES.tooClose;
  return behind.includes("ahead") ? CAUSES.noneBehind : CAUSES.noNests;
}

/** The runs of the bomb's route that are starved for one cause. */
function starvedStretches(rule) {
  const { stage } = rule;
  const route = stage.routes[0]?.steps ?? [];
  const length = route.reduce((sum, [, weight]) => sum + weight, 0);
  const steps = new Map(route.map(([index, weight, next]) => [index, { index, weight, next, cause: starvationAt(rule, AREAS[index]) }]));
  const stretches = [];
  for (const step of [...steps.values()].filter(({ cause }) => cause !== null)) {
    // Walks only ever merge, so the steps of a stretch all lead to its last.
    const trail = [step];
    let end = step;
    while (!end.stretch && steps.get(end.next)?.cause === step.cause) trail.push((end = steps.get(end.next)));
    const stretch = end.stretch ?? { cause: step.cause, share: 0, first: end.index, last: end.index };
    if (!end.stretch) stretches.push(stretch);
    for (const each of trail) each.stretch = stretch;
    stretch.share += step.weight / length;
    if (stage.distance(step.index) > stage.distance(stretch.first)) stretch.first = step.index;
  }
  return stretches;
}

/** The shares of the bomb's route, from 0 to 1. The starved share includes the avoidable one. */
function starvedShares(rule) {
  const stretches = starvedStretches(rule);
  const total = (some) => some.reduce((sum, { share }) => sum + share, 0);
  return { starved: total(stretches), avoidable: total(stretches.filter(({ cause }) => cause.avoidable)) };
}
