package cli

import (
	"os"
	"runtime/debug"
)

// collectLazily suits a run of checks, which keeps little and so would otherwise collect garbage many
// times a second. The limit keeps a load through the same process from growing as freely.
func collectLazily() (restore func()) {
	const growth, softLimit = 400, 512 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	percent, limit := debug.SetGCPercent(growth), debug.SetMemoryLimit(softLimit)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
