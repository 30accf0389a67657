package main

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"adapter/internal/jsondiff"
)

func TestRoundTrip(t *testing.T) {
	lines, err := os.ReadFile("testdata/records.jsonl")
	must(t, err)
	codec, err := NewCodec()
	must(t, err)
	for i, line := range bytes.Split(bytes.TrimSpace(lines), []byte("\n")) {
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			root, err := FromJSON(line)
			must(t, err)
			want, err := ToJSON(root)
			must(t, err)

			data, err := codec.Encode(root)
			must(t, err)
			decoded, err := codec.Decode(data)
			must(t, err)

			got, err := ToJSON(decoded)
			must(t, err)
			must(t, jsondiff.Check(want, got))
			_, err = FromJSON(got)
			must(t, err)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
