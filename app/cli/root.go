package cli

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"
)

// commandGroups are the commands as help lists them.
var commandGroups = []struct {
	title    string
	commands []func(*shell) *cobra.Command
}{
	{"Checking applicants", list(matchCommand, checksCommand, outcomeCommand, noticeCommand,
		referCommand, referralsCommand, loginCommand, logoutCommand, whoAmICommand)},
	{"Investigating", list(casesCommand, alertsCommand, ringsCommand, searchCommand, showCommand, linksCommand,
		revealCommand, decideCommand, undoCommand, evidenceCommand, auditCommand)},
	{"Acting as a second person", list(approvalsCommand, approveCommand, rejectCommand)},
	{"Serving consumers", list(consumerCommand, disputeCommand, disputesCommand, agencyCommand, lettersCommand)},
	{"Records and watchlists", list(loadCommand, loadsCommand, sourcesCommand, deleteCommand,
		watchlistCommand, changesCommand, peopleCommand, demoCommand)},
	{"Rules and analysis", list(rulesCommand, scriptsCommand, insightsCommand, exportCommand)},
	{"Running a store", list(statusCommand, verifyCommand, backupCommand, secretCommand, tidyCommand,
		initCommand, syncCommand, serveCommand, signOnCommand, tokenCommand, webhooksCommand)},
}

func list[T any](items ...T) []T { return items }

func (s *shell) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "namesake",
		Short: "Find every record of a person or company who applies for an account",
		Long: `Namesake finds every record of a person or company who applies for a bank account,
explains why they match, and flags what should worry the bank.

With no command it opens the window, or checks a demo applicant where there is no display.
Exit status: 0 done, whatever the verdict; 1 failed; 2 wrong usage; 3 done, but some rows were refused;
4 not done, but proposed for a second person to approve.`,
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
	flags.StringVar(&s.keyFile, "key-file", "",
		"the `FILE` that holds the store's secret, or keyring: for the system keyring (or set NAMESAKE_KEY_FILE)")
	flags.StringVar(&s.replica, "replica", "",
		"a `FOLDER` for a replica that answers while the cluster cannot (or set NAMESAKE_REPLICA)")
	flags.StringVar(&s.tokenFile, "token-file", "",
		"the `FILE` that holds a service's token (or set NAMESAKE_TOKEN to the token)")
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
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
