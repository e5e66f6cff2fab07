// The class table: search, filter, sort, and each class's details.

const SHOWN_METHODS = 5;
const classTable = byId("class-table");
const sortClasses = sorter(classTable, "sort", "-risk");
const fillClasses = pager(classTable, "rows", 20, classRow);
let foundMethods = new Map();

// Stack traces, Javadoc and method references each have their own way to join a class and its method.
const searchWords = (query) => (
  query.toLowerCase().replace(/#|::|\$(?=\p{L})/gu, ".").replace(/,\s+/g, ",").replace(/\(\)/g, "(").split(/\s+/).filter(Boolean)
);

// Return null if the class does not match, and otherwise those of its methods that do.
function search(entry, words) {
  entry.searched ??= searchWords(`${entry.fullName} ${entry.path} ${entry.owners}`).join(" ");
  const missing = words.filter((word) => !entry.searched.includes(word));
  const methods = entry.methods.filter((method) => {
    method.searched ??= searchWords(method.name).join("");
    const [name] = method.searched.split("(");
    if (!missing.length) return words.includes(name) && !entry.name.endsWith(method.name.split("(")[0]);
    return missing.every((word) => {
      const own = word.includes("(") ? method.searched : name; // parameters count only when asked for
      return own.includes(word) || (word.includes(".") && `${searchWords(entry.fullName)}.${own}`.includes(word));
    });
  });
  return missing.length && !methods.length ? null : methods;
}

function showClasses() {
  const query = state.get("q") ?? "";
  const list = lists.get(state.get("list"));
  const words = searchWords(query);
  if (byId("search").value !== query) byId("search").value = query;
  byId("list").value = list ? state.get("list") : "";
  foundMethods = new Map();
  for (const entry of list ?? classes) {
    const methods = words.length ? search(entry, words) : [];
    if (methods) foundMethods.set(entry, methods);
  }
  const found = classes.filter((entry) => foundMethods.has(entry));
  fillClasses(sortClasses(found), "classes");
  const choice = [list && byId("list").selectedOptions[0].text, words.length && `matching “${query.trim()}”`].filter(Boolean);
  byId("class-status").textContent = choice.length
    ? `${whole(found.length)} of ${counted(classes.length, "class", "classes")} (${choice.join(", ")})`
    : counted(classes.length, "class", "classes");
}

function classRow(entry) {
  const points = Math.round(entry.move * 100);
  const move = lists.get("new")?.has(entry) ? "new" : points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "";
  const compared = classTable.querySelector("[data-sort=move]") ? [move] : [];
  const cells = [riskBadge(entry), ...compared, amount(entry.fixes), whole(entry.lines), whole(entry.complexity)];
  const methods = foundMethods.get(entry);
  const found = methods.slice(0, SHOWN_METHODS).map((method) => methodLink(entry, method));
  if (methods.length > found.length) found.push(`and ${methods.length - found.length} more`);
  const place = entry.id === entry.fullName ? entry.package : entry.path;
  return openingRow(entry, "open", {
    below: [secondLine(breakable(place)), found.length ? secondLine(joined(found, ", ")) : []],
    cells,
    details: () => [
      element("tr", { className: "detail" }, element("td", { colSpan: cells.length + 1 }, classDetails(entry, methods))),
    ],
  });
}

// Return all that is known of a class, for the table and for the map.
function classDetails(entry, found = []) {
  const part = (title, items) => (items.length ? [element("h3", {}, title), bullets(items)] : []);
  const methodItem = (method) => [
    methodLink(entry, method), " ", quiet(linesOf(method), `, ${amount(method.fixes)} expected fixes`),
  ];
  const fixItem = ([commit, date, subject]) => [
    element("code", {}, forgeLink(commit.slice(0, 8), "commit", { commit })), " ", quiet(date), " ", breakable(subject),
  ];
  const ofAll = entry.methods.length > SHOWN_METHODS ? `, ${SHOWN_METHODS} of ${whole(entry.methods.length)}` : "";
  return element(
    "div",
    { className: "class-details" },
    element("p", {}, sourceLink(breakable(entry.path), entry, entry), " ", quiet(linesOf(entry))),
    entry.owners ? element("p", {}, quiet("Owned by "), entry.owners) : [],
    entry.coverage === null ? [] : element("p", {}, quiet("Lines that tests run: "), percent(entry.coverage)),
    part("Why", entry.reasons),
    part("Next steps", entry.steps.map((step) => [breakable(step.message), data.forge && !entry.isUncommitted ? [" ", sourceLink("View", entry, step)] : []])),
    part("Methods that match", found.map(methodItem)),
    part(`Riskiest methods${ofAll}`, entry.methods.slice(0, SHOWN_METHODS).map(methodItem)),
    part("Latest fixes", entry.pastFixes.map(fixItem)),
  );
}

watch(["q", "list", "sort", "rows"], showClasses);
watch(["q", "list", "sort", "rows", "open"], () => openRows(classTable, (entry) => state.getAll("open").includes(entry.id)));
byId("search").addEventListener("input", ({ target }) => go("classes", { q: target.value, rows: null }, "q"));
byId("list").addEventListener("change", ({ target }) => go("classes", { list: target.value, rows: null }));
