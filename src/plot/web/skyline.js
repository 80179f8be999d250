// The chooser: narrow the criteria, see what is left, and ask which row beats a hidden one.
/* global drawing */
"use strict";

(() => {
  const { data, html, svg, circle, path, step, number, countOf } = drawing;
  const criteria = data.measures.filter((measure) => measure.sign);
  const rows = data.rows.map(([row, name, group, winner, ...cells], index) => ({
    name: name || `row ${row}`,
    isNamed: name !== "",
    group,
    winner,
    isFront: winner === index,
    values: [...cells.map((cell) => (Array.isArray(cell) ? cell[0] : cell)), row],
    typed: cells.map((cell) => (Array.isArray(cell) ? cell[1] : null)),
  }));
  const groups = [...new Set(rows.map((row) => row.group))];
  const hasColours = groups.length <= drawing.colours;
  const state = { x: 0, y: 1, group: null, limits: criteria.map(() => Infinity), picked: null, sort: [0, 1], listed: 100 };

  /** Lower is better, and a missing value is worst. */
  const cost = (row, i) => (row.values[i] === null ? Infinity : criteria[i].sign * row.values[i]);
  const inGroup = (row) => state.group === null || row.group === state.group;
  const isAccepted = (row) => inGroup(row) && state.limits.every((limit, i) => cost(row, i) <= limit);
  const colour = (row) => `c${hasColours ? groups.indexOf(row.group) : 0}`;
  const compare = (a, b) => (a < b ? -1 : Number(a > b));

  function shown(row, i) {
    const value = row.values[i];
    if (value === null) return "missing";
    return row.typed[i] || criteria[i].categories[value] || (Number.isInteger(value) ? String(value) : number(value));
  }

  const chart = svg("svg", { class: "picture chart", tabindex: 0, role: "img", "aria-label": "Scatter plot. The arrow keys move between rows." });
  const card = html("div", { class: "card", "aria-live": "polite" });
  const heading = html("h2", { "aria-live": "polite" });
  const head = html("tr");
  const body = html("tbody");
  const more = html("button", { click: () => update({ listed: state.listed + 500 }) }, "Show more");
  let drawn = [];
  let pixelOf = () => [0, 0];

  function staircase(front, box) {
    const steps = front.slice().sort((a, b) => compare(cost(a, state.x), cost(b, state.x))).map(pixelOf);
    const top = step("M", [steps[0][0], criteria[state.y].sign > 0 ? box.top : box.bottom]);
    const end = `H${criteria[state.x].sign > 0 ? box.right : box.left}`;
    return path(top + steps.map(([x, y]) => `H${x.toFixed(1)}V${y.toFixed(1)}`).join("") + end, `stairs ${colour(front[0])}`);
  }

  function labels(front, box) {
    const rooms = drawing.placer(box);
    const picked = state.picked ? [state.picked, rows[state.picked.winner]].filter((row) => drawn.includes(row)) : [];
    const named = front.filter((row) => row.isNamed || front.length <= 12).sort((a, b) => a.values[state.x] - b.values[state.x]);
    const count = Math.min(named.length, Math.floor(box.width / 70));
    const spread = Array.from({ length: count }, (_, i) => named[Math.round((i * (named.length - 1)) / Math.max(count - 1, 1))]);
    const towards = [-(data.measures[state.x].sign || 1), data.measures[state.y].sign || 1];
    const label = (row) => {
      const name = drawing.fitted(row.name, 150, 13);
      const at = rooms.place(pixelOf(row), drawing.textWidth(name, 13) + 2, 16, towards);
      return at ? [drawing.text([at[0], at[1] + 4], name, "label middle")] : [];
    };
    for (const row of picked) rooms.block(pixelOf(row), 10, 10);
    const first = [...new Set(picked)].flatMap(label);
    for (const row of front) rooms.block(pixelOf(row), 8, 8);
    return [...first, ...spread.filter((row) => !picked.includes(row)).flatMap(label)];
  }

  function draw() {
    const [x, y] = [data.measures[state.x], data.measures[state.y]];
    const box = drawing.frameBox(chart, drawing.roomForTicks(y.axis));
    const { axes, pixel } = drawing.frame(box, x.axis, y.axis, [x.title, y.title]);
    const holds = ({ axis }, value) => value >= axis.low && value <= axis.high;
    const isBeyond = (row) => !holds(x, row.values[state.x]) || !holds(y, row.values[state.y]);
    const dots = (some, style) => path(some.map((row) => `${step("M", pixelOf(row))}h0`).join(""), `dots ${style}`);
    const inView = rows.filter(inGroup);
    pixelOf = (row) => pixel(row.values[state.x], row.values[state.y]);
    drawn = inView.filter((row) => row.values[state.x] !== null && row.values[state.y] !== null);
    const front = drawn.filter((row) => row.isFront && isAccepted(row));
    const beaten = drawn.filter((row) => !row.isFront && isAccepted(row) && !isBeyond(row));
    const crowd = drawn.length > 300 ? "crowd" : "";

    chart.replaceChildren(axes, svg("g", { class: "cut" }, dots(drawn.filter((row) => !isAccepted(row)), `beaten ${crowd}`)));
    for (let layer = 0; layer < 6; ++layer) chart.append(dots(beaten.filter((_, i) => i % 6 === layer), `beaten ${crowd}`));
    for (const style of new Set(front.map(colour))) {
      const series = front.filter((row) => colour(row) === style);
      if (criteria.length === 2 && state.x !== state.y && (hasColours || state.group !== null)) chart.append(staircase(series, box));
      if (front.length > 300) chart.append(dots(series, `small ${style}`));
      else chart.append(...series.map((row) => circle(pixelOf(row), 4.5, `mark ${style}`)));
    }
    const beyond = drawn.filter((row) => isBeyond(row) && isAccepted(row));
    chart.append(...beyond.map((row) => circle(pixelOf(row), row.isFront ? 4.5 : 3, `ring ${row.isFront ? colour(row) : "beaten"}`)));
    if (drawn.includes(state.picked)) {
      const winner = rows[state.picked.winner];
      chart.append(drawing.line(pixelOf(state.picked), pixelOf(winner), "pick"), ...[state.picked, winner].map((row) => circle(pixelOf(row), 6, "pick")));
    }
    chart.append(...labels(front, box));
    return [
      criteria.length > 2 && "A marked row that looks beaten here is better on a criterion that is not drawn.",
      beyond.length > 0 && `Rings on the edge: ${countOf(beyond.length, "row")} beyond the axes.`,
      drawn.length < inView.length && `Not drawn: ${countOf(inView.length - drawn.length, "row")} with a missing value.`,
    ].filter(Boolean);
  }

  function margin(row, winner, i) {
    const by = cost(row, i) - cost(winner, i);
    if (cost(row, i) === cost(winner, i)) return `the same, ${shown(row, i)}`;
    const amount = criteria[i].isTime ? drawing.duration(by / 1e6) : criteria[i].categories.length ? countOf(by, "step") : number(by);
    return `${shown(winner, i)} against ${shown(row, i)}${Number.isFinite(by) ? `, better by ${amount}` : ""}`;
  }

  function explain() {
    const row = state.picked;
    if (!row) return [html("span", { class: "soft" }, "Coloured rows are the skyline. Pick a grey one to see which row beats it.")];
    const winner = rows[row.winner];
    const verdict = row.isFront ? [" is on the skyline: no row beats it."] : [" is beaten by ", html("b", {}, winner.name)];
    const items = criteria.map(({ name }, i) => html("li", {}, `${name}: ${row.isFront ? shown(row, i) : margin(row, winner, i)}`));
    return [html("b", {}, row.name), ...verdict, html("ul", {}, ...items)];
  }

  function list() {
    const [column, direction] = state.sort;
    const key = (row) => (column < 0 ? row.name : row.values[column] === null ? direction * Infinity : row.values[column]);
    const left = rows.filter((row) => row.isFront && isAccepted(row)).sort((a, b) => direction * compare(key(a), key(b)));
    const rowOf = (row) => {
      const swatch = html("span", { class: colour(row), title: row.group }, "● ");
      const button = html("button", { click: () => pick(row), title: row.name }, row.name);
      return html("tr", {}, html("td", {}, swatch, button), ...criteria.map((_, i) => html("td", {}, shown(row, i))));
    };
    heading.textContent = `${countOf(left.length, "row")} on the skyline`;
    body.replaceChildren(...left.slice(0, state.listed).map(rowOf));
    more.hidden = left.length <= state.listed;
    Array.from(head.children).forEach((cell, i) => cell.setAttribute("aria-sort", i - 1 !== column ? "none" : direction > 0 ? "ascending" : "descending"));
  }

  function slider({ name, sign }, i) {
    const byCost = new Map(rows.map((row) => [cost(row, i), row]));
    const stops = [...byCost.keys()].sort(compare);
    const last = Math.max(stops.length - 1, 0);
    const output = html("output", {}, "any");
    const input = html("input", { type: "range", min: 0, max: last, value: last, "aria-label": `Worst ${name} accepted` });
    input.addEventListener("input", () => {
      const isOpen = input.valueAsNumber === last;
      state.limits[i] = isOpen ? Infinity : stops[input.valueAsNumber];
      output.textContent = isOpen ? "any" : `${sign > 0 ? "at most" : "at least"} ${shown(byCost.get(state.limits[i]), i)}`;
      input.setAttribute("aria-valuetext", output.textContent);
      update({});
    });
    return html("label", {}, html("b", {}, name), output, input);
  }

  const names = data.measures.map((measure) => measure.name || measure.title);
  const controls = [
    drawing.choice("Across", names, state.x, (x) => update({ x })),
    drawing.choice("Up", names, state.y, (y) => update({ y })),
  ];
  if (groups.length > 1) {
    const offered = groups.slice(0, 2000);
    controls.push(drawing.choice("Group", ["all", ...offered], 0, (i) => update({ group: i > 0 ? offered[i - 1] : null })));
    if (hasColours) controls.push(...groups.map((group) => html("span", {}, html("span", { class: colour({ group }) }, "● "), group)));
  }
  const table = html("div", { class: "list" }, html("table", {}, html("thead", {}, head), body), more);
  const side = [html("div", { class: "sliders" }, ...criteria.map(slider)), drawing.search("Find a row", () => rows, pick), heading, table];
  const redraw = drawing.start({ controls, chart, card, side, draw });

  function pick(row) {
    state.picked = row;
    card.replaceChildren(...explain());
    redraw();
  }

  function update(changes) {
    Object.assign(state, changes);
    list();
    pick(state.picked);
  }

  ["name", ...criteria.map(({ name }) => name)].forEach((name, i) => {
    const click = () => update({ sort: [i - 1, state.sort[0] === i - 1 ? -state.sort[1] : 1] });
    head.append(html("th", {}, html("button", { click, title: name }, name)));
  });
  chart.addEventListener("click", (event) => pick(drawing.nearest(drawn, pixelOf, drawing.pointerAt(chart, event))));
  chart.addEventListener("keydown", (event) => {
    const [axis, move] = { ArrowLeft: [state.x, -1], ArrowRight: [state.x, 1], ArrowDown: [state.y, -1], ArrowUp: [state.y, 1] }[event.key] || [];
    if (!move) return;
    event.preventDefault();
    const order = drawn.filter(isAccepted).sort((a, b) => compare(a.values[axis], b.values[axis]));
    pick(order[drawing.clamp(order.indexOf(state.picked) + move, 0, order.length - 1)] || null);
  });
  update({});
})();
