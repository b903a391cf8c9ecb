// What a card does, shown when it is picked.

let picked = null; // the button that opened it

function factsOf(piece) {
  const life = piece.life ? [`life ${lifeLeft(piece)} of ${piece.life}`] : [];
  return [...piece.numbers.map((n) => `${n.name} ${n.value}`), ...life, ...piece.tags].join(" · ");
}

const notesOf = (piece) => piece.notes ?? []; // a stored game may have none

function summaryOf(piece) {
  const notes = notesOf(piece).map((note) => `${note.title}: ${note.text}`);
  return [piece.name, factsOf(piece), piece.text, ...notes].filter(Boolean).join("\n");
}

function describe(piece) {
  return html(
    "section",
    "",
    html("b", "", piece.name + (piece.cell && ` on ${piece.cell}`)),
    html("p", "facts", factsOf(piece)),
    piece.text && html("p", "", piece.text),
    ...notesOf(piece).map((note) => html("p", "note", html("b", "", note.title), `: ${note.text}`)),
  );
}

// `others` share its cell, where only the top one is easy to hit.
function showCard(button, piece, others = []) {
  const card = byId("card");
  picked = button;
  card.className = `side-${piece.side}`;
  byId("reading").replaceChildren(...[piece, ...others].map(describe));
  card.hidden = false;
  card.scrollTop = 0;
  card.focus({ preventScroll: true });
}

function hideCard() {
  if (byId("card").contains(document.activeElement)) picked?.focus({ preventScroll: true });
  byId("card").hidden = true;
}
