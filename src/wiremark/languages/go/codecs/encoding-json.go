// /// wiremark
// wire_format = "json"
// threads = "shared"
// core = true
//
// [keys]
// pattern = '[\p{L}\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+'
// bare = ["root", "mixed"]
//
// [types]
// # Without the comma, the key "-" would mean "skip this field".
// tag = 'json:"$key,"'
// omitted_tag = 'json:"$key,omitempty"'
// # omitempty would leave out an empty list too, and omitzero a pointer to the year 1.
// omitted_collection_tag = 'json:"$key,omitzero"'
// mixed_methods = '''
// func (m $type) MarshalJSON() ([]byte, error) { return marshalMixed(m.held()) }
// func (m *$type) UnmarshalJSON(data []byte) error { return unmarshalMixed(data, m.slot) }
// '''
// ///

package main

import "encoding/json"

type codec struct{}

func (*codec) Encode(root *Root) ([]byte, error) { return json.Marshal(bare(root)) }

func (*codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	return root, json.Unmarshal(data, bare(root))
}

func marshalMixed(held any) ([]byte, error) { return json.Marshal(held) }

func unmarshalMixed(data []byte, slot func(kind string) any) error {
	kind := "number"
	switch data[0] {
	case 't', 'f':
		kind = "bool"
	case '"':
		kind = "string"
	case '[':
		kind = "list"
	case '{':
		kind = "object"
	}
	return json.Unmarshal(data, slot(kind))
}
