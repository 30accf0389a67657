// /// wiremark
// wire_format = "flatbuffers"
// version = "25.2.10"
// unsafe = "it has no verifier in Go, so a corrupt length exhausts memory"
// dependencies = ["github.com/google/flatbuffers@v$version+incompatible"]
// idl = "fbs"
// generate = [["flatc", "--go", "--go-namespace", "fb", "--gen-object-api", "schema.fbs"]]
// offers = ["own", "peek", "reuse"]
// ///

package main

import (
	"bytes"

	flatbuffers "github.com/google/flatbuffers/go"

	"adapter/fb"
)

type codec struct{ builder *flatbuffers.Builder }

func (c *codec) Setup() error {
	c.builder = flatbuffers.NewBuilder(1024)
	return nil
}

func (c *codec) Encode(root *Root) ([]byte, error) { return bytes.Clone(c.build(root)), nil }

// The builder writes backwards into a buffer of its own, so the caller's goes unused.
func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) { return c.build(root), nil }

// build returns the builder's own buffer, which the next call overwrites.
func (c *codec) build(root *Root) []byte {
	c.builder.Reset()
	c.builder.Finish(writeRoot(c.builder, root))
	return c.builder.FinishedBytes()
}

func (*codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	readRoot(fb.GetRootAsRoot(data, 0), root)
	return root, nil
}

func (*codec) Peek(data []byte, last *Last) error {
	readLast(fb.GetRootAsRoot(data, 0), last)
	return nil
}

func (c *codec) EncodeOwn(own *fb.RootT) ([]byte, error) {
	c.builder.Reset()
	c.builder.Finish(own.Pack(c.builder))
	return bytes.Clone(c.builder.FinishedBytes()), nil
}

// UnPackTo copies strings, but leaves byte strings pointing into data.
func (*codec) DecodeOwn(data []byte, own *fb.RootT) error {
	fb.GetRootAsRoot(data, 0).UnPackTo(own)
	return nil
}
