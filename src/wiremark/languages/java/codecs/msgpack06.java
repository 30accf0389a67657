// /// wiremark
// wire_format = "msgpack"
// logical_types = true
// version = "0.6.12"
// unmaintained = "a rewrite replaced it in 0.7"
// dependencies = ["org.msgpack:msgpack:$version"]
// offers = ["peek", "stream"]
// note = "it writes a struct as an array, without keys"
// # Javassist defines the generated templates through ClassLoader.defineClass.
// runtime_flags = ["--add-opens=java.base/java.lang=ALL-UNNAMED"]
// types.struct = "@org.msgpack.annotation.Message"
// types.symbol_text = ""
// ///
import java.io.*;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.msgpack.MessagePack;
import org.msgpack.packer.*;
import org.msgpack.template.*;
import org.msgpack.unpacker.*;
import plain.Last;
import plain.Plain;
import plain.Root;
import wiremark.*;

class Adapter implements Codec, Peek, Streams {
  private final MessagePack msgpack = new MessagePack();
  private final Template<Root> template;
  private Field lastField;
  private Template<?> lastTemplate;
  // Reused, since write() and read() on MessagePack build a new one, with its stack, for each call.
  private final BufferPacker packer = msgpack.createBufferPacker(1 << 20);
  private final BufferUnpacker unpacker = msgpack.createBufferUnpacker();

  Adapter() {
    // This release is older than the format's timestamps and its bin type, and can read neither.
    // A template serves a whole class, so times of several units can only be text.
    msgpack.register(
        Instant.class,
        Plain.TIME_SCALES.size() == 1
            ? new Count(Plain.TIME_SCALES.get(0))
            : new Text<>(Instant::toString, Instant::parse));
    msgpack.register(UUID.class, new Text<>(UUID::toString, UUID::fromString));
    msgpack.register(LocalDate.class, new Text<>(LocalDate::toString, LocalDate::parse));
    msgpack.register(BigDecimal.class, new Text<>(BigDecimal::toPlainString, BigDecimal::new));
    for (Class<?> type : Plain.CLASSES) {
      if (Plain.INFERRED_ENUMS.contains(type)) {
        registerSymbols(type);
      } else if (type.isEnum()) {
        msgpack.register(type);
      }
    }
    template = msgpack.lookup(Root.class);
    for (Field only : Last.class.getFields()) {
      lastField = only;
      lastTemplate = msgpack.lookup(only.getGenericType());
    }
  }

  public byte[] encode(Root value) throws IOException {
    packer.clear();
    template.write(packer, value);
    return packer.toByteArray();
  }

  public Root decode(byte[] data) throws IOException {
    return template.read(unpacker.wrap(data), null);
  }

  public Object peek(byte[] data) throws IOException, IllegalAccessException {
    for (int left = unpacker.wrap(data).readArrayBegin(); left > 1; left--) {
      unpacker.skip();
    }
    Last last = new Last();
    lastField.set(last, lastTemplate.read(unpacker, null));
    unpacker.readArrayEnd();
    return last;
  }

  public void encodeStream(Root value, OutputStream out) throws IOException {
    msgpack.write(out, value, template);
  }

  public Root decodeStream(InputStream in) throws IOException {
    return msgpack.read(in, template);
  }

  /** As text in place of ordinals, so that a symbol can be added anywhere. */
  private <T> void registerSymbols(Class<T> type) {
    Map<String, T> symbols = new HashMap<>();
    for (T symbol : type.getEnumConstants()) {
      symbols.put(symbol.toString(), symbol);
    }
    msgpack.register(type, new Text<T>(Object::toString, symbols::get));
  }

  private static class Text<T> extends AbstractTemplate<T> {
    private final Function<T, String> print;
    private final Function<String, T> parse;

    Text(Function<T, String> print, Function<String, T> parse) {
      this.print = print;
      this.parse = parse;
    }

    public void write(Packer out, T value, boolean required) throws IOException {
      if (value == null) {
        out.writeNil();
      } else {
        out.write(print.apply(value));
      }
    }

    public T read(Unpacker in, T unused, boolean required) throws IOException {
      return in.trySkipNil() ? null : parse.apply(in.readString());
    }
  }

  /** A time as a number of its units since 1970, as the library writes a Date. */
  private static class Count extends AbstractTemplate<Instant> {
    private final long perSecond;
    private final int nanosEach;

    Count(int scale) {
      perSecond = (long) Math.pow(10, scale);
      nanosEach = (int) (1_000_000_000 / perSecond);
    }

    public void write(Packer out, Instant value, boolean required) throws IOException {
      if (value == null) {
        out.writeNil();
      } else {
        out.write(value.getEpochSecond() * perSecond + value.getNano() / nanosEach);
      }
    }

    public Instant read(Unpacker in, Instant unused, boolean required) throws IOException {
      if (in.trySkipNil()) {
        return null;
      }
      long count = in.readLong();
      return Instant.ofEpochSecond(count / perSecond, count % perSecond * nanosEach);
    }
  }
}
