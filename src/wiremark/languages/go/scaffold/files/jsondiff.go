// Package jsondiff compares JSON documents by their values.
package jsondiff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
)

// Check returns an error that names the first place where two documents differ. An empty list or
// map is taken for an absent one, as not every format can tell them apart.
func Check(before, after []byte) error {
	var values [2]any
	for i, data := range [][]byte{before, after} {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err := decoder.Decode(&values[i]); err != nil {
			return err
		}
	}
	return compare("$", values[0], values[1])
}

func compare(path string, before, after any) error {
	switch before := before.(type) {
	case map[string]any:
		if after, ok := after.(map[string]any); ok {
			both := maps.Clone(before)
			maps.Copy(both, after)
			for _, key := range slices.Sorted(maps.Keys(both)) {
				if err := compare(path+"."+key, before[key], after[key]); err != nil {
					return err
				}
			}
			return nil
		}
	case []any:
		if after, ok := after.([]any); ok && len(before) == len(after) {
			for i := range before {
				if err := compare(fmt.Sprintf("%s[%d]", path, i), before[i], after[i]); err != nil {
					return err
				}
			}
			return nil
		}
	default:
		if before == after || isSameNumber(before, after) {
			return nil
		}
	}
	if isEmpty(before) && isEmpty(after) {
		return nil
	}
	return fmt.Errorf("%s changes from %v to %v", path, before, after)
}

// isSameNumber takes 19.9 and 19.90 for the same decimal, whether they are quoted or not.
func isSameNumber(before, after any) bool {
	a, isNumber := new(big.Rat).SetString(fmt.Sprint(before))
	b, isNumberToo := new(big.Rat).SetString(fmt.Sprint(after))
	return isNumber && isNumberToo && a.Cmp(b) == 0
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil
}
