package app_test

import (
	"testing"
	"testing/synctest"

	"namesake/app/testing/desktest"
)

// A desk in memory starts no background jobs.
func TestSilenceEndsARecordThoughNoJobRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { desktest.SilenceNeedsNoJob(desktest.InMemory(t)) })
}
