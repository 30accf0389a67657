// /// wiremark
// wire_format = "floor"
// ///

package main

import "adapter/worker"

type codec struct{ reused Root }

func (*codec) Encode(root *Root) ([]byte, error) {
	var out worker.Writer
	floorEncode(&out, root)
	return out.Data, nil
}

func (c *codec) Decode(data []byte) (*Root, error) {
	c.reused = *floorDecode(data)
	return &c.reused, nil
}
