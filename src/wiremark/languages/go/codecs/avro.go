// /// wiremark
// wire_format = "avro"
// usual = true
// version = "2.31.0"
// unmaintained = "its author stopped work on it in January 2026"
// unsafe = "it trusts the counts in its input, so a few corrupt bytes exhaust memory in spite of its limits"
// dependencies = ["github.com/hamba/avro/v2@v$version"]
// idl = "avro"
// offers = ["own", "peek", "stream", "reuse"]
// ///

package main

import (
	"io"
	"runtime/debug"

	"github.com/hamba/avro/v2"
)

type codec struct {
	api     avro.API
	schema  avro.Schema
	reading avro.Schema
	encoder *avro.Encoder
	writer  *avro.Writer
}

func (c *codec) Setup() (err error) {
	c.api = avro.Config{
		// By default it refuses a string of over 1 MiB, which a record may hold.
		MaxByteSliceSize: 64 << 20,
		// By default a list may claim any length. 50 MB of JSON has fewer elements than this.
		MaxSliceAllocSize: 32 << 20,
		// By default each list and map also has its size in bytes, which other libraries leave out.
		DisableBlockSizeHeader: true,
	}.Freeze()
	for name, value := range avroUnionTypes {
		c.api.Register(name, value)
	}
	c.schema, err = avro.Parse(avroSchema)
	c.reading = c.schema
	return err
}

func (c *codec) SetupOffers() {
	// Skipping a recursive type never ends. This makes that crash before it takes a gigabyte.
	debug.SetMaxStack(32 << 20)
	c.encoder = c.api.NewEncoder(c.schema, nil)
	c.writer = avro.NewWriter(nil, 512, avro.WithWriterConfig(c.api))
}

// UseWriterSchema makes Decode read records that were written with another version of the schema.
func (c *codec) UseWriterSchema(text string) error {
	// A cache of its own, as the two versions have the same names.
	other, err := avro.ParseWithCache(text, "", &avro.SchemaCache{})
	if err != nil {
		return err
	}
	resolved, err := avro.NewSchemaCompatibility().Resolve(c.schema, other)
	if err == nil {
		c.reading = resolved
	}
	return err
}

func (c *codec) Encode(root *Root) ([]byte, error)      { return c.EncodeOwn(lift(root)) }
func (c *codec) Decode(data []byte) (*Root, error)      { return c.decodeAndLower(data) }
func (c *codec) EncodeOwn(own *ownRoot) ([]byte, error) { return c.api.Marshal(c.schema, own) }

func (c *codec) DecodeOwn(data []byte, own *ownRoot) error {
	return c.api.Unmarshal(c.reading, data, own)
}

func (c *codec) Peek(data []byte, last *Last) error {
	return fillLast(last, func(own *ownLast) error { return c.api.Unmarshal(c.schema, data, own) })
}

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	c.encoder.Reset(out)
	return c.encoder.Encode(lift(root))
}

// A decoder cannot be given another stream.
func (c *codec) DecodeStream(in io.Reader, root *Root) error {
	return fillRoot(root, func(own *ownRoot) error { return c.api.NewDecoder(c.schema, in).Decode(own) })
}

func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) {
	c.writer.Reset(nil)
	c.writer.WriteVal(c.schema, lift(root))
	return c.writer.Buffer(), c.writer.Error
}
