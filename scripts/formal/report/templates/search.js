// Finds the rows of INDEX that hold every word of the query. Matches in a name come first.
const SHOWN = 100;
const box = document.querySelector("nav input");
const pieces = (text) => text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^\p{L}\p{N}]+/u);
const rows = INDEX.map(([name, kind, module, text, doc, address]) => ({
  name, kind, module, text, doc, address,
  lower: name.toLowerCase(),
  pieces: pieces(name),
  body: `${text} ${doc}`.replace(/\s+/g, " ").toLowerCase(),
  source: (kind === "theorem" && SOURCES[module]?.toLowerCase()) || "",
}));

function score(row, word) {
  if (row.lower === word || row.lower.endsWith(`.${word}`)) return 8;
  // A name from another library, such as `Real.exp_pos`, is found without its namespace.
  if (/\.\p{L}/u.test(word) && row.lower.endsWith(word.slice(word.lastIndexOf(".")))) return 7;
  if (row.pieces.includes(word)) return 6;
  if (row.lower.includes(word)) return row.kind === "paper" ? 6 : 3;
  if (row.body.includes(word)) return row.kind === "paper" ? 2.5 : 1 + row.source.includes(word);
  return row.source.includes(word) ? 1.5 : -Infinity;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // a string becomes text, never markup
  return made;
}

function card(row) {
  const title = row.kind === "paper" ? row.name : element("code", row.name);
  const link = Object.assign(element("a", title), { href: row.address });
  const where = row.module ? `import ${row.module}` : row.kind;
  const place = Object.assign(element("span", where), { className: "place" });
  const made = element("article", element("header", element("h3", link), place));
  made.className = "entry";
  if (row.text) made.append(element("pre", row.text));
  // Formulas are typeset on the declaration's own page.
  const words = row.doc.split("$")[0].replace(/\*\*|`/g, "");
  if (words) made.append(element("p", row.doc.includes("$") ? `${words}…` : words));
  return made;
}

function search() {
  const query = box.value.trim().toLowerCase().replaceAll("<=", "≤").replaceAll(">=", "≥");
  const words = query.split(/\s+/).filter(Boolean);
  const total = (row) =>
    words.reduce((sum, word) => sum + score(row, word), 0) +
    (row.lower.endsWith(`.${words.join("_")}`) ? 8 : 0) +
    (words.length > 1 && row.body.includes(words.join(" ")) ? 2 * words.length : 0);
  const hits = rows
    .map((row) => [total(row), row])
    .filter(([points]) => points > 0)
    .sort((a, b) => b[0] - a[0] || a[1].name.length - b[1].name.length);
  const more = hits.length > SHOWN ? `, of which the first ${SHOWN} are shown` : "";
  document.getElementById("count").textContent = words.length
    ? `${hits.length} found${more}.`
    : "Type words from a name, a statement or a docstring in the box above.";
  document.getElementById("hits").replaceChildren(...hits.slice(0, SHOWN).map(([, row]) => card(row)));
}

// The address holds the query, so that going back to this page shows the same hits.
box.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  search();
});
addEventListener("pageshow", () => {
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  search();
});
box.focus();
