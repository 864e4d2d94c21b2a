// Starts the page of a mission that has no map.

function readChoice() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  const speed = SPEEDS.findIndex((_, at) => String(at) === pairs.get("speed"));
  const wave = DATA.waves.find(({ number }) => String(number) === pairs.get("wave")) ?? DATA.waves[0];
  return { wave, speed: speed < 0 ? DATA.timeline?.first_speed : speed };
}

let choice;

function showMission() {
  showWavePicker(choice.wave);
  if (choice.wave) showTimeline(choice.wave.number, choice.speed);
}

function showLinked() {
  choice = readChoice();
  showMission();
}

const writeChoice = () => history.replaceState(null, "", `#wave=${choice.wave.number}&speed=${choice.speed}`);

byId("findings-title").textContent = `Findings (${DATA.findings.length})`;
byId("findings").append(...DATA.findings.map((finding) => findingCard(finding)));
byId("timeline").hidden = !DATA.timeline;
if (DATA.timeline) {
  wireTimeline((speed) => {
    choice.speed = speed;
    showMission();
  });
  // Browsers refuse a page that rewrites its address at every step of a slider.
  byId("speed").addEventListener("change", writeChoice);
  byId("wave").addEventListener("change", ({ target }) => {
    choice.wave = DATA.waves[target.value];
    showMission();
    writeChoice();
  });
}
showLinked();
addEventListener("hashchange", showLinked);
