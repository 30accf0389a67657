// Package clock notes when packages began to start.
//
// Go starts packages in the order of their import paths, each once its imports are ready. This one
// sorts first and needs only time, so it runs ahead of any library that needs time, os or fmt.
package clock

import "time"

// Started is when this package started.
var Started = time.Now()
