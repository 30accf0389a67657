// /// wiremark
// extends = "encoding-json"
// logical_types = true
// threads = "per-thread"
// version = "0.9.2"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = ["github.com/mailru/easyjson@v$version"]
// offers = ["peek", "stream", "reuse"]
// generators = ["github.com/mailru/easyjson/easyjson"]
// generate = [
//   ["env", "CGO_ENABLED=0", "GOWORK=off", "easyjson", "-no_std_marshalers", "-noformat",
//    "-gen_build_flags=-mod=mod -trimpath -buildvcs=false", "plain/types.go"],
// ]
// # The generator quotes a key as Go does, which for what cannot be printed is not JSON.
// keys.pattern = '(?!-\Z)(?:[^\p{C}\p{Z},]| )+'
//
// [types]
// annotation = "//easyjson:json"
// reserved = ["MarshalEasyJSON", "UnmarshalEasyJSON"]
// # The generator imports the types, so they cannot be in package main. No generated name has
// # an underscore at its end.
// package = '''
// import "github.com/mailru/easyjson/jlexer"
// import "github.com/mailru/easyjson/jwriter"
// var Write_ func(*jwriter.Writer, any)
// var Read_ func(*jlexer.Lexer, func(string) any)
// '''
// mixed_methods = '''
// func (m $type) MarshalEasyJSON(w *jwriter.Writer) { Write_(w, m.held()) }
// func (m *$type) UnmarshalEasyJSON(l *jlexer.Lexer) { Read_(l, m.slot) }
// '''
// ///

package main

import (
	"bytes"
	"encoding"
	"encoding/json"
	"io"
	"reflect"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"

	"adapter/plain"
)

type codec struct{ scratch []byte }

func init() { plain.Write_, plain.Read_ = write, readMixed }

func (c *codec) Encode(root *Root) (_ []byte, err error) {
	c.scratch, err = c.EncodeReuse(c.scratch[:0], root)
	return bytes.Clone(c.scratch), err
}

func (*codec) Decode(data []byte) (*Root, error) { return decodeBare(unmarshal, data) }

func (*codec) Peek(data []byte, last *Last) error { return easyjson.Unmarshal(data, last) }

func (*codec) EncodeStream(out io.Writer, root *Root) error {
	var w jwriter.Writer
	write(&w, bare(root))
	if _, err := w.DumpTo(out); err != nil {
		return err
	}
	return w.Error
}

func (*codec) DecodeStream(in io.Reader, root *Root) error {
	data, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	return unmarshal(data, bare(root))
}

func (*codec) EncodeReuse(buffer []byte, root *Root) ([]byte, error) {
	var w jwriter.Writer
	w.Buffer.Buf = buffer
	write(&w, bare(root))
	return w.BuildBytes()
}

// This follows easyjson.Unmarshal, which takes only types with generated methods.
func unmarshal(data []byte, target any) error {
	l := jlexer.Lexer{Data: data}
	read(&l, target)
	return l.Error()
}

// The generator has no code for a scalar on its own: a whole record, or one kind of a mixed value.
func write(w *jwriter.Writer, value any) {
	switch value := value.(type) {
	case easyjson.Marshaler:
		value.MarshalEasyJSON(w)
	case json.Marshaler:
		w.Raw(value.MarshalJSON())
	case encoding.TextMarshaler:
		w.RawText(value.MarshalText())
	default:
		switch scalar := reflect.ValueOf(value).Elem(); scalar.Kind() {
		case reflect.String:
			w.String(scalar.String())
		case reflect.Bool:
			w.Bool(scalar.Bool())
		case reflect.Int32, reflect.Int64:
			w.Int64(scalar.Int())
		case reflect.Uint64:
			w.Uint64(scalar.Uint())
		case reflect.Float32:
			w.Float32(float32(scalar.Float()))
		case reflect.Float64:
			w.Float64(scalar.Float())
		default:
			w.Base64Bytes(scalar.Bytes())
		}
	}
}

func read(l *jlexer.Lexer, target any) {
	switch target := target.(type) {
	case easyjson.Unmarshaler:
		target.UnmarshalEasyJSON(l)
	case json.Unmarshaler:
		l.AddError(target.UnmarshalJSON(l.Raw()))
	case encoding.TextUnmarshaler:
		l.AddError(target.UnmarshalText(l.UnsafeBytes()))
	default:
		switch place := reflect.ValueOf(target).Elem(); place.Kind() {
		case reflect.Pointer:
			place.Set(reflect.New(place.Type().Elem()))
			read(l, place.Interface())
		case reflect.String:
			place.SetString(l.String())
		case reflect.Bool:
			place.SetBool(l.Bool())
		case reflect.Int32:
			place.SetInt(int64(l.Int32()))
		case reflect.Int64:
			place.SetInt(l.Int64())
		case reflect.Uint64:
			place.SetUint(l.Uint64())
		case reflect.Float32:
			place.SetFloat(float64(l.Float32()))
		case reflect.Float64:
			place.SetFloat(l.Float64())
		default:
			place.SetBytes(l.Bytes())
		}
	}
}

func readMixed(l *jlexer.Lexer, slot func(kind string) any) {
	kind := "number"
	switch token := l.CurrentToken(); {
	case token == jlexer.TokenString:
		kind = "string"
	case token == jlexer.TokenBool:
		kind = "bool"
	case l.IsDelim('['):
		kind = "list"
	case l.IsDelim('{'):
		kind = "object"
	}
	read(l, slot(kind))
}
