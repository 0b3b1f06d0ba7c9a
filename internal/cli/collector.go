package cli

import (
	"os"
	"runtime/debug"
)

// collectEarly makes a command free its garbage once the heap has grown by a quarter. Go would wait until it had
// doubled, and so double what a large file takes. Such data holds few pointers, which makes collecting it cheap.
func collectEarly() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(25)
	return func() { debug.SetGCPercent(before) }
}
