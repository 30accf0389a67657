// /// wiremark
// wire_format = "msgpack"
// logical_types = true
// version = "1.3.2"
// dependencies = ["github.com/ugorji/go/codec@v$version"]
// offers = ["peek", "stream", "reuse"]
// keys.pattern = '[^,]+'
// keys.bare = ["root", "mixed"]
//
// [types]
// tag = 'codec:"$key,"' # Without the comma, the key "-" would mean "skip this field".
// omitted_tag = 'codec:"$key,omitempty"'
// reserved = ["CodecEncodeSelf", "CodecDecodeSelf"]
// mixed_methods = '''
// func (m *$type) CodecEncodeSelf(e *ugorji.Encoder) { e.MustEncode(m.held()) }
// func (m *$type) CodecDecodeSelf(d *ugorji.Decoder) { decodeMixed(d, m.slot) }
// '''
// # The library would write them in Go's own binary forms.
// text_methods = '''
// import ugorji "github.com/ugorji/go/codec"
// func (v *$type) CodecEncodeSelf(e *ugorji.Encoder) {
// 	text, _ := v.AppendText(make([]byte, 0, 32))
// 	e.MustEncode(string(text))
// }
// func (v *$type) CodecDecodeSelf(d *ugorji.Decoder) {
// 	var text string
// 	d.MustDecode(&text)
// 	worker.Check(v.UnmarshalText([]byte(text)))
// }'''
// ///

package main

import (
	"bytes"
	"io"
	"sync"

	ugorji "github.com/ugorji/go/codec"
)

// WriteExt selects today's MessagePack, which has bytes and timestamps. Streams are buffered, as
// the manual advises.
var handle = func() *ugorji.MsgpackHandle {
	h := &ugorji.MsgpackHandle{WriteExt: true}
	h.WriterBufferSize, h.ReaderBufferSize = 4096, 4096
	return h
}()

type codec struct {
	scratch []byte
	toBytes *ugorji.Encoder
	ofBytes *ugorji.Decoder
	// An encoder or decoder is tied to either bytes or streams.
	toStream *ugorji.Encoder
	ofStream *ugorji.Decoder
}

func (c *codec) Setup() error {
	c.toBytes, c.ofBytes = ugorji.NewEncoderBytes(&c.scratch, handle), newDecoder()
	return nil
}

func (c *codec) Encode(root *Root) ([]byte, error) {
	data, err := c.EncodeReuse(nil, root)
	return bytes.Clone(data), err
}

func (c *codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	c.ofBytes.ResetBytes(data)
	return root, c.ofBytes.Decode(bare(root))
}

func (c *codec) Peek(data []byte, last *Last) error {
	c.ofBytes.ResetBytes(data)
	return c.ofBytes.Decode(last)
}

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	if c.toStream == nil {
		c.toStream = ugorji.NewEncoder(out, handle)
	}
	c.toStream.Reset(out)
	return c.toStream.Encode(bare(root))
}

func (c *codec) DecodeStream(in io.Reader, root *Root) error {
	if c.ofStream == nil {
		c.ofStream = ugorji.NewDecoder(in, handle)
	}
	c.ofStream.Reset(in)
	return c.ofStream.Decode(bare(root))
}

func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) {
	c.toBytes.ResetBytes(&c.scratch)
	err := c.toBytes.Encode(bare(root))
	return c.scratch, err
}

func newDecoder() *ugorji.Decoder { return ugorji.NewDecoderBytes(nil, handle) }

var innerDecoders = sync.Pool{New: func() any { return newDecoder() }}

// A decoder does not show what comes next, so the value is taken raw and read by another.
func decodeMixed(outer *ugorji.Decoder, slot func(kind string) any) {
	var raw ugorji.Raw
	outer.MustDecode(&raw)
	inner := innerDecoders.Get().(*ugorji.Decoder)
	inner.ResetBytes(raw)
	inner.MustDecode(slot(kindOfMsgpack(raw[0])))
	innerDecoders.Put(inner)
}
