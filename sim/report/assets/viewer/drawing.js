// Draws one scene of sim/contract/scenes.py. Text enters the page only as text nodes, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const HEX_WIDTH = 2 / Math.sqrt(3); // of a flat-topped hex that is 1 high
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SMALLEST_CARDS = 75; // in % of the usual size
const openPiles = new Set();
const byId = (id) => document.getElementById(id);

function html(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const icon = (name) => svg("svg", { class: "icon" }, svg("use", { href: `#i-${name}` }));
const signed = (change) => (change > 0 ? `+${change}` : `−${-change}`);
const lifeLeft = (piece) => Math.max(piece.life - piece.wounds, 0);
const sizeOf = (zone) => zone.pieces.length + zone.unseen;

// Measured, since the reader's font decides how small a name must be to keep its words whole.
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "600 100px system-ui, sans-serif";
const emsOf = (word) => ruler.measureText(word).width / 100;

function drawPiece(piece, isTouched, copies = 1, others = []) {
  const stats = piece.numbers.filter((n) => n.icon).map((n) => html("span", "", icon(n.icon), n.value));
  if (piece.life) stats.push(html("span", piece.wounds ? "wounded" : "", icon("life"), lifeLeft(piece)));
  const node = html(
    "button",
    `piece side-${piece.side} ${piece.role}`,
    piece.role === "leader" && html("span", "crown", icon("leader")),
    html("span", "name", piece.name),
    stats.length > 0 && html("span", "stats", ...stats),
    piece.tags.length > 0 && html("span", "tags", piece.tags.join(", ")),
    copies > 1 && html("span", "copies", `×${copies}`),
  );
  node.classList.toggle("touched", isTouched);
  node.classList.toggle("spent", piece.is_spent);
  node.style.setProperty("--widest", Math.max(...piece.name.split(" ").map(emsOf)));
  node.title = summaryOf(piece);
  node.onclick = () => showCard(node, piece, others);
  return node;
}

function layOut(board) {
  const [width, pitch] = board.shape === "hex" ? [HEX_WIDTH, HEX_WIDTH * 0.75] : [1, 1];
  const top = Math.max(...board.cells.map((cell) => cell.y));
  const centre = (cell) => [width / 2 + cell.x * pitch, top - cell.y + 0.5];
  return {
    width: width + pitch * Math.max(...board.cells.map((cell) => cell.x)),
    height: top + 1,
    centres: new Map(board.cells.map((cell) => [cell.name, centre(cell)])),
  };
}

function drawCell(cell, shape, [x, y]) {
  const w = HEX_WIDTH / 4;
  const corners =
    shape === "hex"
      ? [[-2 * w, 0], [-w, -0.5], [w, -0.5], [2 * w, 0], [w, 0.5], [-w, 0.5]]
      : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
  const points = corners.map(([across, down]) => [x + across, y + down]).join(" ");
  return svg(
    "g",
    { class: `cell side-${cell.side}${cell.prize ? " prize" : ""}${cell.is_blocked ? " blocked" : ""}` },
    svg("polygon", { points }),
    svg("text", { x, y: y + 0.07 }, cell.name),
  );
}

function drawArrow(arrow, centres) {
  const points = arrow.cells.map((name) => centres.get(name));
  // Short at both ends, to keep clear of the pieces' names.
  const towards = ([x, y], [toX, toY], length) => {
    const share = length / (Math.hypot(toX - x, toY - y) || 1);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const isMove = arrow.kind === "move";
  const start = towards(points[0], points[1], isMove ? 0.15 : 0.3);
  const end = towards(points.at(-1), points.at(-2), isMove ? 0.5 : 0.38);
  const line = [start, ...points.slice(1, -1), end].join(" ");
  return svg("polyline", { class: arrow.kind, points: line, "marker-end": `url(#tip-${arrow.kind})` });
}

function drawBoard(scene, earlier, isAnimated) {
  const board = scene.table.board;
  const { width, height, centres } = layOut(board);
  const box = byId("board");
  box.className = board.shape;
  document.body.style.setProperty("--across", width);
  document.body.style.setProperty("--down", height);
  for (const id of ["cells", "arrows"]) byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("cells").replaceChildren(...board.cells.map((c) => drawCell(c, board.shape, centres.get(c.name))));
  byId("arrows").replaceChildren(
    ...scene.arrows.filter((arrow) => arrow.cells.length > 1).map((arrow) => drawArrow(arrow, centres)),
  );
  byId("legend").textContent = board.legend;

  const at = (cell) => {
    const [x, y] = centres.get(cell);
    return { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` };
  };
  const put = (node, cell) => {
    Object.assign(node.style, at(cell));
    node.dataset.cell = cell;
    return node;
  };
  const before = new Map((earlier?.table?.board?.pieces ?? []).map((piece) => [piece.key, piece]));
  const topmost = new Map(board.pieces.map((piece) => [piece.cell, piece]));
  const keys = new Set(board.pieces.map((piece) => piece.key));
  const nodes = [...before.values()]
    .filter((piece) => !keys.has(piece.key))
    .map((piece) => put(drawPiece(piece, false), piece.cell));
  for (const node of nodes) node.classList.add("gone");
  for (const piece of board.pieces) {
    const others = board.pieces.filter((other) => other.cell === piece.cell && other !== piece);
    const node = put(drawPiece(piece, scene.touched.includes(piece.key), 1, others), piece.cell);
    const was = before.get(piece.key) ?? piece;
    const change = lifeLeft(piece) - lifeLeft(was);
    if (change) node.append(html("span", "hurt", signed(change)));
    if (isAnimated && was.cell !== piece.cell) node.animate([at(was.cell), at(piece.cell)], 220);
    node.classList.toggle("covered", topmost.get(piece.cell) !== piece);
    nodes.push(node);
  }
  const prizes = board.cells.filter((cell) => cell.prize);
  nodes.push(...prizes.map((cell) => put(html("span", "prize", cell.prize), cell.name)));
  byId("pieces").replaceChildren(...nodes);
}

function drawCount(name, value, was) {
  const change = was !== undefined && was !== value && html("span", "change", signed(value - was));
  return html("span", "count", name, " ", html("b", "", value), change);
}

function drawCards(zone, touched) {
  const alike = new Map();
  for (const piece of zone.pieces) {
    const isTouched = touched.includes(piece.key);
    const likeness = JSON.stringify([{ ...piece, key: 0 }, isTouched]);
    alike.set(likeness, [piece, isTouched, (alike.get(likeness)?.[2] ?? 0) + 1]);
  }
  const cards = [...alike.values()].map((each) => drawPiece(...each));
  const rest = zone.unseen ? `${zone.unseen} unseen` : !cards.length && "empty";
  return html("div", "zone", html("h3", "", zone.name), ...cards, rest && html("span", "rest", rest));
}

function drawArea(area, scene, earlier) {
  const before = earlier?.table?.areas.find((each) => each.side === area.side);
  const named = (things, name) => things?.find((each) => each.name === name);
  const counts = area.counters.map((n) => drawCount(n.name, n.value, named(before?.counters, n.name)?.value));
  const spread = area.zones.filter((zone) => !zone.is_pile);
  for (const zone of area.zones.filter((each) => each.is_pile)) {
    const was = named(before?.zones, zone.name);
    let count = drawCount(zone.name, sizeOf(zone), was && sizeOf(was));
    if (zone.pieces.length) {
      const id = `${area.side} ${zone.name}`;
      count = html("button", "count", ...count.childNodes);
      count.setAttribute("aria-expanded", openPiles.has(id));
      count.id = `pile ${id}`;
      count.onclick = () => {
        if (!openPiles.delete(id)) openPiles.add(id);
        drawAreas(scene, earlier);
        byId(count.id).focus();
      };
      if (openPiles.has(id)) spread.push(zone);
    }
    counts.push(count);
  }
  const head = html("div", "counts", html("h2", "", area.name), ...counts);
  return html("section", `area side-${area.side}`, head, ...spread.map((z) => drawCards(z, scene.touched)));
}

function drawAreas(scene, earlier) {
  byId("areas").replaceChildren(...scene.table.areas.map((area) => drawArea(area, scene, earlier)));
  fitAreas();
}

// Where the cards are the whole table, they shrink until it fits, but stay large enough to read.
function fitAreas() {
  const areas = byId("areas");
  areas.style.fontSize = areas.className = "";
  if (document.body.dataset.shows !== "cards" || openPiles.size) return;
  for (let size = 95; size >= SMALLEST_CARDS && areas.scrollHeight > areas.clientHeight; size -= 5) {
    areas.style.fontSize = `${size}%`;
    areas.classList.toggle("crowded", size < 85);
  }
}

function drawRoll(roll) {
  const dice = roll.faces.map((face) => {
    if (typeof face === "string") {
      const letters = svg("text", { x: 6, y: 8, "text-anchor": "middle", "font-size": 5.5, "font-weight": 700 }, face);
      return svg("svg", { class: "die", viewBox: "0 0 12 12", role: "img", "aria-label": face }, letters);
    }
    const pips = PIPS[face - 1].map((pip) =>
      svg("circle", { cx: 3 + 3 * (pip % 3), cy: 3 + 3 * Math.floor(pip / 3), r: 1.1 }),
    );
    return svg("svg", { class: "die", viewBox: "0 0 12 12", role: "img", "aria-label": face }, ...pips);
  });
  return html("div", "roll", html("div", "", ...dice), roll.purpose);
}

function drawScene(scene, earlier, isAnimated) {
  document.body.dataset.shows = scene.table ? (scene.table.board ? "board" : "cards") : "text";
  hideCard();
  byId("step").className = `side-${scene.side}`;
  byId("when").textContent = [scene.turn, scene.phase].filter(Boolean).join(" · ");
  byId("lines").replaceChildren(...scene.lines.map((line) => html("p", "", line)));
  byId("rolls").replaceChildren(...scene.rolls.map(drawRoll));
  byId("told").scrollTop = 0;
  if (scene.table?.board) drawBoard(scene, earlier, isAnimated);
  if (scene.table) drawAreas(scene, earlier);
}
