import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import plain.Root;

/** A record as maps, lists and scalars, which equals can compare. */
public final class Contents {
  private Contents() {}

  public static Object of(Object value) throws IllegalAccessException {
    if (value instanceof List<?> list) {
      return of(list.toArray());
    }
    if (value != null && value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(of(Array.get(value, i)));
      }
      return items;
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    if (value instanceof Double || value instanceof Float) {
      // The sum turns -0.0, which some formats do not keep, into 0.0.
      return ((Number) value).doubleValue() + 0.0;
    }
    Map<Object, Object> members = new TreeMap<>();
    if (value instanceof Map<?, ?> map) {
      for (var entry : map.entrySet()) {
        members.put(entry.getKey(), of(entry.getValue()));
      }
      return members;
    }
    if (value == null
        || value instanceof Enum
        || value.getClass().getPackage() != Root.class.getPackage()) {
      return value;
    }
    for (Field field : value.getClass().getFields()) {
      Object held = of(field.get(value));
      // Some formats cannot tell an empty collection from an absent one.
      if (held != null && !held.equals(List.of()) && !held.equals(Map.of())) {
        members.put(field.getName(), held);
      }
    }
    return members;
  }
}
