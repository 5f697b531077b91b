package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/matching/words"
)

// verifier is what the command asks of a store.
type verifier interface {
	Verify(ctx context.Context, repair bool) (onfile.Verification, error)
	AcceptLoss(ctx context.Context) error
	statusReader
}

func verifyCommand(s *shell) *cobra.Command {
	var repair, accept bool
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check that records and search keys agree",
		Long: `Verify reads every record and checks that the search keys lead to it, and to nothing that is gone.
The exit status is 1 if a fault remains.`,
		Example: "  namesake verify\n  namesake verify --repair",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.verify(ctx, desk, repair, accept)
			})
		},
	}
	command.Flags().BoolVar(&repair, "repair", false, "make the search keys agree with the records")
	command.Flags().BoolVar(&accept, "accept-loss", false,
		"after a repair and a reload, stop warning that records may be missing")
	command.MarkFlagsMutuallyExclusive("repair", "accept-loss")
	return command
}

func (s *shell) verify(ctx context.Context, desk verifier, repair, accept bool) error {
	found, err := desk.Verify(ctx, repair)
	if err != nil {
		return err
	}
	if err := s.printVerification(found); err != nil {
		return err
	}
	if accept {
		return desk.AcceptLoss(ctx)
	}
	status, err := desk.Status(ctx)
	if status.LostOn != "" {
		s.warnf("But %s.", describeLoss(&status))
	}
	return err
}

func (s *shell) printVerification(found onfile.Verification) error {
	switch {
	case s.json:
		if err := s.printJSON(found); err != nil {
			return err
		}
	case found.WrongKeys()+found.Unreadable == 0:
		s.printf("Checked %s: records and search keys agree.", words.Count(found.Records, "record"))
		if found.Repaired {
			s.printf("Removed %s, left by records that were replaced or deleted.", words.Count(found.StaleKeys, "stale key"))
		} else if found.StaleKeys > 0 {
			s.printf("Replaced or deleted records have left %s, which --repair removes.",
				words.Count(found.StaleKeys, "stale key"))
		}
	default:
		s.printf("Checked %s: %s, %s, %s.", words.Count(found.Records, "record"),
			words.Count(found.Unreadable, "unreadable record"), words.Count(found.MissingKeys, "missing key"),
			words.Count(found.StaleKeys, "stale key"))
		if found.Repaired {
			s.printf("The search keys are repaired.")
		}
	}
	switch {
	case found.Unreadable > 0 && found.Repaired:
		return errors.New("the damaged records are removed, and answers will say so; " +
			"load the files again, then run namesake verify --accept-loss")
	case found.Unreadable > 0:
		return errors.New("some records are damaged; " +
			"restore a backup, or run namesake verify --repair and load the files again")
	case found.WrongKeys() > 0 && !found.Repaired:
		return errors.New("records and search keys disagree; run namesake verify --repair")
	}
	return nil
}
