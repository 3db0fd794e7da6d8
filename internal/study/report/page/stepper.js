// Replays the steps that the rungs' twins recorded. It does no searching of its own.
const byId = (id) => document.getElementById(id);
const crown = "M-.3 .3h.6v-.08h-.6zM-.28 .17l-.09-.4 .2 .2 .17-.32 .17 .32 .2-.2-.09 .4z";
// Both drawings are this wide, whatever the size, and the board's numbers take the first margin of it.
const width = 300, margin = 24;
let size, keeps, states, position, timer;

// decode turns a recording into the state after each step. Rows and columns count from 1.
// The memory is the flags or masks cols, diag and anti, and for masks the free squares too.
function decode(steps) {
  const all = [{ kind: "start", queens: [], tried: 0, solutions: 0, memory: [0, 0, 0, 2 ** size - 1] }];
  for (const step of steps.split(" ")) {
    const [[kind, col, attacker], ...words] = step.split(":");
    const { queens, tried, solutions, memory } = all.at(-1);
    const state = { kind, queens, tried, solutions, memory, row: queens.length + 1, col: Number(col), attacker: Number(attacker) };
    if (words.length > 0) state.memory = words.map((word) => parseInt(word, 36));
    if (kind === "a" || kind === "r") state.tried++;
    if (kind === "a") state.queens = [...queens, state.col];
    if (kind === "s") Object.assign(state, { solutions: solutions + 1, row: size });
    if (kind === "b") Object.assign(state, { queens: queens.slice(0, -1), row: queens.length });
    all.push(state);
  }
  return all;
}

function sentence({ kind, queens, row, col, attacker, solutions }) {
  const square = `row ${row}, column ${col}`;
  const line = ["antidiagonal", "column", "diagonal"][Math.sign(col - queens[attacker - 1]) + 1];
  const reason = keeps === "flags"
    ? `The flag of its ${line} is set, by the queen in row ${attacker}.`
    : `The queen in row ${attacker} attacks it along the ${line}.`;
  // The flags are drawn as the step leaves them, and a queen in the last row is counted but never marked.
  const isMarked = row < size;
  const flags = (change) => (keeps === "flags" ? ` ${change}` : "");
  const accepted = flags(isMarked ? "Its three flags were 0, and are now set." : "Its three flags are 0. In the last row they need not be set.");
  return {
    start: "The board is empty.",
    a: keeps === "masks" ? `Take the lowest free square: ${square}.` : `Try ${square}: accepted.${accepted}`,
    r: `Try ${square}: rejected. ${reason}`,
    s: `Solution ${solutions}: ${queens.join(" ")}.`,
    b: `Backtrack: take the queen off ${square}.${isMarked ? flags("Its three flags are cleared.") : ""}`,
  }[kind];
}

// boardDrawing returns the board as SVG. Only numbers go into it.
function boardDrawing({ kind, queens, row, col, attacker }) {
  const at = (r, c) => `transform="translate(${c} ${r})"`;
  const ring = (r, c) => `<circle class="ring" r=".45" ${at(r, c)}/>`;
  const side = (width - margin) / size;
  const shapes = [], numbers = [];
  for (let r = 1; r <= size; r++) {
    const middle = margin + (r - 0.5) * side;
    numbers.push(`<text class="row" x="${margin / 2}" y="${middle}">${r}</text><text class="column" x="${middle}" y="${margin / 2}">${r}</text>`);
    for (let c = 1; c <= size; c++) {
      shapes.push(`<rect class="${(r + c) % 2 ? "dark" : "light"}" x="-.5" y="-.5" width="1" height="1" ${at(r, c)}/>`);
    }
  }
  if (kind === "r") {
    shapes.push(`<line class="attack" x1="${queens[attacker - 1]}" y1="${attacker}" x2="${col}" y2="${row}"/>`);
    shapes.push(`<path class="attack" d="M-.22-.22l.44 .44m0-.44l-.44 .44" ${at(row, col)}/>`);
  }
  if (kind === "b") shapes.push(`<path class="lifted" d="${crown}" ${at(row, col)}/>`);
  if (kind === "a") shapes.push(ring(row, col));
  queens.forEach((c, i) => shapes.push(`<path class="queen" d="${crown}" ${at(i + 1, c)}/>`, kind === "s" ? ring(i + 1, c) : ""));
  const corner = margin - side / 2;
  return `<g font-size="13">${numbers.join("")}</g><g transform="translate(${corner} ${corner}) scale(${side})">${shapes.join("")}</g>`;
}

// memoryRows lists the flags or masks to draw. own is the flag of the step's square, counted from 0.
function memoryRows({ queens, row, col, memory: [cols, diag, anti, free] }) {
  if (keeps === "flags") {
    return [
      { name: "cols", bits: cols, length: size, own: col - 1 },
      { name: "diag, by column − row", bits: diag, length: 2 * size - 1, own: col - row + size - 1 },
      { name: "anti, by column + row", bits: anti, length: 2 * size - 1, own: col + row - 2 },
    ];
  }
  if (keeps === "masks") {
    const inRow = `in row ${Math.min(queens.length + 1, size)}`;
    return Object.entries({ cols, diag, anti, free }).map(([name, bits]) => ({ name: `${name} ${inRow}`, bits, length: size }));
  }
  return [];
}

// drawMemory puts bit 0 on the left, so that a mask's bits stand below their columns.
function drawMemory(state) {
  const rowHeight = 36, cellHeight = 17;
  const rows = memoryRows(state);
  const drawings = rows.map(({ name, bits, length, own }, i) => {
    const side = (width - margin - 2) / length;
    const box = (bit) => `x="${margin + bit * side}" y="16" width="${side}" height="${cellHeight}"`;
    const cells = Array.from({ length }, (_, bit) => {
      const value = (bits >> bit) & 1;
      return `<g class="${value ? "set" : "clear"}"><rect ${box(bit)}/><text x="${margin + (bit + 0.5) * side}" y="${16 + cellHeight / 2}">${value}</text></g>`;
    });
    const outline = own >= 0 ? `<rect class="own" ${box(own)}/>` : "";
    return `<g class="${name.slice(0, 4)}" font-size="13" transform="translate(0 ${i * rowHeight})">` +
      `<text class="name" x="${margin}" y="8">${name}</text>${cells.join("")}${outline}</g>`;
  });
  const spoken = rows.map(({ name, bits, length }) => `${name}: ${[...bits.toString(2).padStart(length, "0")].reverse().join(" ")}`);
  byId("memory").setAttribute("viewBox", `0 0 ${width} ${rows.length * rowHeight + 2}`);
  byId("memory").setAttribute("aria-label", spoken.join("; "));
  byId("memory").innerHTML = drawings.join("");
}

function show(wanted) {
  const last = states.length - 1;
  position = Math.max(0, Math.min(wanted, last));
  const state = states[position];
  byId("board").innerHTML = boardDrawing(state);
  drawMemory(state);
  byId("sentence").textContent = sentence(state) + (position === last ? " The search is over." : "");
  byId("tally").textContent = `Step ${position} of ${last}. Squares tried: ${state.tried}. Solutions: ${state.solutions}.`;
  byId("position").value = position;
  if (position === last) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => show(position + 1), Number(byId("speed").value)) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up.
  byId("sentence").setAttribute("aria-live", playing ? "off" : "polite");
}

function jump(wanted) {
  setPlaying(false);
  show(wanted);
}

function load() {
  size = Number(byId("size").value);
  const recording = recordings[byId("follow").selectedIndex];
  keeps = recording.memory;
  states = decode(recording.steps[size]);
  for (const note of document.querySelectorAll("[data-keeps]")) note.hidden = note.dataset.keeps !== keeps;
  byId("position").max = states.length - 1;
  jump(0);
}

const actions = {
  reset: () => jump(0),
  back: () => jump(position - 1),
  step: () => jump(position + 1),
  solution() {
    const next = states.findIndex((state, i) => i > position && state.kind === "s");
    jump(next < 0 ? states.length : next);
  },
  play() {
    if (position === states.length - 1) show(0);
    setPlaying(!timer);
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("size").addEventListener("change", load);
byId("follow").addEventListener("change", load);
byId("speed").addEventListener("change", () => setPlaying(Boolean(timer)));
byId("position").addEventListener("input", (event) => jump(Number(event.target.value)));
byId("stepper").addEventListener("keydown", (event) => {
  const action = actions[{ ArrowRight: "step", ArrowLeft: "back", Home: "reset", " ": "play", s: "solution", S: "solution" }[event.key]];
  // Menus and the slider have their own keys, and Space presses a button.
  const taken = event.target.matches(event.key === " " ? "select, input, button" : "select, input");
  if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
load();
