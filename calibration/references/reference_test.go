// A codec as `go test -bench` would time it.

package main

import (
	"os"
	"testing"
)

// Results go to main.go's globals, or an inlined codec could keep them on the stack.
func BenchmarkEncode(b *testing.B) {
	subject, value := new(codec), record(b)
	var err error
	for b.Loop() {
		if keptData, err = subject.Encode(value); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	subject := new(codec)
	data, err := subject.Encode(record(b))
	for b.Loop() {
		if keptValue, err = subject.Decode(data); err != nil {
			b.Fatal(err)
		}
	}
}

func record(b *testing.B) *Root {
	data, err := os.ReadFile(os.Getenv("RECORD"))
	if err != nil {
		b.Fatal(err)
	}
	return floorDecode(data)
}
