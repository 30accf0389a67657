// /// wiremark
// wire_format = "protobuf"
// version = "1.3.2"
// unmaintained = "its authors have deprecated it"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = ["github.com/gogo/protobuf@v$version"]
// offers = ["own", "peek", "stream", "reuse"]
// idl = "proto"
// unsupported.group = "its generator does not take editions, in which wiremark declares a group"
// # This generator writes Marshal, Unmarshal and Size, and its messages skip unknown fields.
// generators = ["github.com/gogo/protobuf/protoc-gen-gogofaster"]
// generate = [
//   ["mkdir", "-p", "pb"],
//   ["protoc", "--gogofaster_out=paths=source_relative,Mgoogle/protobuf/timestamp.proto=github.com/gogo/protobuf/types:pb", "schema.proto"],
// ]
//
// [proto]
// # It predates proto3's `optional`.
// optional = "oneof"
// timestamp_package = "github.com/gogo/protobuf/types"
// reserved = ["Size", "MarshalTo", "Equal", "VerboseEqual", "GoString", "ProtoSize"]
// ///

package main

import (
	"bufio"
	"io"
	"math"
	"slices"

	protoio "github.com/gogo/protobuf/io"

	"adapter/pb"
)

type codec struct {
	out    struct{ io.Writer }
	in     *bufio.Reader
	writer protoio.Writer
	reader protoio.Reader
}

// The writer and the reader own buffers, so they are kept and led to each new stream.
func (c *codec) SetupOffers() {
	c.in = bufio.NewReader(nil)
	c.writer = protoio.NewDelimitedWriter(&c.out)
	c.reader = protoio.NewDelimitedReader(c.in, math.MaxInt32)
}

func (*codec) Encode(root *Root) ([]byte, error)         { return lift(root).Marshal() }
func (c *codec) Decode(data []byte) (*Root, error)       { return c.decodeAndLower(data) }
func (*codec) EncodeOwn(own *pb.Root) ([]byte, error)    { return own.Marshal() }
func (*codec) DecodeOwn(data []byte, own *pb.Root) error { return own.Unmarshal(data) }

func (*codec) EncodeReuse(buffer []byte, root *Root) ([]byte, error) {
	own := lift(root)
	size := own.Size()
	buffer = slices.Grow(buffer, size)[:size]
	_, err := own.MarshalToSizedBuffer(buffer)
	return buffer, err
}

func (*codec) Peek(data []byte, last *Last) error {
	var own pb.Last
	err := own.Unmarshal(data)
	*last = lowerOwnLast(&own)
	return err
}

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	c.out.Writer = out
	return c.writer.WriteMsg(lift(root))
}

func (c *codec) DecodeStream(in io.Reader, root *Root) error {
	var own pb.Root
	c.in.Reset(in)
	err := c.reader.ReadMsg(&own)
	*root = lowerOwnRoot(&own)
	return err
}
