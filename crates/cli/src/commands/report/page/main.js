// Starts the page.

const app = new App();
for (const part of document.querySelectorAll(".needs-hatch")) part.hidden = !hasHatch;
byId("starvation").hidden ||= DATA.bomb_route.length === 0;
showFacts();
showFindings((point) => app.goTo(point));
for (const wire of [wireRule, wireBomb, wireToolbar, wirePointer, wireKeys]) wire(app);
app.scene.resize();
app.changed("rule", "layer");
new ResizeObserver(() => {
  app.scene.resize();
  app.changed("view");
}).observe(byId("stage"));
