package wiremark;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The text that JSON has for the values of one field. */
public interface Spelling<T> {
  Spelling<BigDecimal> DECIMAL =
      new Spelling<>() {
        public String print(BigDecimal value) {
          return value.toPlainString();
        }

        public BigDecimal parse(String text) {
          return new BigDecimal(text);
        }
      };

  String print(T value);

  T parse(String text);

  /** A field's value with text in place of each T, also inside lists and maps. */
  @SuppressWarnings("unchecked")
  default Object printed(Object value) {
    // A test for a class is quicker than one for an interface that fails.
    if (value instanceof Instant || value instanceof BigDecimal) {
      return print((T) value);
    }
    return withElements(value, this::printed);
  }

  /** The reverse of {@link #printed}. */
  default Object parsed(Object value) {
    return value instanceof String text ? parse(text) : withElements(value, this::parsed);
  }

  private static Object withElements(Object collection, UnaryOperator<Object> change) {
    if (collection == null) {
      return null;
    }
    if (collection instanceof List<?> list) {
      List<Object> changed = new ArrayList<>(list.size());
      list.forEach(item -> changed.add(change.apply(item)));
      return changed;
    }
    Map<?, ?> map = (Map<?, ?>) collection;
    Map<String, Object> changed = Convert.newMap(map.size());
    map.forEach((key, item) -> changed.put((String) key, change.apply(item)));
    return changed;
  }
}
