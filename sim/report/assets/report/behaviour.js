// A cell's first number, such as that of "1,200", "+3.5 to +4" or "<0.1%". Blanks sort lowest.
function numberIn(text) {
  const found = text.replaceAll(",", "").match(/^([<>]?)([-+]?[\d.]+)/);
  return found ? Number(found[2]) + { "<": -1e-9, ">": 1e-9, "": 0 }[found[1]] : -Number.MAX_VALUE;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const isNumber = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const rises = before ? before === "descending" : !isNumber;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const order = (a, b) =>
    isNumber ? numberIn(a) - numberIn(b) : a.localeCompare(b, "en", { numeric: true });
  body.append(...[...body.rows].sort((a, b) => order(text(a), text(b)) * (rises ? 1 : -1)));
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

const viewer = document.getElementById("viewer");
const frame = viewer.querySelector("iframe");
frame.addEventListener("load", () => viewer.open && frame.contentWindow.focus());
viewer.addEventListener("close", () => frame.removeAttribute("srcdoc"));
for (const link of document.querySelectorAll("a.game")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    frame.srcdoc = JSON.parse(link.nextElementSibling.textContent);
    viewer.showModal();
  });
}
