package wiremark;

import java.lang.reflect.Type;
import java.util.EnumMap;
import java.util.Map;

/** A value of mixed kinds, for a codec that writes just the alternative that it holds. */
public interface Mixed {
  enum Kind {
    BOOL,
    NUMBER,
    STRING,
    LIST,
    OBJECT
  }

  /** The kind of the alternative that is set. */
  Kind kind();

  Object held();

  void hold(Kind kind, Object held);

  /** The name of the field that holds this kind, or null if it is no alternative. */
  String fieldFor(Kind kind);

  /** The declared type of each alternative. */
  default Map<Kind, Type> alternatives() {
    Map<Kind, Type> types = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      if (fieldFor(kind) != null) {
        types.put(kind, Convert.fieldType(getClass(), fieldFor(kind)));
      }
    }
    return types;
  }

  /** Another value of this class, as yet holding nothing. */
  Mixed blank();

  static Mixed blankOf(Class<?> type) {
    try {
      return (Mixed) type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
