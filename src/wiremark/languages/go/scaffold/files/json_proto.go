package main

import (
	"bytes"
	"encoding/json"

	"google.golang.org/protobuf/encoding/protojson"

	"adapter/pb"
)

// FromJSON reads one record in protobuf's own JSON. An unknown key or enum symbol is an error.
func FromJSON(data []byte) (*Root, error) {
	own := new(pb.Root)
	if err := protojson.Unmarshal(data, own); err != nil {
		return nil, err
	}
	return lower(own), nil
}

// ToJSON writes a record as one line of protobuf's own JSON.
func ToJSON(root *Root) (_ []byte, err error) {
	defer returnPanic(&err)
	data, err := protojson.Marshal(lift(root))
	if err != nil {
		return nil, err
	}
	// The spaces that protojson writes change from one build to the next.
	var line bytes.Buffer
	err = json.Compact(&line, data)
	return line.Bytes(), err
}
