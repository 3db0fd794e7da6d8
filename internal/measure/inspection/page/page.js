// A line of source and its instructions have the same data-line.

function mark(className, row) {
  for (const marked of document.querySelectorAll("tr." + className)) {
    marked.classList.remove(className);
  }
  if (!row) return;
  for (const linked of document.querySelectorAll(`tr[data-line="${CSS.escape(row.dataset.line)}"]`)) {
    linked.classList.add(className);
  }
}

// reveal scrolls a row's pane, and not the page, until the row is in view.
function reveal(row) {
  const pane = row.closest(".pane");
  const inner = row.getBoundingClientRect(), outer = pane.getBoundingClientRect();
  const header = pane.querySelector("thead").offsetHeight;
  if (inner.top < outer.top + header || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

const rowsOf = pane => [...pane.querySelectorAll("tr[data-line]")];

// Each pane has one row that Tab stops at.
function makeTabStop(row) {
  const last = row.closest(".pane").querySelector('tr[tabindex="0"]');
  if (last) last.tabIndex = -1;
  row.tabIndex = 0;
}

const heatOf = row => parseFloat(row.style.getPropertyValue("--heat"));

// hottestChosen returns the chosen row of a pane that has the most samples, or else the first.
function hottestChosen(pane) {
  const [first, ...others] = pane.querySelectorAll("tr.chosen");
  return others.reduce((hottest, row) => heatOf(row) > heatOf(hottest) ? row : hottest, first);
}

function choose(row) {
  mark("chosen", row);
  const panes = row.closest(".panes");
  for (const pane of panes.children) {
    const shown = pane.contains(row) ? row : hottestChosen(pane);
    if (shown) {
      makeTabStop(shown);
      reveal(shown);
    }
  }
  panes.scrollIntoView({ block: "nearest" }); // together they fit the window
}

// goTo chooses a row, and gives it the keyboard.
function goTo(row) {
  choose(row);
  row.focus({ preventScroll: true });
}

for (const pane of document.querySelectorAll(".pane")) {
  const [first] = rowsOf(pane);
  if (first) makeTabStop(first);
}

document.addEventListener("mouseover", event => mark("pointed", event.target.closest("tr[data-line]")));

// Scrolling while the mouse is down would turn its click into a drag, so a click chooses by itself.
document.addEventListener("focusin", event => {
  if (event.target.matches("tr[data-line]:focus-visible")) choose(event.target);
});

document.addEventListener("click", event => {
  const row = event.target.closest("tr[data-line]");
  if (row) goTo(row);
  // A link to the address that the page has already changes nothing by itself.
  if (event.target.hash === location.hash) followAddress();
});

// A link to a line puts it into the page's address, so that Back returns to the link.
function followAddress() {
  const key = decodeURIComponent(location.hash.slice(1));
  const row = document.querySelector(`.source tr[data-line="${CSS.escape(key)}"]`);
  if (row) goTo(row);
}
addEventListener("hashchange", followAddress);
followAddress();

document.addEventListener("keydown", event => {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }[event.key];
  if (!step || !event.target.matches("tr[data-line]")) return;
  event.preventDefault();
  const rows = rowsOf(event.target.closest(".pane"));
  goTo(rows[Math.min(Math.max(rows.indexOf(event.target) + step, 0), rows.length - 1)]);
});
