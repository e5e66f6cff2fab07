package depot;

import java.io.StringReader;
import java.util.List;
import java.util.function.IntSupplier;

/** Code whose bytecode is not where one would first look for it. */
class Oddities {
    static final boolean DEBUG = false;
    static int calls;

    static {
        calls = 1;
    }

    private Oddities() {
        super();
        return;
    }

    @interface Generated {}

    interface Named {
        int LIMIT = 3;

        String name();
    }

    enum Size {
        SMALL,
        LARGE {
            @Override
            int factor() {
                return 2;
            }
        };

        Size() {
            return;
        }

        int factor() {
            return 1;
        }
    }

    record Pair(int left, String... rest) {
        Pair {
            calls++;
        }
    }

    static class Terse { int used() { return 1; } int unused() { return 2; } }

    @Generated
    static class Made {
        int one() {
            return 1;
        }
    }

    @Generated
    static int made() {
        return 5;
    }

    static void price$tag() {
        try {
        } catch (RuntimeException e) {
            calls++;
        }
    }

    static void unreached(int n) {
        enum Local {
            ONE;

            Local() {
                return;
            }
        }
        do {
            break;
        } while (n > 0);
        while (n > 1) {
            try {
                return;
            } finally {
                break;
            }
        }
    }

    static void declares() {
        try {
            int unused;
        } catch (RuntimeException e) {
            calls++;
        }
    }

    static int dead(int n) {
        if (DEBUG && n > 0) {
            calls++;
        }
        if (!DEBUG) {
            return n;
        }
        return -n;
    }

    static <T extends Comparable<T>> int busy(List<T> items, String word, long[][] grid) throws Exception {
        final int none = 0;
        int total;
        assert word != null;
        try (StringReader reader = new StringReader(word)) {
            total = reader
                .read();
        } finally {
            calls--;
        }
        synchronized (items) {
            total += switch (word) {
                case "a" -> 1;
                default -> none;
            };
        }
        class Local implements IntSupplier {
            public int getAsInt() {
                return grid.length;
            }
        }
        do {
            total++;
        } while (total < Named.LIMIT
            || items.isEmpty());
        while (true) {
            if (total-- < 0) {
                return new Local().getAsInt();
            }
        }
    }
}
