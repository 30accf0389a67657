// /// wiremark
// wire_format = "xml"
// logical_types = true
// offers = ["peek", "stream", "reuse"]
//
// [keys]
// # XML names, in the alphabets that every edition of XML allows.
// pattern = '(?!xmlns$)(?![0-9.-])[0-9.A-Za-z_À-ÖØ-öø-ÿΑ-ΡΣ-Ωα-ωА-я一-龥-]+'
//
// [types]
// tag = 'xml:"$key"'
// # The package has no form for these, so they bring their own.
// bytes = "xmlBytes"
// map = "xmlMap[$element]"
// nested_list = "xmlList[$element]"
// sparse_list = "xmlList[$element]"
// date_methods = "" # Its text methods leave out the time of day.
// ///

package main

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"io"
)

// By default the element has the name of the Go type, so that renaming it would change the bytes.
var outermost = xml.StartElement{Name: xml.Name{Local: "Root"}}

// A new encoder allocates a buffer of 4 KB, so one is kept and led to each new stream.
type codec struct {
	out     struct{ io.Writer }
	encoder *xml.Encoder
	scratch bytes.Buffer
}

func (c *codec) Setup() error {
	c.encoder = xml.NewEncoder(&c.out)
	return nil
}

func (c *codec) Encode(root *Root) ([]byte, error) {
	data, err := c.EncodeReuse(nil, root)
	return bytes.Clone(data), err
}

func (c *codec) EncodeReuse(_ []byte, root *Root) ([]byte, error) {
	c.scratch.Reset()
	err := c.EncodeStream(&c.scratch, root)
	return c.scratch.Bytes(), err
}

func (*codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	return root, xml.Unmarshal(data, root)
}

func (*codec) Peek(data []byte, last *Last) error { return xml.Unmarshal(data, last) }

func (c *codec) EncodeStream(out io.Writer, root *Root) error {
	c.out.Writer = out
	return c.encoder.EncodeElement(root, outermost)
}

func (*codec) DecodeStream(in io.Reader, root *Root) error { return xml.NewDecoder(in).Decode(root) }

type xmlBytes []byte

func (b xmlBytes) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, b), nil
}

func (b *xmlBytes) UnmarshalText(text []byte) (err error) {
	*b, err = base64.StdEncoding.AppendDecode([]byte{}, text)
	return err
}

// xmlItem is an element of a list or an entry of a map; an absent one has no <value>.
type xmlItem[T any] struct {
	Key   string `xml:"key,attr,omitempty"`
	Value T      `xml:"value"`
}

type xmlItems[T any] struct {
	Items []xmlItem[T] `xml:"item"`
}

type xmlList[T any] []T

func (list xmlList[T]) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	if list == nil {
		return nil
	}
	items := make([]xmlItem[T], len(list))
	for i, value := range list {
		items[i].Value = value
	}
	return e.EncodeElement(xmlItems[T]{items}, start)
}

func (list *xmlList[T]) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var read xmlItems[T]
	err := d.DecodeElement(&read, &start)
	*list = make(xmlList[T], len(read.Items))
	for i, item := range read.Items {
		(*list)[i] = item.Value
	}
	return err
}

type xmlMap[T any] map[string]T

func (entries xmlMap[T]) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	if entries == nil {
		return nil
	}
	items := make([]xmlItem[T], 0, len(entries))
	for key, value := range entries {
		items = append(items, xmlItem[T]{key, value})
	}
	return e.EncodeElement(xmlItems[T]{items}, start)
}

func (entries *xmlMap[T]) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var read xmlItems[T]
	err := d.DecodeElement(&read, &start)
	*entries = make(xmlMap[T], len(read.Items))
	for _, item := range read.Items {
		(*entries)[item.Key] = item.Value
	}
	return err
}
