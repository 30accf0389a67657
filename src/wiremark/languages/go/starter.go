// /// wiremark
// wire_format = "json"
// logical_types = true
// # This file uses the standard library. Name your module from the proxy:
// # version = "1.2.3"
// # dependencies = ["example.com/mylib@v$version"]
// # Or from a checkout, by a path from this file:
// # dependencies = ["example.com/mylib => ../mylib"]
//
// # The keys that a tag can hold, and the tags that your library reads.
// keys.pattern = '[\p{L}\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+'
// types.tag = 'json:"$key,"'
// types.omitted_tag = 'json:"$key,omitempty"'
// types.omitted_collection_tag = 'json:"$key,omitzero"'
// ///

package main

import "encoding/json"

// Root is much as `wiremark schema SAMPLE --as go` prints it. Set-up goes in `Setup() error`, untimed.

type codec struct{}

func (*codec) Encode(root *Root) ([]byte, error) {
	return json.Marshal(root) // Call your library here,
}

func (*codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	return root, json.Unmarshal(data, root) // and here.
}
