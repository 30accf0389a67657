// /// wiremark
// wire_format = "thrift-compact"
// # The runtime must be of the compiler's release.
// version = "0.22.0"
// unsafe = "it allocates a list by the count in its header, and a limit that admits large records still lets a few bytes exhaust memory"
// dependencies = ["github.com/apache/thrift@v$version"]
// idl = "thrift"
// generate = [["thrift", "--gen", "go:package=idl,ignore_initialisms", "-out", ".", "schema.thrift"]]
// offers = ["own", "peek", "stream", "reuse"]
// ///

package main

import (
	"context"
	"io"

	"github.com/apache/thrift/lib/go/thrift"
)

var ctx = context.Background()

var compact = thrift.NewTCompactProtocolFactoryConf(&thrift.TConfiguration{})

type codec struct {
	out      thrift.TSerializer
	in       thrift.TDeserializer
	stream   thrift.StreamTransport
	streamed thrift.TProtocol
}

func (c *codec) Setup() error {
	out, in := thrift.NewTMemoryBuffer(), thrift.NewTMemoryBuffer()
	c.out = thrift.TSerializer{Transport: out, Protocol: compact.GetProtocol(out)}
	c.in = thrift.TDeserializer{Transport: in, Protocol: compact.GetProtocol(in)}
	return nil
}

func (c *codec) SetupOffers() {
	// The protocol reads and writes single bytes, for which a bare stream allocates.
	c.streamed = compact.GetProtocol(thrift.NewTBufferedTransport(&c.stream, 4096))
}

func (c *codec) Encode(root *Root) ([]byte, error)         { return c.EncodeOwn(lift(root)) }
func (c *codec) Decode(data []byte) (*Root, error)         { return c.decodeAndLower(data) }
func (c *codec) EncodeOwn(own *ownRoot) ([]byte, error)    { return c.out.Write(ctx, own) }
func (c *codec) DecodeOwn(data []byte, own *ownRoot) error { return c.in.Read(ctx, own, data) }

func (c *codec) Peek(data []byte, last *Last) error {
	return fillLast(last, func(own *ownLast) error { return c.in.Read(ctx, own, data) })
}

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	c.stream.Writer = out
	if err := lift(root).Write(ctx, c.streamed); err != nil {
		return err
	}
	return c.streamed.Flush(ctx)
}

func (c *codec) DecodeStream(in io.Reader, root *Root) error {
	c.stream.Reader = in
	return fillRoot(root, func(own *ownRoot) error { return own.Read(ctx, c.streamed) })
}

func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) {
	c.out.Transport.Reset()
	err := lift(root).Write(ctx, c.out.Protocol)
	return c.out.Transport.Bytes(), err
}
