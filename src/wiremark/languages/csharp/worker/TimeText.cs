using System.Buffers.Text;

namespace Wiremark;

/// <summary>How a field's times are written. Structs implement it, so the JIT sees constants.</summary>
interface ITimeSpelling
{
    /// <summary>Of the fraction.</summary>
    static abstract int Digits { get; }

    /// <summary>Unless it is 0, zeros at the fraction's end are dropped in groups of this many.</summary>
    static abstract int Step { get; }

    static abstract byte Separator { get; }

    static abstract ReadOnlySpan<byte> Zone { get; }
}

/// <summary>Prints and parses times without a custom format string, which is read anew in each call.</summary>
static class TimeText
{
    /// <summary>Room for any that is printed.</summary>
    public const int MostBytes = 40;

    const int SeparatorAt = 10, PointAt = 19, FractionAt = 20, TickDigits = 7;

    /// <summary>Writes a UTC time as UTF-8, and returns its length. No digit but a zero is dropped.</summary>
    public static int Print<T>(DateTime value, Span<byte> text) where T : struct, ITimeSpelling
    {
        Utf8Formatter.TryFormat(value, text, out _, 'O');
        text[SeparatorAt] = T.Separator;
        int digits = TickDigits, least = T.Step == 0 ? T.Digits : 0;
        while (digits > least && text[PointAt + digits] == '0')
        {
            digits--;
        }
        while (T.Step > 1 && digits % T.Step != 0)
        {
            text[FractionAt + digits++] = (byte)'0';
        }
        int end = digits == 0 ? PointAt : FractionAt + digits;
        T.Zone.CopyTo(text[end..]);
        return end + T.Zone.Length;
    }

    /// <summary>Reads RFC 3339 in any spelling, as UTC. A time with no offset is taken as it stands.</summary>
    public static DateTime Parse(ReadOnlySpan<byte> text)
    {
        Require(text is [_, _, _, _, (byte)'-', _, _, (byte)'-', _, _, (byte)'T' or (byte)'t' or (byte)' ',
            _, _, (byte)':', _, _, (byte)':', _, _, ..]);
        var whole = new DateTime(
            100 * Pair(text, 0) + Pair(text, 2), Pair(text, 5), Pair(text, 8),
            Pair(text, 11), Pair(text, 14), Pair(text, 17), DateTimeKind.Utc);
        var rest = text[PointAt..];
        long ticks = 0;
        if (rest is [(byte)'.', ..])
        {
            int at = 1;
            for (int unit = 1_000_000; at < rest.Length && char.IsAsciiDigit((char)rest[at]); unit /= 10)
            {
                ticks += (rest[at++] - '0') * unit;
            }
            Require(at > 1);
            rest = rest[at..];
        }
        return whole.AddTicks(ticks - OffsetMinutes(rest) * TimeSpan.TicksPerMinute);
    }

    static int OffsetMinutes(ReadOnlySpan<byte> zone)
    {
        if (zone is [] or [(byte)'Z' or (byte)'z'])
        {
            return 0;
        }
        Require(zone is [(byte)'+' or (byte)'-', _, _, (byte)':', _, _]);
        int hours = Pair(zone, 1), minutes = Pair(zone, 4);
        Require(hours < 24 && minutes < 60);
        return (zone[0] == '-' ? -1 : 1) * (60 * hours + minutes);
    }

    static int Pair(ReadOnlySpan<byte> text, int at)
    {
        uint tens = (uint)(text[at] - '0'), ones = (uint)(text[at + 1] - '0');
        Require(tens <= 9 && ones <= 9);
        return (int)(10 * tens + ones);
    }

    static void Require(bool holds)
    {
        if (!holds)
        {
            throw new FormatException("not an RFC 3339 time");
        }
    }
}
