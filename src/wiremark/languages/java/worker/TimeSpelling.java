package wiremark;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;

/** A time in UTC, in the years 1 to 9999, printed and parsed by DateTimeFormatter. */
public final class TimeSpelling implements Spelling<Instant> {
  private static final int NANO_DIGITS = 9;
  private static final int DATE_LENGTH = "0000-00-00".length();
  private static final int OFFSET_LENGTH = "+00:00".length();
  private static final Parsers WITH_T = new Parsers('T');
  private static final Parsers WITH_SPACE = new Parsers(' ');

  // By how many digits the fraction needs.
  private final DateTimeFormatter[] printers = new DateTimeFormatter[NANO_DIGITS + 1];

  /**
   * The fraction has {@code digits} digits or, with a {@code step}, loses the zeros at its end in
   * groups of that many.
   */
  public TimeSpelling(int digits, int step, char separator, String zone) {
    for (int needed = 0; needed <= NANO_DIGITS; needed++) {
      int width = step == 0 ? Math.max(digits, needed) : (needed + step - 1) / step * step;
      var layout = toSeconds(separator);
      if (width > 0) {
        layout.appendPattern("." + "S".repeat(Math.min(width, NANO_DIGITS)));
      }
      printers[needed] = layout.appendLiteral(zone).toFormatter();
    }
  }

  public String print(Instant value) {
    int needed = NANO_DIGITS;
    for (int nanos = value.getNano(); needed > 0 && nanos % 10 == 0; nanos /= 10) {
      needed--;
    }
    return printers[needed].format(LocalDateTime.ofInstant(value, ZoneOffset.UTC));
  }

  public Instant parse(String text) {
    return parseAny(text);
  }

  /** Reads RFC 3339, also with a space for its T. A time with no offset is in UTC. */
  public static Instant parseAny(String text) {
    return (text.startsWith(" ", DATE_LENGTH) ? WITH_SPACE : WITH_T).parse(text);
  }

  private static DateTimeFormatterBuilder toSeconds(char separator) {
    return new DateTimeFormatterBuilder().appendPattern("uuuu-MM-dd'" + separator + "'HH:mm:ss");
  }

  /** Two formatters, since an optional section costs time. */
  private static final class Parsers {
    private final DateTimeFormatter local;
    private final DateTimeFormatter withOffset;

    Parsers(char separator) {
      var layout = toSeconds(separator);
      local = strict(layout.appendFraction(ChronoField.NANO_OF_SECOND, 0, NANO_DIGITS, true));
      withOffset = strict(new DateTimeFormatterBuilder().append(local).appendOffsetId());
    }

    /** By default, 30 February would be read as the month's last day. */
    private static DateTimeFormatter strict(DateTimeFormatterBuilder layout) {
      return layout.toFormatter().withResolverStyle(ResolverStyle.STRICT);
    }

    Instant parse(String text) {
      int sign = text.length() - OFFSET_LENGTH;
      boolean hasOffset =
          text.endsWith("Z") || text.startsWith("+", sign) || text.startsWith("-", sign);
      return hasOffset
          ? withOffset.parse(text, Instant::from)
          : LocalDateTime.parse(text, local).toInstant(ZoneOffset.UTC);
    }
  }
}
