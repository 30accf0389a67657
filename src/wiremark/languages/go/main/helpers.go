// What several codecs need, whichever library they use.

package main

// decodeBare reads a new record by a function like json.Unmarshal.
func decodeBare(unmarshal func([]byte, any) error, data []byte) (*Root, error) {
	root := new(Root)
	return root, unmarshal(data, bare(root))
}

// errorOf keeps the second of a call's two results.
func errorOf[T any](_ T, err error) error { return err }

// kindOfJSON names a value's kind, for a slot method, by the byte that it starts with.
func kindOfJSON(first byte) string {
	switch first {
	case 't', 'f':
		return "bool"
	case '"':
		return "string"
	case '[':
		return "list"
	case '{':
		return "object"
	}
	return "number"
}

// kindOfMsgpack names a value's kind, for a slot method. Bytes and timestamps count as strings.
func kindOfMsgpack(first byte) string {
	switch {
	case first == 0xc2, first == 0xc3:
		return "bool"
	case first < 0x80, first >= 0xe0, first >= 0xca && first <= 0xd3:
		return "number"
	case first>>4 == 0x9, first == 0xdc, first == 0xdd:
		return "list"
	case first>>4 == 0x8, first == 0xde, first == 0xdf:
		return "object"
	}
	return "string"
}

// kindOfCBOR names a value's kind, for a slot method. Bytes and timestamps count as strings.
func kindOfCBOR(first byte) string {
	switch major := first >> 5; {
	case first == 0xf4, first == 0xf5:
		return "bool"
	case major <= 1, first >= 0xf9:
		return "number"
	case major == 4:
		return "list"
	case major == 5:
		return "object"
	}
	return "string"
}

// kindOfBSON names a value's kind, for a slot method. Bytes and timestamps count as strings.
func kindOfBSON(elementType byte) string {
	switch elementType {
	case 0x08:
		return "bool"
	case 0x01, 0x10, 0x12:
		return "number"
	case 0x04:
		return "list"
	case 0x03:
		return "object"
	}
	return "string"
}
