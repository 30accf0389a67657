// /// wiremark
// extends = "encoding-json"
// logical_types = true
// version = "1.1.12"
// unmaintained = "its repository is archived"
// dependencies = ["github.com/json-iterator/go@v$version"]
// offers = ["peek", "stream", "reuse"]
// keys.pattern = '[^,]+'
// # There is no omitzero, and omitempty would leave out an empty list that is not behind a pointer.
// types.omitted_collection_tag = 'json:"$key,omitempty"'
// types.collection_pointers = true
// ///

package main

import (
	"io"

	json "github.com/json-iterator/go"
)

type codec struct {
	stream   *json.Stream
	iterator *json.Iterator
}

func (c *codec) SetupOffers() {
	c.stream = json.NewStream(json.ConfigDefault, nil, 512)
	c.iterator = json.Parse(json.ConfigDefault, nil, 4096)
}

func (*codec) Encode(root *Root) ([]byte, error)  { return json.Marshal(bare(root)) }
func (*codec) Decode(data []byte) (*Root, error)  { return decodeBare(json.Unmarshal, data) }
func (*codec) Peek(data []byte, last *Last) error { return json.Unmarshal(data, last) }

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	c.stream.Reset(out)
	c.stream.WriteVal(bare(root))
	return c.stream.Flush()
}

func (c *codec) DecodeStream(in io.Reader, root *Root) error {
	c.iterator.Error = nil
	c.iterator.Reset(in).ReadVal(bare(root))
	if c.iterator.Error == io.EOF { // A bare number ends only with the stream.
		return nil
	}
	return c.iterator.Error
}

func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) {
	c.stream.Reset(nil)
	c.stream.WriteVal(bare(root))
	return c.stream.Buffer(), c.stream.Error
}
