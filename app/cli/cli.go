// Package cli is the command line. root.go lists the commands. Each reads its flags, opens the store, and calls
// a function that takes only the desk's methods that it needs.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/app/serve/connect"
	"namesake/matching/record"
	"namesake/matching/words"
)

// The exit statuses.
const (
	exitDone    = 0
	exitFailed  = 1
	exitUsage   = 2
	exitRefused = 3
	exitWaiting = 4
)

// errSomeRefused ends a command that finished, and has already said which rows it refused.
var errSomeRefused = errors.New("some rows were refused")

// usageError is a mistake in the command itself.
type usageError struct{ error }

func wrongUsage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Window opens the desktop window and returns when it is closed.
type Window func(app.StoreOptions) error

// shell is one run of the command line: its streams, and the flags that every command has.
type shell struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	version        string
	window         Window
	store, keyFile string
	replica        string
	tokenFile      string
	json           bool
	// useLog sends the warnings of background work to a log. It is nil unless the process is this shell's own.
	useLog func(*slog.Logger)
	// arithmetic says to show how each score adds up.
	arithmetic bool
}

// Main runs the process's command line and returns its exit status. manifest is the text of FyneApp.toml,
// which holds the version, and window is nil in a headless build.
func Main(manifest []byte, window Window) int {
	var release struct{ Details struct{ Version string } }
	if err := toml.Unmarshal(manifest, &release); err != nil {
		panic(err) // It is built in.
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first interrupt lets the command stop cleanly, and a second ends it at once.
	context.AfterFunc(ctx, stop)
	s := &shell{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, version: release.Details.Version, window: window}
	s.useLog = slog.SetDefault
	s.useLog(slog.New(plainWarnings{s}))
	return s.run(ctx, os.Args[1:])
}

func (s *shell) run(ctx context.Context, args []string) int {
	ctx = connect.WithWaitNotice(ctx, func() { s.warnf("Waiting for another process to finish with the store.") })
	root := s.rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(s.stdin)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	started := false
	onStart(root, func() { started = true })
	explainArguments(root)
	command, err := root.ExecuteContextC(ctx)
	if waiting, waits := errors.AsType[*approval.Waiting](err); waits {
		return s.reportWaiting(waiting)
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errSomeRefused):
		return exitRefused
	case !started || errors.As(err, new(usageError)):
		s.warnf("namesake: %s", record.Masked(err.Error()))
		s.warnf("See '%s --help'.", command.CommandPath())
		return exitUsage
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		s.warnf("namesake: interrupted")
	default:
		s.warnf("namesake: %s", record.Masked(err.Error()))
	}
	return exitFailed
}

// onStart tells a command's own failure from cobra's complaints about arguments, which all come before it runs.
func onStart(command *cobra.Command, started func()) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			started()
			return run(command, args)
		}
	} else if command.Run == nil {
		// Left alone, a group of commands would answer a mistyped one with its help and success.
		command.Args = cobra.NoArgs
		command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	}
	for _, child := range command.Commands() {
		onStart(child, started)
	}
}

// explainArguments has every command answer a wrong count of arguments with the ones that it takes.
func explainArguments(command *cobra.Command) {
	if check := command.Args; check != nil {
		command.Args = func(command *cobra.Command, args []string) error {
			err := check(command, args)
			if err == nil || !strings.Contains(err.Error(), "arg(s)") { // Cobra's errors have no types.
				return err
			}
			usage := strings.TrimSuffix(command.UseLine(), " [flags]")
			return fmt.Errorf("got %s, but the command is: %s", words.Count(len(args), "argument"), usage)
		}
	}
	for _, child := range command.Commands() {
		explainArguments(child)
	}
}
