// Spell out the rows that page_data.py packs.

const data = JSON.parse(document.getElementById("data").textContent);
const text = (at) => data.texts[at];
const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);

function unitOf([name, start, length, lines, millionths, marks = [], changes = [], deletions = []]) {
  return { name: text(name), start, end: start + length, lines, fixes: millionths / 1e6, marks, changes, deletions };
}

const classes = data.classes.map((row) => {
  const [name, pack, module, folder, file, encodedFolder, encodedFile, owners, band, ...rest] = row;
  const [start, end, risk, before, fixes, lines, complexity, reasons, methods, pastFixes, coverage, steps] = rest;
  return {
    name, start, end, risk, before, fixes, lines, complexity, coverage,
    fullName: text(pack) ? `${text(pack)}.${name}` : name,
    package: text(pack),
    module: text(module),
    path: text(folder) + text(file),
    encodedPath: text(encodedFolder) + text(encodedFile),
    owners: text(owners),
    band: text(band),
    move: before === null ? 0 : risk - before,
    reasons: reasons.map(text),
    methods: methods.map(unitOf),
    pastFixes: pastFixes.map((at) => data.fixes[at]),
    steps: steps.map(([message, first, last]) => ({ message, start: first, end: last })),
  };
});

for (const at of data.uncommitted) classes[at].isUncommitted = true;

// An address names a class by its full name, and by its path too where that is not enough.
for (const namesakes of Map.groupBy(classes, (entry) => entry.fullName).values()) {
  for (const entry of namesakes) entry.id = namesakes.length > 1 ? `${entry.fullName}@${entry.path}` : entry.fullName;
}

const lists = new Map(
  Object.entries(data.lists).map(([key, members]) => [key, new Set(members.map((at) => classes[at]))]),
);

const stops = data.plan.stops.map(([owner, ...unit]) => Object.assign(unitOf(unit), { owner: classes[owner] }));
