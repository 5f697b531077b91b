package cli

import (
	"math"
	"os"
	"runtime/debug"
)

// collectForLoad lets a load use memory in place of time, up to a limit that keeps the process under 600 MB.
func collectForLoad() (restore func()) { return collectAt(400, 450<<20) }

// collectForChecks suits a run of checks, which keeps little and so would otherwise collect garbage many
// times a second. The limit keeps a load through the same process from growing as freely.
func collectForChecks() (restore func()) { return collectAt(400, 512<<20) }

// collectForPeople leaves room for the people of a million records to be worked out with few collections.
func collectForPeople() (restore func()) { return collectAt(300, math.MaxInt64) }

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
