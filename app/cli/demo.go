package cli

import (
	"context"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"namesake/app/train/demo"
	"namesake/matching/words"
)

func demoCommand(s *shell) *cobra.Command {
	var population demo.Population
	command := &cobra.Command{
		Use:   "demo FOLDER",
		Short: "Write invented records, applicants and their truth",
		Long: `Demo invents a population and writes three files: records.csv, as its banks would keep them;
applicants.csv; and truth.csv, which says whose records are whose. On one day, one seed gives the same files.`,
		Example: `  namesake demo trial --records 100000
  namesake load trial/records.csv --store trial/store
  namesake match --file trial/applicants.csv --store trial/store --practice`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return s.writeDemo(command.Context(), population, args[0])
		},
	}
	flags := command.Flags()
	flags.IntVar(&population.Records, "records", 100_000, "write `N` records")
	flags.IntVar(&population.Applicants, "applicants", 5_000, "write `N` applicants")
	flags.Uint64Var(&population.Seed, "seed", 1, "each `N` gives another population")
	return command
}

func (s *shell) writeDemo(ctx context.Context, population demo.Population, folder string) error {
	population.Today = time.Now()
	if err := population.Validate(); err != nil {
		return usageError{err}
	}
	if err := population.Write(ctx, folder); err != nil {
		return err
	}
	if s.json {
		return s.printJSON(map[string]any{
			"folder": folder, "records": population.Records, "applicants": population.Applicants,
		})
	}
	s.printf("Wrote %s to %s.", words.Count(population.Records, "record"), filepath.Join(folder, demo.RecordsFile))
	s.printf("Wrote %s to %s, and whose records are whose to %s.", words.Count(population.Applicants, "applicant"),
		filepath.Join(folder, demo.ApplicantsFile), filepath.Join(folder, demo.TruthFile))
	return nil
}
