package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/check"
	"namesake/matching/rules"
)

// rulesSetter is what the command asks of a store.
type rulesSetter interface {
	UseRules(ctx context.Context, nameOrText string) error
}

func rulesUseCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "use NAME_OR_FILE",
		Short: "Put a rule set to use, for every desk on the store",
		Long: `Use makes a rule set the store's own: every check that names no other runs under it, on every desk.
The change is written to the audit trail. "rules use evidence" goes back to the default.
On a store with more than one user, this only proposes the change. Run "rules test --rules" on the same file, so that
the second person sees its errors beside those of the rules in use.`,
		Example: "  namesake rules use ours.toml\n  namesake rules use evidence",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if args[0] == "" {
				return wrongUsage("name a rule set: evidence, classic or a TOML file")
			}
			text, err := readRules(args[0])
			if err != nil {
				return err
			}
			set, err := rules.Resolve(text)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.useRules(ctx, desk, text, set)
			})
		},
	}
}

func (s *shell) useRules(ctx context.Context, desk rulesSetter, text string, set *rules.Set) error {
	if err := desk.UseRules(ctx, text); err != nil {
		return err
	}
	if s.json {
		return s.printJSON(map[string]string{"rules": set.Name, "fingerprint": set.Fingerprint()})
	}
	s.printf("Every desk on this store now uses the %s rules (%s).", set.Name, set.Fingerprint())
	return nil
}

func rulesUndoCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "undo",
		Short: "Put back the rules that were in use before",
		Long: `Undo takes back the latest "rules use". It goes back one step and no further, and the rules that it takes out
return only through "rules use". It needs no second person in the first 14 days of the rules in use, provided that the
earlier ones had lasted at least as long. Otherwise, on a store with more than one user, it only proposes the change.`,
		Example: "  namesake rules undo",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				own, err := desk.PutRulesBack(ctx)
				if err != nil {
					return err
				}
				return s.printResult(own, "Every desk on this store now uses "+own.String()+" again.")
			})
		},
	}
}

// rulesInUse returns the store's own rule set, or "" for the default where no store was named and there is none.
func (s *shell) rulesInUse(ctx context.Context) (text string, _ error) {
	err := s.withDesk(ctx, func(ctx context.Context, desk *app.Desk) (err error) {
		text, err = desk.RuleSet(ctx, check.Options{})
		return err
	})
	if errors.Is(err, app.ErrNoStore) && s.storeOptions().Location == "" {
		return "", nil
	}
	return text, err
}
