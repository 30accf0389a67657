package wiremark;

import java.lang.reflect.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A value of mixed kinds, for a codec that writes just the alternative that it holds. */
public interface Mixed {
  enum Kind {
    BOOL,
    NUMBER,
    STRING,
    LIST,
    OBJECT;

    /** The kind of the JSON value that starts with this character. */
    public static Kind ofJson(char first) {
      return switch (first) {
        case 't', 'f' -> BOOL;
        case '"' -> STRING;
        case '[' -> LIST;
        case '{' -> OBJECT;
        default -> NUMBER;
      };
    }
  }

  /** The kind of the alternative that is set. */
  Kind kind();

  Object held();

  void hold(Kind kind, Object held);

  /** The name of the field that holds this kind, or null if it is no alternative. */
  String fieldFor(Kind kind);

  /** The declared type of each alternative. */
  default Map<Kind, Type> alternatives() {
    return alternatives(type -> type);
  }

  /** What {@code find} gives for the declared type of each alternative, such as its reader. */
  default <T> Map<Kind, T> alternatives(Function<Type, T> find) {
    Map<Kind, T> found = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      if (fieldFor(kind) != null) {
        found.put(kind, find.apply(Convert.fieldType(getClass(), fieldFor(kind))));
      }
    }
    return found;
  }

  /** How JSON spells this alternative, or null if the library's own way will do. */
  default Spelling<?> spelling(Kind kind) {
    return null;
  }

  /** What is held, or its text if it has a spelling. */
  default Object written() {
    Spelling<?> spelling = spelling(kind());
    return spelling == null ? held() : spelling.printed(held());
  }

  /** What {@code find} gives for each type of {@link #written}, which for text is Object. */
  default <T> Map<Kind, T> writers(Function<Type, T> find) {
    Map<Kind, T> found = new EnumMap<>(Kind.class);
    alternatives()
        .forEach(
            (kind, type) ->
                found.put(kind, find.apply(spelling(kind) == null ? type : Object.class)));
    return found;
  }

  /** Another value of this class, as yet holding nothing. */
  Mixed blank();

  /** Another value of this class, which holds this alternative. */
  default Mixed holding(Kind kind, Object held) {
    Mixed value = blank();
    value.hold(kind, held);
    return value;
  }

  /** A blank value of each mixed class among these. */
  static List<Mixed> blanksOf(List<Class<?>> types) {
    return types.stream().filter(Mixed.class::isAssignableFrom).map(Mixed::blankOf).toList();
  }

  static Mixed blankOf(Class<?> type) {
    try {
      return (Mixed) type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
