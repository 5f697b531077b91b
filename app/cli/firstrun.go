package cli

import (
	"context"

	"namesake/app/check"
	"namesake/app/train/demo"
)

// showDemo checks an invented applicant against the demo store, in place of the window.
func (s *shell) showDemo(ctx context.Context) error {
	example := demo.Examples()[0]
	s.warnf("There is no window here, so this is a demo check, of invented people.\n%s\n", example.Story)
	desk, err := demo.Open(ctx)
	if err != nil {
		return err
	}
	err = s.matchOne(ctx, desk, example.Applicant, check.Options{Practice: true}, false)
	if err := closeAfter(desk, err); err != nil {
		return err
	}
	s.warnf("\nNext: namesake load FILE, then namesake match --name ... See namesake --help.")
	return nil
}
