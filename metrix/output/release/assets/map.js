// The map: modules, packages and classes as tiles, and as a table beside them.

const NOWHERE = { module: null, package: null, class: null, skip: null };
const PLURALS = { module: "modules", package: "packages", class: "classes" };
const mapTable = byId("map-table");
const sortPlaces = sorter(mapTable, "map-sort", "-fixes");
const fillPlaces = pager(mapTable, "map-rows", 10, placeRow);

// A place is a node of the tree. `address` holds the keys that lead to it.
function placeOf(parts, properties) {
  const [lines, fixes] = [sum(parts, "lines"), sum(parts, "fixes")];
  return { lines, fixes, density: (1000 * fixes) / (lines || 1), ...properties };
}

function addChildren(parent, entries, [kind, ...deeper]) {
  const keyOf = { module: (entry) => entry.module, package: (entry) => entry.package || "(no package)", class: (entry) => entry.id };
  const groups = Map.groupBy(entries, keyOf[kind]);
  const shorten = kind === "package" ? packageShortener([...groups.keys()]) : (name) => name;
  parent.children = [...groups].map(([key, members]) => {
    const entry = kind === "class" ? members[0] : null;
    const [name, fullName] = entry ? [entry.name, entry.fullName] : [shorten(key), key];
    const child = placeOf(members, { kind, name, fullName, entry, parent, address: { ...parent.address, [kind]: key } });
    return entry ? child : addChildren(child, members, deeper);
  }).sort((a, b) => b.lines - a.lines);
  return parent;
}

// Drop what the names of most packages start with, such as "org.apache.kafka.".
function packageShortener(names) {
  const prefixesOf = (name) => [...name.matchAll(/\./g)].map((dot) => name.slice(0, dot.index + 1));
  const sharers = Map.groupBy(names.flatMap((name) => prefixesOf(`${name}.`)), (prefix) => prefix);
  const isCommon = (prefix) => sharers.get(prefix).length > 0.8 * names.length;
  return (name) => name.slice(prefixesOf(name).findLast(isCommon)?.length ?? 0);
}

// Return the place that holds all but the `count` largest children of `node`.
function smallerThan(node, count) {
  const parent = node.isRest ? node.parent : node;
  const children = node.children.slice(count);
  if (children.length === 1) return children[0];
  const name = `${whole(children.length)} smaller ${PLURALS[children[0].kind]}`;
  const address = { ...parent.address, skip: parent.children.length - children.length };
  return placeOf(children, { name, fullName: name, isRest: true, children, parent, address });
}

const mapped = classes.filter((entry) => entry.lines > 0);
const hasModules = new Set(mapped.map((entry) => entry.module)).size > 1;
const tree = addChildren(
  placeOf(mapped, { name: "All code", fullName: "All code", address: NOWHERE }),
  mapped,
  [...(hasModules ? ["module"] : []), "package", "class"],
);
const heatSteps = [0.5, 1, 1.5, 2.5].map((factor) => Number((factor * tree.density).toPrecision(2)));
const heatOf = (node) => `heat-${heatSteps.filter((step) => step && node.density >= step).length}`;
const figuresOf = (node) => (
  `${amount(node.fixes)} fixes expected in ${counted(node.lines, "line")}, ${amount(node.density)} per 1,000`
);

// Follow the address as far as it leads.
function currentPlace() {
  const isNamed = (child) => child.address[child.kind] === state.get(child.kind);
  let place = tree;
  while (place.children?.some(isNamed)) place = place.children.find(isNamed);
  const skip = Math.trunc(Number(state.get("skip")));
  return skip > 0 && skip < place.children?.length ? smallerThan(place, skip) : place;
}

function zoomTo(place) {
  go("map", { ...place.address, "map-rows": null });
  byId("map-place").focus();
}

// Lengths are shares of the map's width, so that it keeps its shape on paper.
function tileButton({ node, box, size, isFrame, isShrunk }, mapWidth) {
  const label = size ? [element("b", {}, withBreaks(labelWords(node.name)))] : [];
  const figure = [`${amount(node.fixes)} fixes`, amount(node.fixes)].find((each) => size && hasRoomBelow(node.name, each, size, box));
  if (figure && !isFrame) label.push(element("span", {}, figure));
  if (isShrunk) label.push(element("span", {}, `${counted(node.lines, "line")}, not drawn to scale`));
  const tell = () => byId("map-readout").replaceChildren(element("b", {}, node.fullName), `: ${figuresOf(node)}`);
  const tile = button(joined(label, " "), () => zoomTo(node), {
    className: isFrame ? "frame" : `${heatOf(node)} ${node.isRest ? "rest" : ""}`,
    ariaLabel: `${node.name}: ${figuresOf(node)}`,
    ariaDescription: node.fullName === node.name ? null : node.fullName,
    tabIndex: -1,
    onfocus: tell,
    onpointerenter: tell,
  });
  const lengths = { left: box.x, top: box.y, width: box.width, height: box.height, fontSize: size ?? 0 };
  for (const [name, length] of Object.entries(lengths)) tile.style[name] = `${(100 * length) / mapWidth}cqw`;
  return tile;
}

let drawnWidth = 0;

function showTiles() {
  const [map, place] = [byId("treemap"), currentPlace()];
  if (isPrinting || !place.children) return;
  const width = (drawnWidth = map.clientWidth) || 1;
  const height = width < 480 ? 440 : 540;
  const tiles = treemap(place, { x: 0, y: 0, width, height }, (node) => (count) => smallerThan(node, count));
  map.style.aspectRatio = `${width} / ${height}`;
  map.style.setProperty("--padding", `${(100 * PADDING) / width}cqw`);
  map.replaceChildren(...tiles.map((tile) => tileButton(tile, width)));
  if (tiles.length) map.firstChild.tabIndex = 0;
  byId("map-readout").replaceChildren(quiet("Point at a tile, or reach it with the arrow keys, for its figures."));
}

function showPlace() {
  const place = currentPlace();
  const trail = [];
  for (let above = place.parent; above; above = above.parent) trail.unshift(above);
  byId("map-path").replaceChildren(...trail.map((node) => button(breakable(node.name), () => zoomTo(node))));
  byId("map-up").hidden = !place.parent;
  byId("map-place").replaceChildren(
    element("b", {}, breakable(place.entry ? place.name : place.fullName)),
    " ",
    ...(place.entry ? [riskBadge(place.entry), " "] : []),
    quiet(figuresOf(place)),
  );
  byId("map-view").hidden = Boolean(place.entry);
  byId("map-class").hidden = !place.entry;
  byId("map-class").replaceChildren(place.entry ? classDetails(place.entry) : "");
  showTiles();
}

const shortPackage = packageShortener([...new Set(mapped.map((entry) => entry.package))]);

// Above the modules the table lists packages, so that the riskiest one shows from the top.
function showPlaces() {
  const places = (currentPlace().children ?? []).flatMap((node) => (node.kind === "module" ? node.children : [node]));
  const kind = places[0]?.kind ?? "package";
  const rows = places.map((node) => ({ ...node, name: node.entry ? node.name : shortPackage(node.fullName) }));
  mapTable.querySelector("[data-sort=name]").textContent = kind === "class" ? "Class" : "Package";
  fillPlaces(sortPlaces(rows), PLURALS[kind]);
}

function placeRow(node) {
  const name = button(breakable(node.name), () => zoomTo(node), { className: "link", title: node.fullName });
  const isAmongModules = hasModules && !currentPlace().address.module;
  const density = element("span", { className: `shade ${heatOf(node)}` }, amount(node.density));
  const module = isAmongModules ? secondLine("in ", breakable(node.parent.name)) : [];
  return tableRow([name, module], [amount(node.fixes), density, whole(node.lines)]);
}

byId("map-legend").append(element("span", {}, [0, ...heatSteps].map((step, at) => (
  element("span", { className: `shade heat-${at}` }, at ? `${step}+` : `<${heatSteps[0]}`)
))));
byId("map-up").addEventListener("click", () => zoomTo(currentPlace().parent));
byId("map").addEventListener("keydown", (event) => {
  if (event.key === "Escape" && currentPlace().parent) zoomTo(currentPlace().parent);
});
// The map is one stop for the Tab key, and the arrow keys move within it.
byId("treemap").addEventListener("keydown", (event) => {
  const { previousSibling: before, nextSibling: after, parentNode: { firstChild, lastChild } } = event.target;
  const moves = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after, Home: firstChild, End: lastChild };
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const next = moves[event.key] ?? event.target;
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});
addEventListener("resize", () => byId("treemap").clientWidth !== drawnWidth && showTiles());
watch(Object.keys(NOWHERE), showPlace);
watch([...Object.keys(NOWHERE), "map-sort", "map-rows"], showPlaces);
