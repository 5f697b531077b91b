package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/rights/letter"
	"namesake/matching/words"
)

// agencyFlags each set one of the agency's details.
var agencyFlags = []agencyFlag{
	{"name", "the agency's `NAME`", func(a *letter.Agency) *string { return &a.Name }},
	{"address", "its whole mailing `ADDRESS`", func(a *letter.Agency) *string { return &a.Address }},
	{"phone", "its phone `NUMBER`, toll-free if it is nationwide", func(a *letter.Agency) *string { return &a.Phone }},
	{"website", "its `WEBSITE`, if it has one", func(a *letter.Agency) *string { return &a.Website }},
}

type agencyFlag struct {
	name, help string
	detail     func(*letter.Agency) *string
}

func agencyCommand(s *shell) *cobra.Command {
	var given letter.Agency
	command := &cobra.Command{
		Use:   "agency",
		Short: "Print or set the agency's name, address and phone, which every letter gives",
		Long: `Whoever runs a store for several banks is the consumer reporting agency. No letter is written until its name,
address and phone are set. A flag changes one detail and leaves the others. Each change is audited.`,
		Example: `  namesake agency
  namesake agency --name "Example Reports" --address "1 Elm St, Boise, ID 83702" --phone 800-555-0100`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			changed := slices.DeleteFunc(slices.Clone(agencyFlags), func(f agencyFlag) bool {
				return !command.Flags().Changed(f.name)
			})
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				if err := changeAgency(ctx, desk, changed, &given); err != nil {
					return err
				}
				return s.showAgency(ctx, desk)
			})
		},
	}
	for _, f := range agencyFlags {
		command.Flags().StringVar(f.detail(&given), f.name, "", f.help)
	}
	return command
}

func changeAgency(ctx context.Context, desk *app.Desk, changed []agencyFlag, given *letter.Agency) error {
	if len(changed) == 0 {
		return nil
	}
	agency, err := desk.Agency(ctx)
	if err != nil {
		return err
	}
	for _, f := range changed {
		*f.detail(&agency) = *f.detail(given)
	}
	return desk.SetAgency(ctx, agency)
}

func (s *shell) showAgency(ctx context.Context, desk *app.Desk) error {
	a, err := desk.Agency(ctx)
	if err != nil {
		return err
	}
	if !a.IsSet() {
		return s.printResult(a, words.Capital(letter.ErrNoAgency.Error())+".")
	}
	return s.printResult(a, strings.Join(words.Present(a.Name, a.Address, a.Phone, a.Website), "\n"))
}
