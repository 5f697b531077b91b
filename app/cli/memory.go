package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectForLoad lets a load use memory in place of time, up to a limit that keeps the process under 600 MB.
func collectForLoad() (restore func()) { return collectAt(400, 450<<20) }

// collectForChecks suits a run of checks, which keeps little and so would otherwise collect garbage many
// times a second. The limit keeps a load through the same process from growing as freely.
func collectForChecks() (restore func()) { return collectAt(400, 512<<20) }

// collectForPeople lets a small heap grow by a fixed amount between collections, and a large one only double.
// The collector counts the ballast as in use, but it is never touched, and so takes no memory.
func collectForPeople() (restore func()) {
	ballast := make([]byte, 512<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// collectAt sets the collector's pace and soft limit, unless the user has.
func collectAt(growthPercent int, softLimit int64) (restore func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	percent := debug.SetGCPercent(growthPercent)
	limit := debug.SetMemoryLimit(softLimit)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
