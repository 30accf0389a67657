// /// wiremark
// wire_format = "json"
// logical_types = true
// unmaintained = "its last release is from 2018"
// # No "stream": reading from one swaps the parser of the whole JVM for a slower one.
// offers = ["peek"]
// version = "0.9.23"
// dependencies = ["com.jsoniter:jsoniter:$version", "org.javassist:javassist:3.33.0-GA"]
// # Javassist defines the generated classes through ClassLoader's protected method.
// runtime_flags = ["--add-opens=java.base/java.lang=ALL-UNNAMED"]
//
// [keys]
// # The generator pastes a key into source unescaped, a short one as character literals,
// # and the code writes one byte a character.
// pattern = '''(?!'$)[ !#-\[\]-~]+'''
// bare = ["root", "mixed"]
//
// [types]
// imports = ["com.jsoniter.annotation.JsonProperty"]
// field = "@JsonProperty(value = $key$when_absent)"
// when_absent.omitted = ', defaultValueToOmit = "null"'
// symbol_text = ""
// spelled_field = "@JsonProperty(value = $key, encoder = $writer.class$when_absent)"
// spelled_writer = """
// import com.jsoniter.output.JsonStream;
//
// public class $name implements com.jsoniter.spi.Encoder {
//   public void encode(Object value, JsonStream out) throws java.io.IOException {
//     Object printed = $spelling.printed(value);
//     if (printed instanceof String text) out.writeVal(text);
//     else out.writeVal(printed);
//   }
// }
// """
// ///
import com.jsoniter.JsonIterator;
import com.jsoniter.ValueType;
import com.jsoniter.extra.Base64Support;
import com.jsoniter.extra.PreciseFloatSupport;
import com.jsoniter.output.EncodingMode;
import com.jsoniter.output.JsonStream;
import com.jsoniter.output.ReflectionEncoderFactory;
import com.jsoniter.spi.*;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

class Adapter implements Codec, Peek {
  private static boolean configured;

  // Reused, as Jsoniter's advice on performance has it.
  private final JsonStream stream = new JsonStream(null, 4096);
  private final JsonIterator iterator = new JsonIterator();

  Adapter() {
    // By default Jsoniter writes six decimals.
    this(DecodingMode.DYNAMIC_MODE_AND_MATCH_FIELD_WITH_HASH, PreciseFloatSupport::enable);
  }

  Adapter(DecodingMode decoding, Runnable floatSupport) {
    configure(decoding, floatSupport);
  }

  public byte[] encode(Root value) throws IOException {
    stream.reset(null);
    stream.writeVal(Plain.WRITTEN_TYPE, Plain.written(value));
    Slice written = stream.buffer();
    return Arrays.copyOf(written.data(), written.tail());
  }

  public Root decode(byte[] data) throws IOException {
    iterator.reset(data);
    return Plain.wrap(iterator.read(Plain.BARE_TYPE));
  }

  public Object peek(byte[] data) throws IOException {
    iterator.reset(data);
    return iterator.read(Last.class);
  }

  /** The settings are global, and some may be made only once. */
  private static synchronized void configure(DecodingMode decoding, Runnable floatSupport) {
    if (configured) {
      return;
    }
    configured = true;
    // Generated code in place of reflection.
    JsonStream.setMode(EncodingMode.DYNAMIC_MODE);
    JsonIterator.setMode(decoding);
    floatSupport.run();
    // Otherwise bytes are an array of numbers.
    Base64Support.enable();
    // Its decoder fails on null.
    Decoder base64 = JsoniterSpi.getDecoder(TypeLiteral.create(byte[].class).getDecoderCacheKey());
    JsoniterSpi.registerTypeDecoder(byte[].class, in -> in.readNull() ? null : base64.decode(in));
    registerAsText(
        Instant.class, Plain.NEEDS_TIME_PARSER ? TimeSpelling::parseAny : Instant::parse);
    registerAsText(LocalDate.class, LocalDate::parse);
    registerAsText(UUID.class, UUID::fromString);
    registerDecimals();
    // The generator would take a symbol's text for its identifier.
    Plain.RENAMED_ENUMS.forEach(Adapter::registerSymbols);
    if (Plain.HAS_MIXED_VALUES) {
      Mixed.blanksOf(Plain.CLASSES).forEach(Adapter::registerMixed);
    }
    JsoniterSpi.registerExtension(new CollectionsOfArrays());
  }

  private static void registerAsText(Class<?> type, Function<String, ?> parse) {
    JsoniterSpi.registerTypeEncoder(type, (value, out) -> out.writeVal(value.toString()));
    JsoniterSpi.registerTypeDecoder(
        type, in -> in.readNull() ? null : parse.apply(in.readString()));
  }

  /** By default a small decimal has an exponent, and one in quotes cannot be read. */
  private static void registerDecimals() {
    JsoniterSpi.registerTypeEncoder(
        BigDecimal.class, (value, out) -> out.writeRaw(((BigDecimal) value).toPlainString()));
    JsoniterSpi.registerTypeDecoder(
        BigDecimal.class,
        in ->
            in.whatIsNext() == ValueType.STRING
                ? new BigDecimal(in.readString())
                : in.readBigDecimal());
  }

  private static void registerSymbols(Class<?> type) {
    Map<String, Object> symbols = new HashMap<>();
    for (Object symbol : type.getEnumConstants()) {
      symbols.put(symbol.toString(), symbol);
    }
    registerAsText(type, symbols::get);
  }

  private static void registerMixed(Mixed model) {
    Map<Mixed.Kind, Type> types = model.alternatives();
    Map<Mixed.Kind, Type> written = model.writers(type -> type);
    JsoniterSpi.registerTypeEncoder(
        model.getClass(),
        (value, out) ->
            out.writeVal(written.get(((Mixed) value).kind()), ((Mixed) value).written()));
    JsoniterSpi.registerTypeDecoder(
        model.getClass(),
        in -> {
          if (in.readNull()) {
            return null;
          }
          Mixed.Kind kind =
              switch (in.whatIsNext()) {
                case BOOLEAN -> Mixed.Kind.BOOL;
                case STRING -> Mixed.Kind.STRING;
                case ARRAY -> Mixed.Kind.LIST;
                case OBJECT -> Mixed.Kind.OBJECT;
                default -> Mixed.Kind.NUMBER;
              };
          return model.holding(kind, in.read(types.get(kind)));
        });
  }

  /** The generator names a class after its type, so it fails on one such as List<double[]>. */
  private static class CollectionsOfArrays extends EmptyExtension {
    @Override
    public Encoder createEncoder(String className, Type type) {
      return className.contains("[") ? ReflectionEncoderFactory.create(new ClassInfo(type)) : null;
    }

    @Override
    public Decoder createDecoder(String className, Type type) {
      if (!className.contains("[")) {
        return null;
      }
      Type[] parameters = ((ParameterizedType) type).getActualTypeArguments();
      Type element = parameters[parameters.length - 1];
      if (parameters.length == 1) {
        return in -> in.readNull() ? null : readList(in, element);
      }
      return in -> in.readNull() ? null : readMap(in, element);
    }

    private static Object readList(JsonIterator in, Type element) throws IOException {
      List<Object> list = new ArrayList<>();
      while (in.readArray()) {
        list.add(in.read(element));
      }
      return list;
    }

    private static Object readMap(JsonIterator in, Type element) throws IOException {
      Map<String, Object> map = new HashMap<>();
      for (String key = in.readObject(); key != null; key = in.readObject()) {
        map.put(key, in.read(element));
      }
      return map;
    }
  }
}
