package wiremark;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Conversions between Java's types and those that a format has. */
public final class Convert {
  static final int UUID_BYTES = 16;
  private static final VarHandle BIG_ENDIAN_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Convert() {}

  public static BigInteger unsigned(long bits) {
    BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
    return bits < 0 ? low.setBit(Long.SIZE - 1) : low;
  }

  public static long micros(Instant value) {
    return value.getEpochSecond() * 1_000_000 + value.getNano() / 1_000;
  }

  public static Instant ofMicros(long micros) {
    return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1_000);
  }

  public static long nanos(Instant value) {
    return value.getEpochSecond() * 1_000_000_000 + value.getNano();
  }

  public static byte[] bytes(UUID value) {
    byte[] bytes = new byte[UUID_BYTES];
    put(value, bytes, 0);
    return bytes;
  }

  static void put(UUID value, byte[] bytes, int start) {
    BIG_ENDIAN_LONG.set(bytes, start, value.getMostSignificantBits());
    BIG_ENDIAN_LONG.set(bytes, start + Long.BYTES, value.getLeastSignificantBits());
  }

  public static UUID uuid(byte[] bytes) {
    return uuid(bytes, 0, bytes.length);
  }

  /** From what remains in a heap buffer, if there is one. */
  public static UUID uuid(ByteBuffer view) {
    return view == null
        ? null
        : uuid(view.array(), view.arrayOffset() + view.position(), view.remaining());
  }

  /** Null for no bytes, which is how protobuf gives a field that was not written. */
  static UUID uuid(byte[] bytes, int start, int length) {
    if (length == 0) {
      return null;
    }
    if (length != UUID_BYTES) {
      throw new IllegalArgumentException("a UUID of " + length + " bytes");
    }
    return new UUID(
        (long) BIG_ENDIAN_LONG.get(bytes, start),
        (long) BIG_ENDIAN_LONG.get(bytes, start + Long.BYTES));
  }

  /** Null for no text, as for a UUID. */
  public static BigDecimal decimal(String text) {
    return text == null || text.isEmpty() ? null : new BigDecimal(text);
  }

  /** Unlike unscaledValue(), this makes no BigInteger. */
  public static long unscaled(BigDecimal value, int scale) {
    return value.movePointRight(scale).longValueExact();
  }

  /** In two's complement, with the most significant byte first. */
  public static byte[] unscaledBytes(BigDecimal value, int scale) {
    return value.setScale(scale).unscaledValue().toByteArray();
  }

  public static byte[] signExtended(byte[] number, int size) {
    byte[] wide = new byte[size];
    Arrays.fill(wide, (byte) (number[0] < 0 ? -1 : 0));
    System.arraycopy(number, 0, wide, size - number.length, number.length);
    return wide;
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
