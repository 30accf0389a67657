package wiremark;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;

/** Takes values in the floor encoding from the front of an array. */
public final class FloorInput {
  private final byte[] data;
  private int at;

  public FloorInput(byte[] data) {
    this.data = data;
  }

  boolean hasMore() {
    return at < data.length;
  }

  public boolean bool() {
    return data[take(1)] != 0;
  }

  public int i32() {
    return (int) FloorOutput.INT.get(data, take(4));
  }

  public long i64() {
    return (long) FloorOutput.LONG.get(data, take(8));
  }

  public BigInteger u64() {
    return Convert.unsigned(i64());
  }

  public float f32() {
    return Float.intBitsToFloat(i32());
  }

  public double f64() {
    return Double.longBitsToDouble(i64());
  }

  public String string() {
    int length = i32();
    return new String(data, take(length), length, StandardCharsets.UTF_8);
  }

  public byte[] bytes() {
    int start = take(i32());
    return Arrays.copyOfRange(data, start, at);
  }

  public Instant timestamp() {
    long micros = i64();
    return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1_000);
  }

  private int take(int count) {
    at += count;
    return at - count;
  }
}
