package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/serve/connect"
)

// commandGroups are the commands as help lists them.
var commandGroups = []struct {
	title    string
	commands []func(*shell) *cobra.Command
}{
	{"Checking applicants", list(matchCommand, referCommand, referralsCommand, whoAmICommand)},
	{"Investigating", list(casesCommand, searchCommand, showCommand, linksCommand, revealCommand,
		decideCommand, disputeCommand, undoCommand, evidenceCommand, auditCommand)},
	{"Records and watchlists", list(loadCommand, deleteCommand, watchlistCommand, changesCommand, demoCommand)},
	{"Rules and analysis", list(rulesCommand, insightsCommand, exportCommand)},
	{"Running a store", list(statusCommand, verifyCommand, backupCommand, tidyCommand, initCommand, syncCommand, serveCommand, tokenCommand)},
}

func list[T any](items ...T) []T { return items }

func (s *shell) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "namesake",
		Short: "Find every record of a person or company who applies for an account",
		Long: `Namesake finds every record of a person or company who applies for a bank account,
explains why they match, and flags what should worry the bank.

With no command it opens the window, or checks a demo applicant where there is no display.
Exit status: 0 done, whatever the verdict; 1 failed; 2 wrong usage; 3 done, but some rows were refused.`,
		Example: `  namesake
  namesake load customers.csv
  namesake match --name "Bob Smith" --dob 1978-12-11 --phone 702-919-1300`,
		Version:       s.version,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(command *cobra.Command, _ []string) error { return s.start(command.Context()) },
	}
	flags := root.PersistentFlags()
	flags.StringVar(&s.store, "store", "",
		"the `STORE`: a folder, cassandra://host:port/keyspace or a service's URL (or set NAMESAKE_STORE)")
	flags.StringVar(&s.keyFile, "key-file", "", "the `FILE` that holds the store's secret (or set NAMESAKE_KEY_FILE)")
	flags.StringVar(&s.replica, "replica", "", "a `FOLDER` for a replica that answers while the cluster cannot (or set NAMESAKE_REPLICA)")
	flags.StringVar(&s.tokenFile, "token-file", "", "the `FILE` that holds a service's token (or set NAMESAKE_TOKEN to the token)")
	flags.BoolVar(&s.json, "json", false, "print one JSON object a line")
	for _, group := range commandGroups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, build := range group.commands {
			command := build(s)
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.SetOut(s.stdout)
	root.InitDefaultCompletionCmd()
	addCompletionExamples(root)
	return root
}

func addCompletionExamples(root *cobra.Command) {
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(namesake completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = "  namesake completion " + shell.Name()
	}
}

// start is what `namesake` alone does.
func (s *shell) start(ctx context.Context) error {
	if s.window == nil || !hasDisplay() {
		return s.showDemo(ctx)
	}
	// The window answers these signals itself.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	return s.window(s.storeOptions())
}

func hasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// storeOptions names the store that the flags or the environment ask for.
func (s *shell) storeOptions() app.StoreOptions {
	return app.StoreOptions{
		Location: cmp.Or(s.store, os.Getenv("NAMESAKE_STORE")),
		KeyFile:  cmp.Or(s.keyFile, os.Getenv("NAMESAKE_KEY_FILE")),
		Replica:  cmp.Or(s.replica, os.Getenv("NAMESAKE_REPLICA")),
		Token:    os.Getenv("NAMESAKE_TOKEN"), TokenFile: s.tokenFile,
		OnUpgrade: s.showUpgrade(),
	}
}

// withDesk opens the store, which must exist, for as long as use runs.
func (s *shell) withDesk(ctx context.Context, use func(*app.Desk) error) error {
	desk, err := connect.Open(ctx, s.storeOptions())
	if err != nil {
		return err
	}
	if err = use(desk); err == nil && s.storeOptions().Replica != "" {
		s.warnOfUnreadyReplica(ctx, desk)
	}
	return closeAfter(desk, err)
}

// warnOfUnreadyReplica speaks up before the outage does: a command is over too soon to make the first copy.
func (s *shell) warnOfUnreadyReplica(ctx context.Context, desk *app.Desk) {
	if status, err := desk.Status(ctx); err == nil && status.Replica != nil && status.Replica.Synced.IsZero() {
		s.warnf("The replica cannot stand in until its first copy is made: namesake sync --from CLUSTER --store %s", status.Replica.Folder)
	}
}

// createDesk opens the store, creating it if need be, and tells the user of a new secret.
func (s *shell) createDesk(ctx context.Context, forLoad bool) (*app.Desk, error) {
	options := s.storeOptions()
	options.Create, options.ForLoad = true, forLoad
	desk, err := connect.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	status, err := desk.Status(ctx)
	if err != nil {
		return nil, closeAfter(desk, err)
	}
	s.warnOfNewSecret(status)
	return desk, nil
}

func (s *shell) warnOfNewSecret(status app.Status) {
	if !status.NewSecret {
		return
	}
	s.warnf(`Created the store %s, sealed with a new secret:
  %s
Back that file up: without it the store can't be read. For a second desk, copy it there and name it with --key-file.`,
		status.Location, status.KeyFile)
	const othersRead = 0o044
	if info, err := os.Stat(status.KeyFile); err == nil && info.Mode()&othersRead != 0 && runtime.GOOS != "windows" {
		s.warnf("That disk has no file permissions, so other users can read the secret. Move it to one that has.")
	}
}

// closeAfter closes a desk. A failure to close outranks refused rows, which would otherwise hide it.
func closeAfter(desk *app.Desk, err error) error {
	closeErr := desk.Close()
	if closeErr != nil && errors.Is(err, errSomeRefused) {
		return closeErr
	}
	return errors.Join(err, closeErr)
}
