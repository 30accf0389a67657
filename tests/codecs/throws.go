// /// wiremark
// wire_format = "none"
// ///

package main

import "errors"

type codec struct{}

func (*codec) Encode(*Root) ([]byte, error) { return nil, errors.New("out of ink") }

func (*codec) Decode([]byte) (*Root, error) { return nil, nil }
