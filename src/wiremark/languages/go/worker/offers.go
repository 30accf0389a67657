package worker

import "maps"

// Loop runs an operation count times, rotating from the input next, and returns where it stopped.
type Loop func(next, count int) int

// Result writes a decoded value in the marked form.
type Result func(*Writer)

// Offer is a group of further operations, with their inputs made.
type Offer struct {
	Loops map[string]Loop
	// Read gives back one record, by way of those operations.
	Read func(index int) Result
}

// After is the index that follows this one in a rotation.
func After[T any](index int, inputs []T) int {
	if index+1 == len(inputs) {
		return 0
	}
	return index + 1
}

// Each applies a function to every item.
func Each[T, U any](items []T, apply func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = apply(item)
	}
	return results
}

// NewOwn makes an empty value of the type that lift gives.
func NewOwn[T, Own any](lift func(*T) *Own) *Own { return new(Own) }

func (w *worker[T]) prepare(name string) {
	var offer Offer
	switch name {
	case "own":
		offer = w.codec.(interface{ OfferOwn([]*T, [][]byte) Offer }).OfferOwn(w.records, w.encoded)
	case "peek":
		offer = w.codec.(interface{ OfferPeek([]*T, [][]byte) Offer }).OfferPeek(w.records, w.encoded)
	case "stream":
		offer = w.codec.(interface{ OfferStream([]*T, [][]byte) Offer }).OfferStream(w.records, w.encoded)
	case "reuse":
		offer = w.codec.(interface{ OfferReuse([]*T, [][]byte) Offer }).OfferReuse(w.records, w.encoded)
	}
	w.offers[name] = offer
	maps.Copy(w.loops, offer.Loops)
}

// check holds every result before it looks at any, so that a reused one shows.
func (w *worker[T]) check(name, path string) {
	results := make([]Result, len(w.records))
	for w.current = range results {
		results[w.current] = w.offers[name].Read(w.current)
	}
	w.current = -1
	writeFrames(path, Each(results, func(result Result) []byte {
		var out Writer
		out.Bool(true)
		result(&out)
		return out.Data
	}))
}
