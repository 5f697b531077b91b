package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/matching/words"
)

func initCommand(s *shell) *cobra.Command {
	var copies map[string]int
	command := &cobra.Command{
		Use:   "init",
		Short: "Create a store on a Cassandra cluster",
		Long: `Init creates the keyspace and its tables, with three copies in each data center, or one on each node
where there are fewer. It changes nothing that is already there.

The address is cassandra://[USER@]HOST:PORT,HOST:PORT/KEYSPACE[?dc=NAME&tls=true&ca=FILE&cert=FILE&key=FILE].
The password comes from NAMESAKE_CASSANDRA_PASSWORD or the system keyring.`,
		Example: `  namesake init --store cassandra://127.0.0.1:9042/namesake
  namesake init --store 'cassandra://desk@db1,db2/namesake?tls=true&dc=east' --copies east=3,west=2`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.initCluster(command.Context(), copies)
		},
	}
	command.Flags().StringToIntVar(&copies, "copies", nil, "the number of copies in each data center, as `DC=N,...`")
	return command
}

func (s *shell) initCluster(ctx context.Context, copies map[string]int) error {
	options := s.storeOptions()
	if !app.IsCluster(options.Location) {
		return wrongUsage("init needs --store cassandra://host:port/keyspace; a local store is made by its first load")
	}
	made, err := app.InitCluster(ctx, options, copies)
	if err != nil {
		return err
	}
	s.warnOfNewSecret(made.Status)
	if len(copies) > 0 && !maps.Equal(copies, made.Copies) {
		return fmt.Errorf("the keyspace exists already, with %s: change that with ALTER KEYSPACE, then nodetool repair",
			describeCopies(made.Copies))
	}
	if s.json {
		return s.printJSON(made)
	}
	s.printf("%s is ready, with %s.", made.Location, describeCopies(made.Copies))
	return nil
}

func describeCopies(copies map[string]int) string {
	var parts []string
	for _, center := range slices.Sorted(maps.Keys(copies)) {
		parts = append(parts, words.Count(copies[center], "copy")+" in "+center)
	}
	return strings.Join(parts, " and ")
}
