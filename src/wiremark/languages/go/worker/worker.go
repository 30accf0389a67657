// Package worker serves one codec over the protocol of docs/worker-protocol.md.
package worker

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"adapter/worker/clock"
)

// Codec is a codec file's type `codec`, which may also have `Setup() error`, with two loops. They
// rotate through the inputs from `next` on, and return where they stopped.
type Codec[T any] interface {
	Encode(*T) ([]byte, error)
	Decode([]byte) (*T, error)
	EncodeLoop(records []*T, next, count int) int
	DecodeLoop(encoded [][]byte, next, count int) int
}

type reply map[string]any

type worker[T any] struct {
	newCodec func() Codec[T]
	read     func([]byte) *T
	mark     func(*Writer, *T)
	codec    Codec[T]
	team     []*worker[T] // One for each thread, with only a codec, records and encoded.
	initTime time.Duration
	reload   func() []*T
	records  []*T
	encoded  [][]byte
	offers   map[string]Offer
	loops    map[string]Loop
	next     map[string]int
	current  int
}

// Run answers commands until standard input ends.
func Run[T any](newCodec func() Codec[T], read func([]byte) *T, mark func(*Writer, *T)) {
	w := &worker[T]{newCodec: newCodec, read: read, mark: mark, next: map[string]int{}}
	w.offers, w.loops = map[string]Offer{}, map[string]Loop{}
	w.initTime = time.Since(clock.Started)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		line, fields := w.answer(strings.Fields(lines.Text()))
		for key, value := range fields {
			line += "\t" + key + "=" + strings.Join(strings.Fields(fmt.Sprint(value)), " ")
		}
		fmt.Println(line)
	}
}

func (w *worker[T]) answer(words []string) (status string, fields reply) {
	w.current = -1
	defer func() {
		if problem := recover(); problem != nil {
			fmt.Fprintf(os.Stderr, "%v\n%s", problem, debug.Stack())
			status, fields = "@error", reply{"message": problem}
			if w.current >= 0 {
				fields["record"] = w.current
			}
		}
	}()
	switch words[0] {
	case "load":
		w.load(words[1], words[2] == "1")
		fields = reply{"records": len(w.records)}
	case "setup":
		w.codec = w.setUp()
	case "describe":
		fields = describe()
	case "encode":
		w.encode(words[1])
	case "decode":
		w.decode(words[1], words[2])
	case "prepare":
		w.prepare(words[1])
	case "check":
		w.check(words[1], words[2])
	case "time":
		fields = w.time(words[1], Must(strconv.Atoi(words[2])))
	case "cold":
		fields = w.cold()
	case "allocation":
		fields = w.allocation(words[1], Must(strconv.Atoi(words[2])))
	case "calls":
		fields = w.calls(words[1], Must(strconv.Atoi(words[2])), words[3] == "1")
	case "threads":
		w.threads(Must(strconv.Atoi(words[1])), words[2] == "shared")
	case "parallel":
		fields = w.parallel(words[1], Must(strconv.Atoi(words[2])))
	case "race":
		w.race(Must(strconv.Atoi(words[1])), words[2])
	default:
		panic("unknown command " + words[0])
	}
	return "@ok", fields
}

func (w *worker[T]) load(path string, shareStrings bool) {
	w.records, w.encoded = nil, nil
	clear(w.next)
	clear(w.offers)
	clear(w.loops)
	w.reload = func() []*T {
		if shareStrings {
			sharedStrings = map[string]string{}
			defer func() { sharedStrings = nil }()
		}
		return Each(readFrames(path), w.read)
	}
	w.records = w.reload()
}

func (w *worker[T]) setUp() Codec[T] {
	codec := w.newCodec()
	if configurable, ok := codec.(interface{ Setup() error }); ok {
		Check(configurable.Setup())
	}
	if offering, ok := codec.(interface{ SetupOffers() }); ok {
		offering.SetupOffers()
	}
	// The file is there when the bytes are of another version of the schema.
	if resolving, ok := codec.(interface{ UseWriterSchema(string) error }); ok {
		if text, err := os.ReadFile("writer.avsc"); err == nil {
			Check(resolving.UseWriterSchema(string(text)))
		}
	}
	return codec
}

func describe() reply {
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(percent)
	return reply{
		"runtime":   runtime.Version(),
		"collector": fmt.Sprintf("GOGC=%d GOMAXPROCS=%d", int64(percent[0].Value.Uint64()), runtime.GOMAXPROCS(0)),
	}
}

// encode and decode hold every result before they look at any, so that a reused one shows.
func (w *worker[T]) encode(path string) {
	w.encoded = make([][]byte, len(w.records))
	for w.current = range w.records {
		w.encoded[w.current] = Must(w.codec.Encode(w.records[w.current]))
	}
	writeFrames(path, w.encoded)
}

func (w *worker[T]) decode(source, path string) {
	frames := readFrames(source)
	values := make([]*T, len(frames))
	for w.current = range frames {
		CheckedDecode(frames[w.current], func(data []byte) {
			values[w.current] = Must(w.codec.Decode(data))
		})
	}
	w.writeMarked(path, values)
}

// CheckedDecode panics unless decode leaves the bytes as they were: a timed loop reads them many times.
func CheckedDecode(data []byte, decode func([]byte)) {
	before := bytes.Clone(data)
	decode(data)
	if !bytes.Equal(data, before) {
		panic("the decoder changed its input, which must serve again: give the library a copy")
	}
}

func (w *worker[T]) writeMarked(path string, values []*T) {
	frames := make([][]byte, len(values))
	for i, value := range values {
		var out Writer
		if out.Bool(value != nil) {
			w.mark(&out, value)
		}
		frames[i] = out.Data
	}
	writeFrames(path, frames)
}

func readFrames(path string) (frames [][]byte) {
	for in := (Reader{Data: Must(os.ReadFile(path))}); in.at < len(in.Data); {
		frames = append(frames, in.Bytes())
	}
	return frames
}

func writeFrames(path string, frames [][]byte) {
	var out Writer
	for _, frame := range frames {
		out.Bytes(frame)
	}
	Check(os.WriteFile(path, out.Data, 0o600))
}

// Must is the value, unless there is an error.
func Must[V any](value V, err error) V {
	Check(err)
	return value
}

// Check panics on an error, for a caller further up to recover.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}
