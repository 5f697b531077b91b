package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/words"
)

// statusReader is what the command asks of a store.
type statusReader interface {
	Status(ctx context.Context) (app.Status, error)
}

func statusCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Say what the store holds",
		Example: "  namesake status\n  namesake status --store /srv/namesake --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.showStatus(ctx, desk)
			})
		},
	}
}

func (s *shell) showStatus(ctx context.Context, desk statusReader) error {
	status, err := desk.Status(ctx)
	if err != nil {
		return err
	}
	if s.json {
		return s.printJSON(status)
	}
	s.printStatus(status)
	return nil
}

func (s *shell) printStatus(status app.Status) {
	kind, disk := string(status.Kind), ""
	if status.Demo {
		kind += ", holding invented people"
	}
	if status.Grant != nil {
		kind += ", as " + status.Grant.String()
	}
	if status.DiskBytes > 0 {
		disk = words.Bytes(status.DiskBytes)
	}
	records := words.Number(status.Records)
	if status.Estimated {
		records = "about " + records
	}
	if status.Unfilled {
		records += "; the first load has not finished, so run it again"
	}
	for _, row := range [][2]string{
		{"Store", status.Location}, {"Kind", kind}, {"Records", records}, {"Lost", describeLoss(&status)}, {"On disk", disk},
		{"Replica", status.Replica.String()}, {"Watchlists", describeWatchlists(&status)},
		{"Refreshed", strings.Join(describeRefresh(&status), "\n")},
		{"Webhooks", describeWebhooks(&status)},
		{"Retention", describeRetention(&status)}, {"Trouble", strings.Join(status.Troubles, " ")},
		{"Secret", status.KeyFile}, {"Key scheme", status.KeyScheme},
	} {
		label := row[0]
		for line := range strings.Lines(row[1]) {
			s.printf("%-12s%s", label, strings.TrimSuffix(line, "\n"))
			label = ""
		}
	}
}

func describeRetention(status *app.Status) string {
	if status.Retention == nil {
		return ""
	}
	return strings.Join(append([]string{status.Retention.String()}, status.Retention.Warnings()...), " ")
}

func describeLoss(status *app.Status) string {
	if status.LostOn == "" {
		return ""
	}
	return "damaged records were removed on " + words.Date(status.LostOn) +
		"; load the files again, then run `namesake verify --accept-loss`"
}
