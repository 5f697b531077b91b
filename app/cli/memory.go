package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// collectForLoad lets a load use memory in place of time, up to a limit that keeps the process under 600 MB.
func collectForLoad() (restore func()) { return collectAt(400, 450<<20) }

// collectForChecks suits a run of checks, which keeps little and so would otherwise collect garbage many
// times a second. The limit keeps a load through the same process from growing as freely.
func collectForChecks() (restore func()) { return collectAt(400, 512<<20) }

// collectForPeople leaves room for the people of a million records to be worked out with few collections.
func collectForPeople() (restore func()) { return collectWithRoom(384 << 20) }

// collectForScreening suits a pass over every customer, which keeps little unless the list is very long.
func collectForScreening() (restore func()) { return collectWithRoom(96 << 20) }

// collectWithRoom lets a small heap grow by some bytes between collections, and a large one only double.
// The collector counts the ballast as in use, but it is never touched, and so takes no memory.
func collectWithRoom(bytes int) (restore func()) {
	restorePace, ballast := collectAt(100, math.MaxInt64), make([]byte, bytes)
	return func() {
		runtime.KeepAlive(ballast)
		restorePace()
	}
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
