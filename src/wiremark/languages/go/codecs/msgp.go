// /// wiremark
// wire_format = "msgpack"
// threads = "shared"
// core = true
// version = "1.6.5"
// dependencies = ["github.com/tinylib/msgp@v$version"]
// generators = ["github.com/tinylib/msgp"]
// generate = [["msgp", "-file", "types.go", "-io=false", "-tests=false"]]
//
// [keys]
// # The generator pastes a key into Go source as it is, and reads "-" as "skip this field".
// pattern = '(?!-$)(?:[^\p{C}\p{Z}"\\`,]| )+'
// bare = ["root"]
//
// [types]
// tag = 'msg:"$key"'
// # allownil keeps an absent list or map apart from an empty one.
// omitted_tag = 'msg:"$key,omitempty,allownil"'
// null_tag = 'msg:"$key,allownil"'
// reserved = ["MarshalMsg", "UnmarshalMsg", "Msgsize"]
// ///

package main

type codec struct{}

func (*codec) Encode(root *Root) ([]byte, error) { return bare(root).MarshalMsg(nil) }

func (*codec) Decode(data []byte) (*Root, error) {
	root := new(Root)
	_, err := bare(root).UnmarshalMsg(data)
	return root, err
}
