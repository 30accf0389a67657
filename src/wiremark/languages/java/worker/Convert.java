package wiremark;

import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** Helpers for generated code. */
public final class Convert {
  private Convert() {}

  public static BigInteger unsigned(long bits) {
    BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
    return bits < 0 ? low.setBit(Long.SIZE - 1) : low;
  }

  /** A map that holds this many entries without growing. */
  public static <V> Map<String, V> newMap(int entries) {
    return new LinkedHashMap<>(entries * 4 / 3 + 1);
  }

  public static Type fieldType(Class<?> owner, String name) {
    try {
      return owner.getField(name).getGenericType();
    } catch (NoSuchFieldException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
