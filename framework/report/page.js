"use strict";

const specs = JSON.parse(document.getElementById("specs").textContent);
const config = {
  responsive: true,
  displaylogo: false,
  showSendToCloud: false,
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
};

// On a narrow screen, names get smaller and colour bars go above the plot.
function makeRoom(data, layout) {
  layout.font.size = 10;
  for (const bar of data.map((trace) => trace.colorbar ?? trace.marker?.colorbar).filter(Boolean)) {
    Object.assign(bar, { orientation: "h", len: 1, thickness: 8, title: { ...bar.title, side: "top" } });
  }
}

// The page has its own headings, so a figure's title appears only in its SVG file.
async function draw(figure, { data, layout, frames }) {
  const plot = figure.querySelector(".plot");
  const { title, margin, height } = layout;
  // On a touch screen, dragging scrolls the page until a tool is chosen.
  const dragmode = matchMedia("(pointer: coarse)").matches ? false : "zoom";
  if (plot.clientWidth < 420) makeRoom(data, layout);
  const shown = { ...layout, dragmode, title: {}, margin: { ...margin, t: 28 }, height: plot.clientHeight };
  await Plotly.newPlot(plot, { data, frames, config, layout: shown });
  figure.querySelector("button").onclick = () =>
    Plotly.downloadImage(
      { data: plot.data, layout: { ...plot.layout, title, margin } },
      { format: "svg", filename: figure.dataset.name, width: Math.max(plot.clientWidth, 700), height },
    );
}

document.getElementById("save")?.addEventListener("click", () => {
  const text = new Blob([document.getElementById("scenario").textContent], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(text), download: "scenario.json" }).click();
});

(async () => {
  for (const [index, figure] of document.querySelectorAll("figure").entries()) {
    await draw(figure, specs[index]);
    await new Promise((resume) => setTimeout(resume)); // Lets the browser paint.
  }
  document.body.classList.add("drawn");
})();
