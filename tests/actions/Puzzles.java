import java.io.*;
import java.util.*;
import java.util.function.*;

// Each class holds a trap for Extract Method. The comments `from` and `to` mark a run of lines, and
// say what it takes and gives back, or that it must be refused.

class TwoResults {
    static Object run(int a, int b) {
        int low = 0;
        int high = 0;
        if (a < b) { // from: refused
            low = a;
            high = b;
        } // to
        if (low > 1) { // from: low, high -> high
            high += low;
        } // to
        return high;
    }
}

class DefiniteAssignment {
    static Object run(int a, int b) {
        int x;
        final int y;
        if (a > 0) { // from: a, b -> x
            x = b;
        } else {
            x = -b;
        } // to
        if (b > 0) { // from: b -> y
            y = 1;
        } else {
            y = 2;
        } // to
        int z;
        if (a > 2 && (z = a * b) > 3) {
            x += z > 8 ? z : 1;
        }
        IntSupplier later = () -> y;
        return x + later.getAsInt();
    }
}

class CarriedRound {
    static Object run(int a, int b) {
        List<Integer> seen = new ArrayList<>();
        int previous = 0;
        for (int i = 0; i < 6; i++) {
            if (previous < a) { // from: a, seen, previous, i -> previous
                seen.add(previous);
                previous += i;
            } // to
            if (i == b) { // from: b, i -> i
                i++;
            } // to
        }
        int scratch = 0;
        do {
            scratch = b > 1 ? 1 : 2; // from: b, seen ->
            seen.add(scratch); // to
        } while (seen.size() < 3);
        return seen;
    }
}

class Jumps {
    static Object run(int a, int b) {
        StringBuilder log = new StringBuilder();
        outer:
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) { // from: refused
                if (j == a) {
                    continue outer;
                }
                if (i == b) {
                    break outer;
                }
                log.append(j);
            } // to
            if (i == a) { // from: refused
                break;
            } // to
            if (i == 1) { // from: log, i -> ends early
                continue;
            }
            log.append(i); // to
        }
        if (a == b) { // from: refused
            return "same";
        } // to
        if (a > 3) { // from: a, log -> returns
            return log;
        } else {
            return log.length();
        } // to
    }
}

class NeverCompletes {
    static Object run(int a, int b) {
        if (a > 0) {
            while (true) { // from: a, b -> returns
                if (a++ > b) {
                    return a;
                }
            } // to
        }
        if (b > 0) { // from: refused
            throw new IllegalStateException();
        } else {
            throw new IllegalArgumentException();
        } // to
    }
}

class Handlers {
    static int risky(int n) throws IOException {
        if (n == 2) {
            throw new IOException();
        }
        return n;
    }

    static Object run(int a, int b) throws IOException {
        int step = 0;
        int sum = 0;
        try {
            if (a > 0) { // from: refused
                step = 1;
                risky(b);
            } // to
            if (b > 0) { // from: a, b, sum -> sum
                sum = risky(a);
            } // to
            risky(sum + 1);
        } catch (final IllegalStateException | IOException failure) {
            return step;
        }
        try {
            for (int i = 0; i < 3; i++) {
                try {
                    step = i == a ? 7 : risky(b);
                    if (step > 3) {
                        break;
                    }
                } finally {
                    sum += step > 2 ? step : 1;
                }
                sum = 0;
            }
        } catch (Exception failure) {
            if (a > 1) { // from: refused
                throw failure;
            } // to
        }
        return sum;
    }
}

class Patterns {
    static String text = "field";

    static Object run(int a, int b) {
        Object value = a > 0 ? "word" : b;
        int size = 0;
        if (value instanceof String text && text.length() > b) {
            size += b > 0 ? text.length() : 0; // from: b, size, text -> size // to
        }
        size += a > 1 ? text.length() : 0; // from: a, size -> size // to
        if (!(value instanceof Integer number)) { // from: refused
            throw new IllegalArgumentException();
        } // to
        return number > 1 ? size : number; // from: size, number -> returns // to
    }
}

class Captures {
    static Object run(int a, int b) {
        List<Integer> out = new ArrayList<>();
        List.of(1, 2, 3).forEach(n -> {
            int twice = n * 2;
            if (twice > a) { // from: a, out, twice ->
                out.add(twice);
            } // to
            if (n == b) {
                return;
            }
            out.add(n);
        });
        IntUnaryOperator sign = n -> {
            if (n > a) { // from: refused
                return 1;
            }
            return -1; // to
        };
        IntSupplier inner = new IntSupplier() { // from: b -> inner
            int a = 4;

            public int getAsInt() {
                return a > b ? a : b;
            }
        }; // to
        return out + " " + sign.applyAsInt(b) + inner.getAsInt();
    }
}

class Constructors {
    static final int LIMIT;
    static final List<Integer> TABLE = new ArrayList<>();
    static final IntUnaryOperator CLAMP = n -> {
        if (n > 2) {
            if (n > 4) { // from: n ->
                TABLE.add(n);
            } // to
        }
        return n;
    };
    final int size;
    int spare;

    static {
        if (TABLE.isEmpty()) { // from: refused
            LIMIT = 3;
        } else {
            LIMIT = 4;
        } // to
        for (int i = 0; i < LIMIT; i++) { // from: ->
            TABLE.add(i);
        } // to
    }

    Constructors(int a) {
        this(a > 0 ? a : 0, 1); // from: refused // to
    }

    Constructors(int a, int b) {
        this.size = a > b ? a : b; // from: refused // to
        spare = a > LIMIT ? size : b; // from: a, b -> // to
    }

    record Range(int low, int high) {
        Range {
            if (low > high) { // from: refused
                low = high;
            } // to
            if (high > 4) { // from: high ->
                throw new IllegalArgumentException();
            } // to
        }
    }

    static Object run(int a, int b) {
        return new Constructors(a).spare + " " + new Range(a, b) + CLAMP.applyAsInt(b) + TABLE;
    }
}

class LocalTypes {
    static Object run(int a, int b) {
        final int one = 1;
        class Box { // from: refused
            int value = a > 0 ? a : 0;
        } // to
        Box box = new Box();
        box.value += b > 0 ? b : 0; // from: refused // to
        var counter = new Object() {
            int count;
        };
        counter.count += a > b ? 1 : 2; // from: refused // to
        switch (b) { // from: refused
            case one:
                TimeKeeper.ticks++;
        } // to
        return box.value + counter.count;
    }

    static class TimeKeeper {
        static int ticks;
    }
}

class InferredTypes {
    static <T> T either(T one, T other) {
        return one;
    }

    static int sum(int one, long other) {
        return one;
    }

    static Object run(int a, int b) {
        StringBuilder out = new StringBuilder();
        var chosen = a > 0 ? Integer.valueOf(a) : "a";
        out.append(b > 0 ? chosen : b); // from: refused // to
        var again = chosen;
        out.append(b > 1 ? again : b); // from: refused // to
        var cast = (CharSequence & Comparable<String>) "c";
        out.append(b > 2 ? cast : b); // from: refused // to
        var picked = either(a, "p");
        out.append(b > 3 ? picked : b); // from: refused // to
        var fetched = new InferredTypes().either(a, "f");
        out.append(b > 3 ? fetched : b); // from: refused // to
        var switched = switch (a) { case 1 -> 1; default -> "s"; };
        out.append(b > 4 ? switched : b); // from: refused // to
        for (var each : java.util.List.of(a, 2.5)) {
            out.append(b > 5 ? each : b); // from: refused // to
        }
        java.util.List.of(a, "l").forEach(each -> {
            out.append(b > 6 ? each : b); // from: refused // to
        });
        var given = b > 0 ? a : "g"; // from: refused // to
        var alike = a > 0 ? a + 1 : -b;
        var list = java.util.List.of(a, 2, b);
        var plain = String.format("%d", sum(a, 2L));
        out.append(b > 0 ? alike + plain + list : 0); // from: b, out, alike, list, plain -> // to
        return out.append(given).toString();
    }
}

class Switches {
    enum Mode { a, other }

    static Object run(int a, int b) {
        int total = 0;
        switch (a) {
            case 0:
                int shared = b > 0 ? 1 : 2; // from: refused
                total += shared; // to
            case 1:
                shared = 5;
                total += b > 1 ? shared : 0; // from: b, total, shared -> total // to
                if (b == 3) { // from: refused
                    break;
                } // to
            default:
                total++;
        }
        switch (Mode.values()[b & 1]) { // from: b, total -> total
            case a -> total *= 2;
            default -> total--;
        } // to
        return total + switch (b) {
            case 1 -> {
                int local = 0;
                for (int i = 0; i < a; i++) { // from: a, local -> local
                    local += i;
                } // to
                if (local > 2) { // from: refused
                    yield 1;
                } // to
                yield local;
            }
            default -> 0;
        };
    }
}

class Recursion {
    static <T extends Comparable<T>> void sort(List<T> items, int from, int... unused) {
        if (from < items.size()) {
            if (items.get(from).compareTo(items.get(0)) < 0) { // from: items, from ->
                Collections.swap(items, 0, from);
            }
            sort(items, from + 1); // to
        }
        if (from > 0) { // from: items, from -> ends early
            return;
        }
        Collections.reverse(items); // to
    }

    static Object run(int a, int b) {
        List<Integer> items = Arrays.asList(a, b, 1);
        /* A comment that ends
           here. */ if (a > 0) { // from: refused
            sort(items, 0);
        } // to
        return items;
    }
}

class Tangled {
    static Object run(int a, int b) {
        int[][] grid = {{a, b}, {b, 3}, {1, a}};
        List<String> notes = new ArrayList<>();
        int score = 0;
        for (int[] row : grid) {
            if (row[0] > 0) {
                for (int cell : row) {
                    if (cell % 2 == 0 && cell > a) {
                        score += cell;
                    } else if (cell < 0) {
                        score -= cell < -1 ? 2 : 1;
                    }
                }
            } else {
                for (int cell : row) {
                    if (cell == b || cell == 1) {
                        notes.add(cell > 1 ? "high" : "low");
                    }
                }
            }
        }
        return score + " " + notes;
    }
}
