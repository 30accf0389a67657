using System.Globalization;
using System.Numerics;

namespace Wiremark;

/// <summary>A decimal times 10^scale, of any size, and the bytes that Avro writes for it.</summary>
static class Unscaled
{
    public static BigInteger FromDecimal(decimal value, int scale)
    {
        Span<int> bits = stackalloc int[4];
        decimal.GetBits(value, bits);
        var units = new BigInteger(new decimal(bits[0], bits[1], bits[2], bits[3] < 0, 0));
        if (value.Scale == scale)
        {
            return units;
        }
        var (scaled, rest) = BigInteger.DivRem(units * BigInteger.Pow(10, scale), BigInteger.Pow(10, value.Scale));
        return rest.IsZero ? scaled : throw BaseValues.TooFine(value, scale);
    }

    public static decimal ToDecimal(BigInteger units, byte scale)
    {
        Span<int> bits = stackalloc int[4];
        decimal.GetBits((decimal)units, bits);
        return new(bits[0], bits[1], bits[2], units.Sign < 0, scale);
    }

    public static BigInteger FromText(string value, int scale)
    {
        int at = value.AsSpan().IndexOfAny('e', 'E');
        string shifted = at < 0 ? $"{value}e{scale}" : $"{value[..at]}e{scale + int.Parse(value[(at + 1)..])}";
        return BigInteger.Parse(shifted, NumberStyles.Float, CultureInfo.InvariantCulture);
    }

    public static string ToText(BigInteger units, int scale)
    {
        string digits = BigInteger.Abs(units).ToString().PadLeft(scale + 1, '0');
        string size = scale == 0 ? digits : digits.Insert(digits.Length - scale, ".");
        return units.Sign < 0 ? "-" + size : size;
    }

    /// <summary>In two's complement, big-endian.</summary>
    public static byte[] ToBytes(BigInteger units) => units.ToByteArray(isBigEndian: true);

    public static byte[] ToBytes(BigInteger units, int size)
    {
        var bytes = new byte[size];
        int padding = size - units.GetByteCount();
        bytes.AsSpan(0, padding).Fill(units.Sign < 0 ? byte.MaxValue : byte.MinValue);
        units.TryWriteBytes(bytes.AsSpan(padding), out _, isBigEndian: true);
        return bytes;
    }

    public static BigInteger FromBytes(byte[] bytes) => new(bytes, isBigEndian: true);
}
