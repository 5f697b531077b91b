package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/intake"
	"namesake/app/serve/webhooks"
	"namesake/matching/words"
)

// webhookKeeper is what this file's commands ask of a store.
type webhookKeeper interface {
	AddWebhook(ctx context.Context, registration webhooks.Registration) (webhooks.Keyed, error)
	Webhooks(ctx context.Context) ([]webhooks.Webhook, error)
	TestWebhook(ctx context.Context, id string) (webhooks.Trial, error)
	SendWebhooks(ctx context.Context, id string) ([]webhooks.Webhook, error)
	RekeyWebhook(ctx context.Context, id string) (webhooks.Keyed, error)
	RemoveWebhook(ctx context.Context, removal webhooks.Removal) (webhooks.Webhook, error)
}

// onWebhooks makes a command's RunE. The ID is its argument, if it has one.
func (s *shell) onWebhooks(
	use func(ctx context.Context, desk webhookKeeper, id string) error,
) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
			return use(ctx, desk, strings.Join(args, ""))
		})
	}
}

func webhooksCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:   "webhooks",
		Short: "Send alerts and case outcomes to banks' own systems",
		Long: "A webhook is an address to which one bank's alerts and case outcomes are sent, signed, " +
			"until it accepts them.",
		Example: "  namesake webhooks add --bank BANK03 https://bank03.example/namesake\n  namesake webhooks list",
	}
	command.AddCommand(addWebhookCommand(s), removeWebhookCommand(s),
		&cobra.Command{
			Use: "list", Short: "List the webhooks, and what is waiting for each",
			Example: "  namesake webhooks list --json", Args: cobra.NoArgs, RunE: s.onWebhooks(s.listWebhooks),
		},
		&cobra.Command{
			Use: "test ID", Short: "Send a signed test message",
			Example: "  namesake webhooks test wh_k3vq7m2a", Args: cobra.ExactArgs(1), RunE: s.onWebhooks(s.testWebhook),
		},
		&cobra.Command{
			Use: "send [ID]", Short: "Send what is waiting now, and fail if any is left",
			Example: "  namesake webhooks send", Args: cobra.MaximumNArgs(1), RunE: s.onWebhooks(s.sendWebhooks),
		},
		&cobra.Command{
			Use: "rekey ID", Short: "Print a new secret; the old one also signs for a day",
			Example: "  namesake webhooks rekey wh_k3vq7m2a", Args: cobra.ExactArgs(1), RunE: s.onWebhooks(s.rekeyWebhook),
		})
	return command
}

func addWebhookCommand(s *shell) *cobra.Command {
	var registration webhooks.Registration
	var since string
	command := &cobra.Command{
		Use:   "add --bank NAME URL",
		Short: "Register an address, and print its secret",
		Long: `Add registers an address for one bank's notices, and prints the secret that signs them, once.
Any address but loopback needs HTTPS. Give - to read a URL that holds a password from standard input.`,
		Example: "  namesake webhooks add --bank BANK03 https://bank03.example/namesake\n" +
			"  namesake webhooks add --bank BANK03 --since 2027-01-01 - < url.txt",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			registration.URL = s.argumentOrLine(args[0])
			registration.Since, err = parseSince(since)
			if err != nil {
				return err
			}
			if err := registration.Check(); err != nil {
				return usageError{err}
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.addWebhook(ctx, desk, registration)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&registration.Bank, "bank", "", "the bank's `NAME`, exactly as in its records' source column")
	flags.StringVar(&since, "since", "", "also send the notices from this `DATE` on")
	return command
}

func (s *shell) argumentOrLine(argument string) string {
	if argument != intake.StandardInput {
		return argument
	}
	lines := bufio.NewScanner(s.stdin)
	lines.Scan()
	return strings.TrimSpace(lines.Text())
}

func (s *shell) addWebhook(ctx context.Context, desk webhookKeeper, registration webhooks.Registration) error {
	added, err := desk.AddWebhook(ctx, registration)
	if err != nil {
		return err
	}
	s.warnf("Webhook %s sends the notices of %s to %s. Its secret is not shown again.",
		added.ID, added.Bank, added.Address)
	for _, note := range words.Present(added.Caveat(), added.Backlog()) {
		s.warnf("%s", note)
	}
	return s.printResult(added, added.Secret)
}

func (s *shell) rekeyWebhook(ctx context.Context, desk webhookKeeper, id string) error {
	keyed, err := desk.RekeyWebhook(ctx, id)
	if err != nil {
		return err
	}
	s.warnf("The new secret of %s is not shown again. The old one also signs until %s.",
		keyed.ID, words.Moment(time.Now().Add(webhooks.FormerSecretLife)))
	return s.printResult(keyed, keyed.Secret)
}

func (s *shell) listWebhooks(ctx context.Context, desk webhookKeeper, _ string) error {
	all, err := desk.Webhooks(ctx)
	if err != nil {
		return err
	}
	return s.printWebhooks(all)
}

func (s *shell) printWebhooks(all []webhooks.Webhook) error {
	if len(all) == 0 {
		s.warnf("There are no webhooks.")
		return nil
	}
	if s.json {
		return printEach(s, all, nil)
	}
	table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tBank\tAddress\tWaiting\tDelivered\tLast delivered")
	for _, w := range all {
		last := "never"
		if !w.LastDelivered.IsZero() {
			last = words.Moment(w.LastDelivered.Local())
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n",
			oneLine(w.ID), oneLine(w.Bank), oneLine(w.Address), words.Number(w.Waiting), words.Number(w.Delivered), last)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, w := range all {
		for _, note := range words.Present(w.Backlog(), w.Caveat()) {
			s.printf("%s: %s", w.ID, note)
		}
	}
	return nil
}

func (s *shell) testWebhook(ctx context.Context, desk webhookKeeper, id string) error {
	trial, err := desk.TestWebhook(ctx, id)
	if err != nil {
		return err
	}
	if trial.Accepted {
		return s.printResult(trial, "The receiver accepted the test message.")
	}
	if s.json {
		err = s.printJSON(trial)
	}
	return errors.Join(err, errors.New("the test message was not accepted: "+trial.Trouble))
}

func (s *shell) sendWebhooks(ctx context.Context, desk webhookKeeper, id string) error {
	all, err := desk.SendWebhooks(ctx, id)
	if err != nil {
		return err
	}
	if err := s.printWebhooks(all); err != nil {
		return err
	}
	if slices.ContainsFunc(all, func(w webhooks.Webhook) bool { return w.Waiting > 0 }) {
		return errors.New("some notices are still waiting")
	}
	return nil
}

func removeWebhookCommand(s *shell) *cobra.Command {
	var discard bool
	command := &cobra.Command{
		Use:     "remove ID",
		Short:   "Stop sending to an address",
		Example: "  namesake webhooks remove wh_k3vq7m2a",
		Args:    cobra.ExactArgs(1),
		RunE: s.onWebhooks(func(ctx context.Context, desk webhookKeeper, id string) error {
			removed, err := desk.RemoveWebhook(ctx, webhooks.Removal{ID: id, Discard: discard})
			if err != nil {
				return err
			}
			line := fmt.Sprintf("Removed webhook %s of %s", removed.ID, removed.Bank)
			if removed.Waiting > 0 {
				line += ", and gave up " + words.Count(removed.Waiting, "notice")
			}
			return s.printResult(removed, line+".")
		}),
	}
	command.Flags().BoolVar(&discard, "discard", false, "give up the notices that are waiting for it")
	return command
}

func describeWebhooks(status *app.Status) string {
	if status.Webhooks == nil {
		return ""
	}
	return strings.Join(append([]string{status.Webhooks.String()}, status.Webhooks.Warnings...), "\n")
}
