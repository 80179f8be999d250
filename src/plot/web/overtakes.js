// The race: positions or gaps, the leaders, and any rider that the reader looks for.
/* global drawing */
"use strict";

(() => {
  const { data, html, svg, path, circle, step, number, countOf } = drawing;
  if (!data.races.length) return;
  const state = { race: 0, showsGaps: false, picked: null };
  const race = () => data.races[state.race];

  for (const one of data.races) {
    one.riders = one.riders.map(([name, place, passed, passedBy, packed], i) => ({ name, place, passed, passedBy, packed, series: i < one.featured ? i : null }));
  }

  /** Where the rider was timed: the stop's index, its place across, the position and the gap. */
  function pointsOf(rider) {
    return rider.packed.split(",").flatMap((pair, stop) => {
      const [position, gap] = pair.split(" ").map((digits) => parseInt(digits, 36));
      return pair ? [{ stop, x: race().stops[stop][0], position, gap: gap * race().unit }] : [];
    });
  }

  const chart = svg("svg", { class: "picture chart", tabindex: 0, role: "img", "aria-label": "Position chart. The arrow keys move between riders." });
  const card = html("div", { class: "card", "aria-live": "polite" });
  const heading = html("h2");
  const body = html("tbody");
  const byPlace = (riders) => riders.slice().sort((a, b) => (a.place || 1e10) - (b.place || 1e10));
  const styleOf = (rider) => (rider.series !== null ? `featured c${rider.series}` : rider === state.picked ? "featured c6" : "beaten");
  const ordinal = (place) => number(place, 15) + ((Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th");
  const nameOf = (rider) => (rider.place ? `${ordinal(rider.place)} ${rider.name}` : rider.name);
  const gapText = (gap) => (data.bare ? number(gap) : drawing.duration(gap));
  let targets = [];

  function gapAxis(riders) {
    const most = riders.flatMap(pointsOf).reduce((largest, { gap }) => Math.max(largest, gap), 0) || 1;
    const clockStep = !data.bare && most > 5 && [2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600].find((size) => size >= most / 8);
    return drawing.steppedAxis(-most / 50, most * 1.05, clockStep || drawing.roundStep(most / 8), (gap) => gapText(Math.abs(gap)));
  }

  function lineOf(rider, points, pixelOf) {
    const steps = { solid: "", dashed: "" };
    points.forEach((point, i) => {
      const isJoined = i > 0 && points[i - 1].stop + 1 === point.stop;
      if (i > 0 && !isJoined) steps.dashed += step("M", pixelOf(points[i - 1])) + step("L", pixelOf(point));
      steps.solid += step(isJoined ? "L" : "M", pixelOf(point));
    });
    const style = `track ${styleOf(rider)}${rider === state.picked ? " picked" : ""}`;
    const marked = race().stops.length <= 15 && race().field <= 25 ? points : points.slice(-1);
    const dashes = steps.dashed ? [path(steps.dashed, `${style} missed`)] : [];
    return [path(steps.solid, style), ...dashes, ...marked.map((point) => circle(pixelOf(point), 3.5, `mark ${styleOf(rider)}`))];
  }

  function names(riders, box, pixelOf) {
    const endOf = (rider) => {
      const last = pointsOf(rider).pop();
      // A rider who stopped is listed at their place, after those who went on.
      return pixelOf(last.stop + 1 < race().stops.length ? { x: last.x, position: rider.place || Infinity, gap: Infinity } : last);
    };
    const ends = riders.map((rider) => ({ rider, at: endOf(rider) })).sort((a, b) => a.at[1] - b.at[1]);
    let y = -Infinity;
    return ends.flatMap(({ rider, at }, i) => {
      y = Math.min(Math.max(at[1], y + 16), box.bottom - 16 * (ends.length - 1 - i));
      const key = [box.right + 16, y];
      const leader = Math.abs(at[0] - box.right) < 0.5 ? [drawing.line([at[0] + 4, at[1]], key, "leader")] : [];
      const label = drawing.text([key[0] + 8, y + 4], drawing.fitted(nameOf(rider), box.width - key[0] - 9, 13), "label");
      return [...leader, circle(key, 4, `mark ${styleOf(rider)}`), label];
    });
  }

  function band(pixel, y) {
    const stops = race().stops;
    const edge = stops.map(([x, timed]) => step("L", pixel(x, state.showsGaps ? y.high : Math.max(timed, 1))));
    const top = state.showsGaps ? 0 : 1;
    return path(step("M", pixel(stops[0][0], top)) + edge.join("") + step("L", pixel(stops[stops.length - 1][0], top)), "band");
  }

  function draw() {
    const { riders, across, positions, field } = race();
    const isBig = Boolean(positions.log);
    const featured = riders.filter((rider) => rider.series !== null || rider === state.picked);
    const lines = isBig ? featured : riders;
    const y = state.showsGaps ? gapAxis(field > 12 ? featured : lines) : positions;
    const box = drawing.frameBox(chart, drawing.roomForTicks(y), drawing.clamp(chart.parentNode.clientWidth * 0.26, 104, 190));
    const yTitle = state.showsGaps ? "gap behind the leader" : `position${isBig ? " (log scale)" : ""}`;
    const { axes, pixel } = drawing.frame(box, across, y, ["checkpoint", yTitle], true);
    const pixelOf = (point) => pixel(point.x, state.showsGaps ? point.gap : point.position);
    const weight = (rider) => (rider === state.picked ? 2 : Number(rider.series !== null));

    chart.replaceChildren(axes, ...(isBig ? [band(pixel, y)] : []));
    targets = [];
    for (const rider of lines.slice().reverse().sort((a, b) => weight(a) - weight(b))) {
      const points = pointsOf(rider).filter((point) => !state.showsGaps || point.gap <= y.high);
      chart.append(...lineOf(rider, points, pixelOf));
      targets.push(...points.map((point) => ({ rider, at: pixelOf(point) })));
    }
    chart.append(...names(16 * lines.length <= box.bottom - box.top ? lines : featured, box, pixelOf));
    return [
      isBig && "The grey band is the rest of the field.",
      chart.querySelector(".missed") && "A dashed line crosses a checkpoint where the rider has no time.",
      riders.length < field && `Thinned: this holds ${number(riders.length, 15)} of the ${countOf(field, "rider")}; --rider adds one.`,
    ].filter(Boolean);
  }

  function pick(rider) {
    state.picked = rider;
    const story = rider && `${rider.place ? ` came ${ordinal(rider.place)}` : " has no place"}, made ${countOf(rider.passed, "pass", "passes")} and was passed ${countOf(rider.passedBy, "time")}.`;
    card.replaceChildren(...(rider ? [html("b", {}, rider.name), story] : [html("span", { class: "soft" }, "Search for a rider, or pick a line.")]));
    redraw();
  }

  function showRace(index) {
    state.race = index;
    const cellsOf = (rider) => [html("button", { click: () => pick(rider), title: rider.name }, nameOf(rider)), number(rider.passed, 15), number(rider.passedBy, 15)];
    heading.textContent = `${countOf(race().field, "rider")}, ${countOf(race().passes, "pass", "passes")}`;
    body.replaceChildren(...byPlace(race().riders).slice(0, 60).map((rider) => html("tr", {}, ...cellsOf(rider).map((cell) => html("td", {}, cell)))));
    pick(null);
  }

  const controls = [
    drawing.choice("Show", ["positions", "gaps"], 0, (i) => {
      state.showsGaps = i === 1;
      redraw();
    }),
  ];
  if (data.races.length > 1) controls.push(drawing.choice("Race", data.races.map(({ name }) => name), 0, showRace));
  const head = html("thead", {}, html("tr", {}, ...["rider", "passed", "passed by"].map((name) => html("th", {}, name))));
  const side = [drawing.search("Find a rider", () => race().riders, pick), heading, html("div", { class: "list" }, html("table", {}, head, body))];
  const redraw = drawing.start({ controls, chart, card, side, draw });

  chart.addEventListener("click", (event) => {
    const target = drawing.nearest(targets, ({ at }) => at, drawing.pointerAt(chart, event));
    pick(target && target.rider);
  });
  chart.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const order = byPlace(race().riders);
    pick(order[drawing.clamp(order.indexOf(state.picked) + move, 0, order.length - 1)] || null);
  });
  showRace(0);
})();
