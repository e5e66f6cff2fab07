"""Read from a class file which types it names (JVMS chapter 4). Shares no code with metrix."""

import re
import struct
from io import BytesIO

UTF8, CLASS, NAME_AND_TYPE, METHOD_TYPE = 1, 7, 12, 16
MEMBER_REFERENCES = (9, 10, 11)
LAYOUTS = {3: "I", 4: "I", 5: "Q", 6: "Q", 15: "BH"} | dict.fromkeys((7, 8, 16, 19, 20), "H")
SYNTHETIC, INTERFACE, STATIC = 0x1000, 0x200, 0x8

TABLESWITCH, LOOKUPSWITCH, WIDE, IINC, LDC = 170, 171, 196, 132, 18
NAMES_A_CLASS = (19, 187, 189, 192, 193, 197)
OPERAND_BYTES = (
    dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1)
    | dict.fromkeys((17, 19, 20, 132, *range(153, 169), *range(178, 185)), 2)
    | dict.fromkeys((187, 189, 192, 193, 198, 199), 2)
    | {197: 3}
    | dict.fromkeys((185, 186, 200, 201), 4)
)


class Bytes(BytesIO):
    def take(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(f">{layout}", self.read(struct.calcsize(f">{layout}")))

    def short(self) -> int:
        return self.take("H")[0]

    def table(self, layout: str) -> list[tuple[int, ...]]:
        return [self.take(layout) for _ in range(self.short())]


class ClassFile:
    """Names are binary names, such as java/util/Map$Entry."""

    def __init__(self, content: bytes) -> None:
        data = Bytes(content[8:])
        self._pool = _constant_pool(data)
        self.flags, this, superclass = data.take("HHH")
        self.name = self._class(this)
        self.superclass = self._class(superclass) if superclass else None
        self.holder: str | None = None
        """For a local or anonymous class, the class whose code declares it."""
        self.outer: str | None = None
        """For an inner member class, the class whose instance the compiler passes to it."""
        self.used = {self._class(at) for (at,) in data.table("H")} | {self.superclass or self.name}
        """Types in its declarations, its instructions and the owners of the members it uses."""
        self.in_called_signatures: set[str] = set()
        self._bookkeeping: set[str] = set()
        constructors = []
        for _ in ("fields", "methods"):
            for _ in range(data.short()):
                flags, name, descriptor = data.take("HHH")
                if self._pool[name][1] == "<init>":
                    constructors.append(self._pool[descriptor][1])
                elif not flags & SYNTHETIC:
                    self._signature(descriptor)
                self._attributes(data)
        self._attributes(data)
        for descriptor in constructors:
            self.used |= _types_in(descriptor.removeprefix(f"(L{self.outer};"))
        self._references()

    def _class(self, at: int) -> str:
        name: str = self._pool[self._pool[at][1]][1]
        return name.lstrip("[")[1:-1] if name.startswith("[") else name

    def _signature(self, at: int) -> None:
        self.used |= _types_in(self._pool[at][1])

    def _references(self) -> None:
        for at, (tag, *values) in self._pool.items():
            if tag in MEMBER_REFERENCES:
                self.used.add(self._class(values[0]))
            elif tag in (NAME_AND_TYPE, METHOD_TYPE):
                self.in_called_signatures |= _types_in(self._pool[values[-1]][1])
            elif tag == CLASS and self._class(at) not in self._bookkeeping:
                self.used.add(self._class(at))  # also all that is left of an inlined constant

    def _attributes(self, data: Bytes) -> None:
        for _ in range(data.short()):
            name, size = data.take("HI")
            self._attribute(self._pool[name][1], Bytes(data.read(size)))

    def _attribute(self, name: str, data: Bytes) -> None:
        if name == "Code":
            self._instructions(data.read(data.take("HHI")[2]))
            self.used |= {self._class(row[3]) for row in data.table("HHHH") if row[3]}
            self._attributes(data)
        elif name == "Signature":
            self._signature(data.short())
        elif name in ("LocalVariableTable", "LocalVariableTypeTable"):
            for _, _, variable, descriptor, _ in data.table("HHHHH"):
                if not self._pool[variable][1].startswith("this"):
                    self._signature(descriptor)
        elif name in ("Exceptions", "PermittedSubclasses"):
            self.used |= {self._class(at) for (at,) in data.table("H")}
        elif name in ("RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"):
            for _ in range(data.short()):
                self._annotation(data)
        elif name == "EnclosingMethod":
            self.holder = self._class(data.short())
        elif name in ("NestHost", "NestMembers"):
            rows = data.table("H") if name == "NestMembers" else [data.take("H")]
            self._bookkeeping |= {self._class(at) for (at,) in rows}
        elif name == "InnerClasses":
            for inner, outer, _, flags in data.table("HHHH"):
                self._bookkeeping |= {self._class(at) for at in (inner, outer) if at}
                if outer and self._class(inner) == self.name and not flags & STATIC:
                    self.outer = self._class(outer)

    def _annotation(self, data: Bytes) -> None:
        self._signature(data.short())
        for _ in range(data.short()):
            data.short()
            self._element(data)

    def _element(self, data: Bytes) -> None:
        tag = data.read(1)
        if tag == b"@":
            self._annotation(data)
        elif tag == b"[":
            for _ in range(data.short()):
                self._element(data)
        elif tag in b"ec":
            self._signature(data.take("HH" if tag == b"e" else "H")[0])
        else:
            data.short()

    def _instructions(self, code: bytes) -> None:
        at = 0
        while at < len(code):
            opcode = code[at]
            at += 1
            if opcode == LDC or opcode in NAMES_A_CLASS:
                entry = int.from_bytes(code[at : at + (1 if opcode == LDC else 2)])
                if self._pool[entry][0] == CLASS:
                    self.used.add(self._class(entry))
            if opcode in (TABLESWITCH, LOOKUPSWITCH):
                at += -at % 4
                _, first, second = struct.unpack_from(">iii", code + bytes(4), at)
                at += 12 + 4 * (second - first + 1) if opcode == TABLESWITCH else 8 + 8 * first
            elif opcode == WIDE:
                at += 5 if code[at] == IINC else 3
            else:
                at += OPERAND_BYTES.get(opcode, 0)


def _constant_pool(data: Bytes) -> dict[int, tuple]:
    pool: dict[int, tuple] = {}
    at, count = 1, data.short()
    while at < count:
        (tag,) = data.take("B")
        if tag == UTF8:
            pool[at] = (tag, data.read(data.short()).decode(errors="replace"))
        else:
            pool[at] = (tag, *data.take(LAYOUTS.get(tag, "HH")))
        at += 2 if LAYOUTS.get(tag) == "Q" else 1
    return pool


def _types_in(signature: str) -> set[str]:
    return set(re.findall(r"L([\w$]+/[\w$/]+)[;<]", signature))
