package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
)

// FromJSON reads one record. Unlike Codec.Decode, it refuses an unknown key or enum symbol.
func FromJSON(data []byte) (*Root, error) {
	root := new(Root)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(bare(root)); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("there is more after the record")
	}
	if err := checkSymbols(reflect.ValueOf(root)); err != nil {
		return nil, err
	}
	return root, nil
}

// ToJSON writes a record as one line of JSON, with the standard library.
func ToJSON(root *Root) ([]byte, error) { return json.Marshal(bare(root)) }

// checkSymbols looks for an unknown enum symbol at any depth.
func checkSymbols(value reflect.Value) (err error) {
	if !value.IsValid() || !value.CanInterface() {
		return nil
	}
	switch value.Kind() {
	case reflect.String:
		if symbol, ok := value.Interface().(interface{ Known() bool }); ok && !symbol.Known() {
			return fmt.Errorf("unknown symbol %q of %s", value.String(), value.Type().Name())
		}
	case reflect.Pointer:
		return checkSymbols(value.Elem())
	case reflect.Struct:
		for i := 0; i < value.NumField() && err == nil; i++ {
			err = checkSymbols(value.Field(i))
		}
	case reflect.Slice:
		for i := 0; i < value.Len() && err == nil; i++ {
			err = checkSymbols(value.Index(i))
		}
	case reflect.Map:
		for entries := value.MapRange(); err == nil && entries.Next(); {
			err = checkSymbols(entries.Value())
		}
	}
	return err
}
