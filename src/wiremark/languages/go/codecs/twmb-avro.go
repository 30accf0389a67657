// /// wiremark
// wire_format = "avro"
// core = true
// version = "1.11.0"
// dependencies = ["github.com/twmb/avro@v$version"]
// idl = "avro"
// offers = ["own", "peek", "reuse"]
// types.avro_unions = "generic"
// ///

package main

import (
	"bytes"

	"github.com/twmb/avro"
)

// A decimal stays bytes, as a big.Rat would be a detour on the way to the plain type.
var rawDecimals = avro.CustomType{LogicalType: "decimal"}

// It changes only what is read into an `any`, which is a mixed value.
var tagged = avro.TaggedUnions()

type codec struct {
	schema, reading *avro.Schema
	scratch         []byte
}

func (c *codec) Setup() (err error) {
	c.schema, err = avro.Parse(avroSchema, rawDecimals)
	c.reading = c.schema
	return err
}

// UseWriterSchema makes Decode read records that were written with another version of the schema.
func (c *codec) UseWriterSchema(text string) error {
	other, err := avro.Parse(text)
	if err != nil {
		return err
	}
	resolved, err := avro.Resolve(other, c.schema)
	if err == nil {
		c.reading = resolved
	}
	return err
}

func (c *codec) Encode(root *Root) ([]byte, error) { return c.EncodeOwn(lift(root)) }
func (c *codec) Decode(data []byte) (*Root, error) { return c.decodeAndLower(data) }

func (c *codec) EncodeOwn(own *ownRoot) (_ []byte, err error) {
	c.scratch, err = c.schema.AppendEncode(c.scratch[:0], own)
	return bytes.Clone(c.scratch), err
}

func (c *codec) DecodeOwn(data []byte, own *ownRoot) error {
	return errorOf(c.reading.Decode(data, own, tagged))
}

func (c *codec) Peek(data []byte, last *Last) error {
	return fillLast(last, func(own *ownLast) error {
		return errorOf(c.schema.Decode(data, own, tagged, avro.SkipUnknown()))
	})
}

func (c *codec) EncodeReuse(buffer []byte, root *Root) ([]byte, error) {
	return c.schema.AppendEncode(buffer, lift(root))
}
