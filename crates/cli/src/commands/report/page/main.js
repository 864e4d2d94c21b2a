// Starts the page.

const app = new App();
for (const part of document.querySelectorAll(".needs-hatch")) part.hidden = !hasHatch;
showSpots(app);
for (const wire of [wireStagePicker, wireViews, wireRule, wireBomb, wireExports, wireToolbar, wirePointer, wireKeys]) wire(app);
app.scene.resize();
app.address.read(app);
addEventListener("hashchange", () => app.address.read(app));
LIGHT.addEventListener("change", () => app.changed("layer"));
new ResizeObserver(() => app.resized()).observe(byId("view"));
