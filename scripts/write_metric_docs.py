"""Write docs/metrics.md from the metrics' definitions: python scripts/write_metric_docs.py"""
# ruff: noqa: E501  (the text of the page is wrapped as the other pages are)

from pathlib import Path

from metrix.java.decoding import LARGEST_FILE
from metrix.java.depth import DEEPEST, DEEPEST_CLASS, MOST_ANCESTORS
from metrix.java.linking.jdk import jdk_index
from metrix.metrics.catalog import CLASS_METRICS, METHOD_METRICS, PROJECT_METRICS, Metric

PAGE = Path(__file__).parents[1] / "docs" / "metrics.md"


def table(metrics: dict[str, Metric]) -> str:
    """Return a Markdown table of definitions."""
    rows = [("Key", "Suite", "Name", "What it counts"), ("---",) * 4]
    rows += [(f"`{m.key}`", m.suite, m.title, m.doc.replace("|", r"\|")) for m in metrics.values()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def page() -> str:
    """Return the whole page."""
    return f"""\
<!-- Written by scripts/write_metric_docs.py. Edit that, or the docstrings in metrix/metrics/definitions. -->
# Metrics

```sh
metrix metrics fixtures/shop
metrix metrics fixtures/shop --level method --format csv
metrix metrics fixtures/shop --level package --format json
```

The table shows the columns that fit a terminal. CSV and JSON have every metric, as does the
[Python API](python-api.md). `metrix explain wmc` prints one definition.
[Metric accuracy](metric-accuracy.md) compares the numbers with the compiler's.

In JSON the rows are under `classes`, `methods`, `packages` or `project`, each with its numbers under
`metrics`. For a subfolder of a repository, the whole repository is linked and only the subfolder is shown.

## What a row is

- Each named class, interface, enum, record and annotation type has a row, whether top-level or a member:
  `shop.cart.Cart.Line`. Two modules may declare one name, so a row is identified by path and name.
- A compact source file is a class named after the file.
- A member type's code does not count towards its outer type.
- Lambdas, anonymous classes and local classes count in the method that holds them. Their methods and
  fields are not counted as methods or fields.
- "Methods" are the methods and constructors written in the source. Nothing implicit counts.
- A *scanned* type is one that has a row. A *library* type is neither scanned nor in the JDK.
- A ratio with an empty denominator is 0.

## Code outside methods

`scan`, `explain` and `check` treat each body outside methods as a unit, which has a name and the metrics of a method.
Units do not count in `nom`, and `metrix metrics` does not list them.

| Code | Name |
|---|---|
| An initialiser block | `static {{}}` or `{{}}` |
| A whole field or enum constant that has a lambda or a `switch` outside its class bodies | `handlers`, `PLUS` |
| Otherwise, each member of its anonymous classes or of its constant body, by these same rules | `ONE.f(int)`, `map.{{}}`, `ONE.listener.run()` |
| A named class in such a body | `ONE.Helper` |

Units of one name are numbered from the second on: `static {{}} #2`. A field's outermost lambda or inner method opens no
level of nesting in its unit, so turning it into a method changes no number.

## Class level

{table(CLASS_METRICS)}

## Method level

{table(METHOD_METRICS)}

## Package and project level

{table(PROJECT_METRICS)}

These rows also have the sum of `loc`, and the mean of each class metric that the attributes weigh.

The attributes are a trend. Name the base release with `--since`, as in
`metrix metrics --level project --since v1.0`. Unchanged code scores about 1, or −0.99 for understandability,
and higher is better. A property that is 0 in the base adds nothing, so a new package scores 0.
Without `--since` the code is its own base, and the attributes say nothing.

## How the source is read

metrix reads Java 1.3 to 25 with tree-sitter and needs no build.
The few valid constructs that tree-sitter-java 0.23.5 rejects are disguised for it and measured as written.

Names resolve by Java's rules of scope. Receivers are typed through locals, `var`, fields, casts, chained calls,
generics and lambda parameters. The JDK is known from a bundled index of the signatures in
OpenJDK {jdk_index().version}, which `python scripts/index_jdk.py JAVA_HOME` writes.
Where two modules declare one name, a file means the one that is nearer in the folder tree.

Of a library only the names are known, so a chain of calls is not followed past a library's method.

Calls resolve through what Lombok adds: accessors, `with` methods, builders, constructors and the `log` field. None of
it counts as a method or a field, and a use of a builder is a use of its class. Of the project's `lombok.config` files
metrix reads `accessors.fluent`, `accessors.prefix`, `getter.noIsPrefix` and `log.fieldName`, but follows no `import`.
Chained setters resolve without a setting. What other annotation processors add is not seen.

A file is left out as generated when all its top-level types have `@Generated`, or when a comment above its last
`package` or `import` statement says that the file itself is generated, and either warns against editing it or names a
generator: protoc, JavaCC, ANTLR, Thrift, Avro, JAXB, JFlex and others. `include` in `metrix.toml` brings such a file back.

A file that does not parse has no rows. It is listed under `problems` with its line, and the rest goes on.
An inheritance cycle is listed too, and its classes keep their rows.

| Limit | Beyond it, the file is listed as a problem |
|---|---|
| File size | {LARGEST_FILE >> 20} MiB |
| Nesting of code, such as the terms of one sum | at least {DEEPEST:,} levels |
| Nesting of classes, or of type arguments | {DEEPEST_CLASS:,} levels |
| Ancestors of one class | {MOST_ANCESTORS} |
"""


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
