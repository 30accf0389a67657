package wiremark;

import java.lang.management.ManagementFactory;
import java.util.Map;

/** How long the JIT compilers have worked, which tells whether a warm-up is over. */
final class Jit {
  private Jit() {}

  /** Counts compilations under way too: the public figure stands still through a long one. */
  static long nanoseconds() {
    try {
      Object threads =
          Class.forName("sun.management.ManagementFactoryHelper")
              .getMethod("getHotspotThreadMBean")
              .invoke(null);
      Object times =
          Class.forName("sun.management.HotspotThreadMBean")
              .getMethod("getInternalThreadCpuTimes")
              .invoke(threads);
      long total = 0;
      for (var thread : ((Map<?, ?>) times).entrySet()) {
        total += thread.getKey().toString().contains("Compiler") ? (Long) thread.getValue() : 0;
      }
      return total;
    } catch (ReflectiveOperationException notThisJvm) {
      var compiler = ManagementFactory.getCompilationMXBean();
      return compiler == null ? 0 : compiler.getTotalCompilationTime() * 1_000_000;
    }
  }
}
