package session_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"namesake/app"
	"namesake/ui/session"
	"namesake/ui/session/sessiontest"
)

func TestAnUpgradeIsFollowedToItsEnd(t *testing.T) {
	for _, failure := range []error{nil, errors.New("the disk is full")} {
		loop := sessiontest.Start(t, func(_ context.Context, options app.StoreOptions) (session.Desk, error) {
			if options.Location != "old" {
				return app.OpenMemory(), nil
			}
			// The third is within the same percent as the second, and so is not worth a frame.
			for _, done := range []float64{0, 0.5, 0.501, 1} {
				options.OnUpgrade(done)
			}
			if failure != nil {
				return nil, failure
			}
			return app.OpenMemory(), nil
		}, app.StoreOptions{})

		var shown []float64
		var lastUpgrading bool
		loop.OnStatus(func() {
			lastUpgrading = loop.Upgrading
			if loop.Upgrading {
				shown = append(shown, loop.Upgraded)
			}
		})
		var job session.Job
		var got error
		loop.Switch(&job, app.StoreOptions{Location: "old"}, func(err error) { got = err })
		loop.Until(func() bool { return !job.Busy() })

		if !slices.Equal(shown, []float64{0, 0.5, 1}) || !errors.Is(got, failure) {
			t.Errorf("the upgrade was shown at %v and ended with %v, want %v", shown, got, failure)
		}
		if lastUpgrading || loop.Upgrading || loop.Upgraded != 0 {
			t.Errorf("having ended with %v, it is shown: %t, at %v", failure, lastUpgrading, loop.Upgraded)
		}
	}
}
