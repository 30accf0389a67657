import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import json.RootJson;
import org.junit.jupiter.api.Test;
import plain.Root;
import wiremark.Contents;

class RoundTripTest {
  private final RootJson json = new RootJson();

  @Test
  void decodeGivesBackWhatWasEncoded() throws Exception {
    RootCodec encoder = new RootCodec();
    RootCodec decoder = new RootCodec();
    for (Root record : records()) {
      assertEquals(Contents.of(record), Contents.of(decoder.decode(encoder.encode(record))));
    }
  }

  @Test
  void fromJsonGivesBackWhatToJsonWrote() throws Exception {
    for (Root record : records()) {
      assertEquals(Contents.of(record), Contents.of(json.fromJson(json.toJson(record))));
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
}
