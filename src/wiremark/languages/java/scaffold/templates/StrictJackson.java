/** These members take the place of the first constructor in Jackson's codec file. */
class Adapter {
  Adapter() {
    this(strictMapper(), new JsonMixins());
  }

  /** Refuses what the model cannot hold. An unknown key or symbol is an error by default. */
  private static ObjectMapper strictMapper() {
    return new ObjectMapper()
        .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
        .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
        .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
  }
}
