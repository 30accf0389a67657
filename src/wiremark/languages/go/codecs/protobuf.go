// /// wiremark
// wire_format = "protobuf"
// threads = "shared"
// core = true
// version = "1.36.12"
// dependencies = ["google.golang.org/protobuf@v$version"]
// idl = "proto"
// generators = ["google.golang.org/protobuf/cmd/protoc-gen-go"]
// generate = [["protoc", "--go_out=.", "--go_opt=module=adapter", "schema.proto"]]
// ///

package main

import (
	"google.golang.org/protobuf/proto"

	"adapter/pb"
)

type codec struct{}

func (*codec) Encode(root *Root) ([]byte, error) { return proto.Marshal(lift(root)) }

func (*codec) Decode(data []byte) (*Root, error) {
	own := new(pb.Root)
	if err := proto.Unmarshal(data, own); err != nil {
		return nil, err
	}
	return lower(own), nil
}
