// Moves through the recorded games: buttons, keys, the slider, the log and the tabs.

const STEP_MILLISECONDS = 900;
const mayAnimate = !matchMedia("(prefers-reduced-motion: reduce)").matches;

// The inverse of `pooled` in sim/contract/scenes.py. A value only ever refers to earlier ones.
function unpool(pool) {
  const values = [];
  for (const entry of pool) {
    if (Array.isArray(entry)) values.push(entry.map((place) => values[place]));
    else if (entry === null || typeof entry !== "object") values.push(entry);
    else values.push(Object.fromEntries(Object.entries(entry).map(([k, place]) => [k, values[place]])));
  }
  return values.at(-1);
}

const games = JSON.parse(byId("recordings").textContent).map(unpool);
const tabs = [...byId("games").children];
let game = 0;
let scenes = games[0];
let place = 0;
let entries = [];
let timer = 0;

function show(wanted) {
  const target = Math.min(Math.max(wanted, 0), scenes.length - 1);
  const isLast = target === scenes.length - 1;
  drawScene(scenes[target], scenes[target - 1], mayAnimate && target === place + 1);
  entries[place]?.removeAttribute("aria-current");
  place = target;
  entries[place].setAttribute("aria-current", "step");
  followInLog();
  byId("slider").value = place;
  byId("place").textContent = `${place + 1} / ${scenes.length}`;
  for (const id of ["back", "last-turn"]) byId(id).setAttribute("aria-disabled", place === 0);
  for (const id of ["next", "next-turn"]) byId(id).setAttribute("aria-disabled", isLast);
  if (isLast) pause();
}

// Not scrollIntoView, which would also scroll a page that embeds this one.
function followInLog() {
  byId("log").scrollTop = entries[place].offsetTop - byId("log").clientHeight / 2;
}

function go(wanted) {
  pause();
  show(wanted);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").querySelector("use").setAttribute("href", "#i-play");
}

function togglePlay() {
  if (timer) return pause();
  show(place === scenes.length - 1 ? 0 : place + 1);
  if (place === scenes.length - 1) return;
  timer = setInterval(() => show(place + 1), STEP_MILLISECONDS);
  byId("play").querySelector("use").setAttribute("href", "#i-pause");
}

const opensTurn = (at) => scenes[at].turn !== scenes[at - 1]?.turn;
const turnStarts = () => [...scenes.keys()].filter(opensTurn);

function drawLog() {
  entries = scenes.map((scene, at) => {
    const entry = html("div", `entry side-${scene.side}`, scene.lines.join("\n"));
    entry.role = "listitem";
    entry.onclick = () => go(at);
    return entry;
  });
  const titled = (entry, at) => (opensTurn(at) ? [html("h3", "", scenes[at].turn), entry] : [entry]);
  byId("log").replaceChildren(...entries.flatMap(titled));
}

// Another tab opens as far into the same turn, so that two games can be compared.
function openGame(wanted) {
  const { turn } = scenes[place];
  const startOf = () => scenes.findIndex((scene) => scene.turn === turn);
  const steps = place - startOf();
  game = wanted;
  scenes = games[game];
  tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", at === game));
  document.querySelectorAll(".about").forEach((about, at) => (about.hidden = at !== game));
  byId("slider").max = scenes.length - 1;
  drawLog();
  const end = scenes.findLastIndex((scene) => scene.turn === turn);
  go(end < 0 ? scenes.length : Math.min(startOf() + steps, end));
}

const commands = {
  back: () => go(place - 1),
  next: () => go(place + 1),
  "last-turn": () => go(turnStarts().findLast((at) => at < place) ?? 0),
  "next-turn": () => go(turnStarts().find((at) => at > place) ?? scenes.length),
  play: togglePlay,
};
const keys = {
  ArrowLeft: commands.back,
  ArrowRight: commands.next,
  ArrowUp: commands["last-turn"],
  ArrowDown: commands["next-turn"],
  Home: () => go(0),
  End: () => go(scenes.length),
  " ": togglePlay,
  // A report that holds this page closes it.
  Escape: () => (byId("card").hidden ? parent.postMessage("close", "*") : hideCard()),
  t: () => openGame((game + 1) % games.length),
};

// Space opens a card or a pile that the keyboard has reached, and up and down scroll a long text.
function isForTarget({ key, target }) {
  if (key === " ") return target.matches(":is(#table button, #close):focus-visible");
  const isLong = target.matches("#card, #step, #told") && target.scrollHeight > target.clientHeight;
  return isLong && (key === "ArrowUp" || key === "ArrowDown");
}

for (const [id, command] of Object.entries(commands)) byId(id).onclick = command;
tabs.forEach((tab, at) => (tab.onclick = () => openGame(at)));
byId("slider").oninput = (event) => go(Number(event.target.value));
for (const about of document.querySelectorAll(".about")) {
  about.onclick = () => about.parentNode.classList.toggle("open");
}
addEventListener("resize", fitAreas);
addEventListener("resize", followInLog);
document.addEventListener("click", ({ target }) => {
  if (target.closest(".piece")) pause();
  else if (target.id === "close" || !target.closest("#card")) hideCard();
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  if (isForTarget(event)) return;
  event.preventDefault();
  keys[event.key]();
});
openGame(0);
