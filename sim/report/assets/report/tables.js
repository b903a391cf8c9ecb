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
  const box = heading.closest(".scroll");
  const { scrollLeft } = box;
  pinNames(box); // the arrow has widened a column
  box.scrollLeft = scrollLeft;
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

// The columns that name a row stay in view. Where they would hide too much, they share one column.
const MOST_FOR_NAMES = 0.55; // of the table's visible width

function pinNames(box) {
  const table = box.querySelector("table");
  const names = [...table.querySelectorAll("th.name")];
  table.classList.remove("stacked");
  let left = 0;
  for (const name of names) {
    const style = `--left: ${left}px; --place: ${name.cellIndex + 1}`;
    for (const row of table.rows) row.cells[name.cellIndex].style = style;
    left += name.getBoundingClientRect().width;
  }
  table.style.setProperty("--names", names.length);
  table.style.setProperty("--others", table.rows[0].cells.length - names.length);
  const scrolls = box.scrollWidth > box.clientWidth;
  table.classList.toggle("stacked", scrolls && left > MOST_FOR_NAMES * box.clientWidth);
}

for (const box of document.querySelectorAll(".scroll")) {
  let width = 0;
  new ResizeObserver(() => {
    if (width !== box.clientWidth) requestAnimationFrame(() => pinNames(box));
    width = box.clientWidth;
  }).observe(box);
}
