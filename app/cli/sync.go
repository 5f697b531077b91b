package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/serve/connect"
	"namesake/matching/words"
)

func syncCommand(s *shell) *cobra.Command {
	var from string
	var follow bool
	command := &cobra.Command{
		Use:   "sync --from CLUSTER",
		Short: "Make the local store a replica of a cluster",
		Long: `Sync copies a cluster to the local store, and after that applies only what changed. It also sends the
cluster the checks that were made on the replica. If it is interrupted, it goes on from where it was.
A replica opens with its cluster's secret, and refuses loads and deletions.`,
		Example: `  namesake sync --from cassandra://127.0.0.1:9042/namesake --store ./replica
  namesake sync --from cassandra://127.0.0.1:9042/namesake --store ./replica --follow`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			options := s.storeOptions()
			if app.IsCluster(options.Location) {
				options.Location = options.Replica
			}
			if !app.IsCluster(from) || app.IsCluster(s.store) {
				return wrongUsage("sync copies --from cassandra://host:port/keyspace to --store FOLDER")
			}
			options.Location, options.Replica, options.FromReplica = from, options.Location, true
			if options.Replica == "" {
				options.Replica, err = app.DefaultLocation()
				if err != nil {
					return err
				}
			}
			err = s.sync(command.Context(), options)
			if follow && (err == nil || errors.Is(err, app.ErrUnreachable)) {
				return s.follow(command.Context(), options)
			}
			return err
		},
	}
	command.Flags().StringVar(&from, "from", "", "the `CLUSTER`, as cassandra://host:port/keyspace")
	command.Flags().BoolVar(&follow, "follow", false, "keep applying changes until interrupted")
	return command
}

func (s *shell) sync(ctx context.Context, options app.StoreOptions) error {
	began, bar := time.Now(), s.newProgress()
	show := func(records int, copied float64) { bar.show(copied, words.Count(records, "record")) }
	done, err := connect.Alone(ctx, options, func() (app.Synced, error) { return app.Sync(ctx, options, show) })
	bar.clear()
	switch {
	case err != nil:
		return err
	case s.json:
		return s.printJSON(done)
	}
	s.printf("Synced %s in %.1f s. The replica holds %s.",
		words.Count(done.Written, "record"), time.Since(began).Seconds(), words.Number(done.Records))
	return nil
}

// follow holds the replica open, which keeps it up to date, and says when that stops and starts.
func (s *shell) follow(ctx context.Context, options app.StoreOptions) error {
	desk, err := connect.Hold(ctx, options)
	if err != nil {
		return err
	}
	const well = "Following the cluster. Interrupt to stop."
	for said := ""; ctx.Err() == nil; {
		status, err := desk.Status(ctx)
		if err != nil && ctx.Err() == nil {
			return closeAfter(desk, err)
		}
		if err == nil && (said == "" || (said == well) != (status.Replica.Trouble == "")) {
			said = cmp.Or(status.Replica.Trouble, well)
			if said != well {
				said = "Waiting to try again: " + said
			}
			s.warnf("%s", said)
		}
		select {
		case <-ctx.Done():
		case <-time.After(2 * time.Second):
		}
	}
	return desk.Close()
}
