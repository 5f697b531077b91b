package cli

import (
	"context"
	"log/slog"
	"strings"

	"namesake/matching/record"
	"namesake/matching/words"
)

// plainWarnings writes what background work logs as sentences, since a person is reading the terminal.
type plainWarnings struct{ shell *shell }

func (plainWarnings) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}

func (w plainWarnings) Handle(_ context.Context, logged slog.Record) error {
	parts := []string{words.Capital(logged.Message)}
	logged.Attrs(func(detail slog.Attr) bool {
		parts = append(parts, detail.Value.String())
		return true
	})
	w.shell.warnf("%s.", record.Masked(strings.TrimSuffix(strings.Join(parts, ": "), ".")))
	return nil
}

func (w plainWarnings) WithAttrs([]slog.Attr) slog.Handler { return w }

func (w plainWarnings) WithGroup(string) slog.Handler { return w }
