// Package decimals converts decimals to and from text, integers and bytes. It stands apart so that
// only a program that has decimals links their library.
package decimals

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/shopspring/decimal"
)

const maxExponent = 10_000

// By default 19.90 is printed as 19.9.
func init() { decimal.TrimTrailingZeros = false }

// Text gives the digits with their scale. Whatever calls it has the setting above.
func Text(v decimal.Decimal) string {
	// Corrupt bytes can give an exponent whose zeros would fill the memory.
	if exponent := v.Exponent(); exponent > maxExponent || exponent < -maxExponent {
		return v.Coefficient().String() + "e" + strconv.Itoa(int(exponent))
	}
	return v.String()
}

// Parse takes the empty string for zero, as an IDL gives that for a field that was not written.
func Parse(text string) decimal.Decimal {
	if text == "" {
		return decimal.Zero
	}
	return decimal.RequireFromString(text)
}

// Unscaled gives the value times 10^scale, for a decimal of up to 18 digits.
func Unscaled(v decimal.Decimal, scale int32) int64 { return v.Round(scale).CoefficientInt64() }

// Bytes gives the value times 10^scale in big-endian two's complement, as Avro has it: in size
// bytes or, if that is 0, in as few as hold it.
func Bytes(v decimal.Decimal, scale int32, size int) []byte {
	if v = v.Round(scale); v.NumDigits() <= 18 && size <= 8 {
		unscaled := v.CoefficientInt64()
		if size == 0 {
			size = bits.Len64(uint64(unscaled^unscaled>>63))/8 + 1
		}
		return binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(unscaled))[8-size:]
	}
	magnitude := v.Coefficient()
	if v.IsNegative() {
		magnitude.Not(magnitude)
	}
	if size == 0 {
		size = magnitude.BitLen()/8 + 1
	}
	data := magnitude.FillBytes(make([]byte, size))
	if v.IsNegative() {
		for i := range data {
			data[i] = ^data[i]
		}
	}
	return data
}

// FromBytes undoes Bytes.
func FromBytes(data []byte, scale int32) decimal.Decimal {
	negative := len(data) > 0 && data[0] >= 0x80
	if len(data) <= 8 {
		var unscaled int64
		if negative {
			unscaled = -1
		}
		for _, b := range data {
			unscaled = unscaled<<8 | int64(b)
		}
		return decimal.New(unscaled, -scale)
	}
	unscaled := new(big.Int).SetBytes(data)
	if negative {
		unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return decimal.NewFromBigInt(unscaled, -scale)
}
