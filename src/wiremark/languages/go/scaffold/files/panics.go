package main

import "fmt"

// returnPanic makes an error of a panic, which is how the mapping reports a value that does not fit.
func returnPanic(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("invalid record: %v", problem)
	}
}
