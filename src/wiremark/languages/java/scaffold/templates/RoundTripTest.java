import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import json.RootJson;
import org.junit.jupiter.api.Test;
import plain.Root;

class RoundTripTest {
  private final RootJson json = new RootJson();

  @Test
  void decodeGivesBackWhatWasEncoded() throws Exception {
    RootCodec encoder = new RootCodec();
    RootCodec decoder = new RootCodec();
    for (Root record : records()) {
      assertEquals(contents(record), contents(decoder.decode(encoder.encode(record))));
    }
  }

  @Test
  void fromJsonGivesBackWhatToJsonWrote() throws Exception {
    for (Root record : records()) {
      assertEquals(contents(record), contents(json.fromJson(json.toJson(record))));
    }
  }

  private List<Root> records() throws Exception {
    List<Root> records = new ArrayList<>();
    try (var in = getClass().getResourceAsStream("/records.jsonl")) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        records.add(json.fromJson(line.getBytes(StandardCharsets.UTF_8)));
      }
    }
    assertFalse(records.isEmpty());
    return records;
  }

  /** A value as maps, lists and scalars, which equals can compare. */
  private static Object contents(Object value) throws IllegalAccessException {
    if (value instanceof List<?> list) {
      return contents(list.toArray());
    }
    if (value != null && value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(contents(Array.get(value, i)));
      }
      return items;
    }
    Map<Object, Object> members = new TreeMap<>();
    if (value instanceof Map<?, ?> map) {
      for (var entry : map.entrySet()) {
        members.put(entry.getKey(), contents(entry.getValue()));
      }
      return members;
    }
    if (value == null || value instanceof Enum || value.getClass().getPackage() != Root.class.getPackage()) {
      return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }
    for (Field field : value.getClass().getFields()) {
      Object held = contents(field.get(value));
      // Some formats cannot tell an empty collection from an absent one.
      if (held != null && !held.equals(List.of()) && !held.equals(Map.of())) {
        members.put(field.getName(), held);
      }
    }
    return members;
  }
}
