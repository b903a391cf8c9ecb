// An open game is a place in the history, named by the address: so Back, Forward and a reload work.

const viewer = document.getElementById("viewer");
const games = new Map([...document.querySelectorAll("a.game")].map((link) => [link.hash, link]));

function followAddress() {
  const link = games.get(location.hash);
  // A new frame each time, since a frame that loads a second page adds to the history.
  viewer.querySelector("iframe")?.remove();
  if (!link) return viewer.close();
  const frame = document.createElement("iframe");
  frame.title = "Replay";
  frame.srcdoc = JSON.parse(link.nextElementSibling.textContent);
  frame.onload = () => frame.contentWindow.focus();
  viewer.append(frame);
  if (!viewer.open) viewer.showModal();
}

for (const [hash, link] of games) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState("from the report", "", hash);
    followAddress();
  });
}

viewer.addEventListener("close", () => {
  if (viewer.open || !games.has(location.hash)) return;
  if (history.state) return history.back();
  // The game was opened by its address, so Back would leave the report.
  const link = games.get(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
  followAddress();
  link.focus();
});
addEventListener("message", ({ source, data }) => {
  if (data === "close" && source === viewer.querySelector("iframe")?.contentWindow) viewer.close();
});
addEventListener("popstate", followAddress);
followAddress();
