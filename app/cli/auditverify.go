package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/logs/chain"
	"namesake/matching/words"
)

// trailVerifier is what the commands ask of a store.
type trailVerifier interface {
	VerifyTrail(ctx context.Context, checkpoints ...chain.Checkpoint) (chain.Report, error)
	Checkpoint(ctx context.Context) (chain.Checkpoint, error)
}

func auditVerifyCommand(s *shell) *cobra.Command {
	var paths []string
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check that no event was changed, removed or slipped in",
		Long: `Verify holds every event and check to the audit trail's hash chain, and names those that are wrong.
With a checkpoint, it also finds a store that was rolled back, or whose chain was rewritten.
The exit status is 1 if anything is wrong.`,
		Example: "  namesake audit verify\n  namesake audit verify --checkpoint /mnt/vault/checkpoints.jsonl",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var checkpoints []chain.Checkpoint
			for _, path := range paths {
				more, err := chain.ReadCheckpoints(path)
				if err != nil {
					return err
				}
				checkpoints = append(checkpoints, more...)
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.verifyTrail(ctx, desk, checkpoints)
			})
		},
	}
	command.Flags().StringArrayVar(&paths, "checkpoint", nil, "hold the trail to the checkpoints in this `FILE`")
	return command
}

func (s *shell) verifyTrail(ctx context.Context, desk trailVerifier, checkpoints []chain.Checkpoint) error {
	report, err := desk.VerifyTrail(ctx, checkpoints...)
	if err != nil {
		return err
	}
	if err := s.printResult(report, describeTrail(&report)); err != nil || report.Sound {
		return err
	}
	return errors.New("the audit trail is not as it was written; keep the store and its backups as they are")
}

func describeTrail(report *chain.Report) string {
	lines := []string{report.Headline()}
	for _, fault := range report.Faults {
		lines = append(lines, "  "+fault.Reason)
		for _, event := range fault.Events {
			lines = append(lines, "    "+event.String())
		}
	}
	if report.MoreFaults > 0 {
		lines = append(lines, "  This list leaves out "+words.Count(report.MoreFaults, "later fault")+".")
	}
	return strings.Join(append(lines, report.Coverage()...), "\n")
}

func auditCheckpointCommand(s *shell) *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "checkpoint",
		Short: "Print a line that stands for the whole audit trail until now",
		Long: `Checkpoint prints one line of JSON that holds no personal data. Keep it where those who can change the store
cannot, and give it to audit verify later. A file may hold many, one on each line.`,
		Example: `  namesake audit checkpoint >> /mnt/vault/checkpoints.jsonl
  namesake audit checkpoint --out monday.json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.checkpoint(ctx, desk, out)
			})
		},
	}
	command.Flags().StringVar(&out, "out", "", "write it to this `FILE`, after any checkpoints that the file holds")
	return command
}

func (s *shell) checkpoint(ctx context.Context, desk trailVerifier, out string) error {
	checkpoint, err := desk.Checkpoint(ctx)
	if err != nil {
		return err
	}
	if out == "" {
		return s.printJSON(checkpoint)
	}
	if err := checkpoint.Save(out); err != nil {
		return err
	}
	return s.printResult(checkpoint, "Wrote a checkpoint of "+words.Count(checkpoint.Events, "event")+" to "+out+
		". Keep it apart from the store and its backups.")
}
