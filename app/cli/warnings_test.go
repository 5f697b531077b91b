package cli

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
)

func TestABackgroundWarningIsASentence(t *testing.T) {
	var said strings.Builder
	log := slog.New(plainWarnings{&shell{stderr: &said}})
	log.Warn("Some notices are waiting. See `namesake webhooks list`.")
	log.Warn("Alerts could not be brought up to date", "error", errors.New("the disk is full"))
	const want = "Some notices are waiting. See `namesake webhooks list`.\n" +
		"Alerts could not be brought up to date: the disk is full.\n"
	if said.String() != want {
		t.Errorf("it said %q", said.String())
	}
}
