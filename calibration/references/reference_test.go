// A codec as `go test -bench` would time it.

package main

import (
	"os"
	"testing"
)

func BenchmarkEncode(b *testing.B) {
	subject, value := new(codec), record(b)
	for b.Loop() {
		if _, err := subject.Encode(value); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	subject := new(codec)
	data, _ := subject.Encode(record(b))
	for b.Loop() {
		if _, err := subject.Decode(data); err != nil {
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
