package wiremark;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import plain.Root;

/** The worker's timed loops. */
final class Timing {
  private static final int CLOCK_READS = 100_000;

  private final Map<String, Integer> next = new HashMap<>();
  private final Codec codec;
  private final Root[] records;
  private final byte[][] encoded;

  Timing(Codec codec, Root[] records, byte[][] encoded) {
    this.codec = codec;
    this.records = records;
    this.encoded = encoded;
  }

  Map<String, ?> time(String operation, long count) throws Exception {
    int from = next.getOrDefault(operation, 0);
    long start = System.nanoTime();
    int reached = loop(codec, operation, from, count);
    long elapsed = System.nanoTime() - start;
    next.put(operation, reached);
    return Map.of("ns", elapsed, "jit_ns", Jit.nanoseconds());
  }

  Map<String, ?> allocation(String operation, long count) throws Exception {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    loop(codec, operation, 0, count);
    return before < 0
        ? Map.of()
        : Map.of("bytes", threads.getCurrentThreadAllocatedBytes() - before);
  }

  Map<String, ?> calls(String operation, int count, boolean collect) throws Exception {
    long[] times = new long[count];
    long collections = 0;
    int at = next.getOrDefault(operation, 0);
    for (int i = 0; i < count; i++) {
      if (collect) {
        System.gc();
        collections -= collections();
      }
      at = timeOne(operation, at, times, i);
      if (collect) {
        collections += collections();
      }
    }
    next.put(operation, at);
    long start = System.nanoTime();
    for (int i = 0; i < CLOCK_READS; i++) {
      System.nanoTime();
    }
    double clock = (System.nanoTime() - start) / (double) CLOCK_READS;
    String text = String.join(",", Arrays.stream(times).mapToObj(Long::toString).toList());
    return Map.of("ns", text, "clock_ns", clock, "collections", collections);
  }

  /** A method of its own, so that the JIT compiles it however the loop around it fares. */
  private int timeOne(String operation, int at, long[] times, int index) throws Exception {
    long start = System.nanoTime();
    int reached = loop(codec, operation, at, 1);
    times[index] = System.nanoTime() - start;
    return reached;
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }

  Map<String, ?> parallel(List<Codec> team, String operation, long count) throws Exception {
    long start = System.nanoTime();
    together(team, (thread, own) -> loop(own, operation, 0, count));
    return Map.of("ns", System.nanoTime() - start, "jit_ns", Jit.nanoseconds());
  }

  Root[] race(List<Codec> team, int count) throws Exception {
    Root[] values = new Root[team.size() * count];
    together(
        team,
        (thread, own) -> {
          for (int i = 0; i < count; i++) {
            values[thread * count + i] = own.decode(own.encode(records[i % records.length]));
          }
        });
    return values;
  }

  private interface Work {
    void run(int thread, Codec own) throws Exception;
  }

  private static void together(List<Codec> team, Work work) throws Exception {
    CyclicBarrier gate = new CyclicBarrier(team.size());
    List<FutureTask<Void>> tasks = new ArrayList<>();
    for (Codec own : team) {
      int thread = tasks.size();
      tasks.add(
          new FutureTask<>(
              () -> {
                gate.await();
                work.run(thread, own);
                return null;
              }));
      new Thread(tasks.get(thread)).start();
    }
    for (FutureTask<Void> task : tasks) {
      task.get();
    }
  }

  /** Rotates through the records from {@code from} on, and returns where it stopped. */
  private int loop(Codec own, String operation, int from, long count) throws Exception {
    return switch (operation) {
      case "encode" -> encodeLoop(own, records, from, count);
      case "decode" -> decodeLoop(own, encoded, from, count);
      default -> throw new IllegalArgumentException("unknown operation " + operation);
    };
  }

  private static int encodeLoop(Codec own, Root[] inputs, int at, long count) throws Exception {
    for (long done = 0; done < count; done++) {
      consume(own.encode(inputs[at]));
      at = at + 1 == inputs.length ? 0 : at + 1;
    }
    return at;
  }

  private static int decodeLoop(Codec own, byte[][] inputs, int at, long count) throws Exception {
    for (long done = 0; done < count; done++) {
      consume(own.decode(inputs[at]));
      at = at + 1 == inputs.length ? 0 : at + 1;
    }
    return at;
  }

  /** A flag makes this a compiler blackhole: the argument must be computed in full. */
  private static void consume(Object result) {}
}
